"""A training's `checkpoint.pt`: tensors and plain values, so that loading runs no stored code."""

import io
import pickle
from collections import deque
from pathlib import Path
from typing import Any

import torch

from pokegym.config.record import Natural, Record, check_format
from pokegym.errors import StateError
from pokegym.files import read_file, write_file
from pokegym.games.zips import ZipError, unzip

_FORMAT = 1  # of this file, and of the dataset that it counts
_COPIES = 5  # of each weight: itself, and what any of torch's usual optimizers keeps
_OTHER_BYTES = 16 << 20
_MISFIT = (LookupError, ValueError, TypeError, AttributeError, RuntimeError)
_DAMAGE = (ZipError, pickle.UnpicklingError, EOFError, *_MISFIT)

Notes = dict[str, Any]


class TrainingState(Record):
    """What the file holds besides `weights` and `optimizer`."""

    format: int = _FORMAT
    steps: Natural
    returns: tuple[float, float, float]  # the back end's running statistics of the return
    notes: Notes  # the state of the trainer and of imitation


def save_checkpoint(
    path: Path, module: torch.nn.Module, optimizer: torch.optim.Optimizer, rest: TrainingState
) -> None:
    """Writes the file, whole or not at all."""
    file = io.BytesIO()
    tensors = {"weights": module.state_dict(), "optimizer": optimizer.state_dict()}
    torch.save(rest.model_dump(mode="json") | tensors, file)
    write_file(path, file.getvalue())


def load_checkpoint(
    path: Path, module: torch.nn.Module, optimizer: torch.optim.Optimizer
) -> TrainingState:
    """Loads a module's and an optimizer's tensors and returns the rest, or raises `StateError`."""
    weights = sum(each.nbytes for each in module.state_dict().values())
    data = read_file(path, _COPIES * weights + _OTHER_BYTES, StateError)
    try:
        deque(unzip(data, len(data)), 0)  # torch checks neither checksums nor sizes
        state = torch.load(io.BytesIO(data), "cpu", weights_only=True)
    except _DAMAGE as error:
        raise StateError(f"{path} is damaged.") from error
    if isinstance(state, dict):
        check_format(state, _FORMAT, path)
    rest = TrainingState.checked(state, path)
    try:
        module.load_state_dict(state["weights"])
        optimizer.load_state_dict(state["optimizer"])
        for weight, moments in optimizer.state.items():  # the fused Adam would not look
            names = ("exp_avg", "exp_avg_sq") if isinstance(optimizer, torch.optim.Adam) else ()
            if any(moments[name].shape != weight.shape for name in names):
                raise ValueError("a moment has another shape than its weight")
    except _MISFIT as error:
        raise StateError(f"{path} is not of the network that its config describes.") from error
    return rest
