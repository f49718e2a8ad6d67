"""Policies for the tests, found as `tests.recording.players:NAME`, in worker processes too."""

import os
import random
import time

import gymnasium as gym

from pokegym.errors import SetupError
from pokegym.policies import Capped, Policy, Profile
from pokegym.policies.baselines import GuidePolicy
from pokegym.policies.llm import Answer, Provider

HOSTILE = '=1+1 <script>document.title="x"</script><img src=x onerror=alert(1)> | [a](b) **c**'


class Talker(Policy):
    """Plays as a language model does: text in, a paid turn for each option, notes in between."""

    profile = Profile("talker", view="options")

    def __init__(self, price=0.001, words="I go on."):
        self._price, self._words = price, words

    def wrap(self, env):
        return Text(env)

    def reset(self, seed):
        self.rng, self.history, self.notes = random.Random(seed), [], []

    def act(self, observation, info):
        if self.journal.budget_left < self._price:
            raise Capped("budget")
        self.journal.count(cost_usd=self._price, input_tokens=100, output_tokens=7)
        self.journal.emit("reasoning", self._words, extra=self._words)
        self._seen = observation
        self._picture = self.journal.keep_picture(self.env.unwrapped.session.screen())
        self._options = [option.id for option in self.env.get_wrapper_attr("legal_options")()]
        self.history.append(self.rng.randrange(len(self._options)))
        return self.history[-1]

    def observe(self, observation, reward, done, info):
        self.journal.end_turn(
            self._words,
            observation=self._seen,
            reasoning=self._words,
            tool_calls=[{"name": self._options[self.history[-1]], "arguments": {self._words: 1}}],
            probabilities=dict.fromkeys(self._options, 1 / len(self._options)),
            result=info["result"],
            pictures=[self._picture],
            reply={"raw": self._words},
        )

    def tell(self, note):
        self.notes.append((note.kind, note.text))

    def report(self, turns):
        return {"longest": max(map(len, turns))}


class Client(Policy):
    def __init__(self, **settings):
        pass

    def act(self, observation, info):
        return 0


class Spender(Talker):
    profile = Profile("spender", view="options", default_budget=0.005)

    def act(self, observation, info):
        self.journal.emit("warning", "It costs money.")
        return super().act(observation, info)


class Text(gym.ObservationWrapper):
    def observation(self, observation):
        return repr(self.unwrapped.game_state())


class Presser(Provider):
    """A model that always presses A, in words that the tools and the json head both read."""

    free = True

    def answer(self, request):
        return Answer('{"name": "press_buttons", "arguments": {"buttons": ["a"]}}')


class Sleeper(GuidePolicy):
    """The guide, until it has left the house; then it stands still until told to go on."""

    def __init__(self, naps=1):
        super().__init__()
        self._naps = naps

    def reset(self, seed):
        super().reset(seed)
        self.notes = []

    def act(self, observation, info):
        naps = sum(kind == "stall" for kind, _ in self.notes) < self._naps
        asleep = naps and "exit-house" in self.env.unwrapped.milestones
        return 0 if asleep else super().act(observation, info)

    def tell(self, note):
        self.notes.append([note.kind, note.text])

    def get_state(self):
        return {"notes": [*getattr(self, "notes", [])]}

    def set_state(self, state):
        self.notes = state["notes"]


class Unrepeatable:
    """A plain class whose choices no seed fixes."""

    def act(self, observation, info):
        return os.urandom(1)[0] % 7


class Faulty(GuidePolicy):
    """The guide, with a fault after 20 steps of the episodes with odd seeds."""

    def __init__(self, fault="bug", every=2):
        super().__init__()
        self._fault, self._every = fault, every

    def reset(self, seed):
        super().reset(seed)
        if self._fault == "bug":
            print("Chatter, which must stay out of --json.")
        self._fails = seed % self._every == self._every - 1 and "MENDED" not in os.environ

    def act(self, observation, info):
        if self._fails and self.env.unwrapped.episode.progress.steps >= 20:
            if self._fault == "hang":
                time.sleep(120)
            raise {"bug": KeyError("oops"), "key": SetupError("The key is refused.")}[self._fault]
        return super().act(observation, info)
