"""`pokegym eval`."""

import importlib.util
import shlex
import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pokegym import trust
from pokegym.cli import models
from pokegym.cli.arguments import EnvArgs, Json, PolicyArgs, new_folder, parse_pairs
from pokegym.cli.output import fail, note, show_json
from pokegym.cli.scores import progress_bar, show_budget, show_comparison, show_report
from pokegym.errors import PokegymError, UsageError
from pokegym.files import user_path

if TYPE_CHECKING:
    from pokegym.evaluation.config import Evaluation, Rules
    from pokegym.evaluation.report import Report

_INTERRUPTED = 130  # the shell's exit status for Ctrl-C


def evaluate(
    env: Annotated[
        str | None, typer.Argument(help="An env id, a YAML config, or a folder to resume.")
    ] = None,
    policy: Annotated[
        list[str] | None,
        typer.Option(
            help="random, guide, a training folder, PROVIDER:MODEL, blind:FOLDER or "
            "module:Class. Repeatable."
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
        int | None, typer.Option(help="Steps of an episode at most; by default the id's limit.")
    ] = None,
    max_turns: Annotated[int | None, typer.Option(help="Turns of an episode at most.")] = None,
    budget: Annotated[
        str | None,
        typer.Option(
            metavar="USD|unlimited",
            help="Dollars for each policy, split evenly over its episodes. A paid model has a "
            "default.",
        ),
    ] = None,
    env_arg: EnvArgs = None,
    rollbacks: Annotated[
        int | None,
        typer.Option(metavar="N", help="On a blackout or stall, go back up to N times."),
    ] = None,
    frames: Annotated[
        bool,
        typer.Option("--frames", help="Store every picture, so that runs can be seen with no ROM."),
    ] = False,
    workers: Annotated[
        int | None, typer.Option(min=1, max=256, help="Processes; by default one for each core.")
    ] = None,
    ray: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Play on a Ray cluster; `local` starts one."),
    ] = None,
    tensorboard: Annotated[bool, typer.Option(help="Log to TensorBoard, if installed.")] = True,
    out: Annotated[
        Path | None, typer.Option(help="The evaluation's folder; the same one resumes.")
    ] = None,
    as_json: Json = False,
    head: Annotated[
        list[str] | None,
        typer.Option(
            metavar="tools|json|choice",
            help="How the model acts. Repeat it to compare heads.",
            rich_help_panel="Language models",
        ),
    ] = None,
    show: models.Show = None,
    base_url: models.BaseUrl = None,
    system: models.System = None,
    effort: models.Effort = None,
    temperature: models.Temperature = None,
    max_tokens: models.MaxTokens = None,
    price: models.Price = None,
    escalate: models.Escalate = None,
) -> None:
    """Score a policy on fixed seeds, or several head to head. Every episode is recorded."""
    from pokegym.evaluation import evaluate
    from pokegym.evaluation.config import Evaluation

    values, resumed, saved = _starting_point(env)
    policy_args = parse_pairs(policy_arg, "--policy-arg")
    flags = {"episodes": episodes, "seed": seed, "max_steps": max_steps, "max_turns": max_turns}
    values |= {k: v for k, v in (flags | {"budget": budget}).items() if v is not None}
    if policy:
        values["policies"] = [{"policy": name} for name in policy]
    if not values.get("policies"):
        raise UsageError("Name a policy, such as --policy random.")
    values["env_args"] = values.get("env_args", {}) | (env_args := parse_pairs(env_arg))
    if saved:  # it may be another person's
        from_file = {"env_args": values["env_args"]} if policy else values
        trust.check(from_file, saved, given={"env_args": env_args})
    models.give_arguments(values["policies"], policy_args)
    models.give_flags(
        values["policies"],
        head=head[0] if head else None,
        show=show,
        base_url=base_url,
        system=system,
        effort=effort,
        temperature=temperature,
        max_tokens=max_tokens,
        price=price,
        escalate=escalate,
    )
    if head:
        values["policies"] = _with_each_head(values["policies"], head)
    if models.escalates(values["policies"]) and not values.get("supervisor"):
        values["supervisor"] = {"rollbacks": 0, "stall_steps": models.STALL_STEPS}
    if rollbacks is not None:
        values["supervisor"] = (values.get("supervisor") or {}) | {"rollbacks": rollbacks}
    if frames:
        values["storage"] = values.get("storage", {}) | {"frames": True}
    config = Evaluation.checked(values)
    out = out or resumed or _default_folder(config)
    reports, failures, play = [], [], None
    if ray is not None and workers is not None:
        raise UsageError("--workers is for this machine, so it does not go with --ray.")
    if ray is not None:
        from pokegym.evaluation.ray.episodes import playing_on

        play = playing_on(ray)
    try:
        for entry, folder in evaluate.entries(config, out):
            with (
                redirect_stdout(sys.stderr),
                progress_bar(config.label(entry.policies[0]), entry.episodes) as on_progress,
            ):
                on_start = partial(_show_share, entry)
                report = evaluate.evaluate(entry, folder, workers, on_progress, play, on_start)
            reports.append(report)
            for warning in report.warnings:
                note(f"warning: {warning}")
            if report.failed:
                failures.append(evaluate.failure(report, folder))
            if tensorboard and importlib.util.find_spec("tensorboard"):
                _write_board(entry, folder, report)
            if not as_json:
                show_report(report, folder)
    except KeyboardInterrupt:
        fail(f"Interrupted. Resume with: pokegym eval {shlex.quote(str(out))}")
        raise typer.Exit(_INTERRUPTED) from None
    if len(reports) > 1:
        show_comparison(reports, "json" if as_json else "table")
    elif as_json:
        show_json(reports[0].to_json() | {"folder": str(out)})
    if failures:
        resume = f"Then resume with: pokegym eval {shlex.quote(str(out))}"
        raise PokegymError("\n".join([*failures, resume]))


def _show_share(config: "Evaluation", rules: "Rules") -> None:
    show_budget(config.label(config.policies[0]), rules.dollars * config.episodes)


def _with_each_head(entrants: list[dict[str, Any]], heads: list[str]) -> list[dict[str, Any]]:
    """Returns the entrants, with each model once for each head."""
    varied: list[dict[str, Any]] = []
    for entrant in entrants:
        for head in heads:
            if models.is_model(entrant["policy"]):
                models.give_flags([entrant := dict(entrant)], head=head)
            if entrant not in varied:
                varied.append(entrant)
    return varied


def _default_folder(config: "Evaluation") -> Path:
    first, *others = config.policies
    names = list(dict.fromkeys(each.name or each.policy for each in config.policies))[:3]
    head = "" if others else str(first.policy_args.get("head", ""))
    return new_folder(config.env or "", *names, head)


def _starting_point(target: str | None) -> tuple[dict[str, Any], Path | None, Path | None]:
    """Returns the values that the flags override, the folder to resume, and the saved config."""
    from pokegym.evaluation.config import Evaluation
    from pokegym.evaluation.evaluate import CONFIG
    from pokegym.tasks.table import IDS

    if target is None or target in IDS:
        return {"env": target}, None, None
    path = user_path(target)
    if path.is_dir():
        if not (path / CONFIG).is_file() or (path / "policy.json").is_file():
            raise UsageError(f"{path} holds no evaluation to resume. A policy goes in --policy.")
        return Evaluation.read(path / CONFIG).model_dump(), path, path / CONFIG
    if path.suffix.lower() in (".yaml", ".yml", ".json") or path.exists():
        return Evaluation.read(path).model_dump(), None, path if _is_saved(path) else None
    raise UsageError.unknown("env id", target, IDS)


def _is_saved(path: Path) -> bool:
    from pokegym.config.yaml_files import read_yaml
    from pokegym.evaluation.evaluate import CONFIG

    return path.name == CONFIG and "format" in read_yaml(path)


def _write_board(config: "Evaluation", folder: Path, report: "Report") -> None:
    from pokegym.evaluation.evaluate import episode_folder
    from pokegym.evaluation.staging import replacing
    from pokegym.evaluation.tensorboard import write_board
    from pokegym.recording.format.run import Run

    best = Run(episode_folder(folder, report.best.seed))
    rom = (config.env_args | config.policies[0].env_args).get("rom")
    with replacing(folder / "tensorboard") as new:  # of the evaluation that this extends
        write_board(new, report, run=None if report.failed else best, rom=rom)
