"""Evaluates the guide, random play and the blind replay on every id of some games.

python benchmarks/baselines.py Red FireRed --episodes 20
python benchmarks/baselines.py Blue --tasks Misty-v0 Surge-v0

Run it again to resume. `benchmarks/results.py runs/baselines` publishes the reports.
"""

import argparse
from pathlib import Path

from pokegym.envs.components import UNOBSERVED
from pokegym.errors import PokegymError
from pokegym.evaluation.config import Evaluation, PolicyEntry
from pokegym.evaluation.evaluate import evaluate
from pokegym.evaluation.report import REPORT, Report
from pokegym.tasks.table import BEDROOM, GAMES, IDS

LONG_TASK = 10_000  # the step limit from which random play and the blind replay get fewer episodes
FEW_EPISODES = 3


def play(env_id: str, folder: Path, policy: PolicyEntry, episodes: int, seed: int = 0) -> Report:
    """Returns the report in a folder, after playing its episodes if there is none."""
    if (folder / REPORT).is_file():
        return Report.read(folder / REPORT)
    config = Evaluation(
        env=env_id, env_args=UNOBSERVED, policies=[policy], episodes=episodes, seed=seed
    )
    return evaluate(config, folder, workers=1)


def run_baselines(env_id: str, folder: Path, episodes: int) -> None:
    """Evaluates the three policies on one id, and prints their success rates."""
    task = IDS[env_id][1]
    in_turn = {"starter": "seed"} if task.start == BEDROOM else {}
    guide = play(
        env_id, folder / "guide", PolicyEntry(policy="guide", policy_args=in_turn), episodes
    )
    episodes = FEW_EPISODES if (task.max_steps or 0) >= LONG_TASK else episodes
    reports = [guide, play(env_id, folder / "random", PolicyEntry(policy="random"), episodes)]
    if guide.success_rate:  # on other seeds than the guide's, one of which it would only repeat
        blind = PolicyEntry(policy=f"blind:{folder / 'guide'}")
        unseen = 1 + max(episode.seed for episode in guide.episodes)
        reports.append(play(env_id, folder / "blind", blind, episodes, unseen))
    print(env_id, *(f"{each.policy.name} {each.success_rate:.0%}" for each in reports), flush=True)


def main() -> None:
    """Runs the games that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="+", choices=GAMES)
    parser.add_argument("--tasks", nargs="+", default=[""], help="endings of ids; by default all")
    parser.add_argument("--episodes", type=int, default=20)
    parser.add_argument("--out", type=Path, default=Path("runs/baselines"))
    flags = parser.parse_args()
    for env_id, (game, _) in IDS.items():
        if game in flags.games and env_id.endswith(tuple(flags.tasks)):
            run_baselines(env_id, flags.out / env_id, flags.episodes)


if __name__ == "__main__":
    try:
        main()
    except PokegymError as error:
        raise SystemExit(str(error)) from None
