"""Writing a run. The recorder hears every move of the env, whatever view or wrapper made it."""

import json
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import xxhash
from filelock import FileLock, Timeout

from pokegym.emulators import Pixels
from pokegym.envs.env import PokemonEnv, Reset
from pokegym.errors import SetupError, UsageError
from pokegym.files import write_file
from pokegym.games.session import Press
from pokegym.games.snapshot import Snapshot
from pokegym.policies import Policy
from pokegym.runs.checkpoints import Checkpoints, caption, png
from pokegym.runs.config import Rules
from pokegym.runs.entries import Entry, restore_aid
from pokegym.runs.log import Appender, check_of, entry_line, press_line
from pokegym.runs.manifest import EpisodeResult, Reached
from pokegym.runs.record import MAX_AMOUNT
from pokegym.runs.run import LOG, MANIFEST, MEMORY, Checkpoint, Run, step_file
from pokegym.runs.seeker import refund_nothing

LOCK = ".lock"
_MEMORY_SECONDS = 0.5  # of play, at most, between two copies of a policy's memory
_MARK = "run"  # the attachment by which a snapshot tells its run and step


@contextmanager
def sole_writer(folder: Path) -> Iterator[None]:
    """Makes a folder and holds it against other writers, until the block or the process ends."""
    with ExitStack() as held:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(folder / LOCK, timeout=0, thread_local=False))
        except Timeout:
            raise UsageError(f"{folder} is being written already. Use another folder.") from None
        except OSError as cause:
            raise SetupError(f"Cannot write {folder}: {cause.strerror}.") from cause
        yield


class Recorder:
    """Appends to a run whose folder the caller holds. It is the policy's `Journal`.

    Attributes:
        step: The present step.
        usage: The totals so far.
        restores: The run's `restore` entries.
        watchers: Functions called with each entry other than a press.
        is_muted: Whether the env is going over ground that the log has.
    """

    def __init__(self, run: Run, env: PokemonEnv, policy: Policy, rules: Rules) -> None:
        self.folder, self.manifest, log = run.folder, run.manifest, run.log
        self._env, self._policy, self._rules = env, policy, rules
        self.watchers: list[Callable[[Entry], None]] = []
        self.step = run.steps
        self.restores = list(log.entries("restore"))
        self.usage: Counter[str] = Counter(turns=log.count("turn"))
        for entry in log.entries("usage"):
            self.usage.update(entry["amounts"])
        self._reached = {entry["name"]: entry for entry in log.entries("milestone")}
        self._turn_step = (log.last("turn") or {"step": 0})["step"]
        self._turn_usage: Counter[str] = Counter()
        self._kept_memory: tuple[bytes, int] = b"", 0  # packed, and its offset
        self._remembered_at = time.monotonic()
        self._began: float = self._remembered_at - (log.last("memory") or {"seconds": 0})["seconds"]
        self._frames, self._map = 0, -1
        self.is_muted = self._memory_due = False
        self._due: tuple[str, str] | None = None  # a checkpoint's reason and name
        self._checkpoints = Checkpoints(run.folder, rules.storage, run.checkpoints)
        self._log = Appender(run.folder / LOG, log.size)
        self._memory = Appender(run.folder / MEMORY)
        env.listeners.append(self._hear)
        env.episode.attachments[_MARK] = self

    @property
    def budget_left(self) -> float:
        return self._rules.dollars - self.usage["cost_usd"]

    def emit(self, kind: str, text: str = "", **data: Any) -> None:
        _refuse_keys(data, "type", "step")
        self._write("event", **data | {"kind": str(kind), "text": str(text)})

    def count(self, **amounts: float) -> None:
        for name, amount in amounts.items():
            if (name in EpisodeResult.model_fields and name != "cost_usd") or not abs(
                amount
            ) <= MAX_AMOUNT:
                raise UsageError(f"A policy cannot count {name}={amount}.")
        self._write("usage", amounts=amounts)
        self.usage.update(amounts)
        self._turn_usage.update(amounts)
        self._memory_due = True
        self._log.flush()

    def end_turn(self, summary: str = "", **data: Any) -> None:
        _refuse_keys(data, "type", "step", "number", "from_step", "usage")
        own = {"number": self.usage["turns"] + 1, "from_step": self._turn_step}
        self._write("turn", **data | own | {"summary": str(summary), "usage": self._turn_usage})
        self.usage["turns"] += 1
        self._turn_step, self._turn_usage, self._memory_due = self.step, Counter(), True

    def keep_picture(self, picture: Pixels) -> str:
        data = png(picture)
        path = self.folder / "pictures" / f"{xxhash.xxh3_64_hexdigest(data)}.png"
        if not path.exists():
            write_file(path, data)
        return path.name

    def add_aid(self, aid: str) -> None:
        if aid not in self.manifest.aids:
            self.amend(aids=(*self.manifest.aids, aid))

    def amend(self, **fields: Any) -> None:
        """Changes the manifest."""
        manifest = self.manifest.model_copy(update=fields)
        manifest.write(self.folder / MANIFEST)
        self.manifest = manifest

    def commit(self, *, remember: bool = False) -> None:
        """Ends an action: puts it on disk, with the policy's memory and a checkpoint when due."""
        if self._due is None:
            state = self._env.session.state()
            if reason := self._checkpoints.due(state.map_id != self._map):
                self._due = reason, state.map_name
            self._map = state.map_id
        stale = time.monotonic() - self._remembered_at > _MEMORY_SECONDS
        if self._due:
            self.checkpoint(*self._due)
        elif remember or stale or self._memory_due:
            self._remember()
        self._log.flush()

    def flush(self) -> None:
        """Puts what has happened on disk."""
        self._log.flush()

    def checkpoint(self, reason: str, name: str) -> Checkpoint:
        """Takes a checkpoint now, between two actions."""
        self._due = None
        self._remember()
        checkpoint = self._checkpoints.take(self._env, self.step, reason, name)
        self._map = self._env.session.state().map_id
        self._write("hash", ram=self._env.session.emulator.memory.digest())
        self._write("checkpoint", reason=reason, name=name)
        self._log.flush()
        return checkpoint

    def finish(self, end_reason: str, error: str | None = None) -> EpisodeResult:
        """Writes the episode's result, and returns it."""
        progress, counted = self._env.episode.progress, self.manifest.counted
        gained = [name for name in progress.milestones if name in self._reached]
        self._log.flush()
        result = EpisodeResult(
            seed=self.manifest.seed,
            success=end_reason == "goal",
            milestones={name: self._reached[name]["steps"] for name in gained},
            score=sum(counted.get(name, False) for name in gained),
            steps=self.step,
            frames=progress.frames,
            end_reason=end_reason,
            seconds=self._seconds(),
            restores=len(self.restores),
            reached={name: Reached.model_validate(self._reached[name]) for name in gained},
            aids=self.manifest.aids,
            trajectory=Run(self.folder).log.trajectory(),
            error=error,
            **self.usage,
        )
        self._write("hash", ram=self._env.session.emulator.memory.digest())
        self._write("end", result=result.model_dump(mode="json"))
        self._log.flush()
        return result

    @contextmanager
    def muted(self) -> Iterator[None]:
        """Leaves out what happens in the block, which goes over ground that the log has."""
        self.is_muted = True
        try:
            yield
        finally:
            self.is_muted = False

    def caught_up(self) -> None:
        """Takes note that the env has been brought to the run's last step."""
        self._frames = self._env.episode.progress.frames

    def restored(self, to: int | None, reason: str, note: str = "") -> None:
        """Records that the env is back at a step, or at a state from outside. It costs one step."""
        self.step += 1
        refund_nothing(self._env.episode, self.step, self._frames)
        check = check_of(self._env.session.emulator.memory)
        fields = {"to": to, "reason": reason, "note": note, "frames": self._frames, "check": check}
        self.add_aid(restore_aid(fields))
        self.restores.append(self._write("restore", **fields))
        self._due = "restore", reason
        self._store_frame()

    def get_state(self) -> Any:
        """Marks a snapshot, so that restoring it is recorded as a return to this step."""
        self._log.flush()
        return {"id": self.manifest.id, "step": self._env.episode.progress.steps}

    def set_state(self, state: Any) -> None:
        """Does nothing: a record never goes back."""

    def close(self) -> None:
        """Stops listening."""
        self._env.listeners.remove(self._hear)
        del self._env.episode.attachments[_MARK]
        self._log.close()
        self._memory.close()

    def _hear(self, move: Reset | Press | Snapshot) -> None:
        if self.is_muted:
            return
        memory = self._env.session.emulator.memory
        if isinstance(move, Press):
            self.step += 1
            self._frames += move.frames
            self._log.add(press_line(move, check_of(memory, move)))
            for name in self._env.episode.progress.new_milestones:
                spent = {"seconds": self._seconds(), "cost_usd": self.usage["cost_usd"]}
                self._reached[name] = self._write(
                    "milestone", name=name, steps=self.step, frames=self._frames, **spent
                )
                self._due = "milestone", name
            self._store_frame()
        elif isinstance(move, Snapshot):
            mark = move.episode.get("attachments", {}).get(_MARK, {})
            own = mark.get("id") == self.manifest.id and mark["step"] <= self.step
            if not own:
                move.save(step_file(self.folder, "states", self.step + 1))
            self.restored(mark["step"] if own else None, "load")
        elif self.step < 0:
            self.step = 0
            self._write("reset", seed=move.seed, check=check_of(memory))
            self._due = "start", move.start.name
            self._store_frame()
        else:
            raise UsageError("A run is one episode. Close it before the env is reset again.")

    def _store_frame(self) -> None:
        if self._rules.storage.frames:
            session = self._env.session
            data = png(session.screen(), **caption(session.state()))
            write_file(step_file(self.folder, "frames", self.step), data)

    def _remember(self) -> None:
        attachments = self._env.episode.attachments
        memory = {
            "policy": self._policy.get_state(),
            "attachments": {k: part.get_state() for k, part in attachments.items() if k != _MARK},
        }
        packed = zlib.compress(json.dumps(memory).encode(), 1)
        if packed != self._kept_memory[0]:
            self._kept_memory = packed, self._memory.size
            self._memory.add(packed)
        self._memory.flush()
        offset = self._kept_memory[1]
        self._write("memory", offset=offset, size=len(packed), seconds=self._seconds())
        self._memory_due, self._remembered_at = False, time.monotonic()

    def _seconds(self) -> float:
        return round(time.monotonic() - self._began, 3)

    def _write(self, entry_type: str, /, **fields: Any) -> Entry:
        head = {"type": entry_type, "step": self.step}
        entry = head | fields | head
        if not self.is_muted:
            self._log.add(entry_line(entry))
            for watcher in self.watchers:
                watcher(entry)
        return entry


def _refuse_keys(data: dict[str, Any], *taken: str) -> None:
    for key in taken:
        if key in data:
            raise UsageError(f"The log uses the key {key!r} itself. Give yours another name.")
