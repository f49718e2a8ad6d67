"""Restoring a policy, its wrappers and its game to a step of their run."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast

from pokegym.envs.env import PokemonEnv, Reset
from pokegym.envs.episode import Info
from pokegym.errors import PokegymError, StateError
from pokegym.games.session import Press
from pokegym.games.snapshot import Snapshot
from pokegym.policies import Policy
from pokegym.recording.format.run import MEMORY, Run
from pokegym.recording.replay.seeker import Seeker
from pokegym.wrappers.stack import restore_through

Observed = tuple[Any, Info]  # a policy's observation, and the `info` that goes with it


def memory_at(run: Run, step: int) -> tuple[tuple[int, dict[str, Any]], str | None]:
    """Returns the last memory up to a step with its own step, and a warning if it was lost."""
    try:
        if kept := run.memory(step):
            parent = run.manifest.parent
            if parent and parent.policy and kept[0] <= parent.step:  # it is another policy's
                kept = step, {"attachments": kept[1]["attachments"]}
            return kept, None
    except StateError:
        pass
    lost = f"{MEMORY} is missing or damaged, so the policy goes on from step {step:,} without it."
    return (step, {}), lost if run.log.last("memory", step) else None


def resume_at(
    run: Run,
    step: int,
    kept: tuple[int, dict[str, Any]],
    policy: Policy,
    between_actions: Callable[[], object],
) -> Observed:
    """Goes to a step, and returns what the policy sees there. Nothing must be recording.

    `kept` is what `memory_at` found. `between_actions` is called while the policy acts again.
    """
    seeker = Seeker(run, cast(PokemonEnv, policy.env.unwrapped))
    kept_at, memory = kept
    policy.env.reset(seed=run.manifest.seed)
    # Asking a policy again rebuilds its memory exactly, unless that costs money.
    free = not (run.log.count("turn") or run.log.count("usage"))
    if free and kept_at < step:
        seeker.seek(kept_at)
        observed = _restore_memory(seeker, policy, memory)
        if again := _act_again(seeker, range(kept_at, step), policy, observed, between_actions):
            return again
        seeker.step = None
    seeker.seek(step)
    return _restore_memory(seeker, policy, memory)


def load_memory(run: Run, policy: Policy, memory: dict[str, Any]) -> None:
    """Gives a policy its part of what `Run.memory` found."""
    try:
        if "policy" in memory:
            policy.set_state(memory["policy"])
    except PokegymError:
        raise
    except Exception as error:
        raise StateError(
            f"{run.folder / MEMORY} holds a memory that does not fit the policy "
            f"({type(error).__name__}: {error}). Delete it to go on without."
        ) from error


def _restore_memory(seeker: Seeker, policy: Policy, memory: dict[str, Any]) -> Observed:
    snapshot = seeker.env.snapshot()
    episode = snapshot.episode | {"attachments": memory.get("attachments", {})}
    observed = restore_through(policy.env, replace(snapshot, episode=episode))
    policy.reset(seeker.run.manifest.seed)
    load_memory(seeker.run, policy, memory)
    return observed


def _act_again(
    seeker: Seeker, steps: range, policy: Policy, observed: Observed, between: Callable[[], object]
) -> Observed | None:
    """Lets the policy play from each of some steps. Returns `None` unless it does as before."""
    log, (observation, info) = seeker.run.log, observed
    moves = (log.move(step + 1) for step in steps)
    recorded = [log.press(move) if move["type"] == "press" else None for move in moves]
    heard: list[Reset | Press | Snapshot] = []
    seeker.env.listeners.append(heard.append)
    try:
        while (done := len(heard)) < len(recorded):
            action = policy.act(observation, info)
            observation, reward, terminated, truncated, info = policy.env.step(action)
            policy.observe(observation, float(reward), terminated or truncated, info)
            if len(heard) == done or heard[done:] != recorded[done : len(heard)]:
                return None
            if len(heard) < len(recorded):
                between()
    except Exception:  # such as a policy that cannot act, for a person did
        return None
    finally:
        seeker.env.listeners.remove(heard.append)
    return observation, info
