"""Scoring a trained network on the test seeds, beside random play."""

from pathlib import Path

from pokegym.errors import PokegymError
from pokegym.evaluation.config import Evaluation, PolicyEntry
from pokegym.evaluation.evaluate import episode_folder, evaluate, failure
from pokegym.evaluation.report import REPORT, Report
from pokegym.evaluation.staging import replacing
from pokegym.evaluation.tensorboard import write_board
from pokegym.policies.network.files import Metadata
from pokegym.recording.format.run import Run
from pokegym.train.config import Training
from pokegym.train.imitation.demonstrations import recorded_runs, unseen_seed
from pokegym.train.storage.folder import (
    BLIND,
    EVALUATIONS,
    RANDOM,
    TENSORBOARD,
    TEST,
    UNSCORED,
    saved_config,
)


def score(config: Training, card: Metadata, folder: Path, alone: bool = False) -> list[Report]:
    """Returns the recorded evaluations of a folder's network and of random play on its track.

    A blind replay comes third, if the config asks for one and the network has won. With `alone`,
    as for a further seed of a grid, only the network is scored.
    """
    trained = _evaluate(config, _as_policy(folder), folder / TEST)
    write_board(
        folder / TENSORBOARD,
        trained,
        step=card.steps,
        run=Run(episode_folder(folder / TEST, trained.best.seed)),
        rom=config.all_env_args.get("rom"),
        hyperparameters={"seed": config.seed, "num_envs": config.num_envs, **dict(config.ppo)},
    )
    rivals = {}
    if not alone:
        if config.blind_replay and trained.success_rate:
            rivals[BLIND] = _evaluate(config, f"blind:{folder}", folder / BLIND, view="buttons")
        # Random play is scored last, so its report tells `saved_scores` that all are done.
        rivals = {RANDOM: _evaluate(config, "random", folder / RANDOM), **rivals}
    for name, report in rivals.items():
        write_board(folder / name / TENSORBOARD, report)
    (folder / UNSCORED).unlink(missing_ok=True)
    return [trained, *rivals.values()]


def saved_scores(config: Training, folder: Path, alone: bool = False) -> list[Report]:
    """Returns what `score` did, if the folder holds this very training, finished; else nothing."""
    last = folder / (TEST if alone else RANDOM) / REPORT
    if not last.is_file() or (folder / UNSCORED).exists():
        return []
    if saved_config(folder, config.model_dump()) != config:
        return []
    return [Report.read(path) for name in EVALUATIONS if (path := folder / name / REPORT).is_file()]


def _as_policy(folder: Path) -> str:
    """Returns a folder's name such that `--out random` is not taken for that policy."""
    return str(folder) if len(folder.parts) > 1 else f"./{folder}"


def _evaluate(config: Training, policy: str, folder: Path, **changes: str) -> Report:
    evaluation = Evaluation(
        env=config.env,
        env_args=config.all_env_args | changes,
        policies=[PolicyEntry(policy=policy)],
        episodes=config.test_episodes,
        seed=unseen_seed(recorded_runs(config), config.test_episodes),
    )
    play = None
    if config.ray.address is not None:
        from pokegym.evaluation.ray.episodes import playing_on

        play = playing_on(config.ray.address)
    with replacing(folder) as new:
        report = evaluate(evaluation, new, play=play)
        if report.failed:
            raise PokegymError(f"{failure(report, new)} Then test again with --resume.")
    return report
