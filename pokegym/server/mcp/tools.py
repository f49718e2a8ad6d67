"""The tools of the MCP server: those of the playthrough's track, and a few around them."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from pokegym.config.validation import StrictModel
from pokegym.errors import UsageError
from pokegym.server.agents.prompts import observation_prompt
from pokegym.server.client import POLL, Client, Json, ServerError

PAUSE_WAIT = 20.0  # seconds that a call waits for a pause to end; MCP clients have time-outs

Parts = list[str | bytes]  # texts and PNG files

_REASONING = {"type": "string", "description": "Why, in a sentence, for the person watching."}


def skill() -> str:
    """Returns the SKILL.md that teaches a coding agent to play."""
    return Path(__file__).with_name("SKILL.md").read_text("utf-8")


class _Look(StrictModel):
    picture: Annotated[
        Literal["grid", "screen", "none"],
        Field(description="grid names the cells as the map does; screen suits menus and battles."),
    ] = "grid"


class _Named(StrictModel):
    name: str


class _New(_Named):
    seed: Annotated[
        Annotated[int, Field(ge=0, strict=True)] | None,
        Field(description="The server's by default. Give each scored episode its own."),
    ] = None
    agent: Annotated[str | None, Field(description="Your name in a comparison.")] = None


class _EmitArguments(StrictModel):
    text: str
    kind: Literal["reasoning", "decision", "alert", "key_moment"] = "reasoning"


@dataclass(frozen=True)
class _Own:
    description: str
    arguments: type[StrictModel]
    run: Callable[[Any], Parts]
    read_only: bool = False


class McpTools:
    """Plays on a server for one MCP client, and lets the person who watches pause and stop it."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._seen: str | None = None  # the playthrough that the agent was last shown
        self._started: str | None = None  # the playthrough on which it has begun to play
        self._own = {
            "look": _Own(
                "See the game: goal, place, map, party, text, and a picture. It changes nothing.",
                _Look,
                self._look,
                read_only=True,
            ),
            "state": _Own(
                "Get the whole state as JSON, with stats and flags. It changes nothing.",
                StrictModel,
                lambda _: [json.dumps(client.state(), ensure_ascii=False)],
                read_only=True,
            ),
            "save": _Own("Keep this moment under a name.", _Named, self._save),
            "load": _Own("Go back to a save. Loads are counted.", _Named, self._load),
            "emit": _Own("Tell the person watching something.", _EmitArguments, self._emit),
            "new_playthrough": _Own(
                "Start the game over under a name. The present playthrough is kept.",
                _New,
                self._new_playthrough,
            ),
        }

    def listed(self) -> list[Json]:
        """Returns each tool's `name`, `description`, `parameters` and `read_only`."""
        tools = self._client.tools()
        for tool in tools:
            tool["parameters"].setdefault("properties", {})["reasoning"] = _REASONING
        for name, own in self._own.items():
            schema = own.arguments.model_json_schema()
            parameters = {k: v for k, v in schema.items() if k not in ("title", "description")}
            tools.append({"name": name, "description": own.description, "parameters": parameters})
        reading = {name for name, own in self._own.items() if own.read_only}
        return [tool | {"read_only": tool["name"] in reading} for tool in tools]

    def call(self, name: str, arguments: Json) -> Parts:
        """Calls a tool, or raises a `PokegymError` for the model to read."""
        arguments = dict(arguments)
        reasoning = str(arguments.pop("reasoning", None) or "")
        if own := self._own.get(name):
            return own.run(own.arguments.checked(arguments, name))
        if name not in (names := [tool["name"] for tool in self._client.tools()]):
            raise UsageError.unknown("tool", name[:60], [*self._own, *names])
        _check_not_over(self._await_turn())
        outcome = self._client.call(name, arguments, reasoning=reasoning)
        lines = [f"{outcome['result']}: {outcome['reason']}"]
        lines += [f"Milestone reached: {milestone}" for milestone in outcome["new_milestones"]]
        return ["\n".join([*lines, self._observation_prompt()])]

    def close(self) -> None:
        """Shows the game as stopped, if it was playing and nobody else is."""
        with suppress(ServerError):
            status = self._client.status()
            launched = status["agent"]["status"] != "stopped"
            if status["playthrough"]["id"] == self._started and not launched:
                self._client.stop()

    def _observation_prompt(self) -> str:
        return observation_prompt(self._client.observation())

    def _await_turn(self) -> Json:
        """Returns the server's status, unless a pause, a stop or a switch outdated the action."""
        status = self._client.status()
        playthrough = status["playthrough"]
        before, self._seen = self._seen, playthrough["id"]
        if before not in (None, self._seen):
            self._started = None
            raise self._refusal(f"The playthrough is now {playthrough['name']!r}.")
        if status["control"] == "paused":
            deadline = time.monotonic() + PAUSE_WAIT
            while self._client.status()["control"] == "paused":
                if time.monotonic() > deadline:
                    raise UsageError("The person watching has paused the game. Try again to wait.")
                time.sleep(POLL)
            raise self._refusal("The game was paused, and the person may have played.")
        if status["control"] == "stopped" and not status["end_reason"]:
            if self._started == self._seen:
                raise UsageError("The person watching has stopped the game. Play no further.")
            self._client.start()
        self._started = None if status["end_reason"] else self._seen
        return status

    def _refusal(self, why: str) -> UsageError:
        return UsageError(f"Nothing was done. {why}\n{self._observation_prompt()}")

    def _look(self, look: _Look) -> Parts:
        client, status = self._client, self._client.status()
        playthrough, score, game = status["playthrough"], status["score"], status["game_score"]
        scores = f", {score['reached']} of {score['of']} milestones" * bool(score["of"])
        if game and game != score:
            scores += f" ({game['reached']} of {game['of']} in the whole game)"
        if playthrough["id"] != self._seen:
            self._seen, self._started = playthrough["id"], None
        heading = (
            f"{playthrough['game']}, playthrough {playthrough['name']!r}, step "
            f"{status['step']}{scores}. "
            f"A person can watch at {client.url}/dashboard"
        )
        parts: Parts = [f"{heading}\n{self._observation_prompt()}"]
        if look.picture != "none":
            parts.append(client.screenshot(grid=look.picture == "grid"))
        return parts

    def _save(self, save: _Named) -> Parts:
        self._client.save(save.name)
        return ["Saved."]

    def _load(self, save: _Named) -> Parts:
        if (status := self._await_turn())["playthrough"]["scored"]:
            _check_not_over(status)
        self._client.load(save.name)
        return [f"Loaded.\n{self._observation_prompt()}"]

    def _emit(self, event: _EmitArguments) -> Parts:
        self._client.emit(event.kind, event.text)
        return ["Shown."]

    def _new_playthrough(self, new: _New) -> Parts:
        self._await_turn()
        self._client.reset(name=new.name, seed=new.seed, agent=new.agent)
        return self._look(_Look(picture="none"))


def _check_not_over(status: Json) -> None:
    """Rejects an action after the end. The server's own refusal names a route, not a tool."""
    if reason := status["end_reason"]:
        ways = "new_playthrough" if status["playthrough"]["scored"] else "load or new_playthrough"
        raise UsageError(f"The episode is over ({reason}). To play on, call {ways}.")
