"""Labelling each step with the guide's action. Workers import this, so it needs no torch."""

from typing import Any

import gymnasium as gym

from pokegym.envs.episode import Info
from pokegym.policies.baselines import GuidePolicy
from pokegym.wrappers.stack import outer_actions

EXPERT_ACTION = "expert_action"  # the key in `info`


class ExpertActions(gym.Wrapper[Any, Any, Any, Any]):
    """Adds the guide's next action to `info`, whoever plays; -1 if the env lacks that button."""

    def __init__(self, env: gym.Env[Any, Any], starter: str | int | None = None) -> None:
        super().__init__(env)
        self.queries_expert = True  # false skips the guide, which costs time
        self._guide = GuidePolicy(starter)
        self._guide.wrap(env)
        self._actions = outer_actions(env)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, Info]:
        observation, info = self.env.reset(seed=seed, options=options)
        self._guide.reset(0)
        return observation, self._with_expert_action(observation, info)

    def step(self, action: Any) -> Any:
        observation, *outcome, info = self.env.step(action)
        return observation, *outcome, self._with_expert_action(observation, info)

    def _with_expert_action(self, observation: Any, info: Info) -> Info:
        if not self.queries_expert:
            return info
        return info | {EXPERT_ACTION: self._actions.get(self._guide.act(observation, info), -1)}
