"""Playing an outside agent's command line, as a client of the server."""

import os
import re
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from subprocess import CompletedProcess

from pokegym.server.agents.config import PLACEHOLDER, CommandAgent
from pokegym.server.agents.process import AgentError, run_program
from pokegym.server.agents.prompts import observation_prompt, read_reply, rules_prompt
from pokegym.server.client import POLL, TOKEN_VARIABLE, URL_VARIABLE, Client, Json, ServerError
from pokegym.wrappers.heads.replies import InvalidReplyError
from pokegym.wrappers.heads.tools import describe_calls
from pokegym.wrappers.text_lines import clip

MAX_INVALID = 5  # replies in a row, each of which may have cost money
MAX_KEPT = 16_000  # characters of each text of a turn, so that all fit in one request

_Output = CompletedProcess[str]
_CONVERSATION = re.compile(r"\w[\w.:@/=+-]{0,199}", re.ASCII)  # so that it is never an option
_MOVED = "The game moved on during the turn, so the action was dropped."


class CommandDriver:
    """Calls a command each turn and plays its reply, or starts one that plays by itself."""

    def __init__(
        self,
        agent: CommandAgent,
        url: str,
        token: str | None = None,
        log: Callable[[str], object] = bool,
    ) -> None:
        self._agent, self._client, self._log = agent, Client(url, token=token), log
        self._variables = {URL_VARIABLE: self._client.url, TOKEN_VARIABLE: token or ""}
        self._stopped = threading.Event()
        self.acting_since: float | None = None  # by `time.monotonic`, while a turn's command runs
        self._playthrough = ""
        self._briefed = False
        self._remark = ""  # on the last turn, for the next
        self._invalid = 0
        self._instructions: list[str] = []  # the server has let go of them, but no action followed

    def run(self) -> str:
        """Plays until it is stopped or the episode is over. Returns any other reason for ending.

        Raises:
            PokegymError: The command failed, or gave `MAX_INVALID` invalid replies in a row.
        """
        self._playthrough, turns = self._client.status()["playthrough"]["id"], 0
        with tempfile.TemporaryDirectory(prefix="pokegym-agent-") as folder:
            while status := self._await_running():
                if turns == self._agent.max_turns:
                    return f"It has played the {turns} turns of max_turns."
                if self._turn(Path(folder), status["playthrough"]["conversation"]):
                    turns += 1
                    if self._agent.once:
                        return "Its command has ended."
        return ""

    def stop(self) -> None:
        """Ends the command, and so `run`. Any thread may call it, and it does not wait."""
        self._stopped.set()

    def _await_running(self) -> Json | None:
        """Waits out a pause. Returns the server's status, or `None` after a stop."""
        while not self._stopped.is_set():
            status = self._client.status()
            over = status["end_reason"] or status["playthrough"]["id"] != self._playthrough
            if over or status["control"] == "stopped":
                break
            if status["control"] == "running":
                return status
            self._stopped.wait(POLL)
        self._stopped.set()
        return None

    def _turn(self, folder: Path, conversation: str | None) -> bool:
        """Calls the command and plays its reply. Returns whether it ran to its end."""
        client, agent = self._client, self._agent
        conversation = conversation if agent.resume else None
        seen, tools = client.observation(), client.tools()
        self._instructions = list(dict.fromkeys(self._instructions + seen["instructions"]))
        seen["instructions"] = self._instructions
        (folder / "picture.png").write_bytes(client.screenshot(grid=True))
        # A conversation holds the rules already, unless it shows that it has lost them.
        url = client.url if agent.once else None
        rules = not (conversation and self._briefed) or self._invalid
        first = rules_prompt(tools, url) if rules else "Your next turn."
        prompt = "\n\n".join(filter(None, (first, self._remark, observation_prompt(seen))))
        began = time.monotonic()
        self.acting_since = None if agent.once else began
        output, self.acting_since = self._call(folder, prompt, conversation), None
        if output is None:
            return False
        if not agent.once:
            self._briefed, reply = True, output.stdout.strip()
            self._keep_conversation(output, conversation)
            record = {"observation": seen["text"], "prompt": prompt}
            self._play(reply, seen, tools, record | {"latency": round(time.monotonic() - began, 3)})
        return True

    def _call(self, folder: Path, prompt: str, conversation: str | None) -> _Output | None:
        agent, file = self._agent, folder / "prompt.txt"
        route = f"/games/{self._playthrough}/hermes"
        restart = f'For a new one, POST {{"hermes_session_id": null}} to {route}.'
        if conversation and not _CONVERSATION.fullmatch(conversation):
            raise AgentError(f"{conversation!r:.80} is no id of a conversation. {restart}")
        file.write_text(prompt, "utf-8", "replace")
        values = {
            "prompt": file.read_text("utf-8").replace("\0", ""),
            "prompt_file": str(file),
            "picture": str(folder / "picture.png"),
            "url": self._client.url,
            "conversation": conversation or "",
        }
        template = (*agent.command, *agent.arguments, *(agent.resume if conversation else ()))
        words = [
            PLACEHOLDER.sub(lambda name: values[name[1]], os.path.expanduser(word))  # noqa: PTH111
            for word in template
        ]
        given = any("{prompt}" in word or "{prompt_file}" in word for word in template)
        try:
            return run_program(
                words,
                variables=self._variables,
                log=self._log,
                should_stop=self._stopped.is_set,
                stdin=None if given else file,
                timeout=None if agent.once else agent.timeout,
            )
        except AgentError as error:
            if conversation and not self._briefed:
                hint = f"It was to resume the conversation {conversation}. {restart}"
                raise AgentError(f"{error}\n{hint}") from None
            raise

    def _keep_conversation(self, output: _Output, before: str | None) -> None:
        """Stores the id that the command printed."""
        if self._agent.conversation is None:
            return
        pattern = re.compile(self._agent.conversation, re.MULTILINE)
        # A model writes the standard output, so the program's own stream is believed first.
        streams = (text.replace("\r\n", "\n") for text in (output.stderr, output.stdout))
        found = next((ids[-1] for text in streams if (ids := pattern.findall(text))), None)
        if found is None or not _CONVERSATION.fullmatch(found):
            self._log("pokegym: The command printed no id of a conversation.")
        elif found != before:
            body = {"hermes_session_id": found}
            self._client.request("POST", f"/games/{self._playthrough}/hermes", body)

    def _play(self, reply: str, seen: Json, tools: list[Json], record: Json) -> None:
        if not (status := self._await_running()):
            return
        # A person may have played or rewound meanwhile, or the agent may have used the routes.
        moved, self._remark = status["step"] != seen["step"], ""
        try:
            record["reasoning"], calls = read_reply(reply, [tool["name"] for tool in tools])
            summary = describe_calls(calls)
            if moved:
                result = self._remark = _MOVED
            else:
                result, record["tool_calls"] = self._apply(calls), calls
        except InvalidReplyError as error:
            if moved:
                summary, result = "played by itself", ""
            else:
                summary, result = "invalid reply", f"Invalid reply: {error} Nothing was pressed."
                self._remark, record["invalid"] = result, True
        record = {"reasoning": reply, "reply": reply, "result": result} | record
        record |= {key: _storable(text) for key, text in record.items() if isinstance(text, str)}
        self._client.turn(clip(summary, 100), picture=True, **record)
        self._invalid = self._invalid + 1 if record.get("invalid") else 0
        if self._invalid >= MAX_INVALID:
            raise AgentError(f"{MAX_INVALID} replies in a row were invalid. The last: {result}")

    def _apply(self, calls: list[Json]) -> str:
        try:
            outcome = self._client.request("POST", "/api/tools", {"calls": calls, "turn": False})
        except ServerError as error:
            if error.status in (400, 403):
                raise InvalidReplyError(str(error)) from None
            if error.status == 409 and self._client.status()["control"] == "paused":
                self._remark = _MOVED  # a person took control this instant
                return _MOVED
            raise
        self._instructions = [t for t in outcome["instructions"] if t not in self._instructions]
        return " ".join(filter(None, (outcome["reason"], outcome["text"])))


def _storable(text: str) -> str:
    """Returns the end of a text, without the half characters that JSON escapes can make."""
    return text[-MAX_KEPT:].encode(errors="replace").decode()
