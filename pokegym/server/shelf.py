"""Which playthrough is active: beginning, loading, branching, and changing its player."""

import logging
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pokegym.errors import PokegymError, RomError, UsageError
from pokegym.games.roms import Rom, available_roms, find_rom, scan
from pokegym.policies import Policy
from pokegym.runs.config import Rules, Storage
from pokegym.runs.folders import branch
from pokegym.runs.manifest import as_json
from pokegym.runs.origin import resuming_env_args
from pokegym.runs.run import Run
from pokegym.server.moments import Pacer
from pokegym.server.refusals import OffTrackError
from pokegym.server.seat import NOBODY, is_seat
from pokegym.server.sitting import POLICY_KEYWORDS, Sitting
from pokegym.server.store import OUTSIDE, Playthrough, Store
from pokegym.tasks.table import GAMES, IDS, find_id
from pokegym.wrappers.make import VIEWS, check_keywords

_CHECKPOINT_SECONDS = 0.5  # of CPU time, so that a timeline follows the hand
_ROM_LIST_SECONDS = 30  # for which the list of ROMs is kept
# Only the unmodified game has pictures within a press.
_FREE = {"max_steps": None, "stall_steps": None, "start_menu": True, "fidelity": "exact"}


@dataclass(frozen=True)
class Setup:
    """What the server was started with. `serving` explains it."""

    env: str | None = None
    game: str | None = None
    rom: Path | None = None
    seed: int | None = None
    frames: bool = False
    keywords: dict[str, Any] = field(default_factory=dict)


class Shelf:
    """The playthroughs, of which one is open. Only the game's thread may change that.

    Attributes:
        sitting: The active playthrough.
    """

    sitting: Sitting

    def __init__(self, store: Store, setup: Setup, pacer: Pacer) -> None:
        check_keywords(setup.keywords)
        if "rom" in setup.keywords:
            raise UsageError("Give the ROM with --rom.")
        if setup.env and setup.game:
            raise UsageError("Give an env id to score on, or a game to play freely, not both.")
        self.store, self.setup, self._pacer = store, setup, pacer
        self._game = find_id(setup.env)[0] if setup.env else setup.game and _title(setup.game)
        self._rom = None if setup.rom is None else _own_rom(setup.rom, self._game)
        self._game = self._rom.release.title if self._rom else self._game
        self._keywords: dict[str, Any] = {}  # of the active playthrough's env
        self._listed: tuple[float, list[str], set[str]] = -_ROM_LIST_SECONDS, [], set()
        self._rules = Rules(
            storage=Storage(frames=setup.frames, checkpoint_seconds=_CHECKPOINT_SECONDS)
        )

    @property
    def record(self) -> Playthrough:
        """The active playthrough's record."""
        return self.sitting.record

    def roms(self) -> tuple[list[str], set[str]]:
        """Returns the titles that have a ROM, and those ROMs' hashes."""
        if time.monotonic() - self._listed[0] > _ROM_LIST_SECONDS:
            releases = [rom.release for rom in filter(None, (self._rom, *available_roms()))]
            releases.sort(
                key=lambda release: (bool(release.bundled), [*GAMES].index(release.title))
            )
            titles = list(dict.fromkeys(release.title for release in releases))
            self._listed = time.monotonic(), titles, {release.sha1 for release in releases}
        return self._listed[1:]

    def rom_path(self, game: str, record: Playthrough | None = None) -> str | None:
        """Returns where a game's ROM is, if it is not to be looked for among those imported."""
        if self._rom and self._rom.release.title == game:
            return str(self._rom.path.absolute())
        return record.rom if record and record.rom and Path(record.rom).exists() else None

    def start(self) -> None:
        """Goes on with the last playthrough that fits the setup, or begins one."""
        last, setup = self.store.last_active, self.setup
        for record in sorted(self.store.all(), key=lambda record: record.id != last):
            fits = self._fits(record) and self._game in (None, record.game)
            if fits and setup.seed in (None, record.seed) and record.scored == bool(setup.env):
                try:
                    result = Run(self.store.path(record)).result if record.scored else None
                    if result is None or result.resumable:
                        return self.load(record)
                except PokegymError as error:
                    logging.getLogger(__name__).warning("Cannot resume %r. %s", record.name, error)
                break
        return self.begin()

    def begin(
        self,
        name: str | None = None,
        game: str | None = None,
        env: str | None = None,
        view: str | None = None,
        seed: int | None = None,
        player: str | None = None,
    ) -> None:
        """Begins a playthrough: scored on `env`, or else free."""
        setup, own_view = self.setup, self.setup.keywords.get("view", "buttons")
        if game and env:
            raise UsageError("Give an env to score on, or a game to play freely, not both.")
        if setup.env and (game or env not in (None, setup.env) or view not in (None, own_view)):
            raise OffTrackError(f"This server scores on {setup.env} in view={own_view} alone.")
        env = env or setup.env
        scored = bool(env)
        if env:
            game, view = find_id(env)[0], view or own_view
            keywords = dict(setup.keywords) if setup.env else {}
        elif view:
            raise UsageError("view is for a scored playthrough. A free one allows every view.")
        else:
            active = self.record.game if hasattr(self, "sitting") else self._game
            game, view = _title(game or active or self.roms()[0][0]), "skills"
            env = [id for id, (title, _) in IDS.items() if title == game][-1]  # the whole game
            keywords = setup.keywords if self._game in (None, game) else {}
            keywords = _FREE | keywords
        if not isinstance(view, str) or view not in VIEWS:
            raise UsageError.unknown("view", view, VIEWS)
        record = Playthrough(
            name=name or f"{game} {sum(each.game == game for each in self.store.all()) + 1}",
            game=game,
            env=env,
            view=view,
            scored=scored,
            seed=(setup.seed or 0) if seed is None else seed,
            keywords=as_json(setup.keywords) if setup.env else {},
            rom=self.rom_path(game),
            player=player or OUTSIDE,
        )
        with self.store.adding(record):
            sitting = self._open(record, keywords := keywords | {"rom": record.rom})
        self._activate(sitting, keywords)

    def load(self, record: Playthrough) -> None:
        """Makes a playthrough the active one."""
        if not self._fits(record):
            raise OffTrackError(f"This server scores on {self.setup.env}; that is another track.")
        keywords = self._resuming(record)
        self._activate(self._open(record, keywords), keywords)

    def branch(self, run: Run, source: Playthrough | None, step: int, name: str | None) -> None:
        """Begins a playthrough that is a run up to a step. An evaluation's stays scored."""
        if self.setup.env:
            raise OffTrackError("A branch would refund steps, so a server that scores makes none.")
        manifest, track = run.manifest, run.manifest.track
        free = is_seat(manifest.policy) and track.settings.get("max_steps", 1) is None
        record = Playthrough(
            name=name or f"{source.name if source else manifest.policy.name:.80} from step {step}",
            game=manifest.machine.game,
            env=track.env,
            view=track.view,
            scored=source.scored if source else not free,
            seed=manifest.seed,
            keywords={"branch of": manifest.id},  # so that no server that scores takes it up
            rom=self.rom_path(manifest.machine.game, source),
        )
        with self.store.adding(record) as folder:
            branch(run, step, folder, profile=None if is_seat(manifest.policy) else NOBODY)
            sitting = self._open(record, keywords := self._resuming(record))
        self._activate(sitting, keywords)

    def seat(
        self,
        policy: Policy | None = None,
        name: str = "",
        wishes: dict[str, Any] | None = None,
        rules: Rules | None = None,
    ) -> None:
        """Gives the active playthrough to a policy, or with none to whoever plays over HTTP."""
        old, folder = self.sitting, self.store.path(self.record)
        new = Sitting(old.record, self._keywords, self._pacer, policy, name, wishes)
        try:
            old.leave()
        except BaseException:
            new.close()
            raise
        try:
            old.close()
            new.open(folder, (rules or Rules()).model_copy(update={"storage": self._rules.storage}))
        except BaseException:
            new.close()
            self.sitting = self._open(old.record, self._keywords)
            raise
        self.sitting = new

    def amend(self, record: Playthrough, **fields: Any) -> None:
        """Changes a playthrough's record."""
        self.store.write(record := record.model_copy(update=fields))
        if record.id == self.record.id:
            self.sitting.record = record

    def delete(self, record: Playthrough) -> None:
        """Removes a playthrough other than the active one."""
        if record.id == self.record.id:
            raise UsageError("That playthrough is active. Load or begin another first.")
        self.store.delete(record)

    def close(self) -> None:
        """Closes the active playthrough. A scored one gets a result, so that none goes unseen."""
        if sitting := getattr(self, "sitting", None):
            with suppress(PokegymError):  # the run is whole without either
                sitting.leave()
                if sitting.record.scored and sitting.result is None and sitting.recorder.step:
                    sitting.runner.finish("stopped")
            sitting.close()

    def _fits(self, record: Playthrough) -> bool:
        wanted = self.setup.env, True, as_json(self.setup.keywords)
        return not self.setup.env or (record.env, record.scored, record.keywords) == wanted

    def _resuming(self, record: Playthrough) -> dict[str, Any]:
        given = {k: v for k, v in self.setup.keywords.items() if k in POLICY_KEYWORDS}
        given["rom"] = self.rom_path(record.game, record)
        return resuming_env_args(Run(self.store.path(record)), given, cached=True)

    def _open(self, record: Playthrough, keywords: dict[str, Any]) -> Sitting:
        sitting = Sitting(record, keywords, self._pacer)
        try:
            sitting.open(self.store.path(record), self._rules)
        except BaseException:
            sitting.close()
            raise
        return sitting

    def _activate(self, sitting: Sitting, keywords: dict[str, Any]) -> None:
        self.close()
        self.sitting, self._keywords = sitting, keywords | {"start": sitting.base.start}
        self.store.note(active=sitting.record.id)


def _title(game: str) -> str:
    for title in GAMES:
        if title.lower() == game.strip().lower():
            return title
    raise UsageError.unknown("game", game, GAMES)


def _own_rom(path: Path, title: str | None) -> Rom:
    if title:
        return find_rom(title, path)
    error = RomError(f"No supported ROM is in {path}.")
    for found in scan(path):
        if isinstance(found, Rom):
            return found
        error = error if path.is_dir() else found
    raise error
