"""Actions that arrive over HTTP. Every method runs on the game's thread."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from pokegym.envs.episode import StepResult
from pokegym.errors import UsageError
from pokegym.policies import Profile
from pokegym.server import schemas
from pokegym.server.agents.launcher import Launcher
from pokegym.server.agents.outside_turns import REPORTED_COST, OutsideTurns
from pokegym.server.agents.text_actions import TextAction, check_scored
from pokegym.server.errors import MissingError
from pokegym.server.playthroughs.manager import Playthroughs
from pokegym.server.playthroughs.track_head import find_option
from pokegym.skills import SKILLS
from pokegym.wrappers.heads.replies import Call

_CUT = " The episode ended."


class OutsideActions:
    """Applies a client's actions to the active playthrough, within its track."""

    def __init__(self, playthroughs: Playthroughs, launcher: Launcher, turns: OutsideTurns) -> None:
        self._playthroughs, self._launcher, self._turns = playthroughs, launcher, turns

    def press(
        self, actions: Sequence[TextAction], manual: bool = False
    ) -> tuple[int, schemas.ActionOutcome]:
        """Takes actions until the episode ends. Returns how many it began, and the outcome."""
        live, taken, reward, cut = self._playthroughs.live, 0, 0.0, False
        base, scored = live.base, live.record.scored
        live.check_view("buttons", "buttons", "skills")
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

    def step(self, action: Any) -> schemas.StepResult:
        """Takes one step of the env, in the track's view."""
        live = self._playthroughs.live
        env = live.track if live.record.scored or isinstance(action, dict) else live.base
        if isinstance(action, dict):
            arguments = {key: value for key, value in action.items() if key != "skill"}
            self._check_skill(str(action.get("skill")), arguments)
        elif np.shape(action) != env.action_space.shape or np.array(action) not in env.action_space:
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

    def skill(self, name: str, arguments: dict[str, Any]) -> schemas.ActionOutcome:
        """Runs a skill."""
        self._check_skill(name, arguments)
        return self._run(name, arguments)

    def option(self, id: str) -> schemas.ActionOutcome:
        """Does one of the legal options."""
        self._playthroughs.live.check_view("options", "options", "skills")
        option = find_option(self._playthroughs.live.tools, id)
        return self._run(option.skill, option.arguments)

    def call(self, calls: Sequence[Call], reasoning: str, turn: bool) -> schemas.ActionOutcome:
        """Makes tool calls, and with `turn` records them as one."""
        tools, before = self._playthroughs.live.tools, self._playthroughs.live.settled
        reply, text = tools.checked(calls), tools.look()["text"]
        with self._acting() as outcome:
            info = _report(outcome, tools.step(reply))
        if turn:
            self._turns.end(
                info["action"],
                seen=before,
                picture=True,
                observation=text,
                reasoning=reasoning,
                tool_calls=info["tool_calls"],
                result=f"{info['reason']} {info['text']}".strip(),
                reward=outcome["reward"],
            )
            outcome["instructions"] = self._turns.show_instructions()
        return outcome

    def press_after_thoughts(self, texts: list[str], actions: Sequence[TextAction]) -> int:
        """Takes actions. If reasoning or a decision came before them, that is a turn."""
        before = self._playthroughs.live.settled
        taken, outcome = self.press(actions)
        if not self._launcher.command:
            self._turns.end_with_thoughts(before, texts, outcome["reason"])
        return taken

    def _check_skill(self, name: str, arguments: dict[str, Any]) -> None:
        self._playthroughs.live.check_view("skills", "skills")
        if name not in SKILLS:
            raise MissingError(str(UsageError.unknown("skill", name[:60], SKILLS)))
        if fault := SKILLS[name].fault(arguments):
            raise UsageError(fault)

    def _run(self, skill: str, arguments: dict[str, Any]) -> schemas.ActionOutcome:
        tools = self._playthroughs.live.tools
        with self._acting() as outcome:
            _report(outcome, tools.run(tools.skills.call(skill, **arguments)))
        return outcome

    @contextmanager
    def _acting(self, manual: bool = False) -> Iterator[schemas.ActionOutcome]:
        """Makes one action of a block, and fills in the outcome that it yields."""
        live, command = self._playthroughs.live, self._launcher.command
        live.check_running()
        self._launcher.check_free()
        aids = (REPORTED_COST,) if live.record.scored else ()
        agent = Profile(command.name if command else live.record.agent, aids=aids)
        live.join(Profile("person", aids=("manual control",)) if manual else agent)
        live.tools.memory.last = live.tools.memory.heard = ""  # they would be out of date
        live.tools.memory.read = []
        step, had = live.recorder.step, live.base.milestones
        outcome: Any = {"reward": 0.0, "result": "done", "reason": "", "text": ""}
        with (
            live.action(manual),
            live.runner.as_one_action(look=live.dispatcher.policy is not None),
        ):
            yield outcome
        outcome |= {
            "step": live.recorder.step,
            "presses": live.recorder.step - step,
            "new_milestones": [name for name in live.base.milestones if name not in had],
            "end_reason": live.end_reason,
            "instructions": [each.text for each in live.dispatcher.instructions],
        }


def plain(observation: dict[str, Any]) -> dict[str, Any]:
    """Returns an observation as JSON values."""
    return {name: part.tolist() for name, part in observation.items()}


def _report(outcome: schemas.ActionOutcome, step: StepResult) -> dict[str, Any]:
    _, outcome["reward"], _, _, info = step
    outcome.update({"result": info["result"], "reason": info["reason"], "text": info["text"]})
    return info
