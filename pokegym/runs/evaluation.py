"""Evaluating policies: fixed seeds, a recorded run for each, and a report."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path

from pokegym.errors import UsageError
from pokegym.files import StrPath, user_path, write_file
from pokegym.policies import Policy
from pokegym.runs.catalog import check_name
from pokegym.runs.config import Evaluation, Rules
from pokegym.runs.describe import describe
from pokegym.runs.folders import check_empty, check_same
from pokegym.runs.manifest import EpisodeResult
from pokegym.runs.recorder import sole_writer
from pokegym.runs.report import REPORT, Report
from pokegym.runs.run import Run, is_run
from pokegym.runs.seating import seated
from pokegym.runs.seeds import evaluation_seeds
from pokegym.runs.workers import Job, OnProgress, play_here, play_in_workers
from pokegym.vector.cpus import usable_cpus

CONFIG, EPISODES = "config.yaml", "episodes"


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
    """Evaluates a policy that `seat` gave an env, in this process. The env stays open.

    Episodes that the folder has are kept, and those that it has begun are resumed.

    Args:
        policy: The policy.
        seeds: One for each episode.
        folder: Where the runs and the report go.
        rules: Caps, supervision and storage, for each episode.
    """
    folder = user_path(folder)
    if not (folders := {seed: episode_folder(folder, seed) for seed in seeds}):
        raise UsageError("An evaluation needs a seed at least.")
    with sole_writer(folder):
        play_here(policy, rules or Rules(), _unfinished(policy, folders, _quiet), _quiet)
        return _report(policy, folder, folders)


def evaluate(
    config: Evaluation,
    folder: StrPath,
    workers: int | None = None,
    on_progress: OnProgress = _quiet,
    play: Callable[[Job, Mapping[int, Path], OnProgress], None] | None = None,
) -> Report:
    """Evaluates the one policy of a config, or resumes that; `entries` splits one with several.

    Args:
        config: What to do. The folder gets a copy, from which it can be done again.
        folder: Where the runs and the report go.
        workers: Processes; by default one for each core.
        on_progress: Told of each step and each finished episode.
        play: Plays the episodes into their folders by other means, such as a cluster.
    """
    folder, (entrant,) = user_path(folder), config.policies
    seeds = evaluation_seeds(config.episodes, config.seed, config.split)
    limit = {} if config.max_steps is None else {"max_steps": config.max_steps}
    job = Job(entrant, config.env, config.env_args | entrant.env_args | limit, config.rules)
    policy = job.make_policy()
    if (env_id := config.env or policy.profile.env_id) is None:
        raise UsageError("Name an env, such as PokegymPractice-v0.")
    with seated(policy, env_id, **job.env_args):
        policy.get_state()  # a memory that cannot be kept is refused before anything is written
        policy.check()
        with _own_folder(folder):
            _keep_config(config.model_copy(update={"env": env_id}), folder)
            folders = {seed: episode_folder(folder, seed) for seed in seeds}
            todo = _unfinished(policy, folders, on_progress)
            cpus = usable_cpus()
            workers = workers or min(cpus, policy.profile.max_workers or cpus)
            if play is not None:
                play(replace(job, env_id=env_id), todo, on_progress)
            elif (workers := min(workers, len(todo))) > 1:
                play_in_workers(replace(job, env_id=env_id), todo, workers, on_progress)
            else:
                play_here(policy, job.rules, todo, on_progress)
            return _report(policy, folder, folders)


def entries(config: Evaluation, folder: Path) -> Iterator[tuple[Evaluation, Path]]:
    """Yields a config and a folder for each policy: the folder itself, if there is only one."""
    if len(config.policies) == 1:
        yield config, folder
        return
    for entrant in config.policies:  # a slip in the last name should not wait for the first's hours
        check_name(entrant.policy, entrant.policy_args)
    with _own_folder(folder):
        _keep_config(config, folder)
        for number, entrant in enumerate(config.policies, 1):
            name = f"{number}-{slug(config.label(entrant))}"
            yield config.model_copy(update={"policies": [entrant]}), folder / name


def slug(name: str) -> str:
    """Returns a name as a part of a folder's."""
    return re.sub(r"[^a-z0-9]+", "-", name.lower())[-60:].strip("-")


def _own_folder(folder: Path) -> AbstractContextManager[None]:
    """Locks a new folder or an evaluation's. Any other is refused before a lock is left in it."""
    if folder.is_dir() and not (folder / CONFIG).is_file():
        check_empty(folder)
    return sole_writer(folder)


def _keep_config(config: Evaluation, folder: Path) -> None:
    if (folder / CONFIG).is_file():
        before = Evaluation.read(folder / CONFIG)
        # More episodes extend an evaluation, unless that changes each one's share of the budget.
        grows = config.budget is None and config.episodes > before.episodes
        for key, found in before.model_dump(mode="json").items():
            wanted = config.model_dump(mode="json")[key]
            if found != wanted and not (key == "episodes" and grows):
                raise UsageError(
                    f"{folder} holds an evaluation with {key} {found}, not {wanted}. "
                    "Give the same settings to resume it, or another --out."
                )
        if not grows:
            return
    write_file(folder / CONFIG, config.to_yaml().encode())


def _unfinished(
    policy: Policy, folders: Mapping[int, Path], on_progress: OnProgress
) -> dict[int, Path]:
    todo = {}
    for seed, folder in folders.items():
        result = None
        if is_run(folder):
            run = Run(folder)
            check_same(run, describe(policy.env, seed, policy.profile))
            result = run.result
        if result is None or result.resumable:
            todo[seed] = folder
        else:
            on_progress(result, 0)
    return todo


def _report(policy: Policy, folder: Path, folders: Mapping[int, Path]) -> Report:
    results, turns = [], []
    for run in map(Run, folders.values()):
        assert run.result is not None
        results.append(run.result)
        turns.append(run.turns())
    report = Report.of(run.manifest, results, policy_report=policy.report(turns))
    report.write(folder / REPORT)
    return report
