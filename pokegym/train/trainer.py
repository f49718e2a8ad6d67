"""A training run in its folder: learning, validating, checkpointing and resuming."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import Any

from pokegym.errors import UsageError, needs_extra
from pokegym.files import StrPath, write_file
from pokegym.runs.folders import check_empty
from pokegym.runs.recorder import sole_writer
from pokegym.runs.yaml_files import read_yaml
from pokegym.train.config import Training
from pokegym.train.curriculum import Archive
from pokegym.vector.env import PokemonVectorEnv

with needs_extra("train"):
    import torch
    from stable_baselines3.common.logger import Logger, TensorBoardOutputFormat

    from pokegym.policies.network_files import Card, load_network, save_network
    from pokegym.train import sb3
    from pokegym.train.curves import Curves
    from pokegym.train.learner import Learner, open_envs
    from pokegym.train.validation import Score, validate

CONFIG, CHECKPOINT, TENSORBOARD = "config.yaml", "checkpoint.pt", "tensorboard"
SNAPSHOTS = "curriculum"
CHECKPOINT_SECONDS = 30  # the most that a kill loses

_MAY_CHANGE = {"steps", "test_episodes", "blind_replay", "ray"}  # when a run is resumed

OnProgress = Callable[[int, float | None], None]


def train(
    config: Training,
    folder: StrPath,
    *,
    resume: bool = False,
    on_progress: OnProgress | None = None,
) -> Card:
    """Trains a network, and keeps the best by validation as the folder's policy.

    Args:
        config: What to do.
        folder: A new folder or, with `resume`, that of a run with the same config. Only `steps`,
            `ray` and what concerns the test may differ.
        resume: Whether to go on from the folder's checkpoint.
        on_progress: Told the steps so far, and the recent rate of success.

    Returns:
        The best network's card.

    Raises:
        KeyboardInterrupt: After Ctrl-C or SIGTERM, once the checkpoint is written.
    """
    folder = Path(folder).expanduser()
    with ExitStack() as stack:
        stack.callback(torch.set_num_threads, torch.get_num_threads())
        torch.set_num_threads(1)  # idle threads spin, and would take the workers' cores
        learner = stack.enter_context(open_learner(config))  # a bad env leaves no folder
        stack.enter_context(sole_writer(folder))
        _claim(folder, config, resume)
        judges = stack.enter_context(open_envs(config, config.validation.episodes))
        trainer = _Trainer(config, folder, learner, judges)
        stack.callback(trainer.logger.close)
        trainer.run(stack.enter_context(_stop_signals()), on_progress or (lambda *_: None))
    return load_network(folder)[1]


def saved_config(folder: StrPath) -> Training:
    """Returns the config of the run in a folder."""
    path = Path(folder).expanduser() / CONFIG
    if not path.is_file():
        raise UsageError(f"{folder} holds no training run to resume.")
    return Training.with_defaults(read_yaml(path), path)


class _Trainer:
    def __init__(
        self, config: Training, folder: Path, learner: Learner, judges: PokemonVectorEnv
    ) -> None:
        self._config, self._folder, self._learner, self._judges = config, folder, learner, judges
        self._best: Score | None = None
        self._validated_at = 0
        if (folder / CHECKPOINT).exists():
            notes = learner.load(folder / CHECKPOINT)
            self._best = notes["best"] and Score(*notes["best"])
            self._validated_at = notes["validated_at"]
        board = str(folder / TENSORBOARD)
        self.logger = Logger(board, [TensorBoardOutputFormat(board)])
        self._archive = Archive(folder / SNAPSHOTS) if config.collects else None

    def run(self, stop: threading.Event, on_progress: OnProgress) -> None:
        def on_step() -> bool:
            on_progress(learner.steps, curves.success)
            return not stop.is_set()

        config, learner, curves = self._config, self._learner, Curves(self.logger)
        saved_at = time.monotonic()
        while not self._finished():
            if self._archive:
                self._archive.exchange(learner.call_envs)
            if learner.steps < config.steps:
                learner.learn(curves, on_step)
            if stop.is_set():
                self._checkpoint()
                raise KeyboardInterrupt
            due = min(self._validated_at + config.validate_every, config.steps)
            if validates := learner.steps >= due:
                self._validate()
            if validates or time.monotonic() - saved_at > CHECKPOINT_SECONDS:
                self._checkpoint()
                saved_at = time.monotonic()

    def _finished(self) -> bool:
        enough = self._config.validation.stop_at
        if self._best and enough is not None and self._best.success_rate >= enough:
            return True
        return self._validated_at >= self._config.steps

    def _validate(self) -> None:
        config, steps = self._config, self._learner.steps
        network, masked = self._learner.network(), config.masked
        score = validate(network, self._judges, masked)
        self._validated_at = steps
        for name, value in score._asdict().items():
            self.logger.record(f"validation/{name}", value)
        self.logger.dump(steps)
        if self._best is None or score.rank >= self._best.rank:
            self._best = score
            card = Card(
                env_id=config.env,
                env_args=config.keywords,
                method=config.method,
                seed=config.seed,
                steps=steps,
                budget=config.steps,
                recipe=config.recipe,
                masked=masked,
                aids=config.aids,
                shape=network.shape,
            )
            save_network(self._folder, network, card)

    def _checkpoint(self) -> None:
        notes = {"best": self._best and list(self._best), "validated_at": self._validated_at}
        self._learner.save(self._folder / CHECKPOINT, notes)


def open_learner(config: Training) -> AbstractContextManager[Learner]:
    """Returns the config's back end, over envs of its own."""
    if config.backend == "sb3":
        return sb3.open_learner(config)
    from pokegym.train import rllib

    return rllib.open_learner(config)


def _claim(folder: Path, config: Training, resume: bool) -> None:
    if resume:
        old, new = (each.model_dump(mode="json") for each in (saved_config(folder), config))
        for key in new.keys() - _MAY_CHANGE:
            if old[key] != new[key]:
                raise UsageError(
                    f"{folder} has {key} = {old[key]}; it cannot resume as {new[key]}."
                )
    elif (folder / CONFIG).exists():
        raise UsageError(f"{folder} holds a run already. Add --resume, or use another folder.")
    else:
        check_empty(folder)
    write_file(folder / CONFIG, config.to_yaml().encode())


@contextmanager
def _stop_signals() -> Iterator[threading.Event]:
    """Turns a first Ctrl-C or SIGTERM into a request to stop at the next step."""
    stop = threading.Event()
    handlers: dict[int, Any] = {}

    def restore() -> None:
        for number, handler in handlers.items():
            signal.signal(number, handler)

    def request(*_: object) -> None:
        stop.set()
        restore()

    if threading.current_thread() is threading.main_thread():
        handlers |= {n: signal.signal(n, request) for n in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield stop
    finally:
        restore()
