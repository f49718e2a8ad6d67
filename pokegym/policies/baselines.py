"""The baselines: random play, and the scripted guide."""

from functools import partial
from typing import Any, cast

import gymnasium as gym
import numpy as np
import xxhash

from pokegym.envs.env import PokemonEnv
from pokegym.envs.episode import Info
from pokegym.errors import UsageError
from pokegym.policies.protocol import Policy, Profile
from pokegym.tasks.guide import Guide, OptionGuide
from pokegym.tasks.seeding import seeds_starter
from pokegym.wrappers.stack import action_masks, layers
from pokegym.wrappers.views import OptionsView, View


class RandomPolicy(Policy):
    """Samples actions uniformly in any view, from the seed and the step, so a rollback varies.

    With `masks` it obeys `action_masks()`. That is the default only in the options view, where the
    mask is the menu itself.
    """

    def __init__(self, masks: bool | None = None) -> None:
        if masks not in (None, True, False):
            raise UsageError(f"masks is true or false, not {masks!r}.")
        self._asked_for_masks = masks
        self.profile = Profile("random", aids=("masks",) if masks else ())

    def wrap(self, env: gym.Env[Any, Any]) -> gym.Env[Any, Any]:
        space = env.action_space
        self._episode = cast(PokemonEnv, env.unwrapped).episode
        self._single = isinstance(space, gym.spaces.Discrete)
        self._sizes = np.ravel(getattr(space, "n" if self._single else "nvec")).tolist()
        is_menu = env.has_wrapper_attr("legal_options")
        masked = is_menu if self._asked_for_masks is None else self._asked_for_masks
        self._masks = partial(action_masks, env) if masked else None
        return env

    def reset(self, seed: int) -> None:
        self.seed = seed

    def act(self, observation: Any, info: Info) -> Any:
        draw = xxhash.xxh3_64_intdigest(b"%d %d" % (self.seed, self._episode.progress.steps))
        masks = None if self._masks is None else self._masks()
        action = []
        for size in self._sizes:
            choices: Any = range(size)
            if masks is not None:
                choices, masks = np.flatnonzero(masks[:size]).tolist() or choices, masks[size:]
            draw, index = divmod(draw, len(choices))
            action.append(choices[index])
        return action[0] if self._single else np.array(action)


class GuidePolicy(Policy):
    """The scripted guide. `starter` is a species, an index from 0, or `"seed"` for each in turn.

    It plays in the views `buttons` and `options`. `searches` is that of `Guide`.
    """

    VIEWS = "buttons", "options"

    def __init__(self, starter: str | int | None = None, searches: bool = False) -> None:
        if not isinstance(searches, bool):
            raise UsageError(f"searches is true or false, not {searches!r}.")
        self._starter, self._searches = starter, searches
        settings = {} if starter is None else {"starter": starter}
        settings |= {"searches": True} if searches else {}
        self.profile = Profile("guide", aids=("scripted route",), settings=settings)

    def wrap(self, env: gym.Env[Any, Any]) -> gym.Env[Any, Any]:
        self._base = base = cast(PokemonEnv, env.unwrapped)
        views = [layer for layer in layers(env) if isinstance(layer, View)]
        if not all(isinstance(view, OptionsView) for view in views):
            raise UsageError("guide plays in view=buttons or view=options, not skills.")
        self._view = cast(OptionsView, views[0]) if views else None
        self._actions = {name: action for action, name in enumerate(base.get_action_meanings())}
        self.reset(0)
        return env

    def reset(self, seed: int) -> None:
        session, self._seed = self._base.session, seed
        starter = seeds_starter(session, seed) if self._starter == "seed" else self._starter
        self._guide = (
            OptionGuide(session, starter=starter)
            if self._view
            else Guide(
                session, starter=starter, start_menu=self._base.start_menu, searches=self._searches
            )
        )

    def act(self, observation: Any, info: Info) -> int:
        if self._view and isinstance(self._guide, OptionGuide):
            return self._view.action_for(self._guide.next_option(self._view.all_options()))
        return self._actions.get(str(self._guide.next_button().name), 0)

    def get_state(self) -> Any:
        return self._guide.get_state() | {"seed": self._seed}

    def set_state(self, state: Any) -> None:
        self.reset(state.get("seed", 0))
        self._guide.set_state(state)
