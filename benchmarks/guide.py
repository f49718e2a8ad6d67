"""Runs the guide from power-on, and prints how it fares as Markdown.

python benchmarks/guide.py Red FireRed --seeds 20
python benchmarks/guide.py FireRed:1 --seeds 3 --fidelity exact --core stable-retro
"""

import argparse
import time
from dataclasses import dataclass, field
from statistics import median

import numpy as np

from pokegym.errors import PokegymError, RomError
from pokegym.games.roms.find import Rom, available_roms
from pokegym.games.session import Session
from pokegym.tasks.guide import Guide, starters

MAX_STEPS = 10_000


@dataclass
class Journey:
    """One run; `reached` has the steps and frames from the bedroom to each scored milestone."""

    starter: str
    reached: dict[str, tuple[int, int]] = field(default_factory=dict)
    blackouts: int = 0
    seconds: float = 0


def travel(session: Session, seed: int, starter: str) -> Journey:
    """Seeds a game that stands in the bedroom, and lets the guide play it."""
    game, journey, began = session.game, Journey(starter), time.process_time()
    session.seed(np.random.default_rng(seed))
    guide = Guide(session, starter=starter)
    ahead = [milestone for milestone in game.milestones if milestone.scored]
    frames, was_out = 0, False
    for step in range(1, MAX_STEPS + 1):
        frames += session.step(guide.next_button()).frames
        state = session.state()
        journey.blackouts += state.blacking_out and not was_out
        was_out = state.blacking_out
        for milestone in [milestone for milestone in ahead if milestone.reached(state)]:
            journey.reached[milestone.name] = step, frames
            ahead.remove(milestone)
        if not ahead:
            break
    journey.seconds = time.process_time() - began
    return journey


def report(session: Session, journeys: list[Journey]) -> None:
    """Prints a table of the starters and one of the milestones."""
    names = [milestone.name for milestone in session.game.milestones if milestone.scored]
    won = [journey for journey in journeys if len(journey.reached) == len(names)]
    in_order = sum(list(journey.reached) == names for journey in won)
    print(f"### {session.rom.release}, {session.fidelity}, {session.emulator.core}\n")
    print(f"Badges: {len(won)} of {len(journeys)}; with every milestone in order: {in_order}.")
    if lost := [seed for seed, journey in enumerate(journeys) if journey not in won]:
        print(f"Seeds that failed: {lost}.")
    print("\n| Starter | Badges | Blackouts | Median steps | Median frames | Median CPU s |")
    print("|---|--:|--:|--:|--:|--:|")
    for starter in dict.fromkeys(journey.starter for journey in journeys):
        own = [journey for journey in journeys if journey.starter == starter]
        print(
            f"| {starter} | {sum(journey in won for journey in own)} of {len(own)} "
            f"| {sum(journey.blackouts for journey in own)} | {_medians(own, names[-1])} "
            f"| {median(journey.seconds for journey in own):.0f} |"
        )
    print("\n| Milestone | Reached | Median steps | Median frames |\n|---|--:|--:|--:|")
    for name in names:
        reached = sum(name in journey.reached for journey in journeys)
        print(f"| `{name}` | {reached} | {_medians(journeys, name)} |")
    print(flush=True)


def _medians(journeys: list[Journey], name: str) -> str:
    times = [journey.reached[name] for journey in journeys if name in journey.reached]
    return " | ".join(f"{median(each):,.0f}" for each in zip(*times, strict=True)) or "- | -"


def _rom(name: str) -> Rom:
    title, _, revision = name.partition(":")
    for rom in available_roms():
        if rom.release.title == title and revision in ("", str(rom.release.revision)):
            return rom
    raise RomError(f"No {name} ROM found. Add your own with: pokegym roms import PATH")


def main() -> None:
    """Runs the games that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="+", metavar="TITLE[:REVISION]")
    parser.add_argument("--seeds", type=int, default=3, help="how many, counted from 0")
    parser.add_argument("--starters", nargs="+", help="taken in turn; by default all")
    parser.add_argument("--fidelity", choices=("fast", "exact"), default="fast")
    parser.add_argument("--core")
    flags = parser.parse_args()
    if flags.seeds < 1:
        parser.error("--seeds must be 1 or more")
    for rom in [_rom(name) for name in flags.games]:
        with Session(rom, fidelity=flags.fidelity, core=flags.core) as session:
            session.draws = False
            session.play(session.game.new_game(session.state))
            bedroom = session.emulator.save_state()
            cycle = flags.starters or starters(rom.game, rom.release.title)
            journeys = []
            for seed in range(flags.seeds):
                session.load(bedroom)
                journeys.append(travel(session, seed, cycle[seed % len(cycle)]))
            report(session, journeys)


if __name__ == "__main__":
    try:
        main()
    except PokegymError as error:
        raise SystemExit(str(error)) from None
