"""A replay as an env, so that wrappers and heads see a run as it was played."""

from typing import Any

import gymnasium as gym

from pokegym.envs.episode import Info
from pokegym.games.session import STEP_FRAMES, Press
from pokegym.recording.replay.player import Replay


class Playback(gym.Wrapper[Any, Any, Any, Any]):
    """Takes a run's next press, whatever the action. `reset` makes its next move of any kind."""

    def __init__(self, replay: Replay) -> None:
        super().__init__(replay.env)
        self._replay = replay
        self._held: object = None

    def next_press(self) -> Press | None:
        """Returns the next move, if that is a press."""
        replay = self._replay
        step = 0 if replay.step is None else replay.step + 1
        move = replay.run.log.move(step) if step <= replay.run.steps else None
        return replay.run.log.press(move) if move and move["type"] == "press" else None

    @property
    def is_decision(self) -> bool:
        """Whether the next press is one that a step would make.

        Real-time play is recorded a few frames at a time. Of those, only a new button counts, and
        a held one each time that the player comes to another tile.
        """
        if (press := self.next_press()) is None or not press.frames:
            return False
        in_real_time = press.hold == press.frames < STEP_FRAMES
        return not in_real_time or (bool(press.buttons) and self._now(press) != self._held)

    def reset(self, **_: Any) -> tuple[Any, Info]:
        self._replay.advance()
        self._held = None
        return self._replay.outcome[0], self._replay.outcome[-1]

    def step(self, action: Any) -> Any:
        if (press := self.next_press()) is None:
            observation, _, _, _, info = self._replay.outcome
            return observation, 0.0, False, True, info  # so that a skill goes no further
        self._held = self._now(press)
        self._replay.advance()
        return self._replay.outcome

    def _now(self, press: Press) -> object:
        state = self._replay.env.session.peek()
        return press.buttons, state.map_id, state.x, state.y, state.facing
