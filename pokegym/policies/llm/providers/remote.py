"""What the providers over HTTP share: the key, the SDK's client, and reading failures."""

import importlib
import json
import math
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import Any

from pokegym.config.flags import merged
from pokegym.errors import UsageError, needs_extra
from pokegym.policies.llm.provider import Answer, Provider, ProviderError, Request
from pokegym.policies.llm.providers.access import find_credentials
from pokegym.policies.llm.settings import Settings
from pokegym.wrappers.text_lines import clip

HIDDEN = "[key]"
TOP_TOKENS = 20  # the most that providers give

_TRANSIENT = (408, 409, 429)  # and every 5xx
_PERMANENT = ("insufficient_quota", "requires --jinja", "not supported", "invalid_prompt")
_SHORTEST_SECRET = 8  # characters; a placeholder such as "x" would blot out ordinary words
_MAX_EXPLANATION = 1_000  # characters
_RETRY_DELAY = re.compile(r"retryDelay\W{1,12}(\d{1,9}(?:\.\d+)?)s")  # Google's, in the body


class Remote(Provider):
    """A provider behind an SDK, whose own retries are off."""

    key_variable: str
    default_url: str | None = None  # `base_url` or `<NAME>_BASE_URL` overrides it
    needs_key = is_hosted = True
    thinking_tokens = 0  # added to the default token cap, for a fixed thinking budget
    warning = ""  # how it departs from the settings, if it must
    _sdk = "openai", "OpenAI"

    def __init__(self, model: str, settings: Settings) -> None:
        super().__init__(model, settings)
        self.url, self._key, from_file = find_credentials(
            self.name, self.key_variable, self.default_url, settings.base_url
        )
        # Nothing of the environment goes to an address that the .env file chose.
        self._takes_sdk_settings = self.name == self._sdk[0] and not from_file

    def adapt(self, error: ProviderError) -> bool:
        """Changes later requests to avoid a refusal, and returns whether it found a way."""
        return False

    def check(self) -> None:
        try:
            self._call(self._free_call)
        except ProviderError as error:
            # Not every gateway has the free endpoint, so only a refused key or no server counts.
            unreachable = error.status is None and not error.maybe_billed
            if unreachable or error.status == 401 or "api key" in str(error).lower():
                raise

    def body(self, request: Request) -> dict[str, Any]:
        return merged(self._body(request), self.settings.extra_body)

    def answer(self, request: Request) -> Answer:
        body = self.body(request)
        text = self._call(lambda client: self._post(client, body))
        try:
            raw = json.loads(text, parse_constant=lambda _: None)
            if error := self._error_in(raw):
                code = error.get("code") if isinstance(error, dict) else None
                failure = self._failure(code if isinstance(code, int) else 500, error, {})
                failure.maybe_billed = True
                raise failure
            answer = self._read(raw, request)
            if not isinstance(answer.text, str) or not isinstance(answer.reasoning, str):
                raise TypeError
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
            raise ProviderError(
                f"{self.url} sent what is no reply of {self.name}: {clip(text, 120)}",
                transient=True,
                maybe_billed=True,
            ) from None
        return replace(answer, raw=raw, model=str(raw.get("model") or self.model))

    def close(self) -> None:
        if client := vars(self).pop("_client", None):
            client.close()

    def _free_call(self, client: Any) -> Any:
        """Returns the raw response of a call that needs the key and costs nothing."""
        return client.models.with_raw_response.list().http_response

    def _body(self, request: Request) -> dict[str, Any]:
        """Returns what to send, before the user's `extra_body` is added."""
        raise NotImplementedError

    def _post(self, client: Any, body: dict[str, Any]) -> Any:
        """Sends a body, and returns the raw response."""
        raise NotImplementedError

    def _read(self, raw: dict[str, Any], request: Request) -> Answer:
        raise NotImplementedError

    def _error_in(self, raw: Any) -> Any:
        """Returns the error that came with status 200, if one did."""
        return (raw[0] if isinstance(raw, list) else raw).get("error")

    @cached_property
    def _client(self) -> Any:
        if self.needs_key and not self._key:
            raise UsageError(f"Set {self.key_variable}, in the environment or a .env file.")
        if not (self._key.isascii() and self._key.isprintable()):
            raise UsageError(f"{self.key_variable} holds characters that no key has.")
        with needs_extra("llm"):
            kind = getattr(importlib.import_module(self._sdk[0]), self._sdk[1])
        # Without a key of its own, an SDK would send the one for its maker's service.
        key, timeout = self._key or "none", self.settings.timeout
        client = kind(api_key=key, base_url=self.url, timeout=timeout, max_retries=0)
        if not self._takes_sdk_settings:  # no argument keeps an SDK from reading the environment
            client.organization = client.project = client.admin_api_key = None
            client._custom_headers = {}
        return client

    def _call(self, send: Callable[[Any], Any]) -> str:
        """Returns a response's text. Neither that nor an error holds the key."""
        client, sdk = self._client, importlib.import_module(self._sdk[0])
        try:
            return self._hide(send(client).text)
        except sdk.APIStatusError as error:
            failure = self._failure(error.status_code, error.body, error.response.headers)
        except sdk.APIConnectionError as error:
            sent = type(error.__cause__).__name__ not in ("ConnectError", "ConnectTimeout")
            message = f"Cannot reach {self.url}. Check the address, and that the server runs."
            if sent and isinstance(error, sdk.APITimeoutError):
                message = f"{self} gave no answer in {self.settings.timeout:g} s (see timeout)."
            elif sent:
                message = f"{self.url} broke off its answer."
            failure = ProviderError(message, transient=True, maybe_billed=sent)
        raise failure  # out here, so that it does not carry the SDK's error and its request

    def _failure(self, status: int, body: Any, headers: Mapping[str, str]) -> ProviderError:
        said = self._hide(_explanation(body) or "no reason given")
        said = clip(said, _MAX_EXPLANATION).rstrip(".")
        waits = [retry_after(headers), *map(float, _RETRY_DELAY.findall(str(body)))]
        hint = {401: f" Check {self.key_variable}.", 402: " The account has no credit."}
        hint[404] = " Check the model's name."
        if self.url != self.default_url:
            hint[404] = f" Check the model's name, and the base URL {self.url}."
            if self.default_url is None and not self.url.endswith("/v1"):
                hint[404] += " Most end in /v1."
        permanent = any(word in str(body) for word in _PERMANENT)
        return ProviderError(
            f"{self} answered {status}: {said}.{hint.get(status, '')}",
            status=status,
            transient=(status in _TRANSIENT or status >= 500) and not permanent,
            retry_after=max((wait for wait in waits if wait is not None), default=None),
        )

    def _hide(self, text: str) -> str:
        if len(self._key) < _SHORTEST_SECRET:
            return text
        escaped = json.dumps(self._key)[1:-1]
        for spelling in (self._key, escaped, escaped.replace("/", r"\/")):
            text = text.replace(spelling, HIDDEN)
        return text


def _explanation(body: Any) -> str:
    """Returns an error's message, followed by the causes that a gateway or Google adds to it."""
    if isinstance(body, str) and body.lstrip().startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            body = json.loads(body)
    body = body[0] if isinstance(body, list) and body else body
    body = body["error"] if isinstance(body, dict) and isinstance(body.get("error"), dict) else body
    if not isinstance(body, dict) or not body.get("message"):
        return str(body or "")
    said, routed = [str(body["message"]).rstrip(".")], body.get("metadata")
    if isinstance(routed, dict) and routed:
        said += [routed.get("provider_name", ""), _explanation(routed.get("raw") or routed)]
    for detail in body["details"] if isinstance(body.get("details"), list) else ():
        said += [detail.get("fieldViolations", "")] if isinstance(detail, dict) else []
    return ": ".join(map(str, filter(None, said)))


def retry_after(headers: Mapping[str, str]) -> float | None:
    """Returns the seconds that a response asks to wait: in milliseconds, seconds, or as a date."""
    readers: tuple[tuple[str, Callable[[str], float]], ...] = (
        ("retry-after-ms", lambda text: float(text) / 1000),
        ("retry-after", float),
        ("retry-after", lambda text: parsedate_to_datetime(text).timestamp() - time.time()),
    )
    for name, read in readers:
        try:
            if math.isfinite(seconds := read(headers[name])):
                return max(seconds, 0)
        except (KeyError, ValueError, OverflowError):
            continue
    return None


def given(**values: Any) -> dict[str, Any]:
    """Returns the values that are not `None`."""
    return {name: value for name, value in values.items() if value is not None}


def count(usage: Mapping[str, Any] | None, name: str) -> int:
    """Returns a number of tokens; 0 where it is missing or null."""
    return max(int((usage or {}).get(name) or 0), 0)


def first_tokens(positions: list[dict[str, Any]] | None) -> dict[str, float] | None:
    """Returns the probabilities of the first token, from OpenAI's form of log-probabilities."""
    if not positions or not positions[0].get("top_logprobs"):
        return None
    tokens: dict[str, float] = {}
    for each in positions[0]["top_logprobs"]:
        chance = 0.0 if each["logprob"] is None else math.exp(min(each["logprob"], 0))
        tokens[str(each["token"])] = tokens.get(each["token"], 0) + chance
    return tokens


def plain_call(method: Callable[..., Any], path: str, **keywords: Any) -> Any:
    """Returns the raw response of a path for which the openai SDK has no method."""
    import httpx2

    return method(path, cast_to=httpx2.Response, **keywords)
