"""Scoring a trained network on the test seeds, beside random play."""

import shutil
from pathlib import Path

from pokegym.policies.network_files import Card
from pokegym.runs.board import write_board
from pokegym.runs.config import Entrant, Evaluation
from pokegym.runs.evaluation import episode_folder, evaluate
from pokegym.runs.report import REPORT, Report
from pokegym.runs.run import Run
from pokegym.train.config import Training
from pokegym.train.demonstrations import recorded_runs, unseen_seed
from pokegym.train.trainer import CONFIG, TENSORBOARD, saved_config

TEST, RANDOM, BLIND = "test", "random", "blind"  # folders within a training run's


def score(config: Training, card: Card, folder: Path, alone: bool = False) -> list[Report]:
    """Returns the recorded evaluations of a folder's network and of random play on its track.

    A blind replay comes third, if the config asks for one and the network has won. With `alone`,
    as for a further seed of a grid, only the network is scored.
    """
    for name in (TEST, RANDOM, BLIND):
        shutil.rmtree(folder / name, ignore_errors=True)  # of the network before a resume
    trained = _evaluate(config, str(folder), folder / TEST)
    write_board(
        folder / TENSORBOARD,
        trained,
        step=card.steps,
        run=best_run(trained, folder / TEST),
        rom=config.keywords.get("rom"),
        hyperparameters={"seed": config.seed, "num_envs": config.num_envs, **dict(config.ppo)},
    )
    if alone:
        return [trained]
    rivals = {}
    if config.blind_replay and trained.success_rate:
        rivals[BLIND] = _evaluate(config, f"blind:{folder}", folder / BLIND, view="buttons")
    rivals = {RANDOM: _evaluate(config, "random", folder / RANDOM), **rivals}  # last: see `scores`
    for name, report in rivals.items():
        write_board(folder / name / TENSORBOARD, report)
    return [trained, *rivals.values()]


def scores(config: Training, folder: Path, alone: bool = False) -> list[Report]:
    """Returns what `score` did, if the folder holds this very run, finished; or else nothing."""
    last = folder / (TEST if alone else RANDOM) / REPORT
    if not last.is_file() or last.stat().st_mtime < (folder / CONFIG).stat().st_mtime:
        return []
    paths = [folder / name / REPORT for name in (TEST, RANDOM, BLIND)]
    same = saved_config(folder) == config
    return [Report.read(path) for path in paths if same and path.is_file()]


def best_run(report: Report, folder: Path) -> Run:
    """Returns the episode that came furthest, soonest."""
    best = max(report.episodes, key=lambda episode: (episode.score, -episode.steps))
    return Run(episode_folder(folder, best.seed))


def _evaluate(config: Training, policy: str, folder: Path, **changes: str) -> Report:
    env_args = {key: value for key, value in config.keywords.items() if key != "rewards"}
    evaluation = Evaluation(
        env=config.env,
        env_args=env_args | changes,
        policies=[Entrant(policy=policy)],
        episodes=config.test_episodes,
        seed=unseen_seed(recorded_runs(config), config.test_episodes),
    )
    if config.ray.address is None:
        return evaluate(evaluation, folder)
    from pokegym.train.ray_evaluation import player

    return evaluate(evaluation, folder, play=player(config.ray.address))
