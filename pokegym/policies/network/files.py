"""A trained network on disk: plain arrays and JSON, so that loading one runs no stored code."""

import hashlib
import io
from pathlib import Path
from typing import Any

import numpy as np
import torch

from pokegym import trust
from pokegym.errors import StateError, UsageError
from pokegym.files import StrPath, read_file, user_path, write_file
from pokegym.games.zips import read_arrays
from pokegym.policies.network.metadata import METADATA_FILE, Metadata
from pokegym.policies.network.model import Network

_MAX_WEIGHTS_BYTES = 1 << 30


def save_network(folder: Path, network: Network, metadata: Metadata) -> None:
    """Replaces the folder's policy. The metadata goes last, so a kill leaves a whole policy."""
    file = io.BytesIO()
    arrays: dict[str, Any] = {k: v.cpu().numpy() for k, v in network.state_dict().items()}
    np.savez(file, **arrays)
    name = _name(file.getvalue())
    write_file(folder / name, file.getvalue())
    text = metadata.model_copy(update={"weights": name}).model_dump_json(indent=2)
    write_file(folder / METADATA_FILE, f"{text}\n".encode())
    for old in folder.glob("weights-*.npz"):
        if old.name != name:
            old.unlink()


def load_network(folder: StrPath) -> tuple[Network, Metadata]:
    """Returns the policy in a training folder, or raises `UsageError` or `StateError`."""
    if not (path := user_path(folder) / METADATA_FILE).exists():
        raise UsageError(f"{folder} holds no {path.name}. Give a folder that pokegym train wrote.")
    metadata = Metadata.read(path)
    trust.check(metadata.model_dump(include={"chain", "shape"}), path)
    weights = path.with_name(metadata.weights)
    data = read_file(weights, _MAX_WEIGHTS_BYTES, StateError)
    if _name(data) != metadata.weights:
        raise StateError(f"{weights} is damaged: it does not match the checksum in its name.")
    try:
        arrays = read_arrays(data, len(data))
        if not all(a.dtype.kind in "fiub" and np.isfinite(a).all() for a in arrays.values()):
            raise ValueError("it holds what are no finite numbers")
    except ValueError as error:
        raise StateError(f"{weights} is damaged: {error}.") from None
    try:
        if metadata.shape.least_weights > sum(each.size for each in arrays.values()):
            raise ValueError("the metadata asks for more memory than the file accounts for")
        network = Network(metadata.shape)
        network.load_state_dict({name: torch.from_numpy(each) for name, each in arrays.items()})
    except UsageError:  # of the user's class
        raise
    except (RuntimeError, TypeError, ValueError) as error:
        raise StateError(f"{weights} does not fit the shape in {METADATA_FILE}.") from error
    return network.eval(), metadata


def _name(weights: bytes) -> str:
    return f"weights-{hashlib.sha256(weights).hexdigest()[:12]}.npz"
