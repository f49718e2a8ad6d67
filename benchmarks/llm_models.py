"""Small real models on each head, beside a uniform choice among the options.

Each cell is one `pokegym eval` of five seeds. Running it again resumes.
"""

import argparse
from pathlib import Path

from harness import hardware, print_table

from pokegym.evaluation import tables
from pokegym.evaluation.config import Evaluation
from pokegym.evaluation.evaluate import evaluate
from pokegym.evaluation.report import Report

ENVS = ("PokegymPractice-v0", "PokemonRed-Starter-v0", "PokemonFireRed-RivalBattle-v0")
TEXT = "hf:HuggingFaceTB/SmolLM2-135M-Instruct"
SERVER = "compatible:SmolLM2-135M-Instruct"
CHOICE = {"head": "choice"}
GREEDY = {"temperature": 0, "max_tokens": 100}
POLICIES = {
    "uniform": ("stand-in:uniform", CHOICE),
    "smollm2": (TEXT, CHOICE),
    "smollm2-tools": (TEXT, GREEDY | {"head": "tools"}),
    "smollm2-server": (SERVER, CHOICE),
    "smollm2-server-json": (SERVER, GREEDY | {"head": "json"}),
    "smolvlm": (
        "hf:HuggingFaceTB/SmolVLM-256M-Instruct",
        CHOICE | {"show": "picture", "processor": {"do_image_splitting": False}},
    ),
}


def cell(report: Report) -> str:
    """Returns the mean milestones, and the episodes won."""
    wins = sum(episode.success for episode in report.episodes)
    score = tables.mean(report.mean_milestones, report.metrics()["milestones_interval"])
    return f"{score} of {report.max_milestones}; {wins} won"


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("policies", nargs="*", default=list(POLICIES), help=", ".join(POLICIES))
    parser.add_argument("--base-url", default="http://127.0.0.1:8080/v1")
    parser.add_argument("--envs", nargs="+", default=ENVS)
    parser.add_argument("--max-turns", type=int, default=15)
    parser.add_argument("--out", type=Path, default=Path("runs/llm-models"))
    arguments = parser.parse_args()

    def score(name: str, env: str) -> str:
        policy, policy_args = POLICIES[name]
        if policy.startswith("compatible:"):
            policy_args = policy_args | {"base_url": arguments.base_url}
        entry = {"policy": policy, "policy_args": policy_args}
        config = {
            "env": env,
            "policies": [entry],
            "episodes": 5,
            "max_turns": arguments.max_turns,
        }
        return cell(evaluate(Evaluation.checked(config), arguments.out / f"{env}-{name}", 1))

    print(hardware(), end="\n\n")
    rows = ((name, *(score(name, env) for env in arguments.envs)) for name in arguments.policies)
    print_table(("Policy", *arguments.envs), rows)


if __name__ == "__main__":
    main()
