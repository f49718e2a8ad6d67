"""What `pokegym eval --dry-run` prints."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING

from pokegym.cli.output import say, show_json
from pokegym.errors import UsageError
from pokegym.recording.units import dollars

if TYPE_CHECKING:
    from pokegym.evaluation.config import Evaluation
    from pokegym.evaluation.estimate import Estimate


def show_estimates(config: "Evaluation", as_json: bool) -> None:
    """Prints an estimate for each language model of a config."""
    from pokegym.evaluation.estimate import estimate

    if not (found := list(filter(None, (estimate(config, each) for each in config.policies)))):
        raise UsageError("--dry-run is for a language model: --policy PROVIDER:MODEL.")
    if as_json:
        show_json([asdict(each) for each in found])
    else:
        say("\n\n".join(map(_text, found)) + "\n\nNothing was sent, and nothing was written.")


def _text(found: "Estimate") -> str:
    cost = _range(map(dollars, found.dollars)) if found.dollars else "an unknown price"
    written = _range(f"{tokens:,}" for tokens in found.output_tokens)
    turns = f"{found.most_turns:,} turns an episode" if found.most_turns else "any number of turns"
    most = "no limit" if found.most_dollars is None else f"up to {dollars(found.most_dollars)}"
    lines = [
        f"{found.policy}, {found.episodes:,} episodes",
        f"If it plays as well as the guide: {found.turns:,} turns an episode; in all "
        f"{found.input_tokens:,} tokens in and {written} out, for {cost}.",
        f"If it plays to the limits: {turns}, and {most}.",
    ]
    if found.dollars is None:
        lines.append("Give --price IN,OUT in dollars for a million tokens.")
    elif found.budget is not None and found.budget < found.dollars[0]:
        lines.append(f"The budget of {dollars(found.budget)} would end the episodes early.")
    return "\n".join(lines)


def _range(ends: Iterable[str]) -> str:
    return " to ".join(dict.fromkeys(ends))
