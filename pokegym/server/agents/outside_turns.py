"""The turns of an agent that plays over HTTP. Every method runs on the game's thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from pokegym.server import schemas
from pokegym.server.agents.launcher import Launcher
from pokegym.server.playthroughs.frozen_state import FrozenState
from pokegym.server.playthroughs.instructions import StoredInstruction
from pokegym.server.playthroughs.manager import Playthroughs

REPORTED_COST = "reported cost"  # the aid that says: the totals are the agent's own word

_PICTURE_SCALE = 3
_MAX_THOUGHTS = 20  # that wait for an action to make a turn of them; the newest


@dataclass
class _OpenTurn:
    """What the agent has been shown, and has said, since its last turn."""

    playthrough: str = ""
    frozen: FrozenState | None = None
    instructions: list[StoredInstruction] = field(default_factory=list)
    thoughts: list[tuple[str, str]] = field(default_factory=list)


class OutsideTurns:
    """Shows an outside agent the game, and records its turns with what it was shown."""

    def __init__(self, playthroughs: Playthroughs, launcher: Launcher) -> None:
        self._playthroughs, self._launcher, self._last = playthroughs, launcher, _OpenTurn()

    def observation(self) -> schemas.Observation:
        """Returns the game in words, as a model is shown it."""
        live = self._playthroughs.live
        self._turn.frozen = live.settled
        if live.record.scored and live.result is None:
            live.recorder.add_aid("hints")  # the next goal, as a sentence
        return {
            "step": live.recorder.step,
            "view": live.record.view,
            "text": live.tools.look()["text"],
            "milestones": live.base.milestones,
            "end_reason": live.end_reason,
            "instructions": self.show_instructions(),
        }

    def show_instructions(self) -> list[str]:
        """Returns the instructions that wait. The next turn counts as having followed them."""
        self._turn.instructions = list(self._playthroughs.live.dispatcher.instructions)
        return [each.text for each in self._turn.instructions]

    @contextmanager
    def atomic(self) -> Iterator[None]:
        """Leaves the open turn as it was, if a block fails."""
        before = replace(self._last)
        try:
            yield
        except Exception:
            self._last = before
            raise

    def end(
        self,
        summary: str,
        *,
        seen: FrozenState | None = None,
        usage: dict[str, float] | None = None,
        picture: bool = False,
        context: Any = None,
        **data: Any,
    ) -> int:
        """Closes a turn that began at `seen` or at the last observation, and returns its number."""
        live, turn = self._playthroughs.live, self._turn
        recorder, seen = live.recorder, seen or turn.frozen or live.settled
        self._launcher.check_free()
        if picture:
            data["pictures"] = [recorder.keep_picture(seen.grid_picture(_PICTURE_SCALE))]
        if usage:
            recorder.add_aid(REPORTED_COST)
            recorder.count(**usage)
        if not data.get("invalid"):
            live.follow(turn.instructions)
        live.dispatcher.outside_turn(context)
        recorder.end_turn(summary, place=seen.state.map_name, **data)
        recorder.commit()
        self._last = _OpenTurn()
        if result := live.result:  # the turn that ended the episode belongs in its totals
            live.runner.finish(result.end_reason)
        return int(recorder.usage["turns"])

    def think(self, kind: str, text: str) -> None:
        """Keeps a thought of an agent that knows no turns."""
        self._turn.thoughts = [*self._turn.thoughts, (kind, text)][-_MAX_THOUGHTS:]

    def end_with_thoughts(self, seen: FrozenState, actions: list[str], result: str) -> None:
        """Makes a turn of the thoughts, if there are any, and the actions that followed them."""
        if thoughts := self._turn.thoughts:
            decisions = (text for kind, text in reversed(thoughts) if kind == "decision")
            self.end(
                next(decisions, " ".join(actions)),
                seen=seen,
                picture=True,
                reasoning="\n".join(text for kind, text in thoughts if kind == "reasoning"),
                tool_calls=[{"name": "action", "arguments": {"actions": actions}}],
                result=result,
            )

    @property
    def _turn(self) -> _OpenTurn:
        if self._last.playthrough != self._playthroughs.record.id:
            self._last = _OpenTurn(self._playthroughs.record.id)
        return self._last
