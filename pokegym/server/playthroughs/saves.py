"""Saves, rewinds and uploads in the active playthrough."""

from collections.abc import Callable
from functools import partial

from pokegym.errors import StateError, UsageError
from pokegym.games.saves import external
from pokegym.games.session import Session
from pokegym.games.snapshot import Snapshot
from pokegym.games.zips import is_zip
from pokegym.recording.format.run import Checkpoint, Run
from pokegym.server.errors import ConflictError, MissingError, OffTrackError
from pokegym.server.playthroughs.live_run import LiveRun

_MAX_LISTED = 20  # names in the message for an unknown save; the newest


def save(
    live: LiveRun, name: str, step: int | None, snapshot_at: Callable[[int], Snapshot]
) -> Checkpoint:
    """Saves a step under a name, by default the present one."""
    if step is None or step == live.recorder.step:
        return live.runner.checkpoint(name)
    _check_step(live, step)
    return live.recorder.save_step(step, name, partial(snapshot_at, step))


def rename(live: LiveRun, name: str, new_name: str) -> None:
    """Gives a save a name that no other has."""
    found = _find(live, name)
    if new_name != name and new_name in Run(live.runner.folder).saves:
        raise ConflictError(f"Another save is called {new_name!r}. Choose another name.")
    live.recorder.save_step(found.step, new_name, partial(Snapshot.load, found.path), was=name)


def load(live: LiveRun, name: str) -> None:
    """Goes back to a save."""
    rewind(live, _find(live, name).step, "load", name)


def _find(live: LiveRun, name: str) -> Checkpoint:
    saves = Run(live.runner.folder).saves
    if name not in saves:
        listed = ", ".join(map(repr, list(saves)[-_MAX_LISTED:])) or "none"
        raise MissingError(f"There is no save {name!r}. This playthrough has {listed}.")
    return saves[name]


def _check_step(live: LiveRun, step: int) -> None:
    if not 0 <= step <= live.recorder.step:
        raise UsageError(f"The run has steps 0 to {live.recorder.step:,}, not {step:,}.")


def rewind(live: LiveRun, step: int, reason: str = "rewind", note: str = "") -> None:
    """Takes the game, the objectives and the agents' memories back to a step."""
    if live.record.scored:
        live.check_running()
    _check_step(live, step)
    live.runner.rewind(step, reason=reason, note=note)
    live.publish()


def check_upload(live: LiveRun) -> None:
    """Rejects a state from outside in a scored episode."""
    if live.record.scored:
        raise OffTrackError("A scored episode loads only its own saves.")


def read_upload(session: Session, data: bytes) -> Snapshot:
    """Returns the game in a file, once another emulator has tried it. Any thread may call it."""
    name, release = "the upload", session.rom.release
    try:
        if is_zip(data):
            snapshot = Snapshot.from_bytes(data, name=name)
            if snapshot.release.sha1 != release.sha1:
                raise StateError(f"{name} is of {snapshot.release}, but this is {release}.")
            data = snapshot.emulator_state  # all else in it is dropped
        emulator_state = external.own_state(session, data, name)
    except StateError as error:
        raise UsageError(str(error)[0].upper() + str(error)[1:]) from None
    return Snapshot(release, session.emulator.core, emulator_state, None, {})


def load_upload(live: LiveRun, snapshot: Snapshot) -> None:
    """Loads what `read_upload` returned."""
    check_upload(live)
    live.runner.load(snapshot)
    live.publish()
