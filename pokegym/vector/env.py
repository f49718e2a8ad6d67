"""The vector env that `gym.make_vec` returns."""

import pickle
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal

import gymnasium as gym
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from pokegym.cpus import usable_cpus
from pokegym.envs.episode import Info
from pokegym.errors import UsageError
from pokegym.games.snapshot import Snapshot
from pokegym.vector import arguments as check
from pokegym.vector.arguments import Indices
from pokegym.vector.backend import Backend, Flags, Steps, StepsByEnv
from pokegym.vector.infos import batch_infos
from pokegym.vector.messages import pack
from pokegym.vector.processes.backend import ProcessBackend
from pokegym.vector.threads import ThreadBackend

Env = gym.Env[Any, Any]
Options = Mapping[str, Any] | Sequence[Mapping[str, Any] | None] | None

_TIMEOUT, _RESTARTS = 60.0, 2


class PokemonVectorEnv(VectorEnv[Any, Any, Any]):
    """Many envs that step together, on the engine's threads or in worker processes.

    Args:
        game: The title, which the id gives.
        task: The task's word, which the id gives.
        num_envs: How many envs.
        other_envs: Further ids with the same spaces, such as another game's. The envs take the
            ids in turn.
        workers: How many threads or processes; by default one for each usable core.
        backend: `"threads"` or `"processes"`. By default threads, unless the envs need another
            core, id or view, or code of yours, or one of the three keywords for processes is set.
        autoreset_mode: `"NextStep"`, `"SameStep"` or `"Disabled"`, as Gymnasium defines them.
        env_wrappers: Wrapper classes or functions, applied in order to each env in its worker.
        share_cores: Whether, in `step`, a worker steps a second env on another thread once a core
            has fallen idle. By default it does unless the envs run classes of yours.
        timeout: Seconds that one env may take for one step or call before `WorkerError` is
            raised; `None` for no limit. Making a start state does not count.
        restarts: How often in a row a worker that died is replaced. An exception in a worker is
            always raised here.
        **env_args: Those of `gym.make`.
    """

    def __init__(
        self,
        game: str,
        task: str = "",
        *,
        num_envs: int = 1,
        other_envs: Sequence[str] | str | None = None,
        workers: int | None = None,
        backend: Literal["threads", "processes"] | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        env_wrappers: Iterable[Callable[[Env], Env]] | Callable[[Env], Env] | None = None,
        share_cores: bool | None = None,
        timeout: float | None = _TIMEOUT,
        restarts: int = _RESTARTS,
        **env_args: Any,
    ) -> None:
        self.num_envs = count = check.whole_number("num_envs", num_envs, 1)
        workers = usable_cpus() if workers is None else check.whole_number("workers", workers, 1)
        restarts = check.whole_number("restarts", restarts, 0)
        mode = check.autoreset(autoreset_mode)
        timeout, wrappers = check.seconds(timeout), check.wrappers(env_wrappers)
        self.share_cores = check.sharing(share_cores, wrappers, env_args)
        has_defaults = (share_cores, timeout, restarts) == (None, _TIMEOUT, _RESTARTS)
        ids = check.env_ids(game, task, other_envs)
        check.whole_number("num_envs", count, len(ids))
        self.backend = check.backend(backend, ids, wrappers, env_args, has_defaults)
        recipe = check.recipe(ids, env_args, wrappers)
        self._all = list(range(count))
        self._sent: set[int] = set()
        self._backend: Backend
        if self.backend == "threads":
            self._backend = ThreadBackend(recipe, count, min(workers, count))
        else:
            self._backend = ProcessBackend(
                recipe,
                count,
                min(workers, count),
                share_cores=self.share_cores,
                timeout=timeout,
                restarts=restarts,
            )
        observation, action, metadata, self.render_mode = self._backend.description
        self.metadata = {**metadata, "autoreset_mode": mode}
        self.single_observation_space, self.single_action_space = observation, action
        self.observation_space = batch_space(observation, count)
        self.action_space = batch_space(action, count)

    @property
    def autoreset_mode(self) -> AutoresetMode:
        """When an env that has ended begins again. It may be changed."""
        mode: AutoresetMode = self.metadata["autoreset_mode"]
        return mode

    @autoreset_mode.setter
    def autoreset_mode(self, mode: AutoresetMode | str) -> None:
        self.metadata["autoreset_mode"] = check.autoreset(mode)

    @property
    def worker_pids(self) -> tuple[int, ...]:
        """The workers' process ids; none on threads."""
        return self._backend.pids

    @property
    def np_random_seed(self) -> tuple[int, ...]:  # type: ignore[override]
        """Each env's seed."""
        return self.get_attr("np_random_seed")

    @property  # type: ignore[misc]
    def np_random(self) -> tuple[np.random.Generator, ...]:  # type: ignore[override]
        """A copy of each env's random generator."""
        return self.get_attr("np_random")

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Options = None
    ) -> tuple[Any, Info]:
        """Begins an episode in each env.

        Args:
            seed: A seed for each env, or the first of consecutive ones.
            options: Options for all envs, or a list with each env's. `"reset_mask"`, an array of
                booleans, picks the envs to reset.
        """
        observations, infos = self.reset_each(seed=seed, options=options)
        return observations, batch_infos(infos)

    def reset_each(
        self, *, seed: int | Sequence[int | None] | None = None, options: Options = None
    ) -> tuple[Any, list[Info]]:
        """Does as `reset`, and returns each env's `info` as a dict of its own."""
        ids, count = self._all, self.num_envs
        if isinstance(options, Mapping) and "reset_mask" in options:
            mask = np.asarray(options["reset_mask"])
            if mask.shape != (count,) or mask.dtype != np.bool_:
                raise UsageError(f"reset_mask must be an array of {count} booleans.")
            ids = np.flatnonzero(mask).tolist()
            options = {key: value for key, value in options.items() if key != "reset_mask"} or None
        seeds, each = check.seeds(seed, count), check.reset_options(options, count)
        infos = self._begin("reset", {index: pack((seeds[index], each[index])) for index in ids})
        by_env = dict(zip(ids, infos, strict=True))
        return self._observations(self._all), [by_env.get(index, {}) for index in self._all]

    def set_reset_options(self, options: Options, indices: Indices = None) -> None:
        """Sets the options of every later autoreset, and of a `reset` that is given none.

        Args:
            options: Such as `{"start": "route-1"}`; a list has each env's; `None` clears them.
            indices: The envs; by default all.
        """
        ids = check.chosen(indices, self.num_envs)
        self._set("set_options", "", ids, check.reset_options(options, len(ids)))

    def step(self, actions: Any) -> Steps:
        """Takes a step in every env."""
        self._step_all(actions)
        return self._backend.collect(self._all)

    def step_each(self, actions: Any) -> StepsByEnv:
        """Does as `step`, and returns each env's `info` as a dict of its own."""
        self._step_all(actions)
        return self._backend.collect_each(self._all)

    def send(self, actions: Any, indices: Indices = None) -> None:
        """Starts a step in some envs, by default all, and returns at once."""
        ids = check.chosen(indices, self.num_envs)
        self._start(actions, ids, one_by_one=True)
        self._sent.update(ids)

    def recv(self, count: int | None = None) -> Steps:
        """Waits for the first `count` envs to finish their step, by default for all that have one.

        Returns:
            What `step` does, for those envs in rising order. `info["env_index"]` names them.
        """
        sent = self._sent
        if not sent:
            raise UsageError("No step is under way. Call send() before recv().")
        count = len(sent) if count is None else check.whole_number("count", count, 1, len(sent))
        ids = self._backend.wait_for_first(count, sent)
        sent.difference_update(ids)
        *results, info = self._backend.collect(ids)
        which = {"env_index": np.array(ids), "_env_index": np.ones(count, np.bool_)}
        return *results, info | which  # type: ignore[return-value]

    def action_masks(self, indices: Indices = None) -> Flags:
        """Returns a row for each env."""
        return self._backend.masks(check.chosen(indices, self.num_envs))

    def snapshot(self, indices: Indices = None) -> list[Snapshot]:
        """Returns a snapshot of each of some envs, by default all."""
        return self._ask("snapshot", dict.fromkeys(check.chosen(indices, self.num_envs)))

    def restore(self, snapshots: Any, indices: Indices = None) -> tuple[Any, Info]:
        """Takes some envs back to a snapshot or its path: one for all, or a list with each env's.

        Returns:
            The observations and `info` of those envs, in the order given.
        """
        ids = check.chosen(indices, self.num_envs)
        packed = map(pack, check.one_each("snapshots", snapshots, len(ids)))
        infos = self._begin("restore", dict(zip(ids, packed, strict=True)))
        return self._observations(ids), batch_infos(infos)

    def call(
        self, name: str, *args: Any, indices: Indices = None, **kwargs: Any
    ) -> tuple[Any, ...]:
        """Returns, for each env, what its method returns or its attribute holds."""
        if name == "action_masks" and not args and not kwargs:
            return tuple(self.action_masks(indices))
        ids = check.chosen(indices, self.num_envs)
        return tuple(self._ask("call", dict.fromkeys(ids, pack((name, args, kwargs)))))

    def apply(self, function: Callable[[Env], Any], indices: Indices = None) -> tuple[Any, ...]:
        """Returns `function(env)` for each env, run in its worker."""
        ids = check.chosen(indices, self.num_envs)
        return tuple(self._ask("apply", dict.fromkeys(ids, pack(function))))

    def get_attr(self, name: str, indices: Indices = None) -> tuple[Any, ...]:
        """Returns each env's attribute. As in Gymnasium, a method is called."""
        return self.call(name, indices=indices)

    def set_attr(self, name: str, values: Any, indices: Indices = None) -> None:
        """Sets each env's attribute, to one value or to its own from a list or tuple."""
        ids = check.chosen(indices, self.num_envs)
        pairs = [(name, value) for value in check.one_each("values", values, len(ids))]
        self._set("set_attr", name, ids, pairs)

    def render(self) -> tuple[Any, ...]:
        """Returns each env's picture."""
        return self.call("render")

    def close_extras(self, **_: Any) -> None:
        """Ends the threads or the workers."""
        if hasattr(self, "_backend"):  # Gymnasium 1.2 also closes an env that was never made
            self._backend.close()

    def _step_all(self, actions: Any) -> None:
        self._start(actions, self._all, one_by_one=False)
        self._backend.wait_for_all()

    def _start(self, actions: Any, ids: list[int], one_by_one: bool) -> None:
        if self._sent and (busy := self._sent.intersection(ids)):
            raise UsageError(f"Envs {sorted(busy)} have a step under way. Call recv() first.")
        batch = check.action_batch(actions, self.single_action_space, len(ids))
        self._backend.start(ids, batch, self.autoreset_mode.value, one_by_one=one_by_one)

    def _observations(self, ids: list[int]) -> Any:
        return self._backend.buffers.observations.take(ids)

    def _begin(self, command: str, jobs: dict[int, bytes]) -> list[Info]:
        self._sent.difference_update(jobs)
        return self._backend.run(command, jobs)

    def _ask(self, command: str, jobs: Mapping[int, Any]) -> list[Any]:
        return [pickle.loads(packed) for packed in self._backend.run(command, jobs)]

    def _set(self, command: str, name: str, ids: list[int], values: list[Any]) -> None:
        self._backend.keep(name, command, dict(zip(ids, map(pack, values), strict=True)))
