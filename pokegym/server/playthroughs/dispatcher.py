"""The policy of a server's run, which dispatches to whichever agent is playing."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pokegym.envs.episode import Info
from pokegym.errors import PokegymError
from pokegym.policies import Capped, Note, Policy, Profile
from pokegym.recording.format.manifest import Manifest, PolicyRecord
from pokegym.server.playthroughs.instructions import StoredInstruction

NO_AGENT = Profile("server", settings={"agents": {}})


class AgentCappedError(PokegymError):
    """A policy has reached a cap of its own, which need not end the episode."""


class Dispatcher(Policy):
    """Forwards to the policy that plays now, and keeps each agent's memory under its `name`.

    `policy` is `None` while an agent plays over HTTP.
    """

    def __init__(self, profile: Profile, policy: Policy | None = None, name: str = "") -> None:
        self.profile, self.policy = profile, policy
        self._key = f"{name} ({policy.profile.name})" if policy else None
        self._may_act = False
        self.instructions: list[StoredInstruction] = []  # recorded, but not yet followed
        self.told: set[StoredInstruction] = set()  # to the policy, since its last reset
        self.remembered: list[str] = []  # the instructions that waited when the state was saved
        self.context: Any = None  # as an outside agent last reported it
        self._memories: dict[str, Any] = {}
        self._playing: str | None = None  # whose memory is the context; none for an outside agent

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Lets the policy be asked. Elsewhere it is not, or a rewind might call a model unpaid."""
        self._may_act = True
        try:
            yield
        finally:
            self._may_act = False

    def reset(self, seed: int) -> None:
        self.told, self.context, self._memories, self._playing = set(), None, {}, None
        if self.policy:
            self.policy.journal = self.journal
            self.policy.reset(seed)

    def act(self, observation: Any, info: Info) -> Any:
        if not (self.policy and self._may_act):
            raise NotImplementedError
        self._playing = self._key
        self.pass_on()
        try:
            return self.policy.act(observation, info)
        except Capped as cap:
            raise AgentCappedError(str(cap) or "capped") from None

    def observe(self, observation: Any, reward: float, done: bool, info: Info) -> None:
        if self.policy:
            self.policy.observe(observation, reward, done, info)

    def tell(self, note: Note) -> None:
        if self.policy:
            self.policy.tell(note)

    def pass_on(self) -> None:
        """Tells the policy the instructions that it has not had."""
        for each in self.instructions:
            if each not in self.told:
                self.tell(Note("instruction", each.text))
                self.told.add(each)

    def outside_turn(self, context: Any) -> None:
        """Records an outside agent's turn."""
        self.context, self._playing = context, None

    def get_state(self) -> Any:
        if self.policy and self._key:
            self._memories[self._key] = self.policy.get_state()
        return {
            "agents": dict(self._memories),
            "playing": self._playing,
            "instructions": [each.text for each in self.instructions],
            "context": self.context,
        }

    def set_state(self, state: Any) -> None:
        if not (isinstance(state, dict) and "agents" in state):  # from before a branch
            return
        self._memories, self._playing = dict(state["agents"]), state["playing"]
        self.remembered, self.context = list(map(str, state["instructions"])), state["context"]
        if self.policy and self._key in self._memories:
            self.policy.set_state(self._memories[self._key])


def is_dispatcher(record: PolicyRecord) -> bool:
    """Returns whether a run's policy is a `Dispatcher`."""
    return list(record.settings) == ["agents"] and isinstance(record.settings["agents"], dict)


def joined(record: PolicyRecord, profile: Profile) -> PolicyRecord:
    """Returns a dispatcher's record with one more agent in it."""
    return _record(record.settings["agents"] | {profile.name: PolicyRecord.of(profile).settings})


def agents_until(manifest: Manifest, step: int) -> Manifest:
    """Returns a dispatcher's manifest without the agents that came after a step."""
    steps = {name: first for name, first in manifest.agent_steps.items() if first <= step}
    later = manifest.agent_steps.keys() - steps.keys()
    agents = {k: v for k, v in manifest.policy.settings["agents"].items() if k not in later}
    return manifest.model_copy(update={"policy": _record(agents), "agent_steps": steps})


def _record(agents: dict[str, Any]) -> PolicyRecord:
    return PolicyRecord(name=" + ".join(agents) or NO_AGENT.name, settings={"agents": agents})


def held_context(memory: Any) -> Any:
    """Returns the last agent's context, given the state of a dispatcher or any other policy."""
    match memory:
        case {"agents": dict(agents), "playing": str(playing)}:
            memory = agents.get(playing)
        case {"agents": _, "context": context}:
            return context
    if isinstance(memory, dict):
        return {key: value for key, value in memory.items() if key != "pictures"}
    return memory
