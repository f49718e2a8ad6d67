"""The training curves on TensorBoard."""

import time
from collections import defaultdict, deque
from collections.abc import Callable
from statistics import fmean
from typing import Any

from stable_baselines3.common.callbacks import BaseCallback

_WINDOW = 50  # episodes behind each point of a curve


class Curves(BaseCallback):
    """Logs the `rollout/` and `reward/` tags after each rollout, beside SB3's own `train/`.

    Args:
        on_step: Told the steps so far and the recent rate of success. Training stops if it
            returns false.
    """

    def __init__(self, on_step: Callable[[int, float | None], bool]) -> None:
        super().__init__()
        self._report = on_step
        self._running: dict[int, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        self._finished: deque[dict[str, float]] = deque(maxlen=_WINDOW)
        self._success: float | None = None
        self._mark = 0.0, 0

    def _on_training_start(self) -> None:
        self._mark = time.perf_counter(), self.model.num_timesteps

    def _on_step(self) -> bool:
        for index, info in enumerate(self.locals["infos"]):
            totals = self._running[index]
            totals["rollout/length"] += 1
            for key, value in info.items():
                if key.startswith("reward_") and value:
                    totals[key] += value
            if self.locals["dones"][index]:
                self._finished.append(_summary(self._running.pop(index), info))
        return self._report(self.num_timesteps, self._success)

    def _on_rollout_end(self) -> None:
        for tag in {tag for episode in self._finished for tag in episode}:
            mean = fmean(episode[tag] for episode in self._finished if tag in episode)
            self.logger.record(tag, mean)
        self._success = self.logger.name_to_value.get("rollout/success_rate")
        (then, steps), now = self._mark, time.perf_counter()
        self.logger.record("rollout/steps_per_second", (self.num_timesteps - steps) / (now - then))
        self._mark = now, self.num_timesteps
        self.logger.dump(self.num_timesteps)


def _summary(totals: dict[str, float], info: dict[str, Any]) -> dict[str, float]:
    terms = {key: totals[key] for key in info if key.startswith("reward_")}
    return {
        "rollout/length": totals["rollout/length"],
        "rollout/reward": sum(terms.values()),
        "rollout/success_rate": float(info.get("is_success", False)),
        "rollout/milestones": info.get("milestones_reached", 0),
        **{key.replace("_", "/", 1): value for key, value in terms.items()},
    }
