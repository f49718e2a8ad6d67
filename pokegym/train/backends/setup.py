"""What both back ends set up alike: the device and the optimizer."""

from collections.abc import Iterable

import torch

from pokegym import specs
from pokegym.errors import SetupError, UsageError
from pokegym.train.config import Training
from pokegym.train.schedule import value_at


def pick_device(config: Training) -> str:
    """Returns `"cuda"` or `"cpu"`."""
    if config.device == "cuda" and not torch.cuda.is_available():
        raise SetupError("device is cuda, but torch finds no GPU. Set device to auto or cpu.")
    return "cuda" if config.device != "cpu" and torch.cuda.is_available() else "cpu"


def make_optimizer(config: Training, weights: Iterable[torch.Tensor]) -> torch.optim.Optimizer:
    """Returns the config's optimizer."""
    rate = value_at(config.ppo.learning_rate, 0)
    if config.optimizer is None:
        return torch.optim.Adam(weights, rate, eps=1e-5, fused=True)
    name, arguments = specs.split(config.optimizer)
    if "lr" in arguments:
        raise UsageError("Give the optimizer's lr as ppo.learning_rate.")
    optimizer = specs.call(name, list(weights), lr=rate, **arguments)
    if not isinstance(optimizer, torch.optim.Optimizer):
        raise UsageError(f"{name} is not a torch.optim.Optimizer.")
    return optimizer
