"""A playthrough's run, open for play. Each change of policy opens it anew."""

import copy
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, cast

from pokegym.envs.env import PokemonEnv, Reset
from pokegym.errors import UsageError
from pokegym.games.session import Press
from pokegym.games.snapshot import Snapshot
from pokegym.games.state import GameState
from pokegym.policies import Profile
from pokegym.recording.format.entries import Entry
from pokegym.recording.format.manifest import EpisodeResult, Manifest
from pokegym.recording.format.run import MANIFEST, Run, is_run, step_file
from pokegym.recording.rules import Rules
from pokegym.recording.runner import Runner
from pokegym.server.agents.stoppable import StoppablePolicy
from pokegym.server.errors import ConflictError, OffTrackError
from pokegym.server.playthroughs.dispatcher import NO_AGENT, Dispatcher, joined
from pokegym.server.playthroughs.frozen_state import FrozenState
from pokegym.server.playthroughs.instructions import Instructions, StoredInstruction
from pokegym.server.playthroughs.pacer import Pacer
from pokegym.server.playthroughs.store import Playthrough, Store
from pokegym.server.playthroughs.track_head import TrackHead
from pokegym.tasks.catches import CatchDetector
from pokegym.wrappers.heads.head import Head
from pokegym.wrappers.heads.memory import MAX_OBJECTIVE, MAX_OBJECTIVES
from pokegym.wrappers.make import VIEWS, checked_view, make_id
from pokegym.wrappers.text_lines import clip
from pokegym.wrappers.views import View

# What a policy may choose of its env. The other env_args are the playthrough's.
POLICY_ENV_ARGS = ("view", "obs_type", "observations", "spaces", "rewards")
_TIERS = ("primary", "secondary", "tertiary")


class LiveRun:
    """An env and a runner. Other threads may use only its frozen states and its `instructions`.

    `policy` is `None` while an agent plays over HTTP.
    """

    runner: Runner
    frozen: FrozenState  # after the last press
    settled: FrozenState  # after the last action
    instructions: Instructions

    def __init__(
        self,
        record: Playthrough,
        env_args: dict[str, Any],
        pacer: Pacer,
        policy: StoppablePolicy | None = None,
        name: str = "",
        policy_env_args: dict[str, Any] | None = None,
    ) -> None:
        self.record, self._pacer, requested = record, pacer, dict(policy_env_args or {})
        view = checked_view(requested.pop("view", record.view if record.scored else "buttons"))
        if record.scored and view != record.view:
            raise UsageError(
                f"{name} plays in view={view}, and this episode is scored in view={record.view}."
                " Launch it in a new playthrough."
            )
        self._catches = CatchDetector()
        self._is_open, self._policy = False, policy
        self._run = ExitStack()
        with ExitStack() as cleanup:
            fixed: dict[str, Any] = {"view": record.view, "render_mode": "rgb_array"}
            self.track = cleanup.enter_context(make_id(record.env, **env_args | requested | fixed))
            self.base = base = cast(PokemonEnv, self.track.unwrapped)
            self.toolbox = TrackHead(base, record.view)  # call it through `tools`
            self.dispatcher = Dispatcher(NO_AGENT, policy, name)
            self.dispatcher.env = base
            if policy:
                wrapper = VIEWS[view]
                self.dispatcher.env = policy.wrap(wrapper(base) if wrapper else base)
            # Every view walks with the same memory, which is the one that checkpoints keep.
            for env in (self.track, self.toolbox):
                if isinstance(env, View):
                    env.skills = cast(Any, base.episode.attachments["skills"])
            self._cleanup = cleanup.pop_all()

    def open(self, store: Store, rules: Rules) -> None:
        """Begins the run, or resumes it at its last step."""
        folder, instructions = store.path(self.record), store.instructions(self.record)
        if is_run(folder):
            played = Manifest.read(folder / MANIFEST).policy
            self.dispatcher.profile = Profile(played.name, settings=played.settings)
        if step_file(folder, "frames", 0).exists():  # a gap would make them all useless
            storage = rules.storage.model_copy(update={"frames": True})
            rules = rules.model_copy(update={"storage": storage})
        self.runner = self._run.enter_context(
            Runner(folder, self.dispatcher, seed=self.record.seed, rules=rules)
        )
        self.recorder, self._is_open = self.runner.recorder, True
        self.base.listeners.append(self._on_move)
        self.recorder.watchers.append(self._watch)
        self._count_catch(self.base.game_state())
        self.publish()
        self.instructions, self._cuts = instructions, store.cuts
        instructions.inherit(self.dispatcher.remembered)
        if instructions.waiting:
            events = Run(folder).log.entries("event")
            recorded = [event.get("id") for event in events if event["kind"] == "instruction"]
            self.dispatcher.instructions = [i for i in instructions.waiting if i.id in recorded]

    @property
    def tools(self) -> TrackHead:
        """The toolbox, which shares its notes and objectives with a model that plays."""
        owner = self.base.episode.attachments["head"]
        if isinstance(owner, Head):
            self.toolbox.memory = owner.memory
        return self.toolbox

    @property
    def result(self) -> EpisodeResult | None:
        """How the episode ended. An agent's crash does not end it."""
        result = self.runner.result
        return None if result is None or result.resumable else result

    @property
    def end_reason(self) -> str | None:
        """Why the episode ended."""
        return result.end_reason if (result := self.result) else None

    @property
    def is_unused(self) -> bool:
        """Whether nothing has been pressed or paid for."""
        return not (self.recorder.step or self.recorder.usage["cost_usd"])

    def join(self, profile: Profile) -> None:
        """Names an agent and its aids in the manifest, from the next step on."""
        manifest, step = self.recorder.manifest, self.recorder.step + 1
        if (agents := joined(manifest.policy, profile)) != manifest.policy:
            first = (
                {} if profile.name in manifest.policy.settings["agents"] else {profile.name: step}
            )
            self.recorder.amend(policy=agents, agent_steps=manifest.agent_steps | first)
        self.recorder.add_aids(profile.aids, step)

    def check_running(self) -> None:
        """Rejects an action after the end."""
        if (result := self.result) is not None:
            hint = "Begin another" if self.record.scored else "Load a save, or begin another"
            raise ConflictError(
                f"The episode is over ({result.end_reason}). {hint} with POST /api/reset."
            )

    def check_view(self, what: str, *views: str) -> None:
        """Rejects what only other tracks allow."""
        if (view := self.record.view) not in views:
            raise OffTrackError(f"This episode is scored in view={view}, which has no {what}.")

    @contextmanager
    def action(self, manual: bool = False) -> Iterator[None]:
        """Paces a block that presses buttons, and shows where it ends."""
        self.check_running()
        objectives, restores = self.tools.memory.objectives, len(self.recorder.restores)
        try:
            with self._pacer.action(self.base.session, lambda: self.recorder.is_muted, manual):
                yield
            texts = self.tools.memory.objectives
            if texts != objectives and restores == len(self.recorder.restores):  # by a tool
                self.set_objectives(in_tiers(texts))
        finally:
            self.publish()
            self.recorder.flush()

    @contextmanager
    def atomic(self) -> Iterator[None]:
        """Syncs what a block does to disk, or undoes all of it if the block fails."""
        waiting, told = self.dispatcher.instructions, set(self.dispatcher.told)
        catches = copy.copy(self._catches)
        cuts = self.recorder.cuts
        try:
            with self.runner.atomic():
                yield
        except Exception:
            self.dispatcher.instructions, self.dispatcher.told = waiting, told
            self._catches = catches
            if self.recorder.cuts != cuts:
                self._cuts[self.record.id] += 1
            self.publish()
            raise
        finally:
            if followed := set(waiting) - set(self.dispatcher.instructions):
                self.instructions.remove(followed)

    def emit(self, kind: str, text: str, **data: Any) -> int:
        """Records an event, and returns its step."""
        self.recorder.emit(kind, text, **data)
        self.recorder.flush()
        return self.recorder.step

    def take_instructions(self) -> None:
        """Records those that have arrived, and passes them to whoever plays."""
        dispatcher = self.dispatcher
        arrived = [i for i in self.instructions.waiting if i not in dispatcher.instructions]
        if arrived and self.result is None:
            with self.atomic():
                self.recorder.add_aid("steering")
                for each in arrived:
                    self.recorder.emit("instruction", each.text, id=each.id)
                dispatcher.instructions = [*dispatcher.instructions, *arrived]
                dispatcher.pass_on()
                self.recorder.commit(remember=True)

    def follow(self, followed: Collection[StoredInstruction]) -> None:
        """Records that an agent has acted on some instructions. Call it within `atomic`."""
        dispatcher = self.dispatcher
        dispatcher.instructions = [each for each in dispatcher.instructions if each not in followed]

    def set_objectives(self, objectives: list[dict[str, Any]]) -> None:
        """Records the objectives. A model is shown the most urgent of those that are open."""
        ranked = sorted(objectives, key=lambda objective: _TIERS.index(objective["tier"]))
        texts = [clip(each["text"], MAX_OBJECTIVE) for each in ranked if not each["done"]]
        self.tools.memory.objectives = texts[:MAX_OBJECTIVES]
        self.recorder.emit("objectives", " | ".join(texts), objectives=objectives)
        self.recorder.commit(remember=True)

    def publish(self) -> None:
        """Publishes the current state to the other threads."""
        frozen = getattr(self, "frozen", None)
        progress = self.base.episode.progress
        if not (frozen and frozen.step == progress.steps):
            frozen = FrozenState.of(self.base)
        self.frozen = self.settled = frozen
        self._pacer.picture = frozen.picture

    def leave(self) -> None:
        """Takes a checkpoint, so that the next `open` begins at once and forgets nothing."""
        if self._is_open:
            self.recorder.checkpoint("interval", self.base.game_state().map_name)

    def close(self) -> None:
        """Releases the run, the env and the policy."""
        self._is_open = False
        self._run.close()
        if self._policy:  # which may still be looking at its env
            self._policy.close(then=self._cleanup.close)
        else:
            self._cleanup.close()

    def _on_move(self, move: Reset | Press | Snapshot) -> None:
        if self.recorder.is_muted or not isinstance(move, Press):
            return
        self.frozen = frozen = FrozenState.of(self.base)
        self._pacer.picture = frozen.picture
        self._count_catch(frozen.state)
        if self.base.episode.progress.new_blackouts:
            self.recorder.emit("blackout", f"The whole party fainted in {frozen.state.map_name}.")
        self._pacer.pressed(self.base.session, move)

    def _watch(self, entry: Entry) -> None:
        if entry["type"] == "restore":
            self._catches = CatchDetector()
            self._count_catch(self.base.game_state())

    def _count_catch(self, state: GameState) -> None:
        if self._catches.update(state):
            self.recorder.emit("catch", f"Caught {self._catches.species}.")


def in_tiers(texts: Iterable[object]) -> list[dict[str, Any]]:
    """Returns a model's objectives, the most urgent first, in the form that the routes have."""
    pairs = zip(_TIERS, texts, strict=False)
    return [{"tier": tier, "text": str(text), "done": False} for tier, text in pairs]
