"""A whole `env.step` against a plain loop over the same emulator.

Run: python benchmarks/step.py
"""

import argparse
import random
import time
from collections.abc import Iterable, Iterator
from typing import cast

import gymnasium as gym
from harness import Clock, hardware, interleave, print_table, ratios, spread

from pokegym import Session, find_rom
from pokegym.emulators import Button, Console
from pokegym.envs.env import ACTIONS, PokemonEnv
from pokegym.games.session import STEP_FRAMES
from pokegym.tasks.guide import Guide
from pokegym.tasks.starts import StartFinder

ROUNDS = 9
ROUND_STEPS = {Console.GAME_BOY: 300, Console.GBA: 60}  # of random play
STRETCH_STEPS = 16  # few enough that the two games do not drift far apart
STRETCH_EVERY = {Console.GAME_BOY: 5, Console.GBA: 12}  # one stretch in so many is compared
MAX_STRETCHES = 2500
LIMITS = {"max_steps": None, "stall_steps": None}

Rates = tuple[list[float], list[float]]  # steps a second in each round: the env's, the loop's


class PlainLoop:
    """The unmodified game with its sound, pressed for 24 frames. Nothing is read or copied.

    The GBA draws every frame and the Game Boy the last one, as the usual envs for each do.
    """

    def __init__(self, title: str, core: str | None) -> None:
        self.session = Session(find_rom(title), fidelity="exact", core=core)
        self.session.load(StartFinder(self.session).find("bedroom").emulator_state)

    def play(self, actions: Iterable[int]) -> int:
        """Presses each action's button, and returns their number."""
        run, hold = self.session.emulator.run, self.session.game.hold_frames
        draws_all = self.session.emulator.console is Console.GBA
        steps = 0
        for action in actions:
            if draws_all:
                for frame in range(STEP_FRAMES):
                    run(1, ACTIONS[action] if frame < hold else Button.NONE, draw=True)
            else:
                run(hold, ACTIONS[action])
                run(STEP_FRAMES - hold, draw=True)
            steps += 1
        return steps


def random_play(env: gym.Env, loop: PlainLoop, clock: Clock) -> Rates:
    """Both play the same random buttons from the bedroom."""
    steps = ROUND_STEPS[loop.session.emulator.console]
    ours, theirs = random.Random(0), random.Random(0)

    def step_env() -> int:
        for action in ours.choices(range(len(ACTIONS)), k=steps):
            env.step(action)
        return steps

    def step_loop() -> int:
        return loop.play(theirs.choices(range(len(ACTIONS)), k=steps))

    rates = interleave({"env": step_env, "loop": step_loop}, ROUNDS, clock)
    return rates["env"], rates["loop"]


def journey(env: gym.Env, loop: PlainLoop, clock: Clock) -> Rates:
    """The guide plays the env to the first badge; the loop repeats stretches from all the way.

    The stretches are dealt out to the rounds in turn. The loop begins each at the env's state, in
    which the sound hardware and idle interrupts are off, so it is faster than on its own.
    """
    session = cast(PokemonEnv, env.unwrapped).session
    guide = Guide(session)
    ours: list[float] = []
    theirs: list[float] = []
    for stretch in range(MAX_STRETCHES):
        compared = stretch % STRETCH_EVERY[session.emulator.console] == 0
        if compared:
            loop.session.load(session.emulator.save_state())
        actions, seconds = [], 0.0
        for _ in range(STRETCH_STEPS):
            actions.append(ACTIONS.index(guide.next_button()))
            began = clock()
            *_, info = env.step(actions[-1])
            seconds += clock() - began
            if info["is_success"]:
                return _dealt(ours), _dealt(theirs)
        if compared:
            began = clock()
            loop.play(actions)
            theirs.append(clock() - began)
            ours.append(seconds)
    raise SystemExit("The guide did not earn the badge.")


def _dealt(seconds: list[float]) -> list[float]:
    hands = (seconds[first::ROUNDS] for first in range(ROUNDS))
    return [STRETCH_STEPS * len(hand) / sum(hand) for hand in hands]


def rows(titles: Iterable[str], core: str | None, clock: Clock) -> Iterator[tuple[str, ...]]:
    """Yields a row for each game and kind of play."""
    for title in titles:
        gba_core = core if find_rom(title).release.console is Console.GBA else None
        for label, play in (("random", random_play), ("the guide's journey", journey)):
            env = gym.make(f"Pokemon{title}-v0", wait_for_input=False, core=gba_core, **LIMITS)
            loop = PlainLoop(title, gba_core)
            with env, loop.session:
                env.reset(seed=0)
                ours, theirs = play(env, loop, clock)
            figures = spread(ours), spread(theirs), spread(ratios(ours, theirs), 2)
            yield title, loop.session.emulator.core, label, *figures


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["FireRed", "Red"])
    parser.add_argument("--core", help="the GBA's core")
    parser.add_argument("--cpu-time", action="store_true", help="for a machine that is in use")
    flags = parser.parse_args()
    clock = time.process_time if flags.cpu_time else time.perf_counter
    header = "Game", "Core", "Play", "`env.step`, steps/s", "Plain loop, steps/s", "Ratio"
    print_table(header, rows(flags.games, flags.core, clock))
    print(f"Medians of {ROUNDS} rounds, with quartiles. {hardware()}.")


if __name__ == "__main__":
    main()
