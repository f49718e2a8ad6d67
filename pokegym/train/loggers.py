"""Where a training's curves go: TensorBoard, a CSV file, and Weights & Biases."""

import numbers
import re
from pathlib import Path
from typing import Any

from stable_baselines3.common.logger import (
    CSVOutputFormat,
    KVWriter,
    Logger,
    TensorBoardOutputFormat,
)

from pokegym.errors import SetupError, needs_extra
from pokegym.train.config import Training
from pokegym.train.storage.folder import PROGRESS, TENSORBOARD

STEPS = "time/total_timesteps"  # SB3's tag, and the x axis in the CSV file and in W&B

Values = dict[str, Any]


def open_logger(config: Training, folder: Path, run_id: str, *more: KVWriter) -> Logger:
    """Returns SB3's logger, to which either back end writes. `run_id` outlives a resume."""
    board = TensorBoardOutputFormat(str(folder / TENSORBOARD))
    writers = [*([WandbWriter(config, folder, run_id)] if config.wandb else []), *more]
    return Logger(str(folder / TENSORBOARD), [board, CsvWriter(folder / PROGRESS), *writers])


def scalars(values: Values) -> dict[str, float]:
    """Returns the numbers among logged values. That leaves out pictures, which are of the game."""
    return {key: float(value) for key, value in values.items() if isinstance(value, numbers.Real)}


class CsvWriter(CSVOutputFormat):
    """SB3's CSV file, but a resumed training adds to it."""

    def __init__(self, path: Path) -> None:
        path.touch()
        self.file = path.open("r+", encoding="utf-8")
        self.separator, self.quotechar = ",", '"'
        lines = self.file.readlines()
        self.keys = lines[0].rstrip("\n").split(",") if lines else [STEPS]
        if not (lines and lines[-1].endswith("\n")):  # a new file, or one that a kill has cut
            self.file.write("\n" if lines else f"{STEPS}\n")

    def write(self, key_values: Values, key_excluded: Values, step: int = 0) -> None:
        # SB3 does not quote its header, and a start's name is the user's.
        row = {re.sub(r'[,;"\s]', "_", key): value for key, value in scalars(key_values).items()}
        super().write(row | {STEPS: step}, dict.fromkeys([*row, STEPS], ()), step)


class WandbWriter(KVWriter):
    """Sends the config and the numbers to a run of Weights & Biases."""

    def __init__(self, config: Training, folder: Path, run_id: str) -> None:
        with needs_extra("wandb"):
            import wandb
        entity, _, project = str(config.wandb).rpartition("/")
        try:
            self._run = wandb.init(
                entity=entity or None,
                project=project,
                id=run_id,
                resume="allow",
                name=f"{config.method}, seed {config.seed}",
                group=f"{config.env} {config.method}"[:128],
                config=config.model_dump(mode="json", exclude={"env_args": {"rom"}}),
                dir=folder,
                reinit="create_new",
                settings=wandb.Settings(console="off", save_code=False, disable_git=True),
            )
        except wandb.Error as error:
            raise SetupError(
                f"W&B did not start: {error} Run wandb login, or set WANDB_MODE=offline."
            ) from error
        self._run.define_metric("*", step_metric=STEPS)

    def write(self, key_values: Values, key_excluded: Values, step: int = 0) -> None:
        self._run.log(scalars(key_values) | {STEPS: step})

    def close(self) -> None:
        self._run.finish()


class LatestValues(KVWriter):
    """Keeps the newest number of each tag, for callbacks."""

    def __init__(self) -> None:
        self.values: dict[str, float] = {}

    def write(self, key_values: Values, key_excluded: Values, step: int = 0) -> None:
        self.values |= scalars(key_values)

    def close(self) -> None:
        pass
