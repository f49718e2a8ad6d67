"""Training and then testing: one config, or each of a grid."""

import importlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pokegym.errors import needs_extra
from pokegym.evaluation.report import Report
from pokegym.train.config import Training
from pokegym.train.storage.folder import CONFIG

_PACKAGES = "torch", "stable_baselines3", "sb3_contrib", "tensorboard"  # of either back end


def check_installed(config: "Training") -> None:
    """Names the extra that a training lacks, before any folder is made."""
    with needs_extra("rllib" if config.backend == "rllib" else "train"):
        for package in _PACKAGES:
            importlib.import_module(package)
    if config.wandb:
        with needs_extra("wandb"):
            importlib.import_module("wandb")


def train_and_test(
    config: Training,
    folder: Path,
    *,
    skip_baselines: bool = False,
    workers: int | None = None,
    **options: Any,
) -> tuple[int, list[Report]]:
    """Returns the step of the best network and the test reports. `options` go to `train`."""
    from pokegym.train import final_test, trainer

    metadata = trainer.train(config, folder, **options)
    if not config.test_episodes:
        return metadata.steps, []
    return metadata.steps, final_test.score(config, metadata, folder, skip_baselines, workers)


def train_grid(
    trainings: dict[str, Training],
    folder: Path,
    resume: bool,
    run: Callable[..., list[Report]],
    announce: Callable[[str], None],
) -> list[Report]:
    """Calls `run` for each unfinished training of a grid, and returns the reports of all."""
    from pokegym.train import final_test

    reports: list[Report] = []
    with_baselines: set[str] = set()  # recipes whose baselines are scored; one seed is enough
    for number, (name, config) in enumerate(trainings.items(), 1):
        announce(f"{number} of {len(trainings)}: {name}")
        begun = resume and (folder / name / CONFIG).exists()
        skip_baselines = config.recipe() in with_baselines
        found = final_test.saved_scores(config, folder / name, skip_baselines)
        found = found or run(config, folder / name, resume=begun, skip_baselines=skip_baselines)
        if found and (found[0].success_rate or not config.blind_replay):
            with_baselines.add(config.recipe())
        reports += found
        announce("")
    return reports
