"""Bringing a game to any step of a run."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from pokegym.emulators import Pixels
from pokegym.envs.env import PokemonEnv
from pokegym.envs.episode import EndReason, Episode, StepResult
from pokegym.envs.observations import Screen
from pokegym.errors import RomError, SetupError, StateError, UsageError
from pokegym.files import StrPath, write_file
from pokegym.games import foreign
from pokegym.games.catalog import releases
from pokegym.games.roms import Rom, available_roms, find_rom
from pokegym.games.session import Press, Session
from pokegym.games.snapshot import Snapshot
from pokegym.games.state import GameState
from pokegym.runs.checkpoints import thumbnail
from pokegym.runs.log import MAX_PRESS_FRAMES, Entry, check_of, named_buttons
from pokegym.runs.manifest import Machine, machine_of, start_record
from pokegym.runs.run import Checkpoint, Run, step_file
from pokegym.tasks.journey import start_names
from pokegym.tasks.starts import Start, StartFinder
from pokegym.tasks.table import find_id
from pokegym.wrappers.make import KEYWORDS

# The keywords that decide when an episode ends. A manifest's others may name code or files.
ENDING_KEYWORDS = (
    "goal",
    "max_steps",
    "stall_steps",
    "ends_on_blackout",
    "start_menu",
    "wait_for_input",
)


class DivergedError(StateError):
    """The game is not where the log says.

    Attributes:
        step: The first step that differs.
    """

    def __init__(self, step: int, cause: str) -> None:
        super().__init__(step, cause)
        self.step = step

    def __str__(self) -> str:
        return f"Step {self.step} differs from the record: {self.args[1]}."


@dataclass(frozen=True)
class Frame:
    """One step of a run. The picture and the state are of the same moment."""

    step: int
    move: Entry
    picture: Pixels
    state: GameState


class Seeker:
    """Moves an env along a run, and checks each step against the log.

    Attributes:
        step: Where the env is; `None` at first.
        outcome: What the env returned for the last move that `advance` made.
    """

    outcome: StepResult

    def __init__(self, run: Run, env: PokemonEnv, *, checkpoints: bool = True) -> None:
        if (found := machine_of(env)) != (wanted := run.manifest.machine):
            key = next(k for k, value in found if value != getattr(wanted, k))
            raise SetupError(
                f"{run.folder} was recorded with {key} {getattr(wanted, key)}, and this is "
                f"{getattr(found, key)}. Use pokegym {run.manifest.pokegym} and the same ROM."
            )
        self.run, self.env = run, env
        self.step: int | None = None
        self._uses_checkpoints = checkpoints
        self._passed: dict[int, Snapshot] = {}  # of the targets
        self.catch_up()

    def catch_up(self) -> None:
        """Takes note of the checkpoints and restores that its run has now."""
        run = self.run
        self._files = {c.step: c.path for c in run.checkpoints} if self._uses_checkpoints else {}
        self._restores = {entry["step"]: entry for entry in run.log.entries("restore")}
        for step, entry in self._restores.items():
            to, frames = entry.get("to"), entry.get("frames")
            if not (to is None or (type(to) is int and 0 <= to < step)) or type(frames) is not int:
                raise StateError(f"{run.log.path} is damaged: the restore at step {step}.")
        self._targets = {entry.get("to") for entry in self._restores.values()}

    def seek(self, step: int) -> None:
        """Goes to a step from the nearest checkpoint, or from the start where there is none."""
        self.run.check_step(step)
        drawn, session = self.env.session.draws, self.env.session
        # An observation of the screen would have a second emulator draw each step that was not.
        seen = any(isinstance(part, Screen) for part in self.env.episode.parts.values())
        origin = self._load_nearest(step)
        try:
            for at in range(origin + 1, step + 1):
                session.draws = drawn and (seen or at == step or at in self._targets)
                self.advance()
        finally:
            session.draws = drawn

    def advance(self) -> Entry:
        """Makes the next move, and returns its entry."""
        step = 0 if self.step is None else self.step + 1
        env, log, press = self.env, self.run.log, None
        move = log.move(step)
        if (move["type"] == "reset") != (step == 0):
            raise DivergedError(step, "a run has one reset, and begins with it")
        if move["type"] == "press":
            self.outcome = env.press(press := log.press(move))
        elif step == 0:
            observation, info = env.reset(seed=self.run.manifest.seed)
            self.outcome = observation, 0.0, False, False, info
        else:
            observation, info = env.restore(self._target(step, move.get("to")))
            self.outcome = observation, 0.0, False, False, info
            refund_nothing(env.episode, step, move["frames"])
        self._arrive(step)
        if check_of(env.session.emulator.memory, press) != move.get("check"):
            raise DivergedError(step, f"the {move['type']} or the RAM after it is another")
        return move

    def _arrive(self, step: int) -> None:
        self.step = step
        if step in self._targets and step not in self._passed:
            self._passed[step] = self.env.snapshot()

    def _load_nearest(self, step: int) -> int:
        here = self.step if self.step is not None and self.step <= step else -1
        for at in sorted({*self._files, *self._passed}, reverse=True):
            if here < at <= step:
                try:
                    self.env.restore(self._passed.get(at) or self._files[at])
                except StateError:  # dropped since, or damaged: an earlier one serves
                    del self._files[at]
                    continue
                self._arrive(at)
                return at
        if here < 0:
            self.step = None
        return here

    def _target(self, step: int, to: int | None) -> Snapshot:
        if to is None:
            return _outside(self.run, step)
        if to not in self._passed:
            self.seek(to)
        return self._passed[to]


class Replay(Seeker):
    """A run in a game of its own, made from the manifest alone. It runs none of the run's code.

    Args:
        run: The run.
        rom: Its ROM, if that is not among those imported.
        checkpoints: Whether it may use the run's checkpoints.
        cached: Whether it may take the start from the cache, if the same presses made that.
        **keywords: For the env; by default it draws the screen and makes no other observation.
    """

    def __init__(
        self,
        run: Run,
        rom: StrPath | None = None,
        *,
        checkpoints: bool = True,
        cached: bool = False,
        **keywords: Any,
    ) -> None:
        if run.steps < 0:
            raise StateError(f"{run.folder} was stopped before its first step.")
        manifest = run.manifest
        title, task = find_id(manifest.track.env)
        settings = {k: v for k, v in manifest.track.settings.items() if k in ENDING_KEYWORDS}
        keywords = {"obs_type": "ram", "render_mode": "rgb_array"} | settings | keywords
        if unknown := keywords.keys() - (set(KEYWORDS) - {"view"}):
            raise UsageError.unknown("keyword", unknown.pop(), set(KEYWORDS) - {"view"})
        env = PokemonEnv(title, task.name, **keywords | pinned_keywords(run, rom, cached))
        try:
            super().__init__(run, env, checkpoints=checkpoints)
        except BaseException:
            env.close()
            raise

    def frames(self, first: int = 0, last: int | None = None, every: int = 1) -> Iterator[Frame]:
        """Yields every nth step from `first`, and `last` itself."""
        last = self.run.check_step(self.run.steps if last is None else last)
        for step in [*range(self.run.check_step(first), last, every), last]:
            yield self.frame(step)

    def frame(self, step: int) -> Frame:
        """Returns one step."""
        self.seek(step)
        return Frame(
            step, self.run.log.move(step), self.env.session.screen(), self.env.game_state()
        )

    def thumbnail(self, checkpoint: Checkpoint) -> Path:
        """Returns a checkpoint's thumbnail, drawing it if the run did not."""
        if not checkpoint.thumbnail.exists():
            write_file(checkpoint.thumbnail, thumbnail(self.frame(checkpoint.step).picture))
        return checkpoint.thumbnail

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.env.close()


def refund_nothing(episode: Episode, steps: int, frames: int) -> None:
    """Sets an episode that was just restored to the steps and frames that its run has spent."""
    episode.progress.steps, episode.progress.frames = steps, frames
    if episode.end_reason is None and episode.max_steps is not None and steps >= episode.max_steps:
        episode.end_reason = EndReason.MAX_STEPS


def resuming_keywords(run: Run, given: dict[str, Any], cached: bool = False) -> dict[str, Any]:
    """Returns the env's keywords for going on with a run. None of the run's own names code."""
    manifest = run.manifest
    plain = {k: v for k, v in manifest.env_args.items() if k in ("obs_type", "starter")}
    ending = {k: v for k, v in manifest.track.settings.items() if k in ENDING_KEYWORDS}
    pinned = pinned_keywords(run, given.get("rom"), cached)
    return plain | ending | {"view": manifest.track.view} | given | pinned


def pinned_keywords(run: Run, rom: StrPath | None = None, cached: bool = False) -> dict[str, Any]:
    """Returns the keywords that give an env the very ROM, core, fidelity and start of a run."""
    machine = run.manifest.machine
    found = _find_rom(machine, rom)
    with Session(found, machine.fidelity, core=machine.core) as session:
        if session.fast_path.version != machine.fast_path:
            raise SetupError(
                f"{run.folder} was recorded on fast path {machine.fast_path}, and this is "
                f"{session.fast_path.version}. Replay it with pokegym {run.manifest.pokegym}."
            )
        start = (cached and _cached_start(run, session)) or _rebuild_start(run, session)
    return {"rom": found.path, "core": machine.core, "fidelity": machine.fidelity, "start": start}


def _find_rom(machine: Machine, path: StrPath | None) -> Rom:
    wanted = next((release for release in releases() if release.sha1 == machine.rom_sha1), None)
    if wanted is None or wanted.title != machine.game:
        raise RomError(
            f"The run was recorded on another ROM: no {machine.game} that this pokegym knows has "
            f"the SHA-1 {machine.rom_sha1}."
        )
    found = find_rom(machine.game, path)
    if found.release != wanted and path is None:
        found = next((rom for rom in available_roms() if rom.release == wanted), found)
    if found.release != wanted:
        raise RomError(f"The run was recorded on {wanted}, but {found.path} is {found.release}.")
    return found


def _cached_start(run: Run, session: Session) -> Start | None:
    record = run.manifest.start
    if record.presses is None or record.name not in start_names(session.game):
        return None
    start = StartFinder(session, run.manifest.track.settings.get("starter")).find(record.name)
    return start if start_record(start) == record else None


def _rebuild_start(run: Run, session: Session) -> Start:
    record = run.manifest.start
    if record.presses is None:
        machine = foreign.adapt(session, _outside(run, 0)).machine
        return Start(record.name, machine, "", record.milestones)
    try:
        words = (word.split("/") for word in record.presses.split())
        presses = tuple(Press(named_buttons(b), int(h), int(f)) for b, h, f in words)
        if not all(0 <= p.hold <= p.frames <= MAX_PRESS_FRAMES and p.frames for p in presses):
            raise ValueError
    except (KeyError, ValueError):
        raise StateError(f"The start's presses in {run.folder} are damaged.") from None
    session.draws = False
    for press in presses:
        session.press(press)
    if session.emulator.memory.digest() != record.ram_hash:
        raise DivergedError(0, "the presses from power-on lead to another start")
    return Start(
        record.name, session.emulator.save_state(), record.ram_hash, record.milestones, presses
    )


def _outside(run: Run, step: int) -> Snapshot:
    path = step_file(run.folder, "states", step)
    if not path.is_file():
        raise StateError(f"Step {step} loads a state that no presses made, and {path} is missing.")
    return Snapshot.load(path)
