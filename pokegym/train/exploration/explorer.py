"""The first phase of Go-Explore: return to a cell of the archive, and act at random from there."""

import math
from collections import Counter
from collections.abc import Iterable

import numpy as np

from pokegym.emulators import Button
from pokegym.envs.env import ACTIONS, PokemonEnv
from pokegym.games.parts import Mode
from pokegym.games.state import GameState
from pokegym.train.exploration.archive import Cell, CellArchive, CellEntry, Rank
from pokegym.train.exploration.moves import Move, Moves
from pokegym.train.exploration.readings import Fact, Place, facts, free_place

_RUNS_PER_TRIP = 16
_MAX_RUN_STEPS, _MAX_TRIP_STEPS = 512, 2048
_TRIP_NOISE = 0.05  # the share of random steps, without which a trip would repeat its luck
_PATIENCE = 32  # steps on foot without a new cell, fact or level, after which a run ends
_OFF_FOOT = 0.25  # what any other step counts as
_LEDGE_TILES = 2


def _weights(of_a: float) -> list[float]:
    odd = {Button.NONE: 0.001, Button.A: of_a, Button.START: 0.001, Button.SELECT: 0}
    return [odd.get(button, 1) for button in ACTIONS]


_ON_FOOT, _ELSEWHERE = np.array(_weights(1)), np.array(_weights(5))


def _is_wild(state: GameState) -> bool:
    return state.battle is not None and not state.battle.trainer


class GoExplore:
    """Searches for the env's goal, with random buttons under the action masks.

    Args:
        env: An env with no step limits.
        seed: That of its one reset.
        rng: For cells and buttons.
        actions: A trajectory whose cells begin the archive.
        moves: Moves that are known already.

    Attributes:
        archive: The cells.
        moves: Those that the player has made without a scene.
        best: The actions of the trajectory that won, or else of the one that got furthest.
        milestones: How many that one reached.
        has_won: Whether it reached the goal.
    """

    def __init__(
        self,
        env: PokemonEnv,
        seed: int,
        rng: np.random.Generator,
        actions: bytes = b"",
        moves: Iterable[Move] = (),
    ) -> None:
        self._env, self._rng = env, rng
        self.archive, self.moves = CellArchive(), Moves(moves)
        self.best, self.milestones, self.has_won = b"", 0, False
        self._best_facts = 0
        env.reset(seed=seed)
        self._begin(b"", frozenset())
        self._keep(env.session.peek())  # the start may be a scene, which is no cell otherwise
        self._observe()
        for action in actions:
            self._step(action)
            self._observe()

    def explore(self) -> int:
        """Plays some runs and one trip, and returns their steps."""
        cells = self.archive.pick(self._rng, _RUNS_PER_TRIP)
        steps = sum(self._run(cell) for cell in cells if not self.has_won)
        if not self.has_won and (trip := self.archive.pick_trip(self._rng)):
            steps += self._travel(*trip)
        return steps

    def _run(self, cell: Cell) -> int:
        """A run ends at a wild battle, which is a cell, so that fights do not take most steps."""
        first = self._return_to(cell)
        patience, has_walked = float(_PATIENCE), False
        for _ in range(_MAX_RUN_STEPS):
            has_walked |= self._here is not None
            if not self._step(self._choose()):
                break
            patience = _PATIENCE if self._observe() else patience - (1 if self._here else _OFF_FOOT)
            state = self._env.session.peek()
            if has_walked and not self._here and state.menu and _is_wild(state):
                self._keep(state)
                break
            if patience <= 0:
                break
        return len(self._actions) - first

    def _travel(self, cell: Cell, target: Place) -> int:
        """Walks over known moves, and through battles. Random runs would take ten times as long."""
        first, ways = self._return_to(cell), self.moves.ways_to(target)
        nearest, patience = math.inf, float(_PATIENCE)
        for _ in range(_MAX_TRIP_STEPS):
            way = ways.get(self._here) if self._here else None
            if way and way[0] < nearest:
                nearest, patience = way[0], _PATIENCE
            patience -= 1 if self._here else _OFF_FOOT / 2
            is_guided = way and self._rng.random() > _TRIP_NOISE
            if not nearest or patience <= 0:
                break
            if not self._step(way[1] if way and is_guided else self._choose()):
                break
            self._observe()
        return len(self._actions) - first

    def _return_to(self, cell: Cell) -> int:
        """Restores a cell, and returns the steps that lead to it."""
        entry = self.archive.entries[cell]
        self.archive.visit(cell)
        self._env.restore(entry.snapshot)
        self._begin(entry.actions, entry.facts)
        self._passed.add(cell)
        self._observe()
        return len(entry.actions)

    def _begin(self, actions: bytes, known: frozenset[Fact]) -> None:
        self._actions, self._facts = bytearray(actions), known
        self._here: Place | None = None  # the player's tile, while free to walk
        self._last: Place | None = None  # the latest such tile
        self._walked_with = 0  # the action taken there
        self._is_scripted = False  # whether text or a battle has come since
        self._story: object = None
        self._passed: set[Cell] = set()
        self._tried: Counter[object] = Counter()

    def _choose(self) -> int:
        """On foot it prefers the buttons that it has tried least on this tile."""
        masks = self._env.action_masks()
        if self._here is None:
            return self._draw(_ELSEWHERE * masks)
        facing = self._env.session.peek().facing
        keys = [(self._here, button, button is Button.A and facing) for button in ACTIONS]
        tries = np.array([self._tried[key] for key in keys])
        action = self._draw(_ON_FOOT * masks / (0.1 + tries) ** 2)
        self._tried[keys[action]] += 1
        return action

    def _draw(self, weights: np.ndarray) -> int:
        sums = weights.cumsum()
        return int(sums.searchsorted(self._rng.random() * sums[-1], "right"))

    def _step(self, action: int) -> bool:
        """Returns whether the episode goes on."""
        if self._here:
            self._walked_with = action
        _, _, terminated, _, info = self._env.step(action)
        self._actions.append(action)
        if info["is_success"]:
            self.best, self.has_won = bytes(self._actions), True
            self.milestones = info["milestones_reached"]
        return not terminated

    def _observe(self) -> bool:
        """Notes the present state, and returns whether it gave its cell a fact or a level."""
        state = self._env.session.peek()
        self._here = free_place(state)
        self._note_move(state)
        is_turn = self._here is None and state.battle and state.battle.trainer and state.menu
        return bool(self._here or is_turn) and self._keep(state)

    def _keep(self, state: GameState) -> bool:
        progress, party = self._env.episode.progress, state.party
        if (story := (state.story, state.bag, len(progress.milestones))) != self._story:
            self._story, self._facts = story, self._facts | facts(state, progress)
        lead = (party[0].level, party[0].experience, party[0].hp) if party else (0, 0, 0)
        milestones = sum(map(self._facts.__contains__, progress.milestones))
        cell = Cell.of(state)
        rank = Rank(milestones, len(self._facts), *lead, -len(self._actions))
        old = self.archive.entries.get(cell)
        if old is None or rank > old.rank:
            entry = CellEntry(
                rank,
                (state.map_id, state.x, state.y),
                self._env.snapshot(),
                bytes(self._actions),
                self._facts,
            )
            self.archive.add(cell, entry)
            reached = len(progress.milestones), rank.facts
            if reached > (self.milestones, self._best_facts) and not self.has_won:
                self.best, (self.milestones, self._best_facts) = entry.actions, reached
        if cell not in self._passed and not _is_wild(state):
            self._passed.add(cell)
            self.archive.visit(cell)
        self._tried = self.archive.entries[cell].tried
        return old is None or rank.stage > old.rank.stage

    def _note_move(self, state: GameState) -> None:
        here, last = self._here, self._last
        if here is None:
            self._is_scripted |= state.mode is not Mode.BUSY or state.blacking_out
            return
        if last and last != here:
            distance = abs(here[1] - last[1]) + abs(here[2] - last[2])
            if not self._is_scripted or (here[0] == last[0] and distance <= _LEDGE_TILES):
                self.moves.add(last, here, self._walked_with)
        self._last, self._is_scripted = here, False
