"""A server on loopback that speaks each provider's protocol, and refuses what each refuses."""

import json
import math
import threading
from collections import deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-test-0123456789abcdef"
VERSION = "model-2026-01-01"
PATHS = {
    "openai": "/v1/responses",
    "anthropic": "/v1/messages",
    "gemini": "/v1/chat/completions",
    "openrouter": "/v1/chat/completions",
    "compatible": "/v1/chat/completions",
    "jev": "/v1/systemone",
}


@dataclass
class Say:
    """A model's answer, which the server puts into its provider's form."""

    text: str = ""
    calls: tuple = ()
    thought: str = ""
    tokens: dict | None = None
    cut: bool = False
    usage: tuple | None = (1000, 50, 200)  # input, output, and the cached part of the input


@dataclass
class Fail:
    status: int
    message: str = "It failed"
    headers: dict = field(default_factory=dict)
    code: str | None = None
    more: dict = field(default_factory=dict)  # keys of the error


@dataclass
class Raw:
    """A body as it is; `promised` more bytes never come."""

    body: bytes
    promised: int = 0


HANG = object()
WAIT = Say("Waiting.", (("press_buttons", {"buttons": ["wait"]}),))


class Server(ThreadingHTTPServer):
    """Answers from `script`, then with `default`; each may be a function of the body."""

    def __init__(self, provider):
        super().__init__(("127.0.0.1", 0), Handler)
        self.provider, self.script, self.default = provider, deque(), WAIT
        self.headers = []
        self.bodies, self.keys, self.closing = [], [], threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.url += "" if provider in ("anthropic", "jev") else "/v1"
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        is_open = self.server.provider == "openrouter" and self.path == "/v1/models"
        if is_open or self._authorised():
            self._send(200, {"object": "list", "data": []})

    def do_POST(self):
        server = self.server
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        if not self._authorised():
            return None
        server.bodies.append(body)
        form, follows_spec = FORMS[PATHS[server.provider]]
        if self.path != PATHS[server.provider] or not follows_spec(body):
            return self._fail(Fail(400, "The request does not follow the specification"))
        act = server.script.popleft() if server.script else server.default
        act = act(body) if callable(act) else act
        if act is HANG:
            return server.closing.wait(5)
        if isinstance(act, Fail):
            return self._fail(act)
        if isinstance(act, Raw):
            return self._send(200, act.body, promised=act.promised)
        return self._send(200, form(act, body, server.provider))

    def _authorised(self):
        provider = self.server.provider
        key = self.headers.get("authorization", "").removeprefix("Bearer ")
        key = self.headers.get("x-api-key", key) if provider == "anthropic" else key
        self.server.keys.append(key)
        self.server.headers.append(str(self.headers))
        if key == KEY or (provider, key) == ("compatible", "none"):
            return True
        self._fail(Fail(400 if provider == "gemini" else 401, f"API key not valid: {key}"))
        return False

    def _fail(self, fail):
        code = fail.code or (None if self.server.provider == "openai" else fail.status)
        error = {"error": {"message": fail.message, "type": "error", "code": code} | fail.more}
        if fail.status == 200:
            error["error"]["code"] = "server_error" if self.server.provider == "openai" else 502
        forms = {"gemini": [error], "anthropic": {"type": "error"} | error}
        self._send(fail.status, forms.get(self.server.provider, error), fail.headers)

    def _send(self, status, body, headers=None, promised=0):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        own = {"content-type": "application/json", "content-length": len(data) + promised}
        for name, value in (own | (headers or {})).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


def _logprobs(say, body):
    if not (say.tokens and body.get("top_logprobs")):
        return None
    top = [{"token": t, "logprob": math.log(p), "bytes": []} for t, p in say.tokens.items()]
    return [top[0] | {"top_logprobs": top}]


def responses(say, body, _):
    text = {"type": "output_text", "text": say.text, "annotations": []}
    message = {"type": "message", "id": "m", "role": "assistant", "status": "completed"}
    output = [
        {
            "type": "reasoning",
            "id": "r",
            "summary": [{"type": "summary_text", "text": say.thought}],
        },
        message | {"content": [text | {"logprobs": _logprobs(say, body)}]},
        *(
            {"type": "function_call", "call_id": "c", "name": name, "arguments": json.dumps(given)}
            for name, given in say.calls
        ),
    ]
    return {
        "id": "resp",
        "object": "response",
        "model": VERSION,
        "error": None,
        "status": "incomplete" if say.cut else "completed",
        "incomplete_details": {"reason": "max_output_tokens"} if say.cut else None,
        "output": output,
        "usage": say.usage
        and {
            "input_tokens": say.usage[0],
            "input_tokens_details": {"cached_tokens": say.usage[2], "cache_write_tokens": 0},
            "output_tokens": say.usage[1],
            "output_tokens_details": {"reasoning_tokens": say.usage[1] // 2},
            "total_tokens": sum(say.usage[:2]),
        },
    }


def messages(say, body, _):
    return {
        "id": "msg",
        "type": "message",
        "role": "assistant",
        "model": VERSION,
        "content": [
            {"type": "thinking", "thinking": say.thought, "signature": "s"},
            {"type": "text", "text": say.text},
            *({"type": "tool_use", "id": "t", "name": n, "input": given} for n, given in say.calls),
        ],
        "stop_reason": "max_tokens" if say.cut else "tool_use" if say.calls else "end_turn",
        "usage": say.usage
        and {
            "input_tokens": say.usage[0] - say.usage[2],
            "cache_read_input_tokens": say.usage[2],
            "cache_creation_input_tokens": None,
            "output_tokens": say.usage[1],
        },
    }


def chat(say, body, provider):
    calls = [
        {"id": "c", "type": "function", "function": {"name": name, "arguments": json.dumps(given)}}
        for name, given in say.calls
    ]
    usage = say.usage and {
        "prompt_tokens": say.usage[0],
        "prompt_tokens_details": {"cached_tokens": say.usage[2]},
        "completion_tokens": say.usage[1] // 2 if provider == "gemini" else say.usage[1],
        "total_tokens": sum(say.usage[:2]),
    }
    if usage and provider == "openrouter":
        usage |= {"cost": 1e-4, "is_byok": True, "cost_details": {"upstream_inference_cost": 2e-4}}
    message = {"role": "assistant", "content": say.text or None, "tool_calls": calls or None}
    choice = {
        "index": 0,
        "message": message | {"reasoning": say.thought},
        "logprobs": (positions := _logprobs(say, body)) and {"content": positions},
        "finish_reason": "length" if say.cut else "tool_calls" if calls else "stop",
    }
    return {"object": "chat.completion", "model": VERSION, "choices": [choice], "usage": usage}


def system_one(say, body, _):
    answers = {}
    for name, question in () if say.cut else body["questions"].items():
        if question["type"] == "noul":
            answers[name] = {"type": "noul", "noul": 0.25}
        else:
            first, second, *rest = question["criteria"]
            chances = {first: 0.75, second: 0.25} | dict.fromkeys(rest, 0)
            answers[name] = {"type": "choice", "choice": first, "confidence": 0.5}
            answers[name]["probabilities"] = chances
    usage = say.usage and {"input_tokens": say.usage[0], "output_tokens": say.usage[1]}
    return {"model": VERSION, "answers": answers, "usage": usage}


def _tools_have(body, *keys):
    return all(set(keys) <= set(tool) for tool in body.get("tools", ()))


FORMS = {
    "/v1/responses": (
        responses,
        lambda body: (
            body["store"] is False
            and body["max_output_tokens"] >= 16
            and _tools_have(body, "type", "name", "parameters", "strict")
        ),
    ),
    "/v1/messages": (
        messages,
        lambda body: (
            "max_tokens" in body
            and [message["role"] for message in body["messages"]] == ["user"]
            and _tools_have(body, "name", "input_schema")
        ),
    ),
    "/v1/chat/completions": (
        chat,
        lambda body: (
            body.get("top_logprobs", 0) <= 20 * body.get("logprobs", False)
            and _tools_have(body, "type", "function")
        ),
    ),
    "/v1/systemone": (system_one, lambda body: set(body) == {"model", "state", "questions"}),
}
