"""Gymnasium's batched `info`, built a key at a time, which is far cheaper than an env at a time."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokegym.envs.episode import Info

_PLAIN_NUMBERS = frozenset((bool, int, float))
_NUMBERS = (int, float, np.number, np.bool_)


def batch_infos(infos: Sequence[Info]) -> Info:
    """Returns an array for each key, and under `_key` which envs have it."""
    layouts = set(map(tuple, infos))
    columns: Iterable[Sequence[Any]]
    if len(layouts) == 1:  # as on most steps, which then run no Python for each env
        keys = layouts.pop()
        columns = zip(*map(dict.values, infos), strict=True)
        masks = np.ones((len(keys), len(infos)), np.bool_)
    else:
        keys = tuple(dict.fromkeys(key for info in infos for key in info))
        columns = ([info[key] for info in infos if key in info] for key in keys)
        masks = np.array([[key in info for info in infos] for key in keys])
    batch: Info = {}
    for key, values, has in zip(keys, columns, masks, strict=True):
        if key != "final_obs" and isinstance(values[0], dict):
            batch[key] = batch_infos([info.get(key) or {} for info in infos])
        elif len(values) == len(infos):
            batch[key] = _column(key, values)
        else:
            column = _column(key, values)
            blank = None if column.dtype == object else 0
            batch[key] = np.full((len(infos), *column.shape[1:]), blank, column.dtype)
            batch[key][has] = column
        batch[f"_{key}"] = has
    return batch


def _column(key: str, values: Sequence[Any]) -> NDArray[Any]:
    if key != "final_obs":
        kinds = set(map(type, values))
        if kinds <= _PLAIN_NUMBERS or all(issubclass(kind, _NUMBERS) for kind in kinds):
            return np.array(values)
        if kinds == {np.ndarray} and len({value.shape for value in values}) == 1:
            return np.stack(values)
    return np.fromiter(values, object, len(values))
