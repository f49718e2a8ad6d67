"""Starting training episodes further along. Workers import this, so it needs no torch."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

import gymnasium as gym
import numpy as np

from pokegym.envs.env import PokemonEnv
from pokegym.envs.episode import Info
from pokegym.errors import UsageError
from pokegym.files import user_path
from pokegym.games.parts import Mode
from pokegym.games.snapshot import Snapshot
from pokegym.tasks.named_starts import start_names
from pokegym.tasks.starts import StartFinder
from pokegym.train.schedule import Scheduled, value_at

MILESTONES, REACHED = "milestones", "reached"  # the two kinds of starts that are not listed

_LEAST_PRIORITY = 0.05  # added to a rate of failure, so that a start once learned is still met

# Milestones behind a snapshot, its party's hit points, and minus its steps from the task's start.
Rank = tuple[int, int, int]
Snapshots = dict[str, Snapshot]  # by milestone
CallEnvs = Callable[..., Sequence[Any]]  # calls a method of every env, by its name


class CurriculumStarts(gym.Wrapper[Any, Any, Any, Any]):
    """Draws each episode's start. A share `own_start` of the episodes keeps the task's own.

    Args:
        env: The env.
        starts: Named starts, files and folders of files, as a list or with weights; `"milestones"`
            for the named starts on the way to the goal; or `"reached"` for the best snapshot that
            training has reached at each milestone.
        own_start: That share.
        prioritize_failures: Whether each weight is multiplied by its recent rate of failure.
    """

    def __init__(
        self,
        env: gym.Env[Any, Any],
        starts: str | Sequence[str] | Mapping[str, Scheduled],
        own_start: Scheduled,
        prioritize_failures: bool = False,
    ) -> None:
        super().__init__(env)
        self._base = cast(PokemonEnv, env.unwrapped)
        self._own_start, self._collects = own_start, starts == REACHED
        self._prioritizes = prioritize_failures
        listed = (
            _on_the_way(self._base) if starts == MILESTONES else () if self._collects else starts
        )
        self.given_starts = weighted_starts(listed)
        before_goal = {each.name for each in self._base.episode.course[:-1]}
        if not self.given_starts and not (
            self._collects and before_goal - {*self._base.start.milestones}
        ):
            kind = "milestone" if self._collects else "named start"
            raise UsageError(
                f"curriculum.starts is {starts}, but no {kind} lies between the start and the "
                "goal. Give a list of starts, or no curriculum."
            )
        self._names: dict[str, str] = {}  # as `info` has them
        for start in self.given_starts:  # refuses a bad one now, and not in the middle of training
            name = env.reset(options={"start": start})[1]["start"]
            if name in self._names.values():
                raise UsageError(f"curriculum.starts has two files called {name}. Rename one.")
            self._names[start] = name
        self._best: Snapshots = {}
        self._rng = np.random.default_rng()
        self._steps_before = self._noted = self._training_steps = 0
        self._success: Mapping[str, float] = {}

    def follow_training(self, steps: int, success: Mapping[str, float]) -> None:
        """Takes the training's steps, and the recent success rate from each start by its name."""
        self._training_steps, self._success = steps, success

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, Info]:
        if seed is not None:
            self._rng = np.random.default_rng(seed).spawn(1)[0]  # apart from the env's own numbers
        self._steps_before = self._noted = 0
        options = dict(options or {})
        if "start" not in options and (key := self._draw()):
            options["start"] = key
            if snapshot := self._best.get(key):
                self._steps_before = -_rank(snapshot)[-1]
                options["start"] = replace(StartFinder(self._base.session).find(snapshot), name=key)
        return self.env.reset(seed=seed, options=options or None)

    def _draw(self) -> str | None:
        """Returns a given start or the name of a snapshot, or `None` for the task's own start."""
        steps = self._training_steps
        given = self.given_starts | dict.fromkeys(sorted(self._best), 1.0)
        weights = np.array([value_at(weight, steps) for weight in given.values()])
        if self._prioritizes:
            success = np.array([self._success.get(self._names.get(key, key), 0) for key in given])
            weights = weights * (1 - success + _LEAST_PRIORITY)
        if not weights.any() or self._rng.random() < value_at(self._own_start, steps):
            return None
        return list(given)[self._rng.choice(len(given), p=weights / weights.sum())]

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


def weighted_starts(starts: Iterable[str] | Mapping[str, Scheduled]) -> dict[str, Scheduled]:
    """Returns the weight of each start. A folder stands for its files, each with its weight."""
    pairs = starts.items() if isinstance(starts, Mapping) else Counter(starts).items()
    found: dict[str, Scheduled] = {}
    for start, weight in pairs:
        is_folder = not re.fullmatch(r"[a-z0-9-]+", start) and user_path(start).is_dir()
        files = (
            sorted(str(p) for p in user_path(start).glob("[!.]*") if p.is_file())
            if is_folder
            else [start]
        )
        if not files:
            raise UsageError(f"curriculum.starts has the folder {start}, which holds no file.")
        found |= dict.fromkeys(files, weight)
    return found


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
