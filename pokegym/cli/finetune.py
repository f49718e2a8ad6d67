"""`pokegym finetune`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from pokegym.cli.output import INTERRUPTED, fail, note, say
from pokegym.cli.scores import show_report
from pokegym.config.flags import merged, parse_pairs
from pokegym.config.yaml_files import read_yaml
from pokegym.errors import UsageError
from pokegym.files import new_folder, user_path

_LINES = 20  # of progress, for each stage
_SHOWN = "loss", "reward", "success_rate"


def finetune(
    config: Annotated[Path | None, typer.Argument(help="A YAML file.")] = None,
    setting: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="K=V", help="Set a config key, such as sft.epochs=2."),
    ] = None,
    out: Annotated[Path | None, typer.Option(help="The output folder.")] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Resume the one in --out.")] = False,
) -> None:
    """Fine-tune a language model with LoRA, supervised and with GRPO, and test it."""
    from pokegym.evaluation.history import TEST
    from pokegym.train.finetune import tuner
    from pokegym.train.finetune.config import Finetuning

    if resume and out is None:
        raise UsageError("--resume needs --out, the folder of the fine-tuning.")
    if not (resume or config):
        raise UsageError("Name a config file, such as configs/finetune/practice.yaml.")
    values = tuner.saved_values(user_path(out)) if resume and out else {}
    values = merged(values, read_yaml(user_path(config)) if config else {})
    checked = Finetuning.with_defaults(merged(values, parse_pairs(setting, "--set")), config or "")
    folder = user_path(out) if out else new_folder(checked.env, "finetune")
    path = shlex.quote(str(folder))
    try:
        report = tuner.finetune(checked, folder, resume=resume, on_progress=_show_progress)
    except KeyboardInterrupt:
        fail(f"Interrupted. Go on with: pokegym finetune --resume --out {path}")
        raise typer.Exit(INTERRUPTED) from None
    if report:
        show_report(report, folder / TEST)
    say(f"\nCurves:    tensorboard --logdir {path}\nEvaluate:  pokegym eval --policy {path}")


def _show_progress(stage: str, updates: int, total: int, metrics: dict[str, float]) -> None:
    if updates * _LINES // total > (updates - 1) * _LINES // total:
        shown = (
            f", {tag.replace('_', ' ')} {metrics[tag]:.3f}" for tag in _SHOWN if tag in metrics
        )
        note(f"{stage.upper()}: {updates:,} of {total:,} updates{''.join(shown)}")
