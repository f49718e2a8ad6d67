"""The two stages of a fine-tuning, on TRL's trainers."""

import os
import threading
import time
from collections.abc import Callable
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from pokegym.errors import UsageError, needs_extra
from pokegym.recording.export.chats import Row
from pokegym.train.finetune.config import Finetuning, Grpo, Sft
from pokegym.train.finetune.rollouts import Rollouts

os.environ.setdefault("TRL_EXPERIMENTAL_SILENCE", "1")  # the extra bounds the version for that
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")  # or each trainer reports its use

with needs_extra("finetune"):
    import datasets
    import trl
    from transformers import PrinterCallback, TrainerCallback

CHECKPOINT_SECONDS = 60  # and one update: the most that a kill loses

_WINDOW = 20  # episodes behind a point of the success rate
_TAGS = "loss", "learning_rate", "grad_norm", "mean_token_accuracy", "entropy", "reward", "kl"


class Stage(NamedTuple):
    """What a stage trains, where it keeps its checkpoints, and whom it tells.

    `report` gets the updates so far, those in all, and the latest metrics.
    """

    config: Finetuning
    network: Any
    tokenizer: Any
    folder: Path
    stop: threading.Event
    report: Callable[[int, int, dict[str, float]], None]


class _StageProgress(TrainerCallback):
    def __init__(self, stage: Stage, more: Callable[[], dict[str, float]]) -> None:
        self._stage, self._more, self._saved_at = stage, more, time.monotonic()

    def on_step_end(self, _: Any, state: Any, control: Any, **__: Any) -> None:
        stops = self._stage.stop.is_set()
        if stops or time.monotonic() - self._saved_at > CHECKPOINT_SECONDS:
            control.should_save, self._saved_at = True, time.monotonic()
        control.should_training_stop |= stops

    def on_log(self, _: Any, state: Any, __: Any, logs: dict[str, Any], **___: Any) -> None:
        if metrics := {tag: float(logs[tag]) for tag in _TAGS if tag in logs}:
            self._stage.report(state.global_step, state.max_steps, metrics | self._more())


def supervise(stage: Stage, plan: Sft, rows: list[Row]) -> None:
    """Trains on each row's last message."""
    if any("tools" in row for row in rows) and "tools" not in str(stage.tokenizer.chat_template):
        raise UsageError(
            f"The chat template of {stage.config.model} has no tool calls. Use the json head."
        )
    split = [
        {"prompt": row["messages"][:-1], "completion": row["messages"][-1:]}
        | {key: row[key] for key in row.keys() & {"tools"}}
        for row in rows
    ]
    datasets.disable_progress_bars()
    arguments = trl.SFTConfig(
        **_arguments(stage, plan.learning_rate, plan.batch_size),
        num_train_epochs=plan.epochs,
        warmup_steps=0.05,
        max_length=None,  # a cut would take the reply
    )
    data = datasets.Dataset.from_list(split, on_mixed_types="use_json")
    _train(stage, trl.SFTTrainer(stage.network, arguments, None, data, None, stage.tokenizer), dict)


def reinforce(stage: Stage, plan: Grpo, rollouts: Rollouts) -> None:
    """Runs GRPO's updates."""

    def reward(returns: list[float], **_: Any) -> list[float]:
        return returns

    def success() -> dict[str, float]:
        return {"success_rate": fmean(rollouts.wins[-_WINDOW:])} if rollouts.wins else {}

    arguments = trl.GRPOConfig(
        **_arguments(stage, plan.learning_rate, plan.groups * plan.group_size),
        max_steps=plan.updates,
        num_generations=plan.group_size,
        beta=plan.beta,
        lr_scheduler_type="constant",
    )
    trainer = trl.GRPOTrainer(
        stage.network,
        reward,
        arguments,
        datasets.Dataset.from_dict({"prompt": ["turn"] * plan.groups * plan.updates}),
        processing_class=stage.tokenizer,
        rollout_func=rollouts,
    )
    _train(stage, trainer, success)


def _arguments(stage: Stage, learning_rate: float, batch_size: int) -> dict[str, Any]:
    on_cpu = stage.network.device.type == "cpu"
    at_once = 1 if on_cpu else max(n for n in (1, 2, 4, 8) if batch_size % n == 0)  # no padding
    return {
        "output_dir": str(stage.folder),
        "seed": stage.config.seed,
        "learning_rate": learning_rate,
        "per_device_train_batch_size": at_once,
        "gradient_accumulation_steps": batch_size // at_once,
        "use_cpu": on_cpu,
        "bf16": False,
        "activation_checkpointing": not on_cpu,
        "logging_steps": 1,
        "save_strategy": "no",
        "save_total_limit": 2,  # a kill may leave the last one unfinished
        "report_to": [],
        "disable_tqdm": True,
    }


def _train(stage: Stage, trainer: Any, more: Callable[[], dict[str, float]]) -> None:
    trainer.remove_callback(PrinterCallback)
    trainer.add_callback(_StageProgress(stage, more))
    whole = (path.parent for path in stage.folder.glob("checkpoint-*/trainer_state.json"))
    last = max(whole, key=lambda path: int(path.name.partition("-")[2]), default=None)
    trainer.train(resume_from_checkpoint=last and str(last))
    if stage.stop.is_set():
        raise KeyboardInterrupt
