"""`pokegym eval`."""

import importlib.util
import shlex
import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pokegym.cli import arguments
from pokegym.cli.arguments import BudgetFlag, EnvArgs, Json, PolicyArgs
from pokegym.cli.estimates import show_estimates
from pokegym.cli.output import INTERRUPTED, fail, note, show_json
from pokegym.cli.scores import progress_bar, show_budget, show_comparison, show_report
from pokegym.config.flags import parse_pairs
from pokegym.errors import PokegymError, UsageError
from pokegym.files import new_folder

if TYPE_CHECKING:
    from pokegym.evaluation.config import Evaluation


def eval(
    context: typer.Context,
    env: Annotated[
        str | None, typer.Argument(help="An env id, a YAML config, or a folder to resume.")
    ] = None,
    policy: Annotated[
        list[str] | None,
        typer.Option(
            help="random, guide, baseline:NAME, a training folder, PROVIDER:MODEL, blind:FOLDER "
            "(open loop) or module:Class. Repeatable."
        ),
    ] = None,
    policy_arg: PolicyArgs = None,
    episodes: Annotated[
        int | None, typer.Option(help="Episodes for each policy.  [default: 10]")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(help="The first episode's seed.  [default: 0]")
    ] = None,
    max_steps: Annotated[
        int | None, typer.Option(help="The step limit of an episode. Defaults to the env's.")
    ] = None,
    max_turns: Annotated[int | None, typer.Option(help="The turn limit of an episode.")] = None,
    budget: BudgetFlag = None,
    env_arg: EnvArgs = None,
    rollbacks: Annotated[
        int | None,
        typer.Option(metavar="N", help="Roll back up to N times after a blackout or stall."),
    ] = None,
    frames: Annotated[
        bool,
        typer.Option("--frames", help="Store every screen, to view runs without a ROM."),
    ] = False,
    workers: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=256,
            help="Worker processes. Defaults to one per core, or 8 for a hosted model.",
        ),
    ] = None,
    ray: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Play on a Ray cluster; `local` starts one."),
    ] = None,
    tensorboard: Annotated[bool, typer.Option(help="Log to TensorBoard, if installed.")] = True,
    out: Annotated[
        Path | None, typer.Option(help="The output folder. Give it again to resume.")
    ] = None,
    dry_run: Annotated[
        bool,
        typer.Option("--dry-run", help="Estimate a model's tokens and cost, and call nothing."),
    ] = False,
    as_json: Json = False,
    head: arguments.Heads = None,
    show: arguments.Show = None,
    base_url: arguments.BaseUrl = None,
    system: arguments.System = None,
    template: arguments.Template = None,
    effort: arguments.Effort = None,
    temperature: arguments.Temperature = None,
    max_tokens: arguments.MaxTokens = None,
    price: arguments.Price = None,
    escalate: arguments.Escalate = None,
) -> None:
    """Evaluate one or more policies on fixed seeds, and record every episode."""
    from pokegym.evaluation import evaluate
    from pokegym.evaluation.overrides import build_config

    if ray is not None and workers is not None:
        raise UsageError("--workers is for this machine, so it does not go with --ray.")
    config, resumed = build_config(
        env,
        policies=policy or [],
        policy_args=parse_pairs(policy_arg, "--policy-arg"),
        env_args=parse_pairs(env_arg),
        flags=context.params,
    )
    if dry_run:
        show_estimates(config, as_json)
        return
    out = out or resumed or _default_folder(config)
    if not (out / evaluate.CONFIG).is_file():  # one that has begun must be able to finish
        evaluate.check_new(config)
    reports, failures = [], []
    try:
        for entry, folder in evaluate.entries(config, out):
            label = config.label(entry.policies[0])
            on_start = partial(show_budget, label)
            with redirect_stdout(sys.stderr), progress_bar(label, entry.episodes) as on_progress:
                report = evaluate.evaluate(entry, folder, workers, on_progress, ray, on_start)
            reports.append(report)
            for warning in report.warnings:
                note(f"warning: {warning}")
            if report.failed:
                failures.append(evaluate.failure(report, folder))
            if tensorboard and importlib.util.find_spec("tensorboard"):
                from pokegym.evaluation.tensorboard import write_evaluation

                write_evaluation(entry, folder, report)
            if not as_json:
                show_report(report, folder)
    except KeyboardInterrupt:
        fail(f"Interrupted. Resume with: pokegym eval {shlex.quote(str(out))}")
        raise typer.Exit(INTERRUPTED) from None
    if len(reports) > 1:
        from pokegym.evaluation.compare import rank

        show_comparison(rank(reports), "json" if as_json else "table")
    elif as_json:
        show_json(reports[0].to_json() | {"folder": str(out)})
    if failures:
        resume = f"Then resume with: pokegym eval {shlex.quote(str(out))}"
        raise PokegymError("\n".join([*failures, resume]))


def _default_folder(config: "Evaluation") -> Path:
    first, *others = config.policies
    names = list(dict.fromkeys(each.name or each.policy for each in config.policies))[:3]
    head = "" if others else str(first.policy_args.get("head", ""))
    return new_folder(config.env or "", *names, head)
