"""What an agent or a person does over HTTP. Every method runs on the game's thread."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from pokegym.envs.episode import StepResult
from pokegym.errors import UsageError
from pokegym.games.snapshot import Snapshot
from pokegym.policies import Profile
from pokegym.runs.run import Checkpoint, Run
from pokegym.server import shapes
from pokegym.server.actions import Action, check_scored
from pokegym.server.launcher import Launcher
from pokegym.server.moments import Moment
from pokegym.server.refusals import MissingError, OffTrackError
from pokegym.server.shelf import Shelf
from pokegym.server.sitting import Sitting
from pokegym.server.tools import find_option
from pokegym.skills import SKILLS
from pokegym.wrappers.heads.replies import Call

REPORTED_COST = "reported cost"  # the aid that says: the totals are the agent's own word

_CUT = " The episode ended."
_PICTURE_SCALE = 3
_MAX_THOUGHTS = 20  # that wait for an action to make a turn of them; the newest


@dataclass
class _Pending:
    """What an outside agent has been shown, and has said, since its last turn."""

    playthrough: str = ""
    moment: Moment | None = None
    instructions: list[str] = field(default_factory=list)
    thoughts: list[tuple[str, str]] = field(default_factory=list)


class Outside:
    """Plays the active playthrough for somebody else, within its track."""

    def __init__(self, shelf: Shelf, launcher: Launcher) -> None:
        self._shelf, self._launcher, self._waiting = shelf, launcher, _Pending()

    @property
    def sitting(self) -> Sitting:
        """The active playthrough."""
        return self._shelf.sitting

    def check_view(self, what: str, *views: str) -> None:
        """Refuses what only other tracks allow."""
        if (view := self.sitting.record.view) not in views:
            raise OffTrackError(f"This episode is scored in view={view}, which has no {what}.")

    def observation(self) -> shapes.Observation:
        """Returns the game in words, as a model is shown it."""
        sitting = self.sitting
        self._pending.moment = sitting.settled
        if sitting.record.scored and sitting.result is None:
            sitting.recorder.add_aid("hints")  # the next goal, as a sentence
        return {
            "step": sitting.recorder.step,
            "view": sitting.record.view,
            "text": sitting.tools.look()["text"],
            "milestones": sitting.base.milestones,
            "end_reason": sitting.end_reason,
            "instructions": self._instructions(),
        }

    def press(self, actions: Sequence[Action], manual: bool = False) -> tuple[int, shapes.Outcome]:
        """Takes actions until the episode ends. Returns how many it began, and the outcome."""
        sitting, taken, reward, cut = self.sitting, 0, 0.0, False
        base, scored = sitting.base, sitting.record.scored
        self.check_view("buttons", "buttons", "skills")
        if scored:
            check_scored(actions)
        with self._acting(manual) as outcome:
            for action in actions:
                taken += base.episode.end_reason is None
                for press in action.presses(base, scored):
                    if base.episode.end_reason is not None:
                        cut = True
                        break
                    reward += base.press(press)[1]
            outcome.update({"reward": reward, "result": "interrupted" if cut else "done"})
            outcome["reason"] = f"Took {taken} of {len(actions)} actions." + _CUT * cut
        return taken, outcome

    def step(self, action: Any) -> shapes.Step:
        """Takes one step of the env, in the track's view."""
        sitting = self.sitting
        env = sitting.track if sitting.record.scored or isinstance(action, dict) else sitting.base
        if isinstance(action, dict):
            self._check_skill(
                str(action.get("skill")), {k: v for k, v in action.items() if k != "skill"}
            )
        elif not _holds(env.action_space, action):
            raise UsageError(f"An action is in {env.action_space}, not {action!r:.60}.")
        with self._acting():
            seen, reward, terminated, truncated, info = env.step(
                np.array(action) if isinstance(action, list) else action
            )
        return {
            "observation": plain(seen),
            "reward": float(reward),
            "terminated": terminated,
            "truncated": truncated,
            "info": info,
        }

    def skill(self, name: str, arguments: dict[str, Any]) -> shapes.Outcome:
        """Runs a skill."""
        self._check_skill(name, arguments)
        return self._run(name, arguments)

    def option(self, id: str) -> shapes.Outcome:
        """Does one of the legal options."""
        self.check_view("options", "options", "skills")
        option = find_option(self.sitting.tools, id)
        return self._run(option.skill, option.arguments)

    def call(self, calls: Sequence[Call], reasoning: str, turn: bool) -> shapes.Outcome:
        """Makes tool calls, and with `turn` records them as one."""
        tools, before = self.sitting.tools, self.sitting.settled
        reply, seen = tools.checked(calls), tools.look()["text"]
        with self._acting() as outcome:
            info = _report(outcome, tools.step(reply))
        if turn:
            self._pending.moment = before
            self.end_turn(
                info["action"],
                picture=True,
                observation=seen,
                reasoning=reasoning,
                tool_calls=info["tool_calls"],
                result=f"{info['reason']} {info['text']}".strip(),
                reward=outcome["reward"],
            )
        outcome["instructions"] = self._instructions()
        return outcome

    def end_turn(
        self,
        summary: str,
        usage: dict[str, float] | None = None,
        picture: bool = False,
        context: Any = None,
        **data: Any,
    ) -> int:
        """Closes a turn, and returns its number."""
        sitting, pending = self.sitting, self._pending
        recorder, seen = sitting.recorder, pending.moment or sitting.settled
        self._launcher.check_free()
        if picture:
            data["pictures"] = [recorder.keep_picture(seen.grid_picture(_PICTURE_SCALE))]
        if usage:
            recorder.add_aid(REPORTED_COST)
            recorder.count(**usage)
        sitting.seat.outside_turn(pending.instructions, context)
        recorder.end_turn(summary, place=seen.state.map_name, **data)
        recorder.commit()
        self._waiting = _Pending()
        if result := sitting.result:  # the turn that ended the episode belongs in its totals
            sitting.runner.finish(result.end_reason)
        return int(recorder.usage["turns"])

    def emit(self, kind: str, text: str, **data: Any) -> int:
        """Records an event, and returns its step."""
        self.sitting.recorder.emit(kind, text, **data)
        self.sitting.recorder.flush()
        return self.sitting.recorder.step

    def think(self, kind: str, text: str) -> None:
        """Keeps a thought of an agent that knows no turns, for `act_on_thoughts`."""
        self._pending.thoughts = [*self._pending.thoughts, (kind, text)][-_MAX_THOUGHTS:]

    def act_on_thoughts(self, texts: list[str], actions: Sequence[Action]) -> int:
        """Takes actions. If reasoning or a decision came before them, that is a turn."""
        thoughts, before = self._pending.thoughts, self.sitting.settled
        taken, outcome = self.press(actions)
        if thoughts and not self._launcher.command:
            self._pending.moment = before
            self.end_turn(
                next((t for kind, t in thoughts[::-1] if kind == "decision"), " ".join(texts)),
                picture=True,
                reasoning="\n".join(text for kind, text in thoughts if kind == "reasoning"),
                tool_calls=[{"name": "action", "arguments": {"actions": texts}}],
                result=outcome["reason"],
            )
        return taken

    def instruct(self, text: str) -> None:
        """Passes a person's words to whoever plays."""
        if self.sitting.result is None:
            self.sitting.runner.instruct(text)

    def save(self, name: str) -> Checkpoint:
        """Takes a checkpoint that is never dropped."""
        return self.sitting.runner.checkpoint(name or f"step {self.sitting.recorder.step}")

    def load(self, name: str) -> None:
        """Goes back to a save."""
        if (save := saves(Run(self.sitting.runner.folder)).get(name)) is None:
            raise MissingError(f"There is no save {name!r}.")
        self.rewind(save.step, "load", name)

    def rewind(self, step: int, reason: str = "rewind", note: str = "") -> None:
        """Takes the game, the objectives and the players' memories back to a step."""
        sitting = self.sitting
        if sitting.record.scored:
            sitting.check_running()
        if not 0 <= step <= sitting.recorder.step:
            raise UsageError(f"The run has steps 0 to {sitting.recorder.step:,}, not {step:,}.")
        sitting.runner.rewind(step, reason, note)
        sitting.publish()

    def check_upload(self) -> None:
        """Refuses a state from outside in a scored episode."""
        if self.sitting.record.scored:
            raise OffTrackError("A scored episode loads only its own saves.")

    def upload(self, snapshot: Snapshot) -> None:
        """Loads a state that has been tried in another process."""
        self.check_upload()
        self.sitting.runner.load(snapshot)
        self.sitting.publish()

    @property
    def _pending(self) -> _Pending:
        if self._waiting.playthrough != self.sitting.record.id:
            self._waiting = _Pending(self.sitting.record.id)
        return self._waiting

    def _instructions(self) -> list[str]:
        self._pending.instructions = list(self.sitting.seat.instructions)
        return self._pending.instructions

    def _check_skill(self, name: str, arguments: dict[str, Any]) -> None:
        self.check_view("skills", "skills")
        if name not in SKILLS:
            raise MissingError(str(UsageError.unknown("skill", name[:60], SKILLS)))
        if fault := SKILLS[name].fault(arguments):
            raise UsageError(fault)

    def _run(self, skill: str, arguments: dict[str, Any]) -> shapes.Outcome:
        tools = self.sitting.tools
        with self._acting() as outcome:
            _report(outcome, tools.run(tools.skills.call(skill, **arguments)))
        return outcome

    @contextmanager
    def _acting(self, manual: bool = False) -> Iterator[shapes.Outcome]:
        """Makes one action of a block, and fills in the outcome that it yields."""
        sitting, command = self.sitting, self._launcher.command
        sitting.check_running()
        self._launcher.check_free()
        aids = (REPORTED_COST,) if sitting.record.scored else ()
        player = Profile(command.name if command else sitting.record.player, aids=aids)
        sitting.join(Profile("person", aids=("manual control",)) if manual else player)
        sitting.tools.memory.last = sitting.tools.memory.heard = ""  # they would be out of date
        step, had = sitting.recorder.step, sitting.base.milestones
        outcome: Any = {"reward": 0.0, "result": "done", "reason": "", "text": ""}
        with sitting.action(manual), sitting.runner.aside(look=sitting.seat.policy is not None):
            yield outcome
        outcome |= {
            "step": sitting.recorder.step,
            "presses": sitting.recorder.step - step,
            "milestones": [name for name in sitting.base.milestones if name not in had],
            "end_reason": sitting.end_reason,
            "instructions": list(sitting.seat.instructions),
        }


def saves(run: Run) -> dict[str, Checkpoint]:
    """Returns the checkpoints that were asked for, by name. A later one replaces its namesake."""
    return {each.name: each for each in run.checkpoints if each.reason == "request"}


def plain(observation: dict[str, Any]) -> dict[str, Any]:
    """Returns an observation as JSON values."""
    return {name: part.tolist() for name, part in observation.items()}


def _holds(space: Any, action: Any) -> bool:
    return np.shape(action) == space.shape and bool(space.contains(np.array(action)))


def _report(outcome: shapes.Outcome, step: StepResult) -> dict[str, Any]:
    _, outcome["reward"], _, _, info = step
    outcome.update({"result": info["result"], "reason": info["reason"], "text": info["text"]})
    return info
