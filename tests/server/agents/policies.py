"""Policies for the server's tests, found as `tests.server.agents.policies:NAME`."""

import sqlite3
import sys
import threading

from pokegym.errors import SetupError
from pokegym.policies import Policy

thinking, may_answer = threading.Event(), threading.Event()


class Crasher(Policy):
    """Walks a few steps, and then fails in one of the ways that a policy can."""

    def __init__(self, how):
        self._how, self._steps = how, 0

    def check(self):
        if self._how == "check":
            raise SetupError("The key is missing.")

    def wrap(self, env):
        return 1 / 0 if self._how == "wrap" else env

    def reset(self, seed):
        if self._how == "reset":
            raise OSError("No weights.")

    def act(self, observation, info):
        self._steps += 1
        if self._steps < 4:
            return 3
        if self._how == "exit":
            sys.exit("Goodbye.")
        return 99 if self._how == "action" else {}["<b>key</b>"]


class Idler(Policy):
    def act(self, observation, info):
        return 0


class Thinker(Policy):
    """Answers when the test lets it."""

    def act(self, observation, info):
        thinking.set()
        assert may_answer.wait(120)
        return 0


class Bookkeeper(Policy):
    """Holds something that only the thread which made it may use."""

    def __init__(self):
        self._book = sqlite3.connect(":memory:")

    def act(self, observation, info):
        return self._book.execute("SELECT 0").fetchone()[0]

    def observe(self, observation, reward, done, info):
        self._book.commit()

    def close(self):
        self._book.close()
