"""The env as RLlib's env runners get it."""

import math
from functools import partial
from typing import Any, NamedTuple, cast

import gymnasium as gym
import numpy as np

from pokegym.envs.episode import Info, Observation
from pokegym.policies.network.shape import Shape
from pokegym.train.config import Training
from pokegym.train.metrics import EpisodeStats, Summary
from pokegym.vector.messages import Raised
from pokegym.wrappers.chain import wrap_all
from pokegym.wrappers.make import make_id
from pokegym.wrappers.stack import action_masks

FLAT, MASK, IMAGE = "flat", "mask", "image "  # the keys of a packed observation; the last a prefix

_MAX_REWARD = 10.0  # once scaled, as in SB3


class ReturnStats(NamedTuple):
    """Sums over steps of the discounted return so far."""

    steps: float = 0.0
    total: float = 0.0
    squares: float = 0.0

    def plus(self, other: "ReturnStats") -> "ReturnStats":
        """Returns the sums over both."""
        return ReturnStats(*(a + b for a, b in zip(self, other, strict=True)))

    @property
    def spread(self) -> float:
        """The standard deviation, from a faint prior of 1."""
        steps, total, squares = self.plus(ReturnStats(1e-4, 0.0, 1e-4))
        return math.sqrt(max(squares / steps - (total / steps) ** 2, 0.0) + 1e-8)


class RunnerEnv(gym.Wrapper[Any, Any, Any, Any]):
    """A training's env, with its rewards scaled as SB3's are.

    RLlib pays for each array and each entry of `info` at every step, so the flat parts of the
    observation travel as one, in the order of their names, and episodes are added up here.

    RLlib would replace a runner whose env raises, and train on. So the exception is kept for the
    learner to fetch, and the rest of the rollout is blank.
    """

    def __init__(self, config: Training) -> None:
        env = make_id(config.env, **config.all_env_args)
        env = wrap_all(env, config.env_wrappers(training=True))
        super().__init__(env)
        parts = cast(gym.spaces.Dict, env.observation_space).spaces
        self.shape = Shape.of(env.observation_space, env.action_space, **config.shape_settings)
        self._flat, self._images = self.shape.flat_names, self.shape.image_names
        self._masks = partial(action_masks, env) if config.masked else None
        self._normalizes = config.normalize_rewards
        packed = {IMAGE + name: parts[name] for name in self._images}
        if size := sum(gym.spaces.flatdim(parts[name]) for name in self._flat):
            packed[FLAT] = gym.spaces.Box(-np.inf, np.inf, (size,), np.float32)
        if self._masks:
            packed[MASK] = gym.spaces.Box(0, 1, (gym.spaces.flatdim(env.action_space),), np.uint8)
        self.observation_space = gym.spaces.Dict(packed)
        self._gamma, self._return = config.ppo.gamma, 0.0
        self._entropy: list[int] | None = None
        self._known = self._new = ReturnStats()
        self._episode = EpisodeStats()
        self._finished: list[Summary] = []
        self._raised: Raised | None = None

    def raised(self) -> Raised | None:
        """Returns the first exception of a step or a reset, if there was one."""
        return self._raised

    def seed_from(self, *entropy: int) -> None:
        """Sets what the first seed is drawn from. An env that replaces a lost one draws its own."""
        self._entropy = list(entropy)

    def sync_stats(self, known: ReturnStats) -> tuple[ReturnStats, list[Summary]]:
        """Takes all envs' return statistics, and returns its own new ones and its new episodes."""
        news = self._new, self._finished
        self._known, self._new, self._finished = known.plus(self._new), ReturnStats(), []
        return news

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        if not self._raised:
            try:
                return self._reset(seed, options)
            except Exception as error:
                self._raised = Raised.of(error)
        return self._blank(), {}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        if not self._raised:
            try:
                return self._step(action)
            except Exception as error:
                self._raised = Raised.of(error)
        return self._blank(), 0.0, False, False, {}

    def _blank(self) -> Observation:
        parts = cast(gym.spaces.Dict, self.observation_space).items()
        return {name: np.ones_like(part.sample()) for name, part in parts}  # no action is masked

    def _reset(self, seed: int | None, options: dict[str, Any] | None) -> tuple[Observation, Info]:
        if seed is not None:  # RLlib's own are test seeds, and repeat from runner to runner
            rng = np.random.default_rng(self._entropy and [*self._entropy, seed])
            seed, self._entropy = int(rng.integers(2**32, 2**63)), None
        self._episode, self._return = EpisodeStats(), 0.0
        return self._pack(self.env.reset(seed=seed, options=options)[0]), {}

    def _step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        observation, reward, terminated, truncated, info = self.env.step(action)
        self._episode.add(info)
        if terminated or truncated:
            self._finished.append(self._episode.summary(info))
        self._return = self._return * self._gamma + float(reward)
        self._new = self._new.plus(ReturnStats(1, self._return, self._return**2))
        scaled = float(reward)
        if self._normalizes:
            scaled /= self._known.plus(self._new).spread
            scaled = max(-_MAX_REWARD, min(scaled, _MAX_REWARD))
        return self._pack(observation), scaled, terminated, truncated, {}

    def _pack(self, observation: Observation) -> Observation:
        packed = {IMAGE + name: observation[name] for name in self._images}
        if self._flat:
            parts = [observation[name].ravel() for name in self._flat]
            packed[FLAT] = np.concatenate(parts, dtype=np.float32)
        if self._masks:
            packed[MASK] = self._masks().astype(np.uint8)
        return packed
