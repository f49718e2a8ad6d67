"""Building a run's manifest from its env."""

import hashlib
from numbers import Integral
from typing import Any, cast

import gymnasium as gym

from pokegym.envs.env import PokemonEnv
from pokegym.errors import UsageError
from pokegym.policies import Profile
from pokegym.recording.format.log import button_names
from pokegym.recording.format.manifest import (
    Machine,
    Manifest,
    PolicyRecord,
    StartRecord,
    Track,
    as_json,
)
from pokegym.tasks.named_starts import starter_index
from pokegym.tasks.starts import STARTS_VERSION, Start


def describe(env: gym.Env[Any, Any], seed: int, profile: Profile) -> Manifest:
    """Returns the manifest of an episode in an env that `gym.make` made."""
    base = cast(PokemonEnv, env.unwrapped)
    if base.spec is None:
        raise UsageError("A run needs an env with an id. Make it with gym.make.")
    if not isinstance(seed, Integral) or seed < 0:
        raise UsageError(f"A seed is a whole number from 0 up, not {seed!r}.")
    env_args = {k: v for k, v in base.spec.kwargs.items() if k not in ("game", "task", "rom")}
    start = base.start_for(seed)
    return Manifest(
        track=Track(
            env=base.spec.id, view=env_args.get("view", "buttons"), settings=_settings(base)
        ),
        env_args=as_json(env_args),
        seed=seed,
        policy=PolicyRecord.of(profile),
        aids=profile.aids,
        machine=machine_of(base),
        start=start_record(start),
        counted=milestones_ahead(base, start),
    )


def machine_of(env: PokemonEnv) -> Machine:
    """Returns an env's ROM, core and fast path."""
    session, release = env.session, env.session.rom.release
    return Machine(
        game=release.title,
        revision=release.revision,
        rom_sha1=release.sha1,
        core=session.emulator.core,
        fidelity=session.fidelity,
        fast_path=session.fast_path.version,
    )


def milestones_ahead(env: PokemonEnv, start: Start | None = None) -> dict[str, bool]:
    """Returns the milestones from start to goal. One that can be missed counts only as the goal."""
    return {
        milestone.name: milestone is env.episode.goal or not milestone.optional
        for milestone in env.episode.course
        if milestone.name not in (start or env.start).milestones
    }


def _settings(env: PokemonEnv) -> dict[str, Any]:
    task, episode = env.task, env.episode
    assert env.spec is not None
    starter = env.spec.kwargs.get("starter")
    usual = None if env.varied_start else 0  # the seed's, or the first
    is_chosen = starter is not None and env.start.has_starter
    chosen_and_default = {
        "start": (start_name(env.start), task.start),
        "starter": (starter_index(env.session, starter) if is_chosen else usual, usual),
        "varied_start": (env.varied_start, bool(task.varied_start)),
        "goal": (episode.goal and episode.goal.name, task.goal),
        "max_steps": (episode.max_steps, task.max_steps),
        "stall_steps": (episode.stall_steps, task.stall_steps),
        "ends_on_blackout": (episode.ends_on_blackout, task.ends_on_blackout),
        "start_menu": (env.start_menu, task.start_menu),
        "wait_for_input": (env.wait_for_input, True),
        "fidelity": (env.session.fidelity, "fast"),
    }
    return {key: value for key, (value, default) in chosen_and_default.items() if value != default}


def start_name(start: Start) -> str:
    """Returns what a track calls a start. Two files may share a name, so a file gets a hash."""
    if start.presses is not None:
        return start.name
    return f"{start.name}#{hashlib.sha256(start.emulator_state).hexdigest()[:8]}"


def start_record(start: Start) -> StartRecord:
    """Returns a start's record for the manifest."""
    words = (f"{button_names(p.buttons)}/{p.hold}/{p.frames}" for p in start.presses or ())
    return StartRecord(
        name=start.name,
        ram_hash=start.ram_hash,
        milestones=start.milestones,
        presses=None if start.presses is None else " ".join(words),
        version=STARTS_VERSION,
    )
