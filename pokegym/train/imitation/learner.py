"""Behaviour cloning, then DAgger, then PPO with an auxiliary cloning loss."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, cast

import gymnasium as gym
import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import ConfigDict, NonNegativeInt

from pokegym.config.record import Record
from pokegym.errors import UsageError
from pokegym.policies.network.model import LstmState
from pokegym.policies.network.sampling import choose
from pokegym.recording.format.run import Run
from pokegym.recording.seeds import resumed_seed
from pokegym.train.backends.protocol import CLONE, DAGGER, PPO
from pokegym.train.backends.sb3 import Sb3Learner
from pokegym.train.config import Training
from pokegym.train.imitation.dataset import Batch, Dataset
from pokegym.train.imitation.demonstrations import decisions, recorded_runs
from pokegym.train.imitation.expert import EXPERT_ACTION, EXPERT_LEADS
from pokegym.train.imitation.priorities import Priorities
from pokegym.train.imitation.sequences import SequenceBatches
from pokegym.train.metrics import Curves
from pokegym.train.sections import Imitation
from pokegym.train.storage.checkpoint import Notes
from pokegym.train.storage.folder import DATASET
from pokegym.vector.env import PokemonVectorEnv

_UPDATES_AT_ONCE = 200  # while cloning, between two chances to stop
_FIRST_GUIDE_SHARE = 0.5  # of DAgger's presses; it falls to none by half way
_LAST_RATE_SHARE = 0.05  # of the learning rate, to which DAgger lowers it
_MIN_PROBABILITY = 0.8  # a sample is missed if the learner gave its action less probability


class _Progress(Record):
    """How far imitation has come, in a checkpoint's notes."""

    model_config = ConfigDict(frozen=False)

    lessons: NonNegativeInt  # the stored key for the size of the dataset
    runs_read: NonNegativeInt
    updates: NonNegativeInt
    cloned: bool
    handed_over: bool
    presses: NonNegativeInt = 0  # of the envs; an option takes many


class ImitatingLearner(Sb3Learner):
    """An SB3 learner whose weights are trained by imitation first."""

    def __init__(
        self, config: Training, envs: PokemonVectorEnv, callbacks: Sequence[Any] = ()
    ) -> None:
        self._plan = cast(Imitation, config.imitation)
        self._runs = recorded_runs(config)
        self._done = _Progress(lessons=0, runs_read=0, updates=0, cloned=False, handed_over=False)
        self._space = cast(gym.spaces.Dict, envs.single_observation_space)
        rounding = 2 * config.ppo.n_steps * config.num_envs
        presses = sum(max(run.steps, 0) for run in self._runs)
        capacity, actions = (
            presses + self._plan.steps + rounding,
            gym.spaces.flatdim(envs.single_action_space),
        )
        storage = config.recurrent, self._plan.packed, self._plan.dataset_gib
        self._dataset = Dataset(self._space, capacity, actions, *storage)
        self._priorities = Priorities(capacity) if self._plan.prioritize else None
        self._has_options = config.all_env_args.get("view") == "options"
        super().__init__(config, envs, callbacks)
        self._network = self.live_network()
        self._sequences = (
            SequenceBatches(self._dataset, self._network) if config.recurrent else None
        )
        self._latest = np.full(envs.num_envs, -1)  # each env's row, in its present episode
        self._memory: LstmState | None = None
        self._optimizer: torch.optim.Optimizer = self.model.policy.optimizer
        self._rng = np.random.default_rng(config.seed)
        self._anchored = False
        self._seen: tuple[Batch, list[dict[str, Any]]] | None = None
        self._losses: list[float] = []

    @property
    def stage(self) -> str:
        if not self._done.cloned:
            return CLONE
        return DAGGER if self._plan.dagger_steps and self.steps < self._plan.steps else PPO

    def learn(self, curves: Curves, on_step: Callable[[], bool]) -> None:
        if self.stage == CLONE:
            self._clone(curves, on_step)
        elif self.stage == DAGGER:
            self._dagger(curves, on_step)
        else:
            self._start_ppo()
            super().learn(curves, on_step)
        if self._losses:
            curves.logger.record("imitation/loss", fmean(self._losses))
            self._losses.clear()

    def save(self, path: Path, notes: Notes) -> None:
        self._dataset.save(path.with_name(DATASET))
        self._done.lessons = len(self._dataset)
        super().save(path, notes | {"imitation": self._done.model_dump()})

    def load(self, path: Path) -> Notes:
        notes = super().load(path)
        self._done = _Progress.checked(notes.get("imitation"), path)
        self._dataset.load(path.with_name(DATASET), self._done.lessons)
        self._rng = np.random.default_rng([self._config.seed, self.steps, self._done.updates])
        return notes

    def _clone(self, curves: Curves, on_step: Callable[[], bool]) -> None:
        """Reads one run, collects one rollout of the guide, or takes some gradient steps."""
        plan, dataset = self._plan, self._dataset
        if self._done.runs_read < len(self._runs):
            self._read_run(self._runs[self._done.runs_read])
        elif self.steps < plan.guide_steps * plan.clones_guide:
            self._play(curves, on_step, guide_share=1, noise=0)
            return
        elif not len(dataset):
            raise UsageError("What imitation.clone names holds no press to learn from.")
        else:
            wanted = math.ceil(plan.epochs * len(dataset) / plan.batch_size)
            self._fit(min(wanted - self._done.updates, _UPDATES_AT_ONCE), plan.learning_rate)
            self._done.cloned = self._done.updates >= wanted
        on_step()

    def _read_run(self, run: Run) -> None:
        latest: Any = -1
        for seen, action, first, _ in decisions(run, self._config):
            if any(seen[name].shape != part.shape for name, part in self._space.items()):
                hint = "Clone it with obs_type=ram."
                raise UsageError(f"{run.folder} has another screen size. {hint}")
            latest = self._dataset.add(seen, action, False, -1 if first else latest)
        self._done.runs_read += 1

    def _dagger(self, curves: Curves, on_step: Callable[[], bool]) -> None:
        plan, before = self._plan, self.steps
        left = min((plan.steps - before) / plan.dagger_steps, 1)
        self._play(curves, on_step, _FIRST_GUIDE_SHARE * max(2 * left - 1, 0), plan.noise)
        updates = math.ceil((self.steps - before) * plan.replays / plan.batch_size)
        self._fit(updates, plan.learning_rate * max(left, _LAST_RATE_SHARE))

    def _play(
        self, curves: Curves, on_step: Callable[[], bool], guide_share: float, noise: float
    ) -> None:
        """Plays one rollout, and labels each of its states with the guide's action."""
        envs, rng, count = self._envs, self._rng, self._envs.num_envs
        if self._seen is None:
            self._seen = envs.reset_each(seed=resumed_seed(self._config.seed, self.steps))
        curves.begin_rollout(self.steps)
        agreement = []
        for _ in range(self._config.ppo.n_steps):
            observations, infos = self._seen
            actions = expert = np.array([info[EXPERT_ACTION] for info in infos])
            missed, first = np.zeros(count, np.bool_), len(self._dataset)
            if guide_share < 1:
                own, probabilities = self._predict(observations, expert)
                actions = np.where(rng.random(count) < guide_share, expert, own)
                random_actions = self._random_actions()
                actions = np.where(rng.random(count) < noise, random_actions, actions)
                actions = np.where([info[EXPERT_LEADS] for info in infos], expert, actions)
                missed = probabilities < _MIN_PROBABILITY
                agreement.append(probabilities.mean())
            if (actions < 0).any():  # the guide's button is not among the actions
                actions = np.where(actions < 0, self._random_actions(), actions)
            self._latest = self._dataset.add(observations, expert, missed, self._latest)
            if self._priorities and guide_share < 1:
                self._priorities.update(
                    range(first, len(self._dataset)), probabilities[expert >= 0]
                )
            observations, _, terminated, truncated, infos = envs.step_each(actions)
            self._forget(terminated | truncated)
            self._seen = observations, infos
            self.model.num_timesteps += count
            for index, info in enumerate(infos):
                curves.add_step(index, last := info.get("final_info", info), "final_info" in info)
                self._done.presses += last.get("presses", 1)
            if not on_step():
                break
        if agreement:
            curves.logger.record("imitation/agreement", fmean(agreement))
        curves.logger.record("imitation/presses", self._done.presses)
        curves.end_rollout(self.steps)

    def _random_actions(self) -> NDArray[np.int64]:
        """Returns a button for each env, or one of the options on offer."""
        count, choices = self._envs.num_envs, self._network.shape.choices[0]
        if self._has_options:
            draws = self._rng.random((count, choices)) * self._envs.action_masks()
            return np.asarray(draws.argmax(1))
        return self._rng.integers(choices, size=count)

    def _predict(self, observations: Batch, expert: NDArray[Any]) -> tuple[Any, Any]:
        """Returns the learner's own actions, and the probability that it gives the guide's."""
        with torch.no_grad():
            logits, self._memory = self._network.eval()(self._tensors(observations), self._memory)
        masks = self._envs.action_masks() if self._config.masked else None
        own = choose(logits.cpu(), self._network.shape, masks, [self._rng] * len(expert))
        return own, logits.softmax(1).cpu().numpy()[np.arange(len(expert)), expert]

    def _forget(self, ended: NDArray[np.bool_]) -> None:
        self._latest[ended] = -1
        for part in self._memory or ():
            part[:, torch.from_numpy(ended)] = 0

    def _fit(self, updates: int, learning_rate: float) -> None:
        for group in self._optimizer.param_groups:
            group["lr"] = learning_rate
        # Adam's moments for a row that is seldom drawn decay to denormals, which are slow.
        torch.set_flush_denormal(True)
        try:
            for batch in self._prioritized(updates) or [None] * updates:
                self._optimizer.zero_grad()
                self._cloning_gradient(prioritized=batch)
                self._optimizer.step()
        finally:
            torch.set_flush_denormal(False)
        self._done.updates += updates

    def _prioritized(self, batches: int) -> list[Any]:
        """Returns the rows and the weights of each batch, if they are drawn by priority."""
        if not (self._priorities and batches):
            return []
        shape = batches, self._plan.batch_size
        return list(zip(*self._priorities.draw(len(self._dataset), shape, self._rng), strict=True))

    def _cloning_gradient(self, weight: float = 1, prioritized: Any = None) -> None:
        """Adds the gradient of the cloning loss on one batch."""
        self._network.train()
        if self._sequences:
            logits, actions = self._sequences.draw(self._plan.batch_size, self._rng)
        else:
            rows, weights = prioritized or (self._dataset.draw(self._plan.batch_size, self._rng), 1)
            observations, labels = self._dataset.take(rows)
            logits = self._network(self._tensors(observations))[0]
            actions = torch.as_tensor(labels, device=logits.device)
        if self._priorities and prioritized:
            losses = torch.nn.functional.cross_entropy(logits, actions, reduction="none")
            self._priorities.update(rows, (-losses).exp().detach().cpu().numpy())
            loss = (losses * torch.as_tensor(weights, device=logits.device)).mean()
        else:
            loss = torch.nn.functional.cross_entropy(logits, actions)
        torch.autograd.backward(weight * loss)
        self._losses.append(loss.item())

    def _tensors(self, observations: Batch) -> dict[str, torch.Tensor]:
        device = self.model.device
        return {name: torch.as_tensor(part, device=device) for name, part in observations.items()}

    def _start_ppo(self) -> None:
        if not self._done.handed_over:
            self._optimizer.state.clear()  # imitation's gradients are of another size than PPO's
            self._done.handed_over = True
        if not self._anchored:
            self._anchored = True
            if self._plan.steps:
                self._envs.set_attr("queries_expert", False)
            if anchor := self._plan.anchor:
                self._optimizer.register_step_pre_hook(lambda *_: self._cloning_gradient(anchor))
