"""Saves, rewinds and uploads in the active playthrough."""

from pokegym.errors import StateError, UsageError
from pokegym.games.saves import external
from pokegym.games.session import Session
from pokegym.games.snapshot import Snapshot
from pokegym.games.zips import is_zip
from pokegym.recording.format.run import Checkpoint, Run
from pokegym.server.errors import MissingError, OffTrackError
from pokegym.server.playthroughs.live_run import LiveRun

_MAX_LISTED = 20  # names in the message for an unknown save; the newest


def by_name(run: Run) -> dict[str, Checkpoint]:
    """Returns the checkpoints that were asked for. A later one replaces its namesake."""
    return {each.name: each for each in run.checkpoints if each.reason == "request"}


def load(live: LiveRun, name: str) -> None:
    """Goes back to a save."""
    saves = by_name(Run(live.runner.folder))
    if name not in saves:
        listed = ", ".join(map(repr, list(saves)[-_MAX_LISTED:])) or "none"
        raise MissingError(f"There is no save {name!r}. This playthrough has {listed}.")
    rewind(live, saves[name].step, "load", name)


def rewind(live: LiveRun, step: int, reason: str = "rewind", note: str = "") -> None:
    """Takes the game, the objectives and the agents' memories back to a step."""
    if live.record.scored:
        live.check_running()
    if not 0 <= step <= live.recorder.step:
        raise UsageError(f"The run has steps 0 to {live.recorder.step:,}, not {step:,}.")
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
