"""Scoring a trained network on the test seeds, beside random play."""

import shutil
from pathlib import Path

from pokegym.policies.network_files import Card
from pokegym.runs.board import write_board
from pokegym.runs.config import Entrant, Evaluation
from pokegym.runs.evaluation import episode_folder, evaluate
from pokegym.runs.report import Report
from pokegym.runs.run import Run
from pokegym.train.config import Training
from pokegym.train.trainer import TENSORBOARD

TEST, RANDOM = "test", "random"  # folders within a training run's


def score(config: Training, card: Card, folder: Path) -> tuple[Report, Report]:
    """Returns the recorded evaluations of a folder's network and of random play on its track."""
    env_args = {key: value for key, value in config.env_args.items() if key != "rewards"}
    reports = []
    for name, policy in ((TEST, str(folder)), (RANDOM, "random")):
        shutil.rmtree(folder / name, ignore_errors=True)  # of the network before a resume
        evaluation = Evaluation(
            env=config.env,
            env_args=env_args,
            policies=[Entrant(policy=policy)],
            episodes=config.test_episodes,
        )
        reports.append(evaluate(evaluation, folder / name))
    trained, random = reports
    write_board(
        folder / TENSORBOARD,
        trained,
        card.steps,
        run=best_run(trained, folder / TEST),
        rom=env_args.get("rom"),
        hyperparameters={"seed": config.seed, "num_envs": config.num_envs, **dict(config.ppo)},
    )
    write_board(folder / RANDOM / TENSORBOARD, random)
    return trained, random


def best_run(report: Report, folder: Path) -> Run:
    """Returns the episode that came furthest, soonest."""
    best = max(report.episodes, key=lambda episode: (episode.score, -episode.steps))
    return Run(episode_folder(folder, best.seed))
