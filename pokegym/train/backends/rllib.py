"""PPO on RLlib's new API stack: env runners across a cluster, and the learner in this process."""

import copy
import logging
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import torch

from pokegym.errors import SetupError, UsageError, needs_extra
from pokegym.evaluation.ray import cluster
from pokegym.policies.network.model import Network
from pokegym.train.backends.rllib_env import ReturnStats, RunnerEnv
from pokegym.train.backends.setup import pick_device
from pokegym.train.config import Training
from pokegym.train.metrics import Curves
from pokegym.train.storage.checkpoint import Notes, TrainingState, load_checkpoint, save_checkpoint
from pokegym.vector.processes.pool import unpack

with needs_extra("rllib"):
    from ray.rllib.algorithms.ppo import PPO, PPOConfig
    from ray.rllib.callbacks.callbacks import RLlibCallback
    from ray.rllib.core import DEFAULT_MODULE_ID
    from ray.rllib.core.rl_module.rl_module import RLModuleSpec

    from pokegym.train.backends.rllib_module import NetworkLearner, NetworkModule

_SEQUENCE_STEPS = 16  # through which an LSTM's gradient flows
_TIMEOUT_SECONDS = 600  # for one rollout, and for a cluster that has lost every env runner
# SB3's tag for each of RLlib's metrics, and the sign that SB3 gives it.
_TAGS = {
    "policy_loss": ("policy_gradient_loss", 1),
    "vf_loss": ("value_loss", 1),
    "entropy": ("entropy_loss", -1),
    "total_loss": ("loss", 1),
    "vf_explained_var": ("explained_variance", 1),
    "approx_kl": ("approx_kl", 1),
    "clip_fraction": ("clip_fraction", 1),
}


@contextmanager
def open_learner(config: Training, callbacks: Sequence[Any] = ()) -> Iterator["RllibLearner"]:
    """Yields a learner, on the config's cluster or on a local Ray."""
    for each in callbacks:
        if not (isinstance(each, type) and issubclass(each, RLlibCallback)):
            raise UsageError(
                f"{each!r:.100} is neither a pokegym.train.Callback nor RLlib's class."
            )
    with RunnerEnv(config) as env, warnings.catch_warnings():  # a bad env fails before Ray starts
        warnings.filterwarnings("ignore", module=r"ray\.")  # about RLlib's own use of its API
        logging.getLogger("ray.rllib").setLevel(logging.ERROR)
        with cluster.connected(config.ray.address):
            cluster.check_nodes(partial(_try_env, config))
            learner = RllibLearner(config, env, callbacks)
            try:
                yield learner
            finally:
                learner.algorithm.stop()


class _Env(RunnerEnv):
    """Given as a class: Ray's registry of env names fails at a process's second job."""

    def __init__(self, context: dict[str, Training]) -> None:
        super().__init__(context["training"])


class _Ppo(PPO):
    def _setup_logdir(self) -> None:
        self._logdir = tempfile.gettempdir()  # it writes nothing, but would litter ~/ray_results


class RllibLearner:
    """RLlib's PPO. It replaces a lost env runner, and goes on without it meanwhile."""

    stage, asks_to_stop = "ppo", False

    def __init__(self, config: Training, env: RunnerEnv, callbacks: Sequence[Any] = ()) -> None:
        self._config = config
        self.steps = 0
        self._returns, self._seeded = ReturnStats(), False
        settings = _ppo_config(config, env)
        try:
            settings.training(**config.rllib).validate()
        except (TypeError, ValueError) as error:
            raise UsageError(f"RLlib refuses the section rllib: {error}") from None
        self.algorithm: Any = _Ppo(settings.callbacks(list(callbacks)) if callbacks else settings)
        (found,) = self.algorithm.learner_group.foreach_learner(lambda learner: learner)
        self._network: Network = found.get().module[DEFAULT_MODULE_ID].network
        self._optimizer: torch.optim.Optimizer = found.get().get_optimizer()

    def learn(self, curves: Curves, on_step: Callable[[], bool]) -> None:
        if not self._seeded:
            entropy = self._config.seed, self.steps  # a resume must not repeat the first episodes
            self._each_runner(lambda r: r.env.unwrapped.call("seed_from", *entropy, r.worker_index))
            self.call_envs("sync_stats", self._returns)
            self._seeded = True
        before, deadline = self.steps, time.monotonic() + _TIMEOUT_SECONDS
        now = self._config.ppo.at(before)
        for group in self._optimizer.param_groups:
            group["lr"] = now["learning_rate"]
        curves.begin_rollout(before)
        while True:
            results = self.algorithm.train()
            if raised := next(filter(None, self.call_envs("raised")), None):
                raise unpack(raised)
            for returns, episodes in self.call_envs("sync_stats", self._returns):
                self._returns = self._returns.plus(returns)
                self.steps += int(returns.steps)
                curves.add(*episodes)
            if self.steps > before:
                break
            if not on_step():
                return
            if time.monotonic() > deadline:
                raise SetupError("No env runner is left on the Ray cluster. Mend it, and --resume.")
            time.sleep(1)
        metrics = results.get("learners", {}).get(DEFAULT_MODULE_ID, {})
        for key in _TAGS.keys() & metrics.keys():
            tag, sign = _TAGS[key]
            curves.logger.record(f"train/{tag}", sign * float(metrics[key]))
        for key in ("learning_rate", "clip_range"):
            curves.logger.record(f"train/{key}", now[key])
        curves.end_rollout(self.steps)
        on_step()

    def call_envs(self, method: str, *arguments: Any) -> list[Any]:
        answers = self._each_runner(lambda runner: runner.env.unwrapped.call(method, *arguments))
        return [answer for of_runner in answers for answer in of_runner]

    def network(self) -> Network:
        return copy.deepcopy(self._network).cpu().eval()

    def save(self, path: Path, notes: Notes) -> None:
        rest = TrainingState(steps=self.steps, returns=self._returns, notes=notes)
        save_checkpoint(path, self._network, self._optimizer, rest)

    def load(self, path: Path) -> Notes:
        saved = load_checkpoint(path, self._network, self._optimizer)
        self.steps, self._returns = saved.steps, ReturnStats(*saved.returns)
        self.algorithm.env_runner_group.sync_weights(
            from_worker_or_learner_group=self.algorithm.learner_group,
            inference_only=True,
            timeout_seconds=_TIMEOUT_SECONDS,
        )
        return saved.notes

    def _each_runner(self, function: Callable[[Any], Any]) -> list[Any]:
        answers: list[Any] = self.algorithm.env_runner_group.foreach_env_runner(
            function, local_env_runner=False, timeout_seconds=_TIMEOUT_SECONDS
        )
        return answers


def _try_env(config: Training) -> None:
    with RunnerEnv(config) as env:
        env.reset()
        env.step(env.action_space.sample())
        if raised := env.raised():
            raise unpack(raised)


def _env_runners(config: Training) -> int:
    """Returns how many there are; each has the same number of envs, and a CPU."""
    cpus, envs = cluster.cpus(), config.num_envs
    count = config.ray.env_runners or max(n for n in range(1, cpus + 1) if envs % n == 0)
    if count > cpus:
        raise UsageError(f"ray.env_runners is {count}, but Ray has only {cpus} CPUs.")
    return count


def _ppo_config(config: Training, env: RunnerEnv) -> Any:
    ppo, runners = config.ppo, _env_runners(config)
    rollout = ppo.n_steps * config.num_envs
    model = {
        "shape": env.shape.model_dump(),
        "ortho_init": config.policy_kwargs.ortho_init,
        "max_seq_len": min(_SEQUENCE_STEPS, ppo.n_steps),
    }
    settings: Any = PPOConfig()
    return (
        settings.environment(
            _Env,
            env_config={"training": config},
            observation_space=env.observation_space,
            action_space=env.action_space,
            disable_env_checking=True,
        )
        .env_runners(
            num_env_runners=runners,
            num_envs_per_env_runner=config.num_envs // runners,
            rollout_fragment_length=ppo.n_steps,
            sample_timeout_s=_TIMEOUT_SECONDS,
            create_local_env_runner=False,
        )
        .learners(
            learner_class=NetworkLearner,
            num_learners=0,
            num_gpus_per_learner=int(pick_device(config) == "cuda"),
        )
        .rl_module(rl_module_spec=RLModuleSpec(NetworkModule, model_config=model))
        .training(
            train_batch_size_per_learner=rollout,
            minibatch_size=min(ppo.batch_size, rollout),
            num_epochs=ppo.n_epochs,
            gamma=ppo.gamma,
            lambda_=ppo.gae_lambda,
            clip_param=ppo.clip_range,
            entropy_coeff=ppo.ent_coef,
            vf_loss_coeff=ppo.vf_coef,
            vf_clip_param=float("inf"),
            use_kl_loss=False,
            grad_clip=ppo.max_grad_norm,
            grad_clip_by="global_norm",
        )
        .fault_tolerance(restart_failed_env_runners=True, env_runner_health_probe_timeout_s=1)
        .debugging(seed=config.seed, log_level="ERROR", log_sys_usage=False)
    )
