"""The guide's advice on every step of an env. Workers import this, so it needs no torch."""

from typing import Any

import gymnasium as gym

from pokegym.envs.episode import Info
from pokegym.policies.baselines import GuidePolicy

ADVICE = "advice"  # the key in `info`


class Advised(gym.Wrapper[Any, Any, Any, Any]):
    """Puts into `info` the action that the guide would take next, whoever plays.

    Attributes:
        advises: Whether it does, which costs time.
    """

    def __init__(self, env: gym.Env[Any, Any], starter: str | int | None = None) -> None:
        super().__init__(env)
        self.advises = True
        self._guide = GuidePolicy(starter)
        self._guide.wrap(env)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, Info]:
        observation, info = self.env.reset(seed=seed, options=options)
        self._guide.reset(0)
        return observation, self._with_advice(observation, info)

    def step(self, action: Any) -> Any:
        observation, *outcome, info = self.env.step(action)
        return observation, *outcome, self._with_advice(observation, info)

    def _with_advice(self, observation: Any, info: Info) -> Info:
        return info | {ADVICE: self._guide.act(observation, info)} if self.advises else info
