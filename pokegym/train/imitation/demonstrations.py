"""Recorded runs as demonstrations."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, cast

from pokegym.envs.components import with_parts
from pokegym.envs.env import ACTIONS
from pokegym.envs.episode import Observation
from pokegym.errors import UsageError
from pokegym.recording.export.transitions import kept_steps, open_replay
from pokegym.recording.format.run import Run, find_runs
from pokegym.recording.replay.playback import Playback
from pokegym.recording.seeds import evaluation_seeds
from pokegym.tasks.table import find_id
from pokegym.train.config import Training
from pokegym.wrappers.chain import wrap_all
from pokegym.wrappers.stack import outer_actions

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


class Decision(NamedTuple):
    """A press to learn, and whether it is the first after a reset or a restore."""

    observation: Observation
    action: int
    first: bool
    step: int


def decisions(run: Run, config: Training) -> Iterator[Decision]:
    """Yields the presses of a run that are worth learning, seen as the config's envs see them.

    It leaves out what a restore took back, and buttons that no action presses.
    """
    env_args: dict[str, Any] = {"observations": None, "rewards": None, "tile_maps": None}
    env_args |= {key: value for key, value in config.all_env_args.items() if key in _OBSERVING}
    task = find_id(config.env)[1]  # the run may be of another id
    env_args.setdefault("spaces", task.spaces or 0)
    env_args["observations"] = with_parts(env_args["observations"], task.observations)
    with open_replay(run, config.all_env_args.get("rom"), env_args) as replay:
        env = wrap_all(playback := Playback(replay), config.env_wrappers(training=False))
        actions = {ACTIONS[base]: action for base, action in outer_actions(env).items()}
        kept, first = kept_steps(run), True
        while replay.step != run.steps:
            if (press := playback.next_press()) is None:
                observation, first = env.reset()[0], True
                continue
            step, action = cast(int, replay.step) + 1, actions.get(press.buttons)
            if action is not None and kept[step] and playback.is_decision:
                yield Decision(observation, action, first, step)
                first = False
            observation = env.step(action or 0)[0]
