"""Training from Python."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from pokegym import specs
from pokegym.errors import UsageError
from pokegym.evaluation.report import Report
from pokegym.files import StrPath, new_folder, user_path
from pokegym.policies.network.policy import TrainedPolicy
from pokegym.train import pipeline, sweep
from pokegym.train.config import Training
from pokegym.train.overrides import config_values
from pokegym.train.storage.folder import claim_grid

__all__ = ["TrainedPolicy", "train", "train_grid"]

Config = Mapping[str, Any] | StrPath | None


def train(
    config: Config,
    out: StrPath | None = None,
    *,
    resume: bool = False,
    callbacks: Sequence[Any] = (),
) -> TrainedPolicy:
    """Does as `pokegym train`, and returns the best network as a policy.

    Example:
        ```python
        policy = train({"env": "PokemonRed-LeaveHouse-v0", "frame_stack": 2}, "runs/house")
        ```

    Args:
        config: The keys of a config file, such a file, or an env id. A class or a function may
            stand for its `module:Name`, and a `functools.partial` of it gives it arguments.
        out: The folder. The default is a new one under `runs`.
        resume: Whether to go on with the training in `out`. `config` then holds only what changes.
        callbacks: `Callback`s, and those of the back end: SB3's objects or RLlib's classes.
    """
    _, trainings, folder = _prepare(config, out, resume)
    if "" not in trainings:
        raise UsageError("This config has a grid, which gives several policies. Call train_grid.")
    _run(trainings[""], folder, resume=resume, callbacks=callbacks)
    return TrainedPolicy.load(folder)


def train_grid(
    config: Config,
    out: StrPath | None = None,
    *,
    resume: bool = False,
    callbacks: Sequence[Any] = (),
) -> dict[str, TrainedPolicy]:
    """Does as `train` for each point of a config's grid, and returns the policies by subfolder."""
    values, trainings, folder = _prepare(config, out, resume)
    if "" in trainings:
        raise UsageError("This config has no grid. Call train.")
    claim_grid(folder, values, trainings, resume)
    run = partial(_run, callbacks=callbacks)
    pipeline.train_grid(trainings, folder, resume, run, lambda _: None)
    return {name: TrainedPolicy.load(folder / name) for name in trainings}


def _prepare(
    config: Config, out: StrPath | None, resume: bool
) -> tuple[dict[str, Any], dict[str, Training], Path]:
    given = specs.spelled(config) if isinstance(config, Mapping) else {}
    target = None if isinstance(config, Mapping | None) else str(config)
    folder = None if out is None else user_path(out)
    values = (
        config_values(target, folder, resume, given) if target or resume or not given else given
    )
    trainings = sweep.expand(values)
    first = next(iter(trainings.values()))
    pipeline.check_installed(first)
    return values, trainings, folder or new_folder(first.env, first.algorithm)


def _run(config: Training, folder: Path, **options: Any) -> list[Report]:
    # A worker process would run the user's script again, unless that has a `__main__` guard.
    return pipeline.train_and_test(config, folder, workers=1, **options)[1]
