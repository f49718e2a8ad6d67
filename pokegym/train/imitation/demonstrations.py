"""Recorded runs as demonstrations."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from pokegym.emulators import Button
from pokegym.envs.components import with_parts
from pokegym.envs.env import ACTIONS
from pokegym.errors import UsageError
from pokegym.games.session import STEP_FRAMES
from pokegym.recording.export.arrays import Transition, transitions
from pokegym.recording.format.run import Run, find_runs
from pokegym.recording.seeds import evaluation_seeds
from pokegym.tasks.table import find_id
from pokegym.train.config import Training

_NOOP = ACTIONS.index(Button.NONE)
_OBSERVING = ("obs_type", "observations", "spaces")  # the env_args that shape an observation


def recorded_runs(config: Training) -> list[Run]:
    """Returns the runs that a config clones. One on a validation seed is a `UsageError`."""
    folders = config.imitation.folders if config.imitation else ()
    paths = dict.fromkeys(path.resolve() for folder in folders for path in find_runs(folder))
    runs = list(map(Run, paths))
    held_out = evaluation_seeds(config.validation.episodes, split="validation")
    for run in runs:
        if run.manifest.seed in held_out:
            raise UsageError(f"{run.folder} was played on a validation seed. Clone other runs.")
    return runs


def unseen_seed(runs: Iterable[Run], episodes: int) -> int:
    """Returns the first of so many consecutive test seeds on which none of the runs was played."""
    first = 0
    for seed in sorted(run.manifest.seed for run in runs):
        if first <= seed < first + episodes:
            first = seed + 1
    return first


def decisions(run: Run, config: Training) -> Iterator[Transition]:
    """Yields the presses of a run that are worth learning, seen as the config's envs see them.

    It leaves out what a restore took back, and several buttons at once. Real-time play is
    recorded a few frames at a time: of those, only a new button counts, and a held one each time
    that the player comes to another tile.
    """
    env_args: dict[str, Any] = {"observations": None, "rewards": None, "tile_maps": None}
    env_args |= {key: value for key, value in config.all_env_args.items() if key in _OBSERVING}
    task = find_id(config.env)[1]  # the run may be of another id
    env_args.setdefault("spaces", task.spaces or 0)
    env_args["observations"] = with_parts(env_args["observations"], task.observations)
    before: Transition | None = None
    for press in transitions(run, rom=config.all_env_args.get("rom"), **env_args):
        in_real_time = press.hold == press.frames < STEP_FRAMES
        idle = in_real_time and (press.action == _NOOP or _is_held(before, press))
        if press.action >= 0 and not press.undone and not idle:
            yield press
        before = press


def _is_held(before: Transition | None, press: Transition) -> bool:
    if before is None or press.first or before.action != press.action:
        return False
    return np.array_equal(before.observation.get("place", ()), press.observation.get("place", ()))
