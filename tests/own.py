"""A researcher's own classes, which configs name as tests.own:Name. It imports no torch."""

import gymnasium as gym
import numpy as np
from gymnasium import spaces

import pokegym


class Reversed(gym.ActionWrapper):
    """The last `count` buttons, backwards, and no word about masks."""

    def __init__(self, env, count=7):
        super().__init__(env)
        self.action_space = spaces.Discrete(count)

    def action(self, action):
        return 7 - action


class Twice(gym.Wrapper):
    def step(self, action):
        result = self.env.step(action)
        return result if result[2] or result[3] else self.env.step(action)


class Elsewhere(gym.Wrapper):
    def reset(self, *, seed=None, options=None):
        return self.env.reset(seed=seed, options={"start": "exit-house"})


class Near(pokegym.RewardTerm):
    def __init__(self, pay, seen=()):
        self.pay, self.seen = pay, seen

    def __call__(self, state, progress):
        return self.pay


class Mixed(pokegym.ObservationPart):
    def __init__(self, side=12):
        self.space = spaces.Dict(
            map=spaces.Discrete(16),
            where=spaces.Tuple([spaces.MultiDiscrete([32, 32]), spaces.MultiBinary(2)]),
            radar=spaces.Box(0, 10, (2, side, side), np.float32),
        )

    def __call__(self, state, progress):
        radar = np.full(self.space["radar"].shape, state.x % 11)
        return {"map": state.map_id, "where": ([state.x, state.y], [1, 0]), "radar": radar}
