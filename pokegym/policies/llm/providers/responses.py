"""OpenAI, by its Responses API."""

from typing import Any

from pokegym.images import data_url
from pokegym.policies.llm import Answer, ProviderError, Request, Usage
from pokegym.policies.llm.provider import CUT, LOWEST_CAP, REFUSED
from pokegym.policies.llm.providers.remote import TOP_TOKENS, Remote, count, first_tokens, given
from pokegym.policies.llm.settings import Settings
from pokegym.wrappers.heads import Call


class OpenAI(Remote):
    """`openai:MODEL`."""

    name = priced_as = "openai"
    key_variable = "OPENAI_API_KEY"
    default_url = "https://api.openai.com/v1"
    probabilities_from = "tokens"

    def __init__(self, model: str, settings: Settings) -> None:
        super().__init__(model, settings)
        self._summarises = settings.effort not in (None, "none")

    def adapt(self, error: ProviderError) -> bool:
        # Only a verified organisation may have summaries of the reasoning.
        if refused := self._summarises and "summar" in str(error).lower():
            self._summarises = False
        return refused

    def _body(self, request: Request) -> dict[str, Any]:
        effort = self.settings.effort
        pictures = [
            {"type": "input_image", "image_url": data_url(png), "detail": "auto"}
            for png in request.pictures
        ]
        content = [*pictures, {"type": "input_text", "text": request.text}]
        return given(
            model=self.model,
            instructions=request.system,
            input=[{"role": "user", "content": content}],
            tools=[{"type": "function", **tool, "strict": False} for tool in request.tools] or None,
            max_output_tokens=max(request.max_tokens, LOWEST_CAP),
            reasoning=effort and given(effort=effort, summary="auto" if self._summarises else None),
            temperature=self.settings.temperature,
            top_logprobs=TOP_TOKENS if request.letters else None,
            include=["message.output_text.logprobs"] if request.letters else None,
            store=False,
        )

    def _post(self, client: Any, body: dict[str, Any]) -> Any:
        return client.responses.with_raw_response.create(extra_body=body).http_response

    def _read(self, raw: dict[str, Any], request: Request) -> Answer:
        def items(kind: str) -> list[dict[str, Any]]:
            return [item for item in raw["output"] if item["type"] == kind]

        parts = [part for item in items("message") for part in item["content"]]
        texts = [part for part in parts if part["type"] == "output_text"]
        thoughts = [part["text"] for item in items("reasoning") for part in item.get("summary", ())]
        fault = REFUSED if len(texts) < len(parts) else ""
        if raw.get("status") == "incomplete":
            filtered = (raw.get("incomplete_details") or {}).get("reason") == "content_filter"
            fault = REFUSED if filtered else CUT
        usage = None
        if used := raw.get("usage"):
            details = used.get("input_tokens_details")
            usage = Usage(
                count(used, "input_tokens"),
                count(used, "output_tokens"),
                cache_read_tokens=count(details, "cached_tokens"),
                cache_write_tokens=count(details, "cache_write_tokens"),
            )
        return Answer(
            text="".join(part["text"] for part in texts),
            calls=tuple(Call(str(c["name"]), c.get("arguments")) for c in items("function_call")),
            reasoning="\n".join(thoughts),
            tokens=first_tokens(texts[0].get("logprobs")) if texts else None,
            fault=fault,
            usage=usage,
        )
