"""What the tests run inside workers, and their comparison."""

import ctypes
import os
import threading
import time
from pathlib import Path

import gymnasium as gym
import numpy as np

import pokegym

CRASH, HANG, RAISE, EXIT, DAWDLE = range(4, 9)


def assert_same(ours, theirs, where=""):
    assert type(ours) is type(theirs), where
    if isinstance(ours, dict):
        assert ours.keys() == theirs.keys(), where
        for key in ours:
            assert_same(ours[key], theirs[key], f"{where}/{key}")
    elif isinstance(ours, tuple | list) or getattr(ours, "dtype", None) == np.dtype(object):
        for index, pair in enumerate(zip(ours, theirs, strict=True)):
            assert_same(*pair, f"{where}/{index}")
    else:
        np.testing.assert_array_equal(ours, theirs, where, strict=True)


def row(observations, index):
    return {key: value[index] for key, value in observations.items()}


class Saboteur(gym.Wrapper):
    """Goes wrong on certain actions; with a file as its fuse, only the first time."""

    def __init__(self, env, fuse=None):
        super().__init__(env)
        self.fuse, self.thread, self.delay = fuse and Path(fuse), None, 0.8

    def step(self, action):
        self.thread = threading.current_thread().name
        if action == DAWDLE:
            time.sleep(self.delay)
        elif action >= CRASH and not (self.fuse and self.fuse.exists()):
            if self.fuse:
                self.fuse.touch()
            if action == CRASH:
                os.kill(os.getpid(), 9)
            elif action == HANG:
                ctypes.PyDLL(None).sleep(600)  # holds the GIL, as a stuck emulator may
            elif action == EXIT:
                os._exit(7)
            raise ZeroDivisionError("the wrapper's own words")
        return self.env.step(action)


class Pace(pokegym.RewardTerm):
    def reset(self, state):
        self.steps = 0

    def __call__(self, state, progress):
        self.steps += 1
        return self.steps


class FailsLater(pokegym.RewardTerm):
    def __call__(self, state, progress):
        return 1 / (progress.steps - 5)


class Where(pokegym.ObservationPart):
    space = gym.spaces.Box(0, 255, (2,), np.int16)

    def __call__(self, state, progress):
        return state.x, state.y
