"""Anthropic, by its Messages API."""

import re
from typing import Any

from pokegym.errors import UsageError
from pokegym.images import encoded
from pokegym.policies.llm.provider import CUT, REFUSED, Answer, ProviderError, Request, Usage
from pokegym.policies.llm.providers.remote import Remote, count, given
from pokegym.policies.llm.settings import Settings
from pokegym.wrappers.heads import Call

_FAULTS = {"max_tokens": CUT, "model_context_window_exceeded": CUT, "refusal": REFUSED}
_LEAST_BUDGET = 1024  # tokens of thinking that the API takes
_REPLY_TOKENS = 1024  # that a thinking budget leaves of the cap, where it can
_BUDGETS = {
    "minimal": 1024,
    "low": 2048,
    "medium": 4096,
    "high": 8192,
    "xhigh": 10240,
    "max": 12288,
}
_VERSION = re.compile(r"claude\D*(\d)(?:[-.](\d)(?!\d))?")

Form = tuple[str | None, str | None]  # a request's type of thinking, and its effort


def _thinking_forms(model: str, effort: str | None) -> list[Form]:
    """Returns the ways to ask a model for an effort. Each stands in if the last is refused."""
    if effort is None:
        return [(None, None)]
    match = _VERSION.search(model)
    version = (int(match[1]), int(match[2] or 0)) if match else None
    if effort == "none":
        off: list[Form] = [("disabled", None), ("between_tools", None), ("adaptive", "low")]
        if re.search("fable|mythos|opus-5-[56]|sonnet-5-6", model):
            return off[2:]
        return off[1:] if "sonnet-5-5" in model else off
    if version and version < (4, 6):
        return [("enabled", None)]
    level = "low" if effort == "minimal" else effort
    levels = [level, "high"] if level in ("xhigh", "max") else [level]
    if level == "xhigh" and version == (4, 6):
        del levels[0]
    forms: list[Form] = [("adaptive", each) for each in levels]
    return forms if version else [*forms, ("enabled", None)]


def _cached(text: str) -> dict[str, Any]:
    return {"type": "text", "text": text, "cache_control": {"type": "ephemeral"}}


class Anthropic(Remote):
    """`anthropic:MODEL`. No tool is forced, since some models refuse that."""

    name = priced_as = "anthropic"
    key_variable = "ANTHROPIC_API_KEY"
    default_url = "https://api.anthropic.com"
    _sdk = "anthropic", "Anthropic"

    def __init__(self, model: str, settings: Settings) -> None:
        super().__init__(model, settings)
        self._forms = _thinking_forms(model, settings.effort)
        self._adopt()

    def adapt(self, error: ProviderError) -> bool:
        said = str(error).removeprefix(str(self))
        if len(self._forms) < 2 or "temperature" in said or not re.search("thinking|effort", said):
            return False
        del self._forms[0]
        self._adopt()
        return True

    def _adopt(self) -> None:
        kind, settings = self._forms[0][0], self.settings
        if kind == "adaptive" and settings.effort == "none":
            self.warning = f"{self} cannot turn its thinking off, so it plays at low effort."
        if kind == "enabled":
            self.thinking_tokens = _BUDGETS[str(settings.effort)]
            if "max_tokens" in settings.model_fields_set and settings.max_tokens <= _LEAST_BUDGET:
                raise UsageError(
                    f"{self} needs {_LEAST_BUDGET:,} tokens to think. Give a higher --max-tokens, "
                    "or leave it out."
                )

    def _body(self, request: Request) -> dict[str, Any]:
        kind, effort = self._forms[0]
        thinking: dict[str, Any] = {"type": kind}
        if kind == "adaptive":
            thinking["display"] = "summarized"
        elif kind == "enabled":
            room = min(self.thinking_tokens, request.max_tokens - _REPLY_TOKENS)
            thinking["budget_tokens"] = max(room, _LEAST_BUDGET)
        pictures = [
            {
                "type": "image",
                "source": {"type": "base64", "media_type": "image/png", "data": encoded(png)},
            }
            for png in request.pictures
        ]
        tools = [
            {"name": t["name"], "description": t["description"], "input_schema": t["parameters"]}
            for t in request.tools
        ]
        past = [_cached(request.text[: request.stable])] if request.stable else []
        present = {"type": "text", "text": request.text[request.stable :]}
        return given(
            model=self.model,
            max_tokens=request.max_tokens,
            tools=tools or None,
            # The mark caches the tools too, which come before it.
            system=[_cached(request.system)],
            messages=[{"role": "user", "content": [*past, *pictures, present]}],
            thinking=kind and thinking,
            output_config=effort and {"effort": effort},
            temperature=self.settings.temperature,
        )

    def _post(self, client: Any, body: dict[str, Any]) -> Any:
        needed = {name: body[name] for name in ("model", "max_tokens", "messages")}
        return client.messages.with_raw_response.create(**needed, extra_body=body).http_response

    def _read(self, raw: dict[str, Any], request: Request) -> Answer:
        def blocks(kind: str) -> list[dict[str, Any]]:
            return [block for block in raw["content"] if block["type"] == kind]

        usage = None
        if used := raw.get("usage"):
            read = count(used, "cache_read_input_tokens")
            written = count(used, "cache_creation_input_tokens")
            fresh = count(used, "input_tokens")  # which leaves those two out
            usage = Usage(
                fresh + read + written,
                count(used, "output_tokens"),
                cache_read_tokens=read,
                cache_write_tokens=written,
            )
        return Answer(
            text="".join(block["text"] for block in blocks("text")),
            calls=tuple(
                Call(str(block["name"]), block.get("input")) for block in blocks("tool_use")
            ),
            reasoning="\n".join(block["thinking"] for block in blocks("thinking")),
            fault=_FAULTS.get(raw.get("stop_reason", ""), ""),
            usage=usage,
        )
