"""Chat Completions: any compatible server, Gemini and OpenRouter."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from pokegym.config.hosts import is_loopback
from pokegym.images import data_url
from pokegym.policies.llm.provider import CUT, LOWEST_CAP, REFUSED, Answer, Request, Usage
from pokegym.policies.llm.providers import remote
from pokegym.policies.llm.providers.remote import TOP_TOKENS, Remote, count, given
from pokegym.policies.llm.settings import Settings
from pokegym.wrappers.heads import Call
from pokegym.wrappers.heads.replies import arguments_in

_FAULTS = {"length": CUT, "content_filter": REFUSED}


class Chat(Remote):
    """The base of providers that speak Chat Completions."""

    _is_gemini = False

    def _body(self, request: Request) -> dict[str, Any]:
        tools = [dict(tool) for tool in request.tools]
        for tool in tools if self._is_gemini else ():
            if not tool["parameters"]["properties"]:  # Google wants such a schema left unset
                del tool["parameters"]
        pictures = [
            {"type": "image_url", "image_url": {"url": data_url(png)}} for png in request.pictures
        ]
        content = [*pictures, {"type": "text", "text": request.text}] if pictures else request.text
        return given(
            model=self.model,
            messages=[
                {"role": "system", "content": request.system},
                {"role": "user", "content": content},
            ],
            tools=[{"type": "function", "function": tool} for tool in tools] or None,
            max_tokens=request.max_tokens,
            temperature=self.settings.temperature,
            reasoning_effort=self.settings.effort,
            logprobs=True if request.letters else None,
            top_logprobs=TOP_TOKENS if request.letters else None,
        )

    def _post(self, client: Any, body: dict[str, Any]) -> Any:
        create = client.chat.completions.with_raw_response.create
        return create(model=body["model"], messages=body["messages"], extra_body=body).http_response

    def _error_in(self, raw: Any) -> Any:
        if error := super()._error_in(raw):
            return error
        choice = raw["choices"][0]
        failed = choice.get("finish_reason") == "error"
        return choice.get("error") or (failed and "The model failed")

    def _read(self, raw: dict[str, Any], request: Request) -> Answer:
        choice = raw["choices"][0]
        message = choice.get("message") or {}
        calls = message.get("tool_calls") or filter(None, [message.get("function_call")])
        functions = [call.get("function", call) for call in calls]
        content = message.get("content") or ""
        if isinstance(content, list):
            content = "".join(part.get("text", "") for part in content)
        fault = REFUSED if message.get("refusal") else _FAULTS.get(choice.get("finish_reason"), "")
        return Answer(
            text=content,
            calls=tuple(Call(str(each["name"]), arguments_in(each)) for each in functions),
            reasoning=message.get("reasoning_content") or message.get("reasoning") or "",
            tokens=remote.first_tokens((choice.get("logprobs") or {}).get("content")),
            fault=fault,
            usage=self._usage(raw["usage"]) if raw.get("usage") else None,
        )

    def _usage(self, used: dict[str, Any]) -> Usage:
        prompt, details = count(used, "prompt_tokens"), used.get("prompt_tokens_details")
        # Gemini bills thinking that only the total shows.
        output = max(count(used, "completion_tokens"), count(used, "total_tokens") - prompt)
        cached, written = count(details, "cached_tokens"), count(details, "cache_write_tokens")
        cached = cached or count(used, "prompt_cache_hit_tokens")
        cached = cached or count(used, "cache_read_input_tokens")
        if cached > prompt:  # then this server counts them apart
            output, prompt = count(used, "completion_tokens"), prompt + cached
        return Usage(prompt, output, cache_read_tokens=cached, cache_write_tokens=written)


class Compatible(Chat):
    """`compatible:MODEL`: llama.cpp, vLLM, Ollama and the like. On this machine it is free."""

    name = "compatible"
    key_variable = "COMPATIBLE_API_KEY"
    needs_key = False
    probabilities_from = "tokens"

    def __init__(self, model: str, settings: Settings) -> None:
        super().__init__(model, settings)
        self.free = is_loopback(urlsplit(self.url).hostname or "")
        self.max_workers, self.is_hosted = 1 if self.free else None, not self.free


class Gemini(Chat):
    """`gemini:MODEL`, by Google's compatible endpoint."""

    name, priced_as = "gemini", "google"
    key_variable = "GEMINI_API_KEY"
    default_url = "https://generativelanguage.googleapis.com/v1beta/openai"
    _is_gemini = True


class OpenRouter(Chat):
    """`openrouter:MAKER/MODEL`, which states what each call cost."""

    name = priced_as = "openrouter"
    key_variable = "OPENROUTER_API_KEY"
    default_url = "https://openrouter.ai/api/v1"
    probabilities_from = "tokens"

    def __init__(self, model: str, settings: Settings) -> None:
        super().__init__(model, settings)
        self._is_gemini = model.startswith("google/")

    def _body(self, request: Request) -> dict[str, Any]:
        body = super()._body(request) | {"max_tokens": max(request.max_tokens, LOWEST_CAP)}
        effort = body.pop("reasoning_effort", None)
        return body | given(reasoning=effort and {"effort": effort})

    def _free_call(self, client: Any) -> Any:
        return remote.plain_call(client.get, "/key")  # its list of models needs no key

    def _usage(self, used: dict[str, Any]) -> Usage:
        if (cost := used.get("cost")) is not None and used.get("is_byok", True):
            cost += (used.get("cost_details") or {}).get("upstream_inference_cost") or 0
        return replace(super()._usage(used), cost_usd=None if cost is None else max(cost, 0.0))
