"""Which playthrough is active: beginning, loading, branching, and changing who plays it."""

import logging
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from pokegym import trust
from pokegym.errors import PokegymError, RomError, UsageError
from pokegym.recording.folders import branch
from pokegym.recording.format.run import MANIFEST, Run
from pokegym.recording.replay.origin import resuming_env_args
from pokegym.recording.rules import Rules, Storage
from pokegym.server.agents.stoppable import StoppablePolicy
from pokegym.server.errors import ConflictError, OffTrackError
from pokegym.server.playthroughs.dispatcher import NO_AGENT, agents_until, is_dispatcher
from pokegym.server.playthroughs.live_run import POLICY_ENV_ARGS, LiveRun
from pokegym.server.playthroughs.pacer import Pacer
from pokegym.server.playthroughs.roms import Roms
from pokegym.server.playthroughs.settings import PlaySettings, find_title
from pokegym.server.playthroughs.store import OUTSIDE, RECORD, Playthrough, Store
from pokegym.tasks.table import find_id, free_play_id
from pokegym.wrappers.make import checked_view

_CHECKPOINT_SECONDS = 0.5  # of CPU time, so that a timeline follows the hand
# Only the unmodified game has pictures within a press.
_FREE = {"max_steps": None, "stall_steps": None, "start_menu": True, "fidelity": "exact"}


class Playthroughs:
    """The playthroughs, of which `live` is the active one. Only the game's thread may switch."""

    live: LiveRun

    def __init__(self, store: Store, settings: PlaySettings, pacer: Pacer) -> None:
        self.store, self.settings, self._pacer = store, settings, pacer
        game = find_title(settings.game) if settings.game else None
        game = find_id(settings.env_id)[0] if settings.env_id else game
        self.roms = Roms(settings.rom, game)
        self._game = self.roms.own.release.title if self.roms.own else game
        self._env_args: dict[str, Any] = {}  # of the active playthrough
        self._chose_view: str | None = None  # the id of the last one begun, if it named its view
        self._rules = Rules(
            storage=Storage(frames=settings.frames, checkpoint_seconds=_CHECKPOINT_SECONDS)
        )

    @property
    def record(self) -> Playthrough:
        """The active playthrough's record."""
        return self.live.record

    @property
    def takes_any_view(self) -> bool:
        """Whether the active playthrough is still to take the view of the agent that plays it."""
        record, settings = self.record, self.settings
        is_chosen = record.id == self._chose_view or (
            settings.env_id and "view" in settings.env_args
        )
        return record.scored and self.live.is_unused and not (is_chosen or record.branched)

    def check_active(self, id: str | None) -> None:
        """Rejects a request that names another playthrough than the active one."""
        if id not in (None, self.record.id):
            raise ConflictError(
                f"The active playthrough is now {self.record.name!r}. Nothing was done."
            )

    def start(self) -> None:
        """Resumes the last playthrough that fits the settings, or begins one."""
        last, settings = self.store.server, self.settings
        self.store.note(free=not settings.env_id)
        for record in sorted(self.store.all(), key=lambda record: record.id != last.active):
            was_on_show = last.free and record.id == last.active
            fits = settings.allows(record) and bool(
                settings.env_id or was_on_show or not record.scored
            )
            if fits and self._game in (None, record.game) and settings.seed in (None, record.seed):
                try:
                    return self.load(record)
                except PokegymError as error:
                    logging.getLogger(__name__).warning("Cannot resume %r. %s", record.name, error)
                break
        return self.begin()

    def begin(
        self,
        *,
        name: str | None = None,
        game: str | None = None,
        env: str | None = None,
        view: str | None = None,
        seed: int | None = None,
        agent: str | None = None,
    ) -> None:
        """Begins a playthrough: scored on `env`, or else free."""
        settings, own_id, own_view = self.settings, self.settings.env_id, self.settings.view
        if game and env:
            raise UsageError("Give an env to score on, or a game to play freely, not both.")
        if own_id and (game or env not in (None, own_id) or view not in (None, own_view)):
            raise OffTrackError(f"This server scores on {own_id} in view={own_view} alone.")
        env = env or own_id
        scored, has_view = bool(env), bool(view)
        if env:
            game, view = find_id(env)[0], view or own_view
            env_args = settings.env_args if own_id else {}
        elif view:
            raise UsageError("view is for a scored playthrough. A free one allows every view.")
        else:
            active = self.record.game if hasattr(self, "live") else self._game
            game, view = find_title(game or active or self.roms.games()[0]), "skills"
            env = free_play_id(game)
            env_args = _FREE | (settings.env_args if self._game in (None, game) else {})
        record = Playthrough(
            name=name or self.store.numbered_name(game),
            game=game,
            env=env,
            view=checked_view(view),
            scored=scored,
            seed=(settings.seed or 0) if seed is None else seed,
            env_args=settings.recorded_env_args,
            rom=self.roms.path(game),
            agent=agent or OUTSIDE,
        )
        self._add(record, lambda _: env_args | {"rom": record.rom})
        self._chose_view = record.id if has_view else None

    def load(self, record: Playthrough) -> None:
        """Makes a playthrough the active one."""
        if not self.settings.allows(record):
            own_id = self.settings.env_id
            raise OffTrackError(f"This server scores on {own_id}; that is another track.")
        env_args = self._resuming(record)
        if (rom := self.roms.path(record.game, record)) not in (None, record.rom):
            self.store.write(record := record.model_copy(update={"rom": rom}))
        with ExitStack() as undo:
            undo.callback((live := self._open(record, env_args)).close)
            self.store.note(active=record.id)
            undo.pop_all()
        self._activate(live, env_args)

    def branch(self, run: Run, source: Playthrough | None, step: int, name: str | None) -> None:
        """Begins a playthrough that is a run up to a step. An evaluation's stays scored."""
        if self.settings.env_id:
            raise OffTrackError("A branch would refund steps, so a server that scores makes none.")
        manifest, track = run.manifest, run.manifest.track
        free = is_dispatcher(manifest.policy) and track.settings.get("max_steps", 1) is None
        origin = source.name if source else manifest.policy.name
        record = Playthrough(
            name=name or self.store.unused_name(f"{origin:.70} from step {step}"),
            game=manifest.machine.game,
            env=track.env,
            view=track.view,
            scored=source.scored if source else not free,
            seed=manifest.seed,
            branched=True,
            rom=self.roms.path(manifest.machine.game, source),
        )

        def copy(folder: Path) -> dict[str, Any]:
            if is_dispatcher(manifest.policy):
                agents_until(branch(run, step, folder).manifest, step).write(folder / MANIFEST)
            else:
                branch(run, step, folder, profile=NO_AGENT)
            return self._resuming(record)

        self._add(record, copy)

    def hand_over(
        self,
        policy: StoppablePolicy | None = None,
        name: str = "",
        policy_env_args: dict[str, Any] | None = None,
        rules: Rules | None = None,
    ) -> None:
        """Gives the active playthrough to a policy, or with none to whoever plays over HTTP."""
        old = self.live
        try:
            new = LiveRun(old.record, self._env_args, self._pacer, policy, name, policy_env_args)
        except BaseException:
            if policy:
                policy.close()
            raise
        rules = (rules or Rules()).model_copy(update={"storage": self._rules.storage})
        with ExitStack() as undo:
            undo.callback(new.close)
            old.leave()
            undo.pop_all()
        try:
            old.close()
            new.open(self.store, rules)
        except BaseException:
            new.close()
            self.live = self._open(old.record, self._env_args)
            raise
        self.live = new

    def take_view(self, view: str) -> None:
        """Moves the active playthrough to the track of another view, if `takes_any_view`."""
        if self.takes_any_view and checked_view(view) != self.record.view:
            manifest = self.live.recorder.manifest
            track = manifest.track.model_copy(update={"view": view})
            with self.live.atomic():
                self.live.recorder.amend(track=track, env_args=manifest.env_args | {"view": view})
                self.amend(self.record.model_copy(update={"view": view}))
            self.hand_over()

    def amend(self, record: Playthrough) -> None:
        """Replaces a playthrough's record."""
        self.store.write(record)
        if record.id == self.record.id:
            self.live.record = record

    def delete(self, record: Playthrough) -> None:
        """Removes a playthrough other than the active one."""
        if record.id == self.record.id:
            raise UsageError("That playthrough is active. Load or begin another first.")
        self.store.delete(record)

    def close(self) -> None:
        """Closes the active playthrough. A scored one gets a result, so that none goes unseen."""
        if live := getattr(self, "live", None):
            with suppress(PokegymError):  # the run is whole without either
                live.leave()
                if live.record.scored and live.result is None and live.recorder.step:
                    live.runner.finish("stopped")
            live.close()

    def _resuming(self, record: Playthrough) -> dict[str, Any]:
        given = {k: v for k, v in self.settings.env_args.items() if k in POLICY_ENV_ARGS}
        given["rom"] = self.roms.path(record.game, record)
        try:
            return resuming_env_args(Run(self.store.path(record)), given, cached=True)
        except RomError:
            trust.check({"rom": record.rom}, self.store.path(record, RECORD))
            raise

    def _add(self, record: Playthrough, prepare: Callable[[Path], dict[str, Any]]) -> None:
        """Begins a playthrough, or leaves nothing of it. `prepare` returns its env's keywords."""
        with ExitStack() as undo:
            with self.store.adding(record) as folder:
                undo.callback((live := self._open(record, env_args := prepare(folder))).close)
            undo.callback(self.store.delete, record)
            self.store.note(active=record.id)
            undo.pop_all()
        self._activate(live, env_args)

    def _open(self, record: Playthrough, env_args: dict[str, Any]) -> LiveRun:
        live = LiveRun(record, env_args, self._pacer)
        try:
            live.open(self.store, self._rules)
        except BaseException:
            live.close()
            raise
        return live

    def _activate(self, live: LiveRun, env_args: dict[str, Any]) -> None:
        self.close()
        start = live.base.start_for(live.record.seed)
        self.live, self._env_args = live, env_args | {"start": start}
