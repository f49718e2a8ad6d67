"""What the LLM harness costs over a long episode: tokens, CPU time and money.

A server on loopback plays at random, keeps its notes and summaries full, and is reached through the
real SDK. The harness's time is all the main thread's CPU time but the emulator's.
"""

import argparse
import json
import random
import re
import statistics
import tempfile
import threading
import time
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any

from harness import hardware, print_table
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from pokegym.evaluation.find_policy import find_policy
from pokegym.recording.attach import attached
from pokegym.recording.rules import Rules
from pokegym.recording.runner import Runner

TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"  # a small vocabulary, which counts high
NOTE = "The north door of the big house leads nowhere, so try the other side and ask around again."


class Player(HTTPServer):
    """The stand-in for a model.

    Attributes:
        tokens: Those of each turn's prompt, the tools included.
    """

    def __init__(self, head: str) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.head, self.dice, self.tokens = head, random.Random(0), list[int]()
        self.tokenizer = Tokenizer.from_file(hf_hub_download(TOKENIZER, "tokenizer.json"))

    def answer(self, body: dict[str, Any]) -> dict[str, Any]:
        """Returns a chat completion."""
        system, text = (message["content"] for message in body["messages"])
        tools = json.dumps([t["function"] for t in body.get("tools", ())], separators=(",", ":"))
        read = len(self.tokenizer.encode(system + tools + text).ids)
        content = NOTE * 9
        if "Goal: " in text:
            self.tokens.append(read)
            content = self._turn(text[text.index("Goal: ") :])
        usage = {"prompt_tokens": read, "completion_tokens": body["max_tokens"]}
        return {"choices": [{"message": {"content": content}}], "usage": usage}

    def _turn(self, text: str) -> str:
        dice = self.dice
        if self.head == "choice":
            return str(dice.choice(re.findall(r"^([A-Z])\. ", text, re.MULTILINE)))
        calls: list[tuple[str, dict[str, Any]]] = [("press_buttons", {"buttons": ["b", "b"]})]
        if "Menu (battle" in text:
            calls = [("battle_move", {"slot": "0"})]
        elif "Text on screen" in text:
            calls.append(("advance_dialog", {}))
        elif "Menu" not in text:
            calls += [("goto_map", {"name": m}) for m in re.findall(r" to ([^;(\n]+)", text)[:6]]
            calls += [("talk_to", {"person": str(dice.randrange(4))}), ("find_battle", {})]
        actions = [
            ("write_note", {"text": f"{dice.randrange(1000)} {NOTE}"}),
            ("set_objectives", {"objectives": [NOTE] * 3}),
            dice.choice(calls),
        ]
        objects = [{"name": name, "arguments": arguments} for name, arguments in actions]
        return json.dumps({"action": objects}) if self.head == "json" else json.dumps(objects)


class _Handler(BaseHTTPRequestHandler):
    server: Player

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(self.server.answer(body)).encode())

    def log_message(self, *_: Any) -> None:
        pass


def measure(env: str, head: str, turns: int, budget: float) -> tuple[object, ...]:
    """Plays one episode, and returns its row."""
    server, emulating, costs = Player(head), 0.0, []
    threading.Thread(target=server.serve_forever, daemon=True).start()

    def timed(run: Callable[..., Any]) -> Callable[..., Any]:
        def timed_run(*arguments: Any, **keywords: Any) -> Any:
            nonlocal emulating
            began = time.thread_time()
            press = run(*arguments, **keywords)
            emulating += time.thread_time() - began
            return press

        return timed_run

    policy_args = {"head": head, "price": "3,15", "probabilities_from": "words", "stand_in": True}
    policy = find_policy(
        "compatible:m", base_url=f"http://127.0.0.1:{server.server_port}", **policy_args
    )
    limits = {"start": "route-1", "max_steps": None, "stall_steps": None}
    with (
        attached(policy, env, **limits),
        tempfile.TemporaryDirectory() as folder,
        Runner(folder, policy, seed=0, rules=Rules(max_turns=turns, budget=budget)) as episode,
    ):
        session: Any = episode.base.session
        session.step = timed(session.step)
        while episode.result is None:
            began = time.thread_time() - emulating
            episode.step()
            costs.append(1000 * (time.thread_time() - emulating - began))
    server.shutdown()
    result, tokens = episode.result, server.tokens
    return (
        *(env, head, result.turns, f"{result.steps / result.turns:.1f}"),
        " / ".join(f"{statistics.mean(part):,.0f}" for part in (tokens[:100], tokens[-100:])),
        f"{max(tokens):,}",
        f"{statistics.median(costs):.1f} / {statistics.mean(costs[1:]):.1f}",
        f"${result.cost_usd:.3f} of ${budget:g}",
    )


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("envs", nargs="*", default=["PokemonRed-v0"])
    parser.add_argument("--heads", nargs="+", default=["tools", "json", "choice"])
    parser.add_argument("--turns", type=int, default=1000)
    parser.add_argument("--budget", type=float, default=25)
    given = parser.parse_args()
    print(hardware(), end="\n\n")
    header = "Env", "Head", "Turns", "Presses a turn", "Tokens, first / last 100", "Most"
    print_table(
        (*header, "Harness ms, median / mean", "Spent"),
        (measure(e, head, given.turns, given.budget) for e in given.envs for head in given.heads),
    )


if __name__ == "__main__":
    main()
