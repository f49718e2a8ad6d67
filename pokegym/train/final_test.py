"""Scoring a trained network on the test seeds, beside random play."""

from functools import partial
from pathlib import Path

from pokegym.errors import PokegymError
from pokegym.evaluation.config import Evaluation, PolicyEntry
from pokegym.evaluation.evaluate import episode_folder, evaluate, failure
from pokegym.evaluation.history import TEST
from pokegym.evaluation.report import REPORT, Report
from pokegym.evaluation.tensorboard import write_board
from pokegym.files import replacing
from pokegym.policies.network.metadata import Metadata
from pokegym.recording.format.run import Run
from pokegym.train.config import Training
from pokegym.train.imitation.demonstrations import recorded_runs, unseen_seed
from pokegym.train.storage import folder as storage
from pokegym.train.storage.folder import BLIND, RANDOM, TENSORBOARD, UNSCORED


def score(
    config: Training,
    metadata: Metadata,
    folder: Path,
    skip_baselines: bool = False,
    workers: int | None = None,
) -> list[Report]:
    """Tests a folder's network and then random play, and returns their reports.

    Its reports on `other_envs` follow the first. The open-loop baseline comes last,
    if the config asks for it and the network has won.
    `skip_baselines` tests only the network, as for a further seed of a grid.
    """
    config = storage.on_saved_core(config, folder)
    test = partial(_evaluate, config, workers=workers)
    trained = test(_as_policy(folder), folder / TEST)
    write_board(
        folder / TENSORBOARD,
        trained,
        step=metadata.steps,
        run=Run(episode_folder(folder / TEST, trained.best.seed)),
        rom=config.all_env_args.get("rom"),
        hyperparameters={"seed": config.seed, "num_envs": config.num_envs, **dict(config.ppo)},
    )
    others = [
        _evaluate(
            config.model_copy(update={"env": each}), _as_policy(folder), folder / name, workers
        )
        for each, name in _other_tests(config).items()
    ]
    baselines = {}
    if not skip_baselines:
        if config.blind_replay and trained.success_rate:
            baselines[BLIND] = test(f"blind:{folder}", folder / BLIND, view="buttons")
        # Random play is scored last, so its report tells `saved_scores` that all are done.
        baselines = {RANDOM: test("random", folder / RANDOM), **baselines}
    for name, report in baselines.items():
        write_board(folder / name / TENSORBOARD, report)
    (folder / UNSCORED).unlink(missing_ok=True)
    return [trained, *others, *baselines.values()]


def saved_scores(config: Training, folder: Path, skip_baselines: bool = False) -> list[Report]:
    """Returns what `score` did, if the folder holds this very training, finished; else nothing."""
    tests = TEST, *_other_tests(config).values()
    last = folder / (tests[-1] if skip_baselines else RANDOM) / REPORT
    if not last.is_file() or (folder / UNSCORED).exists():
        return []
    if storage.saved_config(folder, config.model_dump()) != storage.on_saved_core(config, folder):
        return []
    paths = (folder / name / REPORT for name in (*tests, RANDOM, BLIND))
    return [Report.read(path) for path in paths if path.is_file()]


def _other_tests(config: Training) -> dict[str, str]:
    return {each: f"{TEST}-{each}" for each in config.other_envs}


def _as_policy(folder: Path) -> str:
    """Returns a folder's name such that `--out random` is not taken for that policy."""
    return str(folder) if len(folder.parts) > 1 else f"./{folder}"


def _evaluate(
    config: Training, policy: str, folder: Path, workers: int | None, **changes: str
) -> Report:
    evaluation = Evaluation(
        env=config.env,
        env_args=config.all_env_args | changes,
        policies=[PolicyEntry(policy=policy)],
        episodes=config.test_episodes,
        seed=unseen_seed(recorded_runs(config), config.test_episodes),
    )
    with replacing(folder) as new:
        report = evaluate(evaluation, new, workers, ray=config.ray.address)
        if report.failed:
            raise PokegymError(f"{failure(report, new)} Then test again with --resume.")
    return report
