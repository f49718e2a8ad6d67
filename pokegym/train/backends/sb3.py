"""PPO on Stable-Baselines3."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, cast

from stable_baselines3.common.callbacks import BaseCallback, CallbackList
from stable_baselines3.common.utils import FloatSchedule
from stable_baselines3.common.vec_env import VecNormalize, VecTransposeImage

from pokegym.errors import UsageError
from pokegym.policies.network.model import Network
from pokegym.policies.network.shape import Shape
from pokegym.recording.seeds import resumed_seed, training_seed
from pokegym.train.backends.overlap import OverlappedPpo
from pokegym.train.backends.sb3_policies import as_network, make_model
from pokegym.train.config import Training
from pokegym.train.metrics import Curves
from pokegym.train.storage.checkpoint import Notes, TrainingState, load_checkpoint, save_checkpoint
from pokegym.vector.env import PokemonVectorEnv
from pokegym.vector.sb3 import SB3VecEnv


class _UsersCallbacks(CallbackList):
    """Shows SB3's callbacks one training, though each rollout is a call of `learn`."""

    has_begun = asks_to_stop = False

    def _init_callback(self) -> None:
        if not self.has_begun:
            super()._init_callback()

    def _on_training_start(self) -> None:
        if not self.has_begun:
            self.has_begun = True
            super()._on_training_start()

    def _on_step(self) -> bool:
        self.asks_to_stop |= not super()._on_step()
        return not self.asks_to_stop

    def _on_training_end(self) -> None:
        pass

    def finish(self) -> None:
        if self.has_begun:
            super()._on_training_end()


class _RolloutCallback(BaseCallback):
    def __init__(self, curves: Curves, on_step: Callable[[], bool]) -> None:
        super().__init__()
        self._curves, self._should_continue = curves, on_step

    def _on_rollout_start(self) -> None:
        self._curves.begin_rollout(self.model.num_timesteps)

    def _on_step(self) -> bool:
        for index, info in enumerate(self.locals["infos"]):
            self._curves.add_step(index, info, self.locals["dones"][index])
        return self._should_continue()

    def _on_rollout_end(self) -> None:
        self._curves.end_rollout(self.model.num_timesteps)


class Sb3Learner:
    """An SB3 model over a vector env, with rewards scaled by `VecNormalize`."""

    def __init__(
        self, config: Training, envs: PokemonVectorEnv, callbacks: Sequence[Any] = ()
    ) -> None:
        if other := [each for each in callbacks if not isinstance(each, BaseCallback)]:
            raise UsageError(f"{other[0]!r:.100} is neither a pokegym.train.Callback nor SB3's.")
        if callbacks and config.overlap:
            raise UsageError("SB3's callbacks need overlap: false.")
        self._config, self._envs, self.callbacks = config, envs, _UsersCallbacks(list(callbacks))
        spaces = envs.single_observation_space, envs.single_action_space
        self._shape = Shape.of(*spaces, **config.shape_settings)
        self._scaler = VecNormalize(
            SB3VecEnv(envs),
            norm_obs=False,
            norm_reward=config.normalize_rewards,
            gamma=config.ppo.gamma,
        )
        # Or SB3 would reorder the axes of any part that looks like an image, in training alone.
        self.model = make_model(config, VecTransposeImage(self._scaler, skip=True), self._shape)
        self._scaler.seed(training_seed(config.seed))  # SB3 gave them test seeds
        self._overlapped = None
        if config.overlap:
            self._overlapped = OverlappedPpo(self.model, self.live_network(), config.masked)

    @property
    def asks_to_stop(self) -> bool:
        return self.callbacks.asks_to_stop

    @property
    def steps(self) -> int:
        return int(self.model.num_timesteps)

    @steps.setter
    def steps(self, steps: int) -> None:
        self.model.num_timesteps = steps

    @property
    def stage(self) -> str:
        return "ppo"

    def learn(self, curves: Curves, on_step: Callable[[], bool]) -> None:
        model, now = self.model, self._config.ppo.at(self.steps)
        model.set_logger(curves.logger)
        model.lr_schedule, model.ent_coef = FloatSchedule(now["learning_rate"]), now["ent_coef"]
        model.clip_range = FloatSchedule(now["clip_range"])
        if self._overlapped:
            self._overlapped.learn(curves, on_step)
        else:
            callbacks = [_RolloutCallback(curves, on_step), self.callbacks]
            model.learn(1, callbacks, log_interval=None, reset_num_timesteps=False)

    def call_envs(self, method: str, *arguments: Any) -> Sequence[Any]:
        return self._envs.call(method, *arguments)

    def network(self) -> Network:
        return as_network(self.model.policy, self._shape, live=False).eval()

    def live_network(self) -> Network:
        """Returns a network whose weights are the model's own, so that both learn as one."""
        return as_network(self.model.policy, self._shape, live=True).to(self.model.device)

    def save(self, path: Path, notes: Notes) -> None:
        policy, spread = self.model.policy, self._scaler.ret_rms
        returns = float(spread.mean), float(spread.var), float(spread.count)
        rest = TrainingState(steps=self.steps, returns=returns, notes=notes)
        save_checkpoint(path, policy, policy.optimizer, rest)

    def load(self, path: Path) -> Notes:
        policy, spread = self.model.policy, cast(Any, self._scaler.ret_rms)
        saved = load_checkpoint(path, policy, policy.optimizer)
        spread.mean, spread.var, spread.count = saved.returns
        self.model.num_timesteps = saved.steps
        self._scaler.seed(resumed_seed(self.model.seed or 0, self.steps))
        return saved.notes
