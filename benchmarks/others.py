"""Other projects' envs, as a contestant of release.py.

    pip install pygba --no-deps && pip install scikit-image mediapy einops
    git clone https://github.com/PWhiddy/PokemonRedExperiments

Each plays random buttons from the bedroom for 24 frames a step, as its own code does it.
"""

import contextlib
import json
import random
import sys
import tempfile
import warnings
from collections.abc import Callable
from functools import cache
from pathlib import Path

from contestant import for_seconds

from pokegym import Session, find_rom
from pokegym.tasks.starts import StartFinder

FRAMES = 24


@cache
def pygba(_: Path) -> Callable[[], object]:
    """Returns the step of pygba's env, which has no reward for FireRed."""
    import mgba.log
    from pygba import PyGBA, PyGBAEnv

    mgba.log.silence()
    rom = find_rom("FireRed")
    env = PyGBAEnv(PyGBA.load(str(rom.path)), frameskip=FRAMES - 1)
    with Session(rom, fidelity="exact", core="bindings") as session:
        state = StartFinder(session).find("bedroom").emulator_state
    size = env.gba.core._core.stateSize(env.gba.core._core)
    if not env.gba.core.load_raw_state(state[:size]):
        raise SystemExit("pygba did not load the start.")
    return lambda: env.step(random.randrange(env.action_space.n))


@cache
def experiments(checkout: Path) -> Callable[[], object]:
    """Returns the step of PokemonRedExperiments' second version, set up as its training does."""
    sys.path.append(str(checkout / "v2"))
    settings = {
        "headless": True,
        "action_freq": FRAMES,
        "max_steps": 2048 * 80,
        "init_state": str(checkout / "init.state"),
        "gb_path": str(find_rom("Red").path),
        "session_path": Path(tempfile.gettempdir()),
        **dict.fromkeys(("save_final_state", "print_rewards", "save_video", "fast_video"), False),
    }
    with contextlib.chdir(checkout / "v2"):
        from red_gym_env_v2 import RedGymEnv

        env = RedGymEnv(settings)
    env.reset()
    return lambda: env.step(random.randrange(env.action_space.n))


def play_randomly(name: str, checkout: str, seconds: float) -> float:
    """Returns the steps a second of one of them."""
    with contextlib.redirect_stdout(sys.stderr), warnings.catch_warnings(action="ignore"):
        step = (pygba if name == "pygba" else experiments)(Path(checkout).absolute())
        return for_seconds(seconds, lambda: (step(), 1)[1])


if __name__ == "__main__":
    for line in sys.stdin:
        print(play_randomly(*json.loads(line)), flush=True)
