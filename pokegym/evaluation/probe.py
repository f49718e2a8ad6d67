"""Opening an env or a snapshot to inspect it, or to preview a model's prompt."""

from pathlib import Path
from typing import Any, cast

import gymnasium as gym

from pokegym.emulators import Button
from pokegym.envs.env import ACTIONS, PokemonEnv
from pokegym.errors import UsageError
from pokegym.games.roms.find import find_release
from pokegym.games.snapshot import Snapshot
from pokegym.policies.llm.policy import make_policy
from pokegym.recording.format.run import Run, is_run
from pokegym.recording.replay.origin import track_env_args
from pokegym.recording.resume import load_memory
from pokegym.tasks.goals import find_goal
from pokegym.tasks.named_starts import check_starter
from pokegym.tasks.table import GAMES, IDS, find_id
from pokegym.wrappers.make import check_keywords


def open_target(target: str, seed: int, env_args: dict[str, Any]) -> PokemonEnv:
    """Returns the env of an id after a reset, or that of a snapshot's game at its step."""
    snapshot = None
    if target not in IDS and (Path(target).exists() or Path(target).stem != target):
        snapshot = Snapshot.load(target)
        title = snapshot.release.title
        target = f"{GAMES[title][0]}-v0"
        env_args["rom"] = env_args.get("rom") or find_release(snapshot.release).path
    find_id(target)
    check_keywords(env_args)
    env = cast(PokemonEnv, gym.make(target, **env_args).unwrapped)
    start = "snapshot" if snapshot else env.start.name
    check_starter(env.session.game, env_args.get("starter"), start)
    env.restore(snapshot) if snapshot else env.reset(seed=seed)
    return env


def preview_requests(
    env: PokemonEnv, target: str, seed: int, press: str, name: str, policy_args: dict[str, Any]
) -> list[dict[str, Any]]:
    """Returns what a model would be sent. A run's checkpoint brings the model's memory along."""
    prefix, _, model = name.partition(":")
    policy, path = make_policy(prefix, model, **policy_args), Path(target).absolute()
    wrapped: Any = policy.wrap(env)
    if target in IDS:
        wrapped.reset(seed=seed)
    else:
        is_checkpoint = path.stem.isdecimal() and is_run(path.parent.parent)
        if run := Run(path.parent.parent) if is_checkpoint else None:
            goal = track_env_args(run).get("goal", find_id(run.manifest.track.env)[1].goal)
            env.episode.goal = None if goal is None else find_goal(env.session.game, goal)
        wrapped.restore(path)
        if run and "head" in run.manifest.policy.settings and (kept := run.memory(int(path.stem))):
            load_memory(run, policy, kept[1])
    for button in parse_buttons(env, press):
        env.press(button)
    return policy.preview(wrapped.look())


def parse_buttons(env: PokemonEnv, names: str) -> list[Button]:
    """Returns the buttons in a text such as `"up up a"`."""
    known = {name.lower(): b for name, b in zip(env.get_action_meanings(), ACTIONS, strict=True)}
    words = names.lower().replace(",", " ").split()
    for word in words:
        if word not in known:
            raise UsageError.unknown("button", word, known)
    return [known[word] for word in words]
