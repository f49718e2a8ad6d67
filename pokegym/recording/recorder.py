"""Writing a run. The recorder listens to the base env, so no wrapper can press unrecorded."""

import json
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import xxhash

from pokegym.config.record import MAX_AMOUNT
from pokegym.emulators import Pixels
from pokegym.envs.env import PokemonEnv, Reset
from pokegym.errors import SetupError, UsageError
from pokegym.files import sync, write_file, writing
from pokegym.games.session import Press
from pokegym.games.snapshot import Snapshot
from pokegym.images import png
from pokegym.policies import Policy
from pokegym.recording.checkpoints import Checkpoints, caption
from pokegym.recording.format.appender import Appender
from pokegym.recording.format.entries import Entry, restore_aid
from pokegym.recording.format.log import check_of, entry_line, press_line
from pokegym.recording.format.manifest import EpisodeResult, Manifest, Reached
from pokegym.recording.format.run import LOG, MANIFEST, MEMORY, Checkpoint, Run, step_file
from pokegym.recording.replay.seeker import keep_spent_counts
from pokegym.recording.rules import Rules

_MEMORY_SECONDS = 0.5  # of play, at most, between two copies of a policy's memory
_MAX_PADDING = 1 << 30  # bytes, which take no room on most file systems
_ROUNDING = 1e-9  # the share of a refund that floating point may leave behind
_MARK = "run"  # the attachment by which a snapshot tells its run and step


class LogPosition(NamedTuple):
    """A position in a run: the sizes of its log and memory files, and its manifest."""

    log: int
    memory: int
    manifest: Manifest


def _memory_size(run: Run) -> int | None:
    """Returns the size to which a `memory.bin` that is missing or cut must be padded.

    Otherwise new memories would lie where the log says that the lost ones do.
    """
    last, path = run.log.last("memory"), run.folder / MEMORY
    logged = last["offset"] + last["size"] if last else 0
    found = path.stat().st_size if path.exists() else 0
    return logged if found < logged <= _MAX_PADDING else None


class Recorder:
    """Appends to a run whose folder the caller holds. It is the policy's `Journal`."""

    def __init__(self, run: Run, env: PokemonEnv, policy: Policy, rules: Rules) -> None:
        self.folder = run.folder
        self._env, self._policy, self._rules = env, policy, rules
        self.watchers: list[Callable[[Entry], None]] = []  # called with each entry but a press
        self.cuts = 0  # calls of `cut`; a reader may have seen what they removed
        self._frames, self._map = 0, -1
        self.is_muted = False  # whether the env is replaying steps that are logged already
        self._unsynced: list[Path] = []  # frames
        self._read(run)
        self._began: float = time.monotonic() - (run.log.last("memory") or {}).get("seconds", 0)
        self._log = Appender(run.folder / LOG, run.log.size)
        try:
            self._memory = Appender(run.folder / MEMORY, _memory_size(run))
        except BaseException:
            self._log.close()
            raise
        env.listeners.append(self._on_move)
        env.option_listeners.append(self._on_option)
        env.episode.attachments[_MARK] = self

    def _read(self, run: Run) -> None:
        self.manifest, log = run.manifest, run.log
        self.step = run.steps
        self.restores = list(log.entries("restore"))
        self.usage: Counter[str] = Counter(turns=log.count("turn"))
        for entry in log.entries("usage"):
            _add(self.usage, entry["amounts"])
        self._reached = {entry["name"]: entry for entry in log.entries("milestone")}
        self._turn_step = (log.last("turn") or {"step": 0})["step"]
        self._turn_usage: Counter[str] = Counter()
        self._kept_memory: tuple[bytes, int] = b"", 0  # packed, and its offset
        self._remembered_at = time.monotonic()
        self._memory_due = False
        self._due: tuple[str, str] | None = None  # a checkpoint's reason and name
        self._checkpoints = Checkpoints(run.folder, self._rules.storage, run.checkpoints)

    @property
    def budget_left(self) -> float:
        return self._rules.dollars - self.usage["cost_usd"]

    def emit(self, kind: str, text: str = "", **data: Any) -> None:
        _refuse_keys(data, "type", "step")
        self._write("event", **data | {"kind": str(kind), "text": str(text)})

    def count(self, **amounts: float) -> None:
        for name, amount in amounts.items():
            is_reserved = name in EpisodeResult.model_fields and name != "cost_usd"
            if is_reserved or not abs(amount) <= MAX_AMOUNT:
                raise UsageError(f"A policy cannot count {name}={amount}.")
        self._write("usage", amounts=amounts)
        _add(self.usage, amounts)
        _add(self._turn_usage, amounts)
        self._memory_due = True
        self._log.sync() if amounts.get("cost_usd") else self._log.flush()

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
        self.add_aids([aid], self.step)

    def add_aids(self, aids: Iterable[str], step: int) -> None:
        """Declares aids that apply from a step on."""
        if (manifest := self.manifest.with_aids(aids, step)) is not self.manifest:
            self.amend(aids=manifest.aids, aid_steps=manifest.aid_steps)

    def amend(self, **fields: Any) -> None:
        """Changes the manifest."""
        manifest = self.manifest.model_copy(update=fields)
        manifest.write(self.folder / MANIFEST)
        self.manifest = manifest

    def commit(self, *, remember: bool = False) -> None:
        """Ends an action: flushes it, with the policy's memory and a checkpoint when due."""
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
        """Flushes the log, so that a kill loses nothing."""
        self._log.flush()

    def sync(self) -> None:
        """Syncs the run to disk, so that a power cut loses nothing."""
        if frames := self._unsynced:
            with writing(frames[0].parent):
                sync(*filter(Path.exists, (*frames, frames[0].parent)))
            frames.clear()
        self._memory.sync()
        self._log.sync()

    def mark(self) -> LogPosition:
        """Writes what has happened, and returns the point that `cut` goes back to."""
        self._memory.flush()
        self._log.flush()
        return LogPosition(self._log.size, self._memory.size, self.manifest)

    def is_at(self, mark: LogPosition) -> bool:
        """Returns whether nothing has been recorded since a mark."""
        return self._log.size == mark.log and self.manifest is mark.manifest

    def cut(self, mark: LogPosition) -> Run:
        """Removes what was recorded since a mark, and returns the run. The env stays as it is."""
        self._log.cut(mark.log)
        self._memory.cut(mark.memory)
        if self.manifest is not mark.manifest:
            with suppress(SetupError):  # then it declares more than was used, which is safe
                mark.manifest.write(self.folder / MANIFEST)
        self.cuts += 1
        self._read(run := Run(self.folder))
        return run

    def memory(self) -> dict[str, Any]:
        """Returns the state of the policy and its wrappers."""
        attachments = self._env.episode.attachments
        return {
            "policy": self._policy.get_state(),
            "attachments": {k: part.get_state() for k, part in attachments.items() if k != _MARK},
        }

    def checkpoint(self, reason: str, name: str) -> Checkpoint:
        """Takes a checkpoint now, between two actions."""
        self._due = None
        self._remember()
        checkpoint = self._checkpoints.take(self._env, self.step, reason, name)
        self._map = self._env.session.state().map_id
        self._write("hash", ram=self._env.session.emulator.memory.digest())
        self._write("checkpoint", reason=reason, name=name)
        self.sync()
        return checkpoint

    def save_step(
        self, step: int, name: str, snapshot: Callable[[], Snapshot], was: str | None = None
    ) -> Checkpoint:
        """Saves an earlier step under a name. The save that `was` names goes."""
        checkpoint = self._checkpoints.keep(step, name, snapshot)
        renamed = {} if was is None else {"was": was}
        self._write("checkpoint", reason=checkpoint.reason, name=name, at=step, **renamed)
        self.sync()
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
        self.sync()
        return result

    @contextmanager
    def muted(self) -> Iterator[None]:
        """Records nothing during the block, which replays steps that are logged already."""
        self.is_muted = True
        try:
            yield
        finally:
            self.is_muted = False

    def caught_up(self) -> None:
        """Records that the env has been brought to the run's last step."""
        self._frames = self._env.episode.progress.frames

    def restored(self, to: int | None, reason: str, note: str = "") -> None:
        """Records that the env is back at a step, or at a state from outside. It costs one step."""
        self.step += 1
        keep_spent_counts(self._env.episode, self.step, self._frames)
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
        """Does nothing, since the log is append-only."""

    def close(self) -> None:
        """Stops listening."""
        self._env.listeners.remove(self._on_move)
        self._env.option_listeners.remove(self._on_option)
        del self._env.episode.attachments[_MARK]
        self._log.close()
        self._memory.close()

    def _on_move(self, move: Reset | Press | Snapshot) -> None:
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
            self._check_reset(move)
            self.step = 0
            self._write("reset", seed=move.seed, check=check_of(memory))
            self._due = "start", move.start.name
            self._store_frame()
        else:
            raise UsageError("A run is one episode. Close it before the env is reset again.")

    def _on_option(self, slot: int, page: int) -> None:
        if not self.is_muted:
            self._log.add(
                entry_line({"type": "option", "step": self.step, "slot": slot, "page": page})
            )

    def _check_reset(self, reset: Reset) -> None:
        """Refuses an episode that is not the one in the manifest, whose score would mislead."""
        begins_elsewhere = reset.start.name != self.manifest.start.name
        if begins_elsewhere or not self._env.episode.has_default_goal:
            raise UsageError(
                "A wrapper gives the episode another start or goal than its task's, so it cannot "
                "be scored. Leave it out; a training takes it under training_wrappers."
            )

    def _store_frame(self) -> None:
        if self._rules.storage.frames:
            session = self._env.session
            data = png(session.screen(), caption(session.state()))
            write_file(path := step_file(self.folder, "frames", self.step), data, synced=False)
            self._unsynced.append(path)

    def _remember(self) -> None:
        packed = zlib.compress(json.dumps(self.memory()).encode(), 1)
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


def _add(totals: Counter[str], amounts: dict[str, float]) -> None:
    """Adds amounts. A total that is refunded in full is dropped."""
    totals.update(amounts)
    for name, amount in amounts.items():
        if amount < 0 and abs(totals[name]) <= -amount * _ROUNDING:
            del totals[name]


def _refuse_keys(data: dict[str, Any], *taken: str) -> None:
    for key in taken:
        if key in data:
            raise UsageError(f"The log uses the key {key!r} itself. Give yours another name.")
