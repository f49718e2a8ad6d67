"""Checking what users give the vector env, before any env has moved."""

import numbers
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space, iterate
from numpy.typing import NDArray

from pokegym import plugins
from pokegym.emulators.cores import NATIVE
from pokegym.envs.checked import ARRAY_SPACES
from pokegym.envs.components import has_own_parts, has_own_terms
from pokegym.errors import UsageError
from pokegym.tasks.table import IDS, find_id, find_task
from pokegym.vector.buffers import Space
from pokegym.vector.messages import pack

MAX_ENVS = 16_384  # some hundreds of gigabytes of emulators

_MAY_NAME_CODE = "rewards", "observations", "goal"

Indices = int | Iterable[int] | None


def whole_number(name: str, value: Any, least: int, most: int = MAX_ENVS) -> int:
    """Returns an integer within bounds."""
    whole = isinstance(value, numbers.Integral) and not isinstance(value, bool)
    if not whole or not least <= value <= most:
        raise UsageError(f"{name} must be a whole number from {least} to {most}, not {value!r}.")
    return int(value)


def seconds(timeout: Any) -> float | None:
    """Returns a time limit."""
    if timeout is not None and (not isinstance(timeout, numbers.Real) or not float(timeout) > 0):
        raise UsageError(f"timeout must be a number of seconds above 0, or None; not {timeout!r}.")
    return None if timeout is None else float(timeout)


def wrappers(given: Any) -> list[Any]:
    """Returns a list of wrappers, from one, several or `None`."""
    found = [] if given is None else list(given) if isinstance(given, Iterable) else [given]
    if not all(map(callable, found)):
        raise UsageError("env_wrappers takes wrapper classes, or functions from env to env.")
    return found


def env_ids(game: str, task: str, others: Any) -> list[str]:
    """Returns the ids that the envs take in turn."""
    row = game, find_task(game, task)
    others = [others] if isinstance(others, str) else others or []
    if not isinstance(others, list | tuple) or not all(isinstance(each, str) for each in others):
        raise UsageError(f"other_envs is a list of env ids, not {others!r:.100}.")
    for each in others:
        find_id(each)
    return [next(name for name in IDS if IDS[name] == row), *others]


def recipe(ids: list[str], env_args: Mapping[str, Any], wrappers: list[Any]) -> bytes:
    """Returns what a worker needs to make an env."""
    pieces = {key: _found(env_args[key]) for key in _MAY_NAME_CODE if key in env_args}
    return pack((ids, {**env_args, **pieces}, wrappers))


def _found(pieces: Any) -> Any:
    """Puts the class in place of each `"__main__:Class"`, which no worker could look up."""
    if isinstance(pieces, Mapping):
        return {_found(key): _found(value) for key, value in pieces.items()}
    if isinstance(pieces, list | tuple):
        return [_found(piece) for piece in pieces]
    in_script = isinstance(pieces, str) and pieces.startswith("__main__:")
    return plugins.resolve(pieces) if in_script else pieces


def sharing(share_cores: Any, wrappers: list[Any], env_args: Mapping[str, Any]) -> bool:
    """Returns whether envs may step on a second thread: unasked, only with no foreign code."""
    if share_cores not in (None, True, False):
        raise UsageError(f"share_cores must be True, False or None, not {share_cores!r}.")
    if share_cores is not None:
        return bool(share_cores)
    return not _runs_users_code(wrappers, env_args)


def backend(
    wanted: Any,
    ids: list[str],
    wrappers: list[Any],
    env_args: Mapping[str, Any],
    has_defaults: bool,
) -> str:
    """Returns `"threads"` or `"processes"`. `has_defaults` is of the keywords for processes."""
    if wanted not in (None, "threads", "processes"):
        raise UsageError.unknown("backend", wanted, ("threads", "processes"))
    core = str(env_args.get("core") or NATIVE).partition(" ")[0]
    obstacles = {
        "another core": core != NATIVE or env_args.get("fidelity", "fast") != "fast",
        "other_envs": len(ids) > 1,
        "another view": env_args.get("view", "buttons") != "buttons",
        "wrappers, terms or parts of yours, or a window": _runs_users_code(wrappers, env_args),
        "share_cores, timeout or restarts": not has_defaults,
    }
    obstacle = next(filter(obstacles.get, obstacles), None)
    if obstacle and wanted == "threads":
        raise UsageError(f"backend='threads' does not go with {obstacle}. Leave backend out.")
    return str(wanted or ("processes" if obstacle else "threads"))


def _runs_users_code(wrappers: list[Any], env_args: Mapping[str, Any]) -> bool:
    has_window = env_args.get("render_mode") == "human"
    has_parts = has_own_parts(env_args.get("observations"))
    return bool(wrappers or has_parts or has_window or has_own_terms(env_args.get("rewards")))


def autoreset(mode: AutoresetMode | str) -> AutoresetMode:
    """Returns a mode, given as Gymnasium's own or as a word such as `"same-step"`."""
    word = str(getattr(mode, "value", mode)).lower().replace("_", "").replace("-", "")
    for each in AutoresetMode:
        if each.value.lower() == word:
            return each
    raise UsageError.unknown("autoreset_mode", mode, (each.value for each in AutoresetMode))


def chosen(indices: Indices, count: int) -> list[int]:
    """Returns the envs meant by one index, several, or `None` for all."""
    if indices is None:
        return list(range(count))
    if isinstance(indices, np.ndarray):
        indices = indices.tolist()
    ids = list(indices) if isinstance(indices, Iterable) else [indices]
    if not all(type(index) is int and 0 <= index < count for index in ids):
        ids = [whole_number("An env's index", index, 0, count - 1) for index in ids]
    if len(set(ids)) < len(ids):
        raise UsageError(f"indices names an env twice: {ids}.")
    return ids


def one_each(name: str, values: Any, count: int) -> list[Any]:
    """Returns a value for each env, from a list or tuple of them or from one for all."""
    if not isinstance(values, list | tuple):
        return [values] * count
    if len(values) != count:
        raise UsageError(f"{name} needs a value for each of {count} envs, not {len(values)}.")
    return list(values)


def seeds(seed: Any, count: int) -> list[int | None]:
    """Returns each env's seed; one number stands for itself and those after it."""
    given = range(int(seed), int(seed) + count) if isinstance(seed, numbers.Integral) else seed
    given = one_each("seed", list(given) if isinstance(given, Iterable) else given, count)
    if any(s is not None and not (isinstance(s, numbers.Integral) and int(s) >= 0) for s in given):
        raise UsageError(f"A seed is a whole number from 0 up, or None; not {seed!r}.")
    return [None if each is None else int(each) for each in given]


def reset_options(options: Any, count: int) -> list[dict[str, Any] | None]:
    """Returns each env's reset options."""
    given = one_each("options", options, count)
    if not all(each is None or isinstance(each, Mapping) for each in given):
        raise UsageError('Reset options are a dict such as {"start": ...}, or a list of them.')
    return given


def action_batch(actions: Any, space: Space, count: int) -> NDArray[Any] | list[Any]:
    """Returns `count` actions: as an array where they are numbers, else as a list."""
    if not isinstance(space, ARRAY_SPACES):
        return one_each("actions", list(iterate(batch_space(space, count), actions)), count)
    if isinstance(actions, list | tuple) and any(isinstance(each, Mapping) for each in actions):
        return one_each("actions", actions, count)
    shape = count, *(space.shape or ())
    try:
        array = np.asarray(actions)
    except ValueError:  # rows of unequal length
        array = np.empty(0)
    if array.shape != shape:
        raise UsageError(f"The actions must have the shape {shape}, not {array.shape}.")
    if array.dtype.kind not in ("iubf" if isinstance(space, spaces.Box) else "iub"):
        raise UsageError(f"Actions in {space} cannot be of the type {array.dtype}.")
    if isinstance(space, spaces.Discrete):
        values, first = array.tolist(), int(space.start)
        inside = not values or first <= min(values) <= max(values) < first + int(space.n)
    elif isinstance(space, spaces.MultiDiscrete):
        inside = bool(((array >= space.start) & (array < space.start + space.nvec)).all())
    else:
        inside = True
    if not inside:
        wrong = next(each for each in array if not space.contains(each.astype(space.dtype)))
        raise UsageError(f"The action {wrong} is not in {space}.")
    return array
