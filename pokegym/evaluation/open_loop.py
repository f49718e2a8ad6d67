"""The open-loop baseline, which shows whether a memorised path solves a task."""

from pathlib import Path
from typing import Any, cast

import gymnasium as gym

from pokegym.emulators import Button
from pokegym.envs.env import ACTIONS, PokemonEnv
from pokegym.envs.episode import Info
from pokegym.errors import UsageError
from pokegym.files import StrPath, user_path
from pokegym.policies import Policy, Profile
from pokegym.recording.format.run import Run, find_runs


class OpenLoopPolicy(Policy):
    """Presses the buttons of one winning episode, whatever the state, and then waits.

    `folder` is a run, an evaluation or a training. Without `seed`, it takes the shortest win.
    """

    def __init__(self, folder: StrPath, *, seed: int | None = None) -> None:
        run = _shortest_win(user_path(folder), seed)
        manifest, moves = run.manifest, map(run.log.move, range(1, run.steps + 1))
        buttons = [run.log.press(move).buttons for move in moves]
        if not set(buttons) <= set(ACTIONS):
            raise UsageError(f"{run.folder} presses several buttons at once, which no action does.")
        self._actions = [ACTIONS.index(button) for button in buttons]
        task_args = dict(manifest.track.settings)
        if "start" in task_args:  # the track has only the name of a user's file
            task_args["start"] = manifest.env_args["start"]
        self.profile = Profile(
            name="blind replay",
            view="buttons",
            aids=("one winning episode",),
            settings={"of": manifest.policy.name, "seed": manifest.seed, "presses": len(buttons)},
            env_id=manifest.track.env,
            env_args={"obs_type": "ram"},
            task_args=task_args,
        )

    def wrap(self, env: gym.Env[Any, Any]) -> gym.Env[Any, Any]:
        self._episode = cast(PokemonEnv, env.unwrapped).episode
        return env

    def act(self, observation: Any, info: Info) -> int:
        step = self._episode.progress.steps
        return self._actions[step] if step < len(self._actions) else ACTIONS.index(Button.NONE)


def _shortest_win(folder: Path, seed: int | None) -> Run:
    is_training = (folder / "policy.json").is_file()
    wins = [
        run
        for run in map(Run, find_runs(folder / "test" if is_training else folder))
        if run.result and run.result.success and not run.log.count("restore")
        if seed in (None, run.manifest.seed)
    ]
    if not wins:
        which = "" if seed is None else f" with the seed {seed}"
        raise UsageError(
            f"{folder} holds no episode{which} that wins without a rollback. "
            "Record one, such as with pokegym eval --policy guide."
        )
    return min(wins, key=lambda run: run.steps)
