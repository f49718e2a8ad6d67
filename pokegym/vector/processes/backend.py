"""The vector env's back end of worker processes."""

import itertools
import os
import pickle
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from pokegym.errors import SetupError, UsageError
from pokegym.vector.backend import Actions, Flags, Steps, StepsByEnv, by_env
from pokegym.vector.buffers import Buffers
from pokegym.vector.infos import batch_infos
from pokegym.vector.messages import pack
from pokegym.vector.processes.pool import Pool


class ProcessBackend:
    """Several envs in each worker, with their observations in shared memory.

    The arguments are those of `PokemonVectorEnv`.
    """

    def __init__(
        self,
        recipe: bytes,
        count: int,
        workers: int,
        *,
        share_cores: bool,
        timeout: float | None,
        restarts: int,
    ) -> None:
        if os.name != "posix":
            raise SetupError('Workers need Linux or macOS. Use vectorization_mode="async".')
        self._all, self._share_cores = list(range(count)), share_cores
        self._masks: dict[int, bytes | None] = {}
        self.pool = pool = Pool(recipe, count, workers, timeout, restarts)
        try:
            described = list(map(pickle.loads, pool.run("describe", dict.fromkeys(self._all))))
            self.description = observation, action, *_ = described[0]
            if any(each[:2] != (observation, action) for each in described):
                raise UsageError(
                    "The envs' spaces differ; env_wrappers and other_envs must give all the same."
                )
            self.buffers = Buffers(observation, action, count, pool.memory.fileno())
        except BaseException:
            pool.close()
            raise

    @property
    def pids(self) -> tuple[int, ...]:
        return self.pool.pids

    def run(self, command: str, jobs: Mapping[int, Any]) -> list[Any]:
        self._masks.update(dict.fromkeys(jobs))  # a job may change anything
        return self.pool.run(command, jobs)

    def keep(self, name: str, command: str, jobs: Mapping[int, Any]) -> None:
        self.run(command, jobs)
        for index, packed in jobs.items():
            self.pool.settings[index][name] = command, packed

    def start(self, ids: list[int], actions: Actions, mode: str, *, one_by_one: bool) -> None:
        self.pool.wait(ids)  # for a step that Ctrl-C abandoned
        jobs: dict[int, tuple[str, bytes | None]]
        if isinstance(actions, list):
            jobs = {index: (mode, pack(action)) for index, action in zip(ids, actions, strict=True)}
        else:
            assert self.buffers.actions is not None
            self.buffers.actions[ids] = actions
            jobs = dict.fromkeys(ids, (mode, None))
        self.pool.start("step", jobs, one_by_one)
        self._masks.update(dict.fromkeys(ids))

    def wait_for_all(self) -> None:
        if self._share_cores:
            self.pool.balance()
        self.pool.wait(self._all)

    def wait_for_first(self, count: int, among: Collection[int]) -> list[int]:
        self.pool.wait(())
        self.pool.listen(block=False)  # or a worker that is always behind would go unheard
        while len(self.pool.results.keys() & among) < count:
            self.pool.listen()
        return sorted(itertools.islice(filter(among.__contains__, self.pool.results), count))

    def collect(self, ids: list[int]) -> Steps:
        *results, infos = self.collect_each(ids)
        return *results, batch_infos(infos)  # type: ignore[return-value]

    def collect_each(self, ids: list[int]) -> StepsByEnv:
        steps = self.pool.take(ids)
        self._masks.update({index: step[-1] for index, step in zip(ids, steps, strict=True)})
        return by_env(self.buffers, ids, steps)

    def masks(self, ids: list[int]) -> Flags:
        """After the first call, masks come along with each step."""
        if missing := dict.fromkeys(index for index in ids if self._masks.get(index) is None):
            self._masks.update(zip(missing, self.pool.run("masks", missing), strict=True))
        rows = bytearray().join([self._masks[index] or b"" for index in ids])
        return np.frombuffer(rows, np.bool_).reshape(len(ids), -1 if ids else 0)

    def close(self) -> None:
        self.pool.close()
        vars(self).pop("buffers", None)  # frees the shared memory
