"""Rebuilding a run's env keywords: its ROM, core, fidelity and start."""

from typing import Any

from pokegym.errors import RomError, SetupError, StateError, UsageError
from pokegym.files import StrPath
from pokegym.games.catalog import RELEASES
from pokegym.games.roms.find import Rom, available_roms, find_rom
from pokegym.games.saves import external
from pokegym.games.session import Press, Session
from pokegym.recording.describe import start_record
from pokegym.recording.format.log import MAX_PRESS_FRAMES, named_buttons
from pokegym.recording.format.manifest import Machine
from pokegym.recording.format.run import Run
from pokegym.recording.replay.seeker import DivergedError, outside_state
from pokegym.tasks.goals import RecordedGoal, is_users
from pokegym.tasks.named_starts import start_names
from pokegym.tasks.seeding import seeds_starter
from pokegym.tasks.starts import Start, StartFinder
from pokegym.tasks.table import find_id

MAX_START_FRAMES = 6_480_000  # from power-on: thirty hours of the game

# The keywords that decide how an episode begins and ends.
# A manifest's others may name code or files.
_TRACK_KEYWORDS = (
    "varied_start",
    "goal",
    "max_steps",
    "stall_steps",
    "ends_on_blackout",
    "start_menu",
    "wait_for_input",
)


def track_env_args(run: Run) -> dict[str, Any]:
    """Returns the keywords with which an episode begins and ends as a run's track says."""
    settings = {k: v for k, v in run.manifest.track.settings.items() if k in _TRACK_KEYWORDS}
    if has_users_goal(run):
        name, claims = str(settings["goal"]), run.log.entries("milestone")
        settings["goal"] = RecordedGoal(name, {e["step"] for e in claims if e["name"] == name})
    return settings


def has_users_goal(run: Run) -> bool:
    """Returns whether a run's goal was a function, or else is anything but a plain name."""
    name = run.manifest.track.settings.get("goal")
    return name is not None and (not isinstance(name, str) or ":" in name or is_users(name))


def resuming_env_args(run: Run, given: dict[str, Any], cached: bool = False) -> dict[str, Any]:
    """Returns the env's keywords for resuming a run. None of the run's own names code."""
    manifest = run.manifest
    if has_users_goal(run) and "goal" not in given:
        raise UsageError(
            f"The goal of {run.folder} was a function of the user's. To go on, give it again as "
            "goal=module:function."
        )
    plain = {k: v for k, v in manifest.env_args.items() if k in ("obs_type", "spaces", "starter")}
    pinned = pinned_env_args(run, given.get("rom"), cached=cached)
    return plain | track_env_args(run) | {"view": manifest.track.view} | given | pinned


def pinned_env_args(
    run: Run, rom: StrPath | None = None, *, cached: bool = False
) -> dict[str, Any]:
    """Returns the keywords that give an env the very ROM, core, fidelity and start of a run."""
    machine = run.manifest.machine
    found = _find_rom(machine, rom)
    with Session(found, fidelity=machine.fidelity, core=machine.core) as session:
        if session.fast_path.version != machine.fast_path:
            raise SetupError(
                f"{run.folder} was recorded on fast path {machine.fast_path}, and this is "
                f"{session.fast_path.version}. Replay it with pokegym {run.manifest.pokegym}."
            )
        start = (cached and _cached_start(run, session)) or _rebuild_start(run, session)
    return {"rom": found.path, "core": machine.core, "fidelity": machine.fidelity, "start": start}


def standard_start(run: Run, session: Session) -> Start:
    """Returns the named start that pokegym makes for a run's track and seed."""
    manifest, settings = run.manifest, run.manifest.track.settings
    starter = settings.get("starter")
    if starter is None and settings.get(
        "varied_start", find_id(manifest.track.env)[1].varied_start
    ):
        starter = seeds_starter(session, manifest.seed)
    return StartFinder(session, starter).find(manifest.start.name)


def _find_rom(machine: Machine, path: StrPath | None) -> Rom:
    wanted = next((release for release in RELEASES if release.sha1 == machine.rom_sha1), None)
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
    start = standard_start(run, session)
    return start if start_record(start) == record else None


def _rebuild_start(run: Run, session: Session) -> Start:
    record = run.manifest.start
    if record.presses is None:
        emulator_state = external.adapt(session, outside_state(run, 0)).emulator_state
        return Start(record.name, emulator_state, "", record.milestones)
    try:
        words = (word.split("/") for word in record.presses.split())
        presses = tuple(Press(named_buttons(b), int(h), int(f)) for b, h, f in words)
        if not all(0 <= p.hold <= p.frames <= MAX_PRESS_FRAMES and p.frames for p in presses):
            raise ValueError
    except (KeyError, ValueError):
        raise StateError(f"The start's presses in {run.folder} are damaged.") from None
    if sum(press.frames for press in presses) > MAX_START_FRAMES:
        raise StateError(f"The start of {run.folder} takes more than {MAX_START_FRAMES:,} frames.")
    session.draws = False
    for press in presses:
        session.press(press)
    if session.emulator.memory.digest() != record.ram_hash:
        raise DivergedError(0, "the presses from power-on lead to another start")
    return Start(
        record.name, session.emulator.save_state(), record.ram_hash, record.milestones, presses
    )
