"""A training's `visits.npz`: for each tile, the training episodes that reached it."""

import io
from pathlib import Path
from typing import Any

import numpy as np

from pokegym.envs.visits import Visits
from pokegym.errors import StateError
from pokegym.files import read_file, write_file
from pokegym.games.world import World
from pokegym.games.zips import read_arrays

_MAX_BYTES = 64 << 20


def save_visits(path: Path, visits: Visits) -> None:
    """Writes an array for each map, named by its id."""
    file = io.BytesIO()
    arrays: dict[str, Any] = {str(map_id): counts for map_id, counts in visits.items()}
    np.savez_compressed(file, **arrays)
    write_file(path, file.getvalue())


def load_visits(path: Path, world: World) -> Visits:
    """Reads the file, or raises `StateError`."""
    try:
        arrays = read_arrays(read_file(path, _MAX_BYTES, StateError), _MAX_BYTES)
        visits = {int(name): counts for name, counts in arrays.items()}
        for map_id, counts in visits.items():
            fits = counts.shape == world.map(map_id).tiles.shape and counts.dtype == np.int64
            if not fits or counts.min() < 0:
                raise ValueError
    except (ValueError, KeyError):
        raise StateError(f"{path} is damaged, or of another game. Delete it to go on.") from None
    return visits
