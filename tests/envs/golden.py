"""Golden trajectories: a seed and actions for each id and core, with what they must always give.

    python -m tests.envs.golden [GAME ...]

records the missing ones for each imported ROM (of revision 0, unless one is named as
"FireRed rev 1") and each installed core. It never changes one that has its `gives`.

A new trajectory plays the guide's buttons. To choose the actions yourself, write an entry with
`env`, `seed`, `actions` and any `env_args`, and let the command complete it.
"""

import sys
import zlib
from collections import defaultdict
from hashlib import sha256
from itertools import groupby
from pathlib import Path

import gymnasium as gym
import yaml

from pokegym import IDS, Session, SetupError
from pokegym.emulators import Console
from pokegym.games.catalog import RELEASES
from pokegym.games.kanto import GOALS
from pokegym.games.roms.find import available_roms
from pokegym.tasks import Guide
from pokegym.tasks.frozen_starts import reference_core
from pokegym.tasks.table import BEDROOM

FOLDER = Path(__file__).with_name("golden_trajectories")
LETTERS = ".UDLRABSE"  # the actions of the buttons view; S is START and E is SELECT
OPENING = ".SBEB"  # the guide never presses START or SELECT, which some ids mask
MOST_STEPS = 150


def cores(title):
    """Returns each value of `core` that a game is recorded on."""
    on_gba = any(each.title == title and each.console is Console.GBA for each in RELEASES)
    return ("native", *(("system", "stable-retro", "bindings") if on_gba else ("pyboy",)))


def task_cores(title, task):
    """Returns those for one task. A start past the first badge takes minutes on the others."""
    is_late = task.start not in (BEDROOM, *list(GOALS)[: list(GOALS).index("mt-moon")])
    return ("native",) if is_late else cores(title)


def golden_file(rom, core):
    """Returns the file of a ROM's trajectories on the installed version of a core.

    The native Game Boy shares PyBoy's.
    """
    with Session(rom, core=core) as session:
        return FOLDER / f"{rom.release} on {reference_core(session)}.yaml".replace(" ", "-").lower()


def read(path):
    return yaml.safe_load(path.read_text()) if path.exists() else {}


def make_env(trajectory, rom, core):
    env_args = {"obs_type": "ram"} | trajectory.get("env_args", {})
    return gym.make(trajectory["env"], rom=rom.path, core=core, **env_args)


def play(env, trajectory):
    """Returns what a trajectory's seed and actions give."""
    base, actions = env.unwrapped, trajectory["actions"]
    if isinstance(actions, str):
        actions = [LETTERS.index(letter) for letter in actions.replace(" ", "")]
    observations, masks, paid = sha256(), sha256(), defaultdict(lambda: defaultdict(list))

    def look(observation):
        for name in sorted(observation):
            observations.update(name.encode() + observation[name].tobytes())
        masks.update(env.action_masks().tobytes())

    look(env.reset(seed=trajectory["seed"])[0])
    total = 0
    for step, action in enumerate(actions, 1):
        observation, reward, terminated, truncated, info = env.step(action)
        look(observation)
        total += reward
        for key, value in info.items():
            if key.startswith("reward_") and value:
                paid[key.removeprefix("reward_")][round(value, 6)].append(step)
    episode, start = base.episode, base.start_for(trajectory["seed"])
    return {
        "start": {"name": start.name, "ram": start.ram_hash},
        "rules": {
            "goal": episode.goal.name,
            "max_steps": episode.max_steps,
            "stall_steps": episode.stall_steps,
            "ends_on_blackout": episode.ends_on_blackout,
        },
        "milestones": base.milestones,
        "rewards": {
            term: {value: _spans(steps) for value, steps in values.items()}
            for term, values in paid.items()
        },
        "return": round(total, 6),
        "ending": {"reason": info["end_reason"], "terminated": terminated, "truncated": truncated},
        "frames": info["frames"],
        "observations": observations.hexdigest()[:16],
        "masks": masks.hexdigest()[:16],
    }


def _spans(steps):
    """Returns "1-3 7" for the steps 1, 2, 3 and 7, and a lone step as a number."""
    runs = [[s for _, s in run] for _, run in groupby(enumerate(steps), lambda p: p[1] - p[0])]
    words = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return " ".join(words) if len(steps) > 1 else steps[0]


def _guides_buttons(env, trajectory, title):
    env.reset(seed=trajectory["seed"])
    guide, names = Guide(env.session), env.get_action_meanings()
    letters = ""
    while len(letters) < MOST_STEPS and env.episode.end_reason is None:
        if len(letters) < len(OPENING):
            letters += OPENING[len(letters)]
        else:
            button = guide.next_button()
            letters += LETTERS[names.index(button.name) if button else 0]
        env.step(LETTERS.index(letters[-1]))
    return " ".join(letters[at : at + 10] for at in range(0, len(letters), 10))


def record(rom, core):
    """Adds a ROM's missing trajectories on a core."""
    path, title = golden_file(rom, core), rom.release.title
    trajectories = read(path)
    for env_id, (game, task) in IDS.items():
        if game == title and core in task_cores(title, task):
            trajectories.setdefault(
                env_id, {"env": env_id, "seed": zlib.crc32(env_id.encode()) % 100}
            )
    for name, trajectory in trajectories.items():
        if "gives" not in trajectory:
            with make_env(trajectory, rom, core) as env:
                if "actions" not in trajectory:
                    trajectory["actions"] = _guides_buttons(env, trajectory, title)
                trajectory["gives"] = play(env, trajectory)
            path.write_text(
                yaml.dump(trajectories, sort_keys=False, default_flow_style=None, width=100)
            )
            print(f"{path.name}: {name}")


if __name__ == "__main__":
    for found in available_roms():
        if str(found.release) in (sys.argv[1:] or [found.release.title]):
            for each in reversed(cores(found.release.title)):  # PyBoy writes the file it shares
                try:
                    record(found, each)
                except SetupError as error:
                    print(error)
