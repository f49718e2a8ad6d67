"""Evaluating policies: fixed seeds, a recorded run for each, and a report."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from pokegym import trust
from pokegym.cpus import usable_cpus
from pokegym.errors import UsageError
from pokegym.evaluation.config import Evaluation, PolicyEntry
from pokegym.evaluation.find_policy import check_name
from pokegym.evaluation.model_flags import is_model
from pokegym.evaluation.report import REPORT, Report, warnings_of
from pokegym.evaluation.workers import EpisodeJob, OnProgress, play_here, play_in_workers
from pokegym.files import StrPath, refuse_links, slug, user_path, write_file
from pokegym.policies import Policy
from pokegym.recording.attach import attached, env_keywords, own_id
from pokegym.recording.describe import describe
from pokegym.recording.folders import adopt_core, check_same
from pokegym.recording.format.manifest import EpisodeResult
from pokegym.recording.format.run import LOG, MANIFEST, Run, is_run
from pokegym.recording.lock import own_folder, sole_writer
from pokegym.recording.rules import UNLIMITED, Rules
from pokegym.recording.seeds import evaluation_seeds
from pokegym.tasks.named_starts import check_starter

CONFIG, EPISODES = "config.yaml", "episodes"
_SECRET = re.compile(
    r"(api.?key|(secret|access).key|(api|auth|access|hf).token|secret|password|authorization)$",
    re.I,
)


def _quiet(result: EpisodeResult | None, steps: int) -> None:
    pass


def episode_folder(folder: Path, seed: int) -> Path:
    """Returns where an evaluation keeps the run of a seed."""
    return folder / EPISODES / f"seed-{seed}"


def evaluate_policy(
    policy: Policy,
    seeds: Iterable[int],
    folder: StrPath,
    *,
    rules: Rules | None = None,
) -> Report:
    """Plays and records one episode for each seed, in this process, and writes a report.

    Example:
        ```python
        policy = seat(find_policy("random"), "PokegymPractice-v0")
        print(evaluate_policy(policy, range(10), "runs/random").success_rate)
        ```

    Args:
        policy: A policy with an env from `seat`. The env stays open.
        seeds: One seed for each episode.
        folder: The output folder. Finished episodes in it are kept, and unfinished ones resume.
        rules: The rules of each episode. Without a budget, all share the policy's default one.
    """
    folder = user_path(folder)
    if not (folders := {seed: episode_folder(folder, seed) for seed in seeds}):
        raise UsageError("An evaluation needs a seed at least.")
    with sole_writer(folder):
        rules = rules or Rules()
        if rules.budget is None:
            rules = rules.split(policy.profile, len(folders))
        _adopt_first_core(policy, folder)
        play_here(policy, rules, _unfinished(policy, folders, _quiet), _quiet)
        return _report(policy, folder, folders, rules)


def evaluate(
    config: Evaluation,
    folder: StrPath,
    workers: int | None = None,
    on_progress: OnProgress = _quiet,
    ray: str | None = None,
    on_start: Callable[[float], None] = lambda _: None,
) -> Report:
    """Runs or resumes the evaluation of a config with one policy. See `entries` for several.

    Args:
        config: The config. The folder gets a copy.
        folder: The output folder.
        workers: The number of processes. Defaults to one for each core, or more if they wait.
        on_progress: Called after each step and each finished episode.
        ray: The address of a Ray cluster to play on.
        on_start: Called with the budget in dollars, before any episode is played.
    """
    folder, (entry,) = user_path(folder), config.policies
    seeds = evaluation_seeds(config.episodes, config.seed, config.split)
    limit = {} if config.max_steps is None else {"max_steps": config.max_steps}
    entry = _with_first_context(entry, episode_folder(folder, seeds[0]))
    job = EpisodeJob(entry, config.env, config.env_args | entry.env_args | limit, Rules())
    policy, folders = job.make_policy(), {seed: episode_folder(folder, seed) for seed in seeds}
    named = None if _began_on_own_task(policy, folders[seeds[0]], config.env) else config.env
    env_args = env_keywords(policy.profile, named, job.env_args)
    env_id, rules = named or own_id(policy.profile), config.rules(policy.profile)
    job = EpisodeJob(entry, env_id, env_args, rules)
    with attached(policy, env_id, **env_args):
        policy.get_state()  # a memory that cannot be kept is refused before anything is written
        policy.check()
        with own_folder(folder, CONFIG):
            _check_config(config, folder)
            _check_budget(folders.values(), rules)
            if core := _adopt_first_core(policy, folder):
                job = replace(job, env_args={**env_args, "core": core})
            todo = _unfinished(policy, folders, on_progress)
            _keep_config(config, folder)
            on_start(rules.dollars * config.episodes)
            most = policy.profile.max_workers or usable_cpus()
            workers = workers or (most if policy.profile.waits else min(most, usable_cpus()))
            if ray is not None:
                from pokegym.evaluation.ray.episodes import play_on_ray

                play_on_ray(ray, job, todo, on_progress)
            elif (workers := min(workers, len(todo))) > 1:
                play_in_workers(job, todo, workers, on_progress)
            else:
                play_here(policy, rules, todo, on_progress)
            return _report(policy, folder, folders, rules)


def check_new(config: Evaluation) -> None:
    """Rejects a key that a new evaluation would save, and a setting that would have no effect."""
    for entry in config.policies:
        if secret := next(filter(_SECRET.search, _text_arguments(entry.policy_args)), None):
            raise UsageError(
                f"Policy arguments are saved with the results, and {secret!r} looks like a secret. "
                "Have the policy read it from the environment."
            )
        env_args = config.env_args | entry.env_args
        if (starter := env_args.get("starter")) is not None:
            policy = EpisodeJob(entry, config.env, env_args, Rules()).make_policy()
            with attached(policy, config.env, **env_args):
                find = policy.env.get_wrapper_attr
                check_starter(find("session").game, starter, find("start").name)


def failure(report: Report, folder: Path) -> str:
    """Returns why an evaluation with failed episodes has no score."""
    first = report.failed[0]
    return (
        f"{len(report.failed)} of {len(report.episodes)} episodes of {report.policy.name} failed, "
        f"so it has no score: {first.error}\nThe traceback is in "
        f"{episode_folder(folder, first.seed) / LOG}. Mend the cause."
    )


def entries(config: Evaluation, folder: Path) -> Iterator[tuple[Evaluation, Path]]:
    """Yields a config and a folder for each policy: the folder itself, if there is only one."""
    if len(config.policies) == 1:
        yield config, folder
        return
    for entry in config.policies:  # a typo in the last name should not wait for the first's hours
        check_name(entry.policy, entry.policy_args)
    with own_folder(folder, CONFIG):
        _check_config(config, folder)
        _keep_config(config, folder)
        for number, entry in enumerate(config.policies, 1):
            name = f"{number}-{slug(config.label(entry))}"
            yield config.model_copy(update={"policies": [entry]}), folder / name


def _text_arguments(arguments: Mapping[str, object]) -> Iterator[str]:
    """Yields the names of the arguments that are text, at any depth."""
    for name, value in arguments.items():
        if isinstance(value, Mapping):
            yield from _text_arguments(value)
        elif isinstance(value, str) and value:
            yield str(name)


def _began_on_own_task(policy: Policy, first: Path, env_id: str | None) -> bool:
    """Returns whether release 1.0 began it on a network's own task, and saved only the id."""
    profile = policy.profile
    if not (profile.task_args and env_id == profile.env_id and is_run(first)):
        return False
    return profile.task_args.keys() <= Run(first).manifest.env_args.keys()


def _with_first_context(entry: PolicyEntry, first: Path) -> PolicyEntry:
    """Keeps a model on the small context that it began with. Release 1.0 had no other."""
    settings = Run(first).manifest.policy.settings if is_run(first) else {}
    if is_model(entry.policy) and "head" in settings and "context" not in settings:
        return entry.model_copy(update={"policy_args": {"context": "small"} | entry.policy_args})
    return entry


def _adopt_first_core(policy: Policy, folder: Path) -> str | None:
    """Moves the env to the core that an evaluation began on, and returns it if it is another."""
    pattern = f"{EPISODES}/*/{MANIFEST}"
    runs = (Run(path.parent) for path in sorted(folder.glob(pattern)))
    if (run := next(runs, None)) is None and _is_one_of_several(folder):
        runs = (Run(path.parent) for path in sorted(folder.parent.glob(f"1-*/{pattern}"))[:1])
        run = next((each for each in runs if not each.manifest.env_args.get("core")), None)
    session = policy.env.get_wrapper_attr("session")
    before = session.emulator.core
    if run:
        adopt_core(policy, run)
    return None if session.emulator.core == before else str(session.emulator.core)


def _is_one_of_several(folder: Path) -> bool:
    return bool(re.match(r"\d+-", folder.name)) and (folder.parent / CONFIG).is_file()


def _check_config(config: Evaluation, folder: Path) -> None:
    """Rejects to resume with other settings. The budget may change, and the episodes grow."""
    if not (folder / CONFIG).is_file():
        return
    before, now = Evaluation.read(folder / CONFIG), config.model_dump(mode="json")
    may_differ = {"budget": True, "episodes": config.episodes > before.episodes}
    may_differ["env"] = None in (config.env, before.env)  # each run's track is checked
    for key, found in before.model_dump(mode="json").items():
        if found != now[key] and not may_differ.get(key):
            raise UsageError(
                f"{folder} holds an evaluation with {key} {found}, not {now[key]}. "
                "Give the same settings to resume it, or another --out."
            )


def _keep_config(config: Evaluation, folder: Path) -> None:
    trust.remember(config.model_dump())
    write_file(folder / CONFIG, config.to_yaml().encode())


def _check_budget(folders: Iterable[Path], rules: Rules) -> None:
    """Rejects another share of the budget, unless every episode so far would be the same on it."""
    for run in map(Run, filter(is_run, folders)):
        before = run.manifest.caps.get("budget", math.inf)
        spent = run.cost_usd
        hit = run.result is not None and run.result.end_reason == "budget"
        if before != rules.dollars and (hit or spent > rules.dollars):
            had = f"${before:.4g} an episode" if math.isfinite(before) else UNLIMITED
            raise UsageError(
                f"{run.folder} has spent ${spent:.4g} of another budget: {had}. "
                "Give the same --budget and --episodes to resume it, or another --out."
            )


def _unfinished(
    policy: Policy, folders: Mapping[int, Path], on_progress: OnProgress
) -> dict[int, Path]:
    todo = {}
    for seed, folder in folders.items():
        result = None
        refuse_links(folder.parent, folder.name)
        if is_run(folder):
            run = Run(folder)
            check_same(run, now := describe(policy.env, seed, policy.profile))
            if (then := run.manifest.machine) != now.machine:
                raise UsageError(
                    f"{folder} was played on {then.label}, and this env is on {now.machine.label}. "
                    "Resume it on the same, or give another --out."
                )
            result = run.result
        if result is None or result.resumable:
            todo[seed] = folder
        else:
            on_progress(result, 0)
    return todo


def _report(policy: Policy, folder: Path, folders: Mapping[int, Path], rules: Rules) -> Report:
    manifests, results, turns = [], [], []
    for run in map(Run, folders.values()):
        assert run.result is not None
        results.append(run.result)
        turns.append(run.turns())
        manifests.append(run.manifest.model_copy(update={"rules": rules.model_dump()}))
    warnings = warnings_of(map(Run, folders.values()))
    report = Report.of(manifests, results, policy_report=policy.report(turns), warnings=warnings)
    report.write(folder / REPORT)
    return report
