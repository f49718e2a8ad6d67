"""The envs of a vector env in this process, stepped by the engine's threads.

Python runs for an env only on a step that does more than move the player, or that shows the
engine a state of the game which it has not seen.
"""

import contextlib
import ctypes
import os
import pickle
import weakref
from collections.abc import Collection, Iterator, Mapping
from operator import itemgetter
from typing import Any, cast

import numpy as np

from pokegym.emulators.native.library import allocated, engine
from pokegym.envs.env import PokemonEnv
from pokegym.envs.episode import Info
from pokegym.envs.native import PHASE_PRESS, MaskArrays, NativeEpisode
from pokegym.errors import UsageError
from pokegym.games.native import StepStatus
from pokegym.vector.backend import Actions, Flags, Steps, StepsByEnv, by_env
from pokegym.vector.buffers import Buffers
from pokegym.vector.infos import batch_infos
from pokegym.vector.messages import Step
from pokegym.vector.slot import Slot

# `Result` in engine/env/batch.c
_RESULT = np.dtype([("reward", "f8"), ("frames", "i8"), ("status", "i8"), ("finished_as", "i8")])
_ALL_STEPS = 1 << 62
_TILES = "reward_tiles"
_COUNTS, _LABELS = ("frames", "milestones_reached"), ("start", "goal")  # keys of `info`


class ThreadBackend:
    """Steps envs that are on the native core, and have nothing of the user's in them."""

    pids: tuple[int, ...] = ()

    def __init__(self, recipe: bytes, count: int, threads: int) -> None:
        self._engine, self._pid = engine(), os.getpid()
        with contextlib.ExitStack() as cleanup:
            self._slots: list[Slot] = []
            for index in range(count):
                self._slots.append(slot := Slot(recipe, index))
                cleanup.callback(slot.env.close)
            self._envs = [cast(PokemonEnv, slot.env) for slot in self._slots]
            self._natives = [cast(NativeEpisode, env.native) for env in self._envs]
            self._results = np.zeros(count, _RESULT)
            pointers = (ctypes.c_void_p * count)(*(native.pointer for native in self._natives))
            results = self._results.ctypes.data
            self._batch = allocated(self._engine.batch_open(pointers, results, count, threads - 1))
            in_use = pointers, self._results, self._natives
            self._close = weakref.finalize(
                self, _close, self._pid, self._batch, cleanup.pop_all(), in_use
            )
        first = self._envs[0]
        self.description = pickle.loads(self._slots[0].describe(None))
        self.buffers = Buffers(first.observation_space, first.action_space, count)
        self._masks, self._without_masks = MaskArrays(count), set(range(count))
        for index, (slot, native) in enumerate(zip(self._slots, self._natives, strict=True)):
            slot.buffers = self.buffers
            native.write_to(self.buffers.observations.row(index), self._masks, index)
        self._all = list(range(count))
        self._all_indices = np.arange(count, dtype=np.uint32)
        self._reward_keys = first.episode.reward_keys
        self._keys = *_COUNTS, "is_success", "end_reason", *_LABELS, *self._reward_keys
        self._milestones = np.zeros(count, np.int64)
        self._labels = np.empty((len(_LABELS), count), object)
        self._cache = self._natives[0].stepper.reader.cache
        self._idle = set(self._all)  # envs that have ended or not begun, whose step is Python's
        self._waiting: list[int] = []  # those of them that have been given a step
        self._outcomes: dict[int, Step | Exception] = {}  # of the steps that Python finished
        self._mode, self._is_settled = "", True

    def run(self, command: str, jobs: Mapping[int, Any]) -> list[Any]:
        self._settle()
        results: list[Any] = []
        for index, argument in jobs.items():
            try:
                with self._in_python(index) as slot:
                    results.append(getattr(slot, command)(argument))
            except Exception as error:
                results.append(error)
        return _raise_first(results)

    def keep(self, name: str, command: str, jobs: Mapping[int, Any]) -> None:
        self.run(command, jobs)

    def start(self, ids: list[int], actions: Actions, mode: str, *, one_by_one: bool) -> None:
        if not (one_by_one and self._is_open) or self._cache is not self._memo_cache:
            self._settle()
        self._mode, self._is_settled = mode, False
        if isinstance(actions, list):
            raise UsageError(f"The action {actions[0]!r:.60} is not a button's number.")
        if self._outcomes:
            self._outcomes = {i: each for i, each in self._outcomes.items() if i not in ids}
        indices = self._all_indices if ids == self._all else np.array(ids, np.uint32)
        buttons = self._envs[0].action_buttons.take(actions)
        if self._idle and (idle := self._idle.intersection(ids)):
            self._waiting += sorted(idle)
            self._results["finished_as"][list(idle)] = 0
            is_running = np.isin(indices, list(idle), invert=True)
            indices, buttons = indices[is_running], buttons[is_running]
        self._engine.batch_start(self._batch, indices.tobytes(), buttons.tobytes(), len(indices))

    def wait_for_all(self) -> None:
        self._work(_ALL_STEPS)
        self._is_settled = True

    def wait_for_first(self, count: int, among: Collection[int]) -> list[int]:
        ids, order = np.array(sorted(among)), self._results["finished_as"]
        self._work(0)
        while np.count_nonzero(order[ids]) < count:
            self._work(1)
        finished = ids[order[ids] > 0]
        return sorted(finished[np.argsort(order[finished], kind="stable")[:count]].tolist())

    def collect(self, ids: list[int]) -> Steps:
        outcomes = self._take_outcomes(ids)
        if any(new is not None for _, _, _, _, new, _ in outcomes.values()):
            *results, infos = self._collect_each(ids, outcomes)
            return *results, batch_infos(infos)  # type: ignore[return-value]
        rows, count = slice(None) if ids == self._all else np.array(ids), len(ids)
        rewards, terms = (
            self._results["reward"][rows].copy(),
            np.zeros((len(self._reward_keys), count)),
        )
        terminated, truncated, success = np.zeros((3, count), np.bool_)
        counts = self._results["frames"][rows].copy(), self._milestones[rows].copy()
        texts = np.empty(count, object), *self._labels[:, rows].copy()
        info = dict(zip(self._keys, (*counts, success, *texts, *terms), strict=True))
        if _TILES in info:
            info[_TILES][:] = rewards
        for index, (reward, has_terminated, is_truncated, own, _, _) in outcomes.items():
            row = index if ids == self._all else ids.index(index)
            rewards[row], terminated[row], truncated[row] = reward, has_terminated, is_truncated
            for key, value in own.items():
                info[key][row] = value
        present = np.ones((len(info), count), np.bool_)
        info.update(zip([f"_{key}" for key in info], present, strict=True))
        return self.buffers.observations.take(ids), rewards, terminated, truncated, info

    def collect_each(self, ids: list[int]) -> StepsByEnv:
        return self._collect_each(ids, self._take_outcomes(ids))

    def masks(self, ids: list[int]) -> Flags:
        if not self._is_settled and not self._results["finished_as"][ids].all():
            self._settle()
        for index in self._without_masks.intersection(ids):
            self._settle()
            with self._in_python(index) as slot:
                cast(PokemonEnv, slot.env).check_running()
                self._natives[index].want_masks()
            self._without_masks.remove(index)
        masks = self._masks.masks(self._envs[0].action_buttons)
        return masks if ids == self._all else masks[ids]

    def close(self) -> None:
        self._close()

    @property
    def _is_open(self) -> bool:
        return self._close.alive and os.getpid() == self._pid

    @property
    def _memo_cache(self) -> Any:
        return self._natives[0].stepper.reader.memo.cache

    def _settle(self) -> None:
        """Finishes every step that is under way, such as one that Ctrl-C interrupted."""
        if not self._is_open:
            raise UsageError("The vector env is closed, or is another process's; make a new one.")
        if not self._is_settled:
            self.wait_for_all()
        if self._cache is not self._memo_cache:  # the old one is full
            self._cache = self._memo_cache
            for index in self._all:
                with self._in_python(index):
                    pass

    def _work(self, steps: int) -> None:
        """Does what Python must, until so many more steps have finished or none is left."""
        while self._waiting:
            self._finish(self._waiting.pop(0), self._step_idle_env)
        while (index := self._engine.batch_work(self._batch, steps)) >= 0:
            native, status = self._natives[index], self._results["status"][index]
            if native.struct.phase == PHASE_PRESS and status == StepStatus.NEEDS_QUERY:
                native.stepper.attend(status)
                self._engine.batch_start(self._batch, self._all_indices[index].tobytes(), None, 1)
            else:
                self._finish(index, self._finish_step)

    def _finish(self, index: int, finish: Any) -> None:
        try:
            if (outcome := finish(index)) is not None:
                self._outcomes[index] = outcome
        except Exception as error:
            self._outcomes[index] = error
        finally:
            order = self._results["finished_as"]
            order[index] = max(order.max(), 1)

    def _step_idle_env(self, index: int) -> Step:
        with self._in_python(index) as slot:
            return slot.step((self._mode, None))

    def _finish_step(self, index: int) -> Step | None:
        native, status = self._natives[index], self._results["status"][index]
        if status == StepStatus.FAULTED:
            native.stepper.attend(status)
        if (outcome := native.finish_step(status)) is None:
            self._results[index] = native.struct.reward, native.struct.counts.frames, 0, 0
            return None
        _, terminated, truncated, info = outcome
        self._milestones[index] = info["milestones_reached"]
        if not (terminated or truncated):
            return *outcome, None, None
        with self._in_python(index) as slot:
            return slot.after_step(self._mode, self.buffers.observations.take(index), *outcome)

    @contextlib.contextmanager
    def _in_python(self, index: int) -> Iterator[Slot]:
        """Lends an env to Python, which may change anything in it."""
        slot, env, native = self._slots[index], self._envs[index], self._natives[index]
        native.take_counts()
        if (step := native.stepper.struct).frames:
            env.session.moved(drawn=bool(step.draws))
        try:
            yield slot
        finally:
            step.waits, step.draws, step.frames = env.wait_for_input, env.session.draws, 0
            (self._idle.discard if env.is_running and not slot.has_ended else self._idle.add)(index)
            if env.is_running:
                native.observe()
                self._milestones[index] = len(env.milestones)
                self._labels[:, index] = itemgetter(*_LABELS)(env.episode.info())

    def _take_outcomes(self, ids: list[int]) -> dict[int, Step]:
        taken = [index for index in self._outcomes if ids == self._all or index in ids]
        outcomes = _raise_first([self._outcomes.pop(index) for index in sorted(taken)])
        return dict(zip(sorted(taken), outcomes, strict=True))

    def _collect_each(self, ids: list[int], outcomes: dict[int, Step]) -> StepsByEnv:
        counted = zip(self._results[ids].tolist(), self._milestones[ids].tolist(), strict=True)
        no_rewards = dict.fromkeys(self._reward_keys, 0.0)
        steps = []
        for index, ((reward, frames, _, _), milestones) in zip(ids, counted, strict=True):
            info: Info = {
                "frames": frames,
                "milestones_reached": milestones,
                "is_success": False,
                "end_reason": None,
                "start": self._labels[0, index],
                "goal": self._labels[1, index],
                **no_rewards,
            }
            if reward:
                info[_TILES] = reward
            steps.append(outcomes.get(index) or (reward, False, False, info, None, None))
        return by_env(self.buffers, ids, steps)


def _raise_first(results: list[Any]) -> list[Any]:
    for result in results:
        if isinstance(result, Exception):
            raise result
    return results


def _close(pid: int, batch: int, cleanup: contextlib.ExitStack, _in_use: object) -> None:
    if os.getpid() == pid:  # a fork has none of the threads
        engine().batch_close(batch)
        cleanup.close()
