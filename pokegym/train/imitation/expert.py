"""Labelling each step with the guide's action. Workers import this, so it needs no torch."""

from typing import Any, cast

import gymnasium as gym

from pokegym.envs.env import PokemonEnv
from pokegym.envs.episode import Info
from pokegym.policies.baselines import GuidePolicy
from pokegym.wrappers.stack import outer_actions

EXPERT_ACTION, EXPERT_LEADS = "expert_action", "expert_leads"  # keys in `info`


class ExpertActions(gym.Wrapper[Any, Any, Any, Any]):
    """Adds the guide's next action to `info`, whoever plays; -1 if the env lacks that action.

    Args:
        env: An env in the buttons view or the options view.
        starter: The guide's first Pokémon.
        patience: After so many actions other than the guide's without progress, `info` says that
            the guide should lead, until there is progress again.
    """

    def __init__(
        self, env: gym.Env[Any, Any], starter: str | int | None = None, patience: int | None = None
    ) -> None:
        super().__init__(env)
        self.queries_expert = True  # false skips the guide, which costs time
        self._guide = GuidePolicy(starter, searches=True)
        self._guide.wrap(env)
        self._actions = outer_actions(env)
        self._episode = cast(PokemonEnv, env.unwrapped).episode
        self._patience, self._mistakes, self._label = patience, 0, -1

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, Info]:
        observation, info = self.env.reset(seed=seed, options=options)
        self._guide.reset(0)
        self._mistakes = 0
        return observation, self._with_expert_action(observation, info)

    def step(self, action: Any) -> Any:
        stalled_for = self._episode.progress.stalled_for
        observation, *outcome, info = self.env.step(action)
        is_stalled = self._episode.progress.stalled_for >= stalled_for + max(
            info.get("presses", 1), 1
        )
        self._mistakes = (self._mistakes + int(action != self._label)) * is_stalled
        return observation, *outcome, self._with_expert_action(observation, info)

    def _with_expert_action(self, observation: Any, info: Info) -> Info:
        if not self.queries_expert:
            return info
        self._label = self._actions.get(self._guide.act(observation, info), -1)
        leads = self._patience is not None and self._mistakes >= self._patience
        return info | {EXPERT_ACTION: self._label, EXPERT_LEADS: leads}
