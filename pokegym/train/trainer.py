"""A training in its folder: learning, validating, checkpointing and resuming."""

import secrets
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, cast

from pydantic import ConfigDict, Field

from pokegym.config.record import Record, Total
from pokegym.envs.env import PokemonEnv
from pokegym.errors import UsageError, needs_extra
from pokegym.evaluation.history import HISTORY, History, Point
from pokegym.files import StrPath, user_path
from pokegym.policies.network.metadata import Metadata
from pokegym.train.callbacks import Callback
from pokegym.train.checks import check_in_effect
from pokegym.train.config import Training
from pokegym.train.curriculum import Archive
from pokegym.train.signals import stop_signals
from pokegym.train.storage import folder as storage
from pokegym.train.storage.fingerprint import fingerprint
from pokegym.train.storage.folder import CHECKPOINT, CURRICULUM
from pokegym.vector.env import PokemonVectorEnv
from pokegym.wrappers.make import make_id

with needs_extra("train"):
    import torch

    from pokegym.policies.network.files import load_network
    from pokegym.train.backends.protocol import CLONE, EXPLORE, PPO, Learner, open_envs
    from pokegym.train.backends.sb3 import Sb3Learner
    from pokegym.train.exploration.learner import ExploringLearner
    from pokegym.train.imitation.learner import ImitatingLearner
    from pokegym.train.loggers import LatestValues, open_logger, scalars
    from pokegym.train.metrics import WINDOW, Curves
    from pokegym.train.storage.best import save_best, update_recipe
    from pokegym.train.validation import ValidationScore, validate
    from pokegym.train.visits import VisitLog

CHECKPOINT_SECONDS = 30  # the most that a kill loses

OnProgress = Callable[[int, float | None], None]


def train(
    config: Training,
    folder: StrPath,
    *,
    resume: bool = False,
    callbacks: Sequence[Any] = (),
    on_start: Callable[[int], None] = lambda _: None,
    on_progress: OnProgress = lambda *_: None,
) -> Metadata:
    """Trains a network, and returns the metadata of the best one, which is the folder's policy.

    With `resume`, it continues from the folder's checkpoint. `on_start` gets the first step once
    the envs and the folder are ready, and `on_progress` the steps and the recent success rate.

    Raises:
        KeyboardInterrupt: After Ctrl-C or SIGTERM, once the checkpoint is written.
    """
    folder = user_path(folder)
    if resume:
        config = storage.on_saved_core(config, folder)
    else:
        check_in_effect(config)
    with ExitStack() as stack:
        stack.callback(torch.set_num_threads, torch.get_num_threads())
        torch.set_num_threads(1)  # idle threads spin, and would take the workers' cores
        ours = [each for each in callbacks if isinstance(each, Callback)]
        theirs = [each for each in callbacks if not isinstance(each, Callback)]
        learner = stack.enter_context(open_learner(config, theirs))  # a bad env leaves no folder
        validation_envs = stack.enter_context(open_envs(config, config.validation.episodes))
        _check_envs(config, learner, validation_envs)
        stack.enter_context(storage.claimed(folder, config, resume))
        trainer = _TrainingLoop(config, folder, learner, validation_envs, ours)
        stack.callback(trainer.logger.close)
        stop = stack.enter_context(stop_signals())
        on_start(learner.steps)
        trainer.run(stop, on_progress)
    return load_network(folder)[1]


def _check_envs(config: Training, learner: Learner, envs: PokemonVectorEnv) -> None:
    if config.training_wrappers:
        own = learner.network().shape
        found = own.of(envs.single_observation_space, envs.single_action_space)
        if (found.inputs, found.choices) != (own.inputs, own.choices):
            raise UsageError("One of training_wrappers changes a space. List it under wrappers.")


class _Notes(Record):
    """What the trainer keeps in a checkpoint."""

    model_config = ConfigDict(frozen=False)

    best: ValidationScore | None
    history: History
    seconds: Total
    fingerprints: list[str] = ["unknown"]  # noqa: RUF012  # release 1.0 kept none
    run_id: str = Field(default_factory=lambda: secrets.token_hex(8), pattern="^[0-9a-f]{16}$")


class _TrainingLoop:
    def __init__(
        self,
        config: Training,
        folder: Path,
        learner: Learner,
        validation_envs: PokemonVectorEnv,
        callbacks: Sequence[Callback],
    ) -> None:
        self._config, self._folder = config, folder
        self._callbacks, self._was_asked_to_stop = callbacks, False
        self._learner, self._validation_envs = learner, validation_envs
        self._notes = _Notes(best=None, history=History(), seconds=0, fingerprints=[])
        if (path := folder / CHECKPOINT).exists():
            self._notes = _Notes.checked(learner.load(path), path)
        self._began = time.monotonic() - self._notes.seconds
        known = self._notes.fingerprints if (present := fingerprint(config)) else []
        self._notes.fingerprints = list(dict.fromkeys([*known, present]))
        self._archive = Archive(folder / CURRICULUM) if config.collects else None
        self._visits, self._latest = VisitLog(config, folder, learner.call_envs), LatestValues()
        self.logger = open_logger(config, folder, self._notes.run_id, self._latest)
        self._curves = Curves(self.logger, by_start=bool(config.curriculum or config.exploration))
        self._episodes_at_validation = 0

    def run(self, stop: threading.Event, on_progress: OnProgress) -> None:
        def on_step() -> bool:
            on_progress(learner.steps, curves.success)
            return not stop.is_set()

        learner, curves, saved_at = self._learner, self._curves, time.monotonic()
        while not self._finished():
            if self._archive:
                self._archive.exchange(learner.call_envs)
            if self._config.curriculum:
                learner.call_envs("follow_training", learner.steps, curves.success_by_start)
            stage = learner.stage
            if not self._spent(learner.steps, self._seconds):
                learner.learn(curves, on_step)
            if stop.is_set():
                self._checkpoint()
                raise KeyboardInterrupt
            if curves.means:
                self._notes.history.add_rollout(self._point(stage, *curves.means))
            self._call_back("on_rollout")
            if validates := stage not in (learner.stage, EXPLORE) or self._is_due():
                self._validate(stage)
            if validates or time.monotonic() - saved_at > CHECKPOINT_SECONDS:
                self._checkpoint()
                saved_at = time.monotonic()
            if validates:
                self._call_back("on_validation")

    def _call_back(self, method: str) -> None:
        metrics = self._latest.values | scalars(self.logger.name_to_value)
        answers = [getattr(each, method)(self._learner.steps, metrics) for each in self._callbacks]
        asked = any(answer is not None and not answer for answer in answers)
        self._was_asked_to_stop |= asked or self._learner.asks_to_stop

    @property
    def _seconds(self) -> float:
        return time.monotonic() - self._began

    @property
    def _last(self) -> Point | None:
        return next(reversed(self._notes.history.validations), None)

    def _point(self, stage: str, *means: float) -> Point:
        return Point(self._learner.steps, self._seconds, stage, *means)

    def _spent(self, steps: int, seconds: float) -> bool:
        """Returns whether that uses up the budget."""
        config = self._config
        late = config.minutes is not None and seconds >= config.minutes * 60
        return (
            late
            or self._was_asked_to_stop
            or (steps >= config.steps and self._learner.stage == PPO)
        )

    def _is_enough(self, stage: str, success_rate: float | None) -> bool:
        enough = self._config.validation.stop_at
        return stage == PPO and enough is not None and (success_rate or 0) >= enough

    def _finished(self) -> bool:
        if not self._notes.best or not (last := self._last):
            return False
        met = self._is_enough(last.stage, self._notes.best.success_rate)
        return met or self._spent(last.steps, last.seconds)

    def _is_due(self) -> bool:
        learner, curves = self._learner, self._curves
        if learner.stage in (CLONE, EXPLORE) and not self._spent(0, self._seconds):
            return False  # it learns nothing until it has seen all
        explored = [each.steps for each in self._notes.history.rollouts if each.stage == EXPLORE]
        since = learner.steps - max([self._last.steps if self._last else 0, *explored])
        fresh = curves.ended - self._episodes_at_validation >= WINDOW
        return (
            since >= self._config.validate_every
            or self._spent(learner.steps, self._seconds)
            or (fresh and self._is_enough(learner.stage, curves.success))
        )

    def _validate(self, stage: str) -> None:
        if not (self._folder / CHECKPOINT).exists():
            self._checkpoint()  # so that a kill never leaves a policy without one
        config, steps = self._config, self._learner.steps
        network, recipe = self._learner.network(), config.recipe(self._notes.fingerprints)
        score = validate(network, self._validation_envs, config.masked)
        for name, value in score._asdict().items():
            if value is not None:
                self.logger.record(f"validation/{name}", value)
        self._visits.draw(self.logger)
        self.logger.dump(steps)
        if stage == PPO and self._last and self._last.stage != PPO:
            self._notes.best = None  # the folder's policy must be what its label says
        if self._notes.best is None or score.is_as_good_as(self._notes.best):
            self._notes.best = score
            save_best(
                self._folder, network, config, recipe, steps, imitation=stage not in (EXPLORE, PPO)
            )
        else:
            update_recipe(self._folder, config, recipe)
        self._episodes_at_validation = self._curves.ended
        self._notes.history.add_validation(self._point(stage, *score[:3], score.reward or 0.0))
        self._notes.history.write(self._folder / HISTORY)

    def _checkpoint(self) -> None:
        self._notes.seconds = self._seconds
        self._learner.save(self._folder / CHECKPOINT, self._notes.model_dump(mode="json"))
        self._visits.save()


@contextmanager
def open_learner(config: Training, callbacks: Sequence[Any] = ()) -> Iterator[Learner]:
    """Yields the config's learner, with its training envs and its back end's callbacks."""
    with _open_backend(config, callbacks) as learner:
        if config.exploration:
            unlimited = config.all_env_args | {"max_steps": None, "stall_steps": None}
            with make_id(config.env, **unlimited | {"obs_type": "ram"}) as env:
                yield ExploringLearner(config, cast(PokemonEnv, env.unwrapped), learner)
        else:
            yield learner


@contextmanager
def _open_backend(config: Training, callbacks: Sequence[Any]) -> Iterator[Learner]:
    if config.backend == "rllib":
        from pokegym.train.backends import rllib

        with rllib.open_learner(config, callbacks) as learner:
            yield learner
    else:
        with open_envs(config, config.num_envs, training=True) as envs:
            own = (ImitatingLearner if config.imitation else Sb3Learner)(config, envs, callbacks)
            yield own
            own.callbacks.finish()
