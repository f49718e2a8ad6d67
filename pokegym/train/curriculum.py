"""Starting training episodes further along. Workers import this, so it needs no torch."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, cast

import gymnasium as gym
import numpy as np

from pokegym.envs.env import PokemonEnv
from pokegym.envs.episode import Info
from pokegym.errors import UsageError
from pokegym.games.parts import Mode
from pokegym.games.snapshot import Snapshot
from pokegym.tasks.named_starts import start_names

MILESTONES, REACHED = "milestones", "reached"  # the two kinds of starts that are not listed

# Milestones behind a snapshot, its party's hit points, and minus its steps from the task's start.
Rank = tuple[int, int, int]
Snapshots = dict[str, Snapshot]  # by milestone
CallEnvs = Callable[..., Sequence[Any]]  # calls a method of every env, by its name


class CurriculumStarts(gym.Wrapper[Any, Any, Any, Any]):
    """Draws each episode's start. A share `own_start` of the episodes keeps the task's own.

    `starts` is a list of starts, `"milestones"` for the named starts on the way to the goal, or
    `"reached"` for the best snapshot that training has reached at each milestone.
    """

    def __init__(
        self, env: gym.Env[Any, Any], starts: str | Sequence[str], own_start: float
    ) -> None:
        super().__init__(env)
        self._base = cast(PokemonEnv, env.unwrapped)
        self._own_start, self._collects = own_start, starts == REACHED
        self.named_starts = _on_the_way(self._base) if starts == MILESTONES else []
        if not isinstance(starts, str):
            self.named_starts = list(starts)
        before_goal = {each.name for each in self._base.episode.course[:-1]}
        if not self.named_starts and not (
            self._collects and before_goal - {*self._base.start.milestones}
        ):
            kind = "milestone" if self._collects else "named start"
            raise UsageError(
                f"curriculum.starts is {starts}, but no {kind} lies between the start and the "
                "goal. Give a list of starts, or no curriculum."
            )
        for start in self.named_starts:  # refuses a bad one now, and not in the middle of training
            env.reset(options={"start": start})
        self._best: Snapshots = {}
        self._rng = np.random.default_rng()
        self._steps_before = self._noted = 0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, Info]:
        if seed is not None:
            self._rng = np.random.default_rng(seed).spawn(1)[0]  # apart from the env's own numbers
        self._steps_before = self._noted = 0
        starts: list[str | Snapshot] = [
            *self.named_starts,
            *(self._best[k] for k in sorted(self._best)),
        ]
        if starts and not options and self._rng.random() >= self._own_start:
            start = starts[self._rng.integers(len(starts))]
            options = {"start": start}
            if isinstance(start, Snapshot):
                self._steps_before = -_rank(start)[-1]
        return self.env.reset(seed=seed, options=options)

    def step(self, action: Any) -> Any:
        result = self.env.step(action)
        episode = self._base.episode
        if self._collects and len(episode.progress.milestones) > self._noted:
            self._offer_present()
        return result

    def compare_starts(self, ranks: Mapping[str, Rank]) -> tuple[Snapshots, bool]:
        """Returns its snapshots that beat these, and whether it differs from them at all."""
        own = _ranks(self._best)
        better = {name: self._best[name] for name in own if own[name] > ranks.get(name, ())}
        return better, own != ranks

    def adopt_starts(self, snapshots: Snapshots) -> None:
        """Takes these as the best snapshots."""
        self._best = dict(snapshots)

    def _offer_present(self) -> None:
        episode, state = self._base.episode, self._base.game_state()
        if episode.end_reason or state.mode is not Mode.OVERWORLD or state.blacking_out:
            return
        progress = episode.progress
        self._noted, name = len(progress.milestones), next(reversed(progress.milestones))
        behind = [*progress.start_milestones, *progress.milestones]
        health = sum(member.hp for member in state.party)
        rank = len(behind), health, -self._steps_before - progress.steps
        if name not in self._best or rank > _rank(self._best[name]):
            self._best[name] = Snapshot.take(
                self._base.session, episode={"behind": behind, "merit": rank}
            )


class Archive:
    """The best snapshots of all envs, as files in a folder so that a resumed training has them."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._best = {path.stem: Snapshot.load(path) for path in folder.glob("*.snapshot")}

    def exchange(self, call_envs: CallEnvs) -> None:
        """Collects the envs' better snapshots, and gives every env the best."""
        answers = call_envs("compare_starts", _ranks(self._best))
        for better, _ in answers:
            for name, snapshot in better.items():
                if name not in self._best or _rank(snapshot) > _rank(self._best[name]):
                    self._best[name] = snapshot
                    snapshot.save(self._folder / f"{name}.snapshot")
        if any(differs for _, differs in answers):
            call_envs("adopt_starts", self._best)


def _rank(snapshot: Snapshot) -> Rank:
    return tuple(snapshot.episode.get("merit", (0, 0, 0)))


def _ranks(snapshots: Snapshots) -> dict[str, Rank]:
    return {name: _rank(snapshot) for name, snapshot in snapshots.items()}


def _on_the_way(env: PokemonEnv) -> list[str]:
    """Returns the named starts after the env's own and before its goal."""
    game = env.session.game
    story = env.episode.course[:-1]
    named = set(start_names(game)) - set(env.start.milestones)
    return [
        milestone.name for milestone in story if not milestone.optional and milestone.name in named
    ]
