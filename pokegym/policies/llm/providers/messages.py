"""Anthropic, by its Messages API."""

from typing import Any

from pokegym.policies.llm.provider import CUT, REFUSED, Answer, Request, Usage
from pokegym.policies.llm.providers.remote import Remote, count, encoded, given
from pokegym.wrappers.heads import Call

_FAULTS = {"max_tokens": CUT, "model_context_window_exceeded": CUT, "refusal": REFUSED}


class Anthropic(Remote):
    """`anthropic:MODEL`. No tool is forced, since some models refuse that."""

    name = priced_as = "anthropic"
    key_variable = "ANTHROPIC_API_KEY"
    default_url = "https://api.anthropic.com"
    _sdk = "anthropic", "Anthropic"

    def body(self, request: Request) -> dict[str, Any]:
        effort = {"none": None, "minimal": "low"}.get(
            str(self.settings.effort), self.settings.effort
        )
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
        return given(
            model=self.model,
            max_tokens=request.max_tokens,
            tools=tools or None,
            # The mark caches the tools too, which come before it.
            system=[
                {"type": "text", "text": request.system, "cache_control": {"type": "ephemeral"}}
            ],
            messages=[
                {"role": "user", "content": [*pictures, {"type": "text", "text": request.text}]}
            ],
            thinking=effort and {"type": "adaptive", "display": "summarized"},
            output_config=effort and {"effort": effort},
            temperature=self.settings.temperature,
        )

    def _post(self, client: Any, body: dict[str, Any]) -> Any:
        # Recent SDKs have no such argument, though older models take it.
        extra = given(temperature=body.get("temperature"))
        known = {name: value for name, value in body.items() if name not in extra}
        return client.messages.with_raw_response.create(**known, extra_body=extra).http_response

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
            calls=tuple(Call(str(block["name"]), block["input"]) for block in blocks("tool_use")),
            reasoning="\n".join(block["thinking"] for block in blocks("thinking")),
            fault=_FAULTS.get(raw.get("stop_reason", ""), ""),
            usage=usage,
        )
