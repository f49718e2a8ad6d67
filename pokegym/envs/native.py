"""An env's reward and observation in the engine, on the native core.

The engine counts the steps on which nothing happens but a move, and puts the built-in parts of
the observation together. `Episode` does every other step, and defines what is right.
"""

import ctypes
import struct
from collections.abc import Callable, Hashable, Mapping
from ctypes import c_double, c_int64, c_uint8, c_uint32, c_void_p
from functools import partial
from types import SimpleNamespace
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from pokegym.emulators.native.library import engine
from pokegym.emulators.native.memo import MISSING
from pokegym.envs.episode import Episode, Observation, StepOutcome
from pokegym.envs.observations import (
    LATE_PARTS,
    Array,
    EventsPart,
    ObservationPart,
    PeoplePart,
    standard,
)
from pokegym.envs.observations.standard import COLUMNS, ROWS
from pokegym.games.game import Game
from pokegym.games.native import NativeStepper, StepStatus
from pokegym.games.parts import Mode
from pokegym.games.session import Session
from pokegym.games.state import MOST_PEOPLE, GameState
from pokegym.games.world import Direction, Grid, Tile
from pokegym.skills.masks import buttons_by_field_move, buttons_off_foot, buttons_on_foot
from pokegym.tasks.goals import AnyGoal, is_users
from pokegym.tasks.progress import Progress
from pokegym.tasks.rewards import STANDARD_TERMS, TilesTerm

PHASE_PRESS, PHASE_REWARD, PHASE_OBSERVE = range(3)

_NO_LIMIT = 1 << 62
_POSITION, _TERRAIN, _COUNT = struct.Struct("<iiI"), struct.Struct("<II"), struct.Struct("<I")
# These parts depend on the state alone, so each is a query. The engine makes the next three.
_QUERIED_PARTS = (
    *(standard.PlacePart, standard.ModePart),
    *(standard.PartyPart, standard.BagPart, standard.BattlePart),
    *LATE_PARTS.values(),
    EventsPart,
    PeoplePart,
)
_ENGINE_PARTS = (standard.TilesPart, standard.VisitedPart, standard.ScreenPart)
_BUILT_IN_PARTS = (*_QUERIED_PARTS, *_ENGINE_PARTS, standard.MilestonesPart)

_TILES = sorted(Tile)  # the engine and NumPy index them by value
_FACINGS = list(Direction)
_OFF_FOOT = len(_FACINGS)  # in place of a facing
_HERE = ROWS * COLUMNS // 2
_AHEAD = np.array([*(_HERE + each.dy * COLUMNS + each.dx for each in _FACINGS), _HERE])
_ON_FOOT = np.zeros((_OFF_FOOT + 1, len(Tile), len(Tile)), np.uint8)
_ON_FOOT[:_OFF_FOOT] = [
    [[buttons_on_foot(facing, ahead, here) for here in _TILES] for ahead in _TILES]
    for facing in _FACINGS
]


class _Counts(ctypes.Structure):
    """`Counts` in engine/env/env.h."""

    _fields_ = (
        *((name, c_int64) for name in ("steps_left", "stall_left", "stall_steps", "frames")),
        *((name, c_int64) for name in ("steps", "tiles", "steps_since_tile")),
        *(("tile_reward", c_double), ("visits", c_void_p)),
        *((name, c_uint32) for name in ("rows", "columns", "events")),
    )


class _Part(ctypes.Structure):
    _fields_ = (("query", c_uint32), ("size", c_uint32), ("out", c_void_p))


class _EnvStruct(ctypes.Structure):
    """`Env` in engine/env/env.h."""

    _fields_ = (
        *(("step", c_void_p), ("phase", c_uint32)),
        *((name, c_uint32) for name in ("events", "position", "terrain", "people", "first_person")),
        *(("counts", _Counts), ("reward", c_double)),
        *((name, c_void_p) for name in ("view", "tiles", "visited", "screen")),
        *(("tile_kinds", c_uint32), ("person_kind", c_uint32), ("tile_slots", c_uint8 * 256)),
        *(("part_count", c_uint32), ("parts", _Part * 16)),
    )


class MaskArrays:
    """What the action masks of some envs are worked out from, with a row for each."""

    def __init__(self, count: int) -> None:
        self.views = np.zeros((count, ROWS * COLUMNS), np.uint8)
        self.rules = np.zeros((count, 2), np.uint8)  # what `_mask_rule` gives
        self._rows = np.arange(count)

    def masks(self, action_buttons: NDArray[np.uint8]) -> NDArray[np.bool_]:
        """Returns `PokemonEnv.action_masks` for each env, given the button of each action."""
        facings, views = self.rules[:, 0], self.views
        on_foot = _ON_FOOT[facings, views[self._rows, _AHEAD[facings]], views[:, _HERE]]
        masks: NDArray[np.bool_] = (on_foot | self.rules[:, 1])[:, None] & action_buttons != 0
        masks[:, 0] = True
        return masks


class NativeEpisode:
    """Drives the engine for one env's `Episode`.

    Attributes:
        is_built_in: Whether the env has no reward term or observation part of the user's.
    """

    def __init__(self, session: Session, stepper: NativeStepper, episode: Episode) -> None:
        self._session, self.stepper, self._episode = session, stepper, episode
        self._has_own_terms = any(
            type(each) not in STANDARD_TERMS for each in episode.terms.values()
        )
        self._own_parts = {n: p for n, p in episode.parts.items() if type(p) not in _BUILT_IN_PARTS}
        self.is_built_in = not (self._has_own_terms or self._own_parts)
        query, game = stepper.queries.of, session.game
        self.struct = _EnvStruct(
            step=stepper.pointer,
            events=query("events", partial(_events, game)),
            position=query("position", _position, lambda it: _POSITION.pack(*it)),
            terrain=query("packed terrain", lambda state: state.terrain, _pack_terrain),
            people=query("people count", lambda state: state._people_slots, _COUNT.pack),
            first_person=_person_queries(query),
            person_kind=Tile.PERSON,
        )
        self.pointer, self._counts = ctypes.addressof(self.struct), self.struct.counts
        self._advance, self._cache = engine().env_advance, stepper.reader.cache
        self._visits: Grid | None = None  # kept alive for the engine
        self._wants_masks = False
        arrays = {
            name: np.zeros(part.space.shape or (), part.space.dtype)
            for name, part in episode.parts.items()
            if name not in self._own_parts
        }
        self.write_to(arrays, MaskArrays(1), 0)

    def write_to(self, arrays: Mapping[str, Array], masks: MaskArrays, row: int) -> None:
        """Sets where the engine writes the built-in parts, and the row for the mask."""
        self._arrays, self._masks, self._row, env = arrays, masks, row, self.struct
        env.part_count, env.view = 0, None
        for name, array in arrays.items():
            part = self._episode.parts[name]
            if type(part) in _QUERIED_PARTS:
                function = partial(_part_bytes, part, self._session.game)
                self._add_part(("part", name, part.space.shape), function, array)
            elif type(part) in _ENGINE_PARTS:
                setattr(env, name, array.ctypes.data)
            if isinstance(part, standard.TilesPart | standard.VisitedPart):
                env.view = masks.views[row].ctypes.data
            if isinstance(part, standard.TilesPart):
                env.tile_kinds = part.kinds.size
                env.tile_slots[: len(Tile)] = [part.kinds.slot(tile) for tile in _TILES]
        self._wants_masks = False

    def state(self, goal: AnyGoal | None) -> GameState:
        """Returns the state for terms, parts and a goal. The user's get one that they can keep."""
        session = self._session
        if not self.is_built_in:
            return session.state()
        # The session's own may be out of date, since a vector env's threads step without it.
        if goal and is_users(goal.name):
            return session.game.decode(session.emulator.memory.frozen())
        return self.stepper.state()

    def step(self, frames: int) -> tuple[Observation, StepOutcome]:
        """Does `Episode.step`, after the session has taken its step."""
        self.stepper.struct.frames, self.struct.phase = frames, PHASE_REWARD
        self._set_limits()
        if (outcome := self.finish_step()) is None:
            self.take_counts()
            reward = self.struct.reward
            info = self._episode.info()
            if reward:
                info[f"reward_{TilesTerm.name}"] = reward
            outcome = reward, False, False, info
        self._mend_screen()
        return self.observation(), outcome

    def finish_step(self, status: int = 0) -> StepOutcome | None:
        """Takes a step from after its press to its end. Returns `None` if the engine counted it.

        Args:
            status: What the engine last said of this step, if it has begun on it.
        """
        outcome = None
        while status := status or self._advance(self.pointer):
            if status == StepStatus.NEEDS_PYTHON:
                self.take_counts()
                state = self.state(self._episode.own_goal)
                outcome = self._episode.judge(state, self.stepper.struct.frames)
                self._give_counts()
                self._counts.events = self.stepper.reader.number(self.struct.events)
            else:
                self.stepper.attend(status)
            status = 0
        return outcome

    def observe(self) -> None:
        """Makes the observation anew, after Python has changed the game or the episode."""
        self.stepper.reader.renew()
        self._give_counts()
        self._counts.events = MISSING  # so that Python does the next step
        self.struct.phase = PHASE_OBSERVE
        self.finish_step()
        self._mend_screen()

    def observation(self) -> Observation:
        """Returns a copy of the observation, with the user's own parts."""
        observation = {name: array.copy() for name, array in self._arrays.items()}
        for name, part in self._own_parts.items():
            observation[name] = part(self._session.state(), self._episode.progress)
        return observation

    def mask(self, action_buttons: NDArray[np.uint8]) -> NDArray[np.bool_]:
        """Returns the action mask, given the button of each action."""
        self.want_masks()
        mask: NDArray[np.bool_] = self._masks.masks(action_buttons)[self._row]
        return mask

    def want_masks(self) -> None:
        """Makes the engine keep the mask's row up to date from now on."""
        if not self._wants_masks:
            self._wants_masks = True
            self.struct.view = self._masks.views[self._row].ctypes.data
            self._add_part("mask", _mask_rule, self._masks.rules[self._row])
            self.struct.phase = PHASE_OBSERVE
            self.finish_step()
            self._mend_screen()

    def take_counts(self) -> None:
        """Brings the episode's progress up to date with the steps that the engine has counted."""
        counts = self._counts
        if counts.steps:
            self._episode.progress.skip(
                counts.steps, counts.frames, counts.tiles, counts.steps_since_tile
            )
            counts.steps = counts.tiles = 0

    def _mend_screen(self) -> None:
        """Puts the session's picture in place of the machine's, if that is out of date."""
        if self.struct.screen and not self._session.emulator_has_picture:
            self._arrays[standard.ScreenPart.name][..., 0] = self._session.grey()

    def _give_counts(self) -> None:
        episode, counts, map_id = self._episode, self._counts, self.stepper.state().map_id
        progress, tiles = episode.progress, episode.terms.get(TilesTerm.name)
        self._visits = visits = progress.visits.get(map_id)
        counts.visits = None if visits is None else visits.ctypes.data
        counts.rows, counts.columns = (0, 0) if visits is None else visits.shape
        pays = isinstance(tiles, TilesTerm) and tiles.pays_on(map_id)
        counts.tile_reward = (float(tiles.weight) or 0.0) if tiles and pays else 0.0
        counts.steps = counts.tiles = 0
        self._cache = self.stepper.reader.cache
        self._set_limits()
        if (name := standard.MilestonesPart.name) in self._arrays:
            self._arrays[name][:] = episode.parts[name](cast(GameState, None), progress)

    def _set_limits(self) -> None:
        episode, counts, progress = self._episode, self._counts, self._episode.progress
        counts.frames, counts.steps_since_tile = progress.frames, progress.stalled_for
        counts.stall_steps = (episode.stall_steps or _NO_LIMIT) - 1
        counts.stall_left = counts.stall_steps - progress.stalled_for
        counts.steps_left = min(episode.max_steps or _NO_LIMIT, _NO_LIMIT) - 1 - progress.steps
        needs_python = self._has_own_terms or ((goal := episode.own_goal) and goal.every_step)
        is_usual = progress.has_begun and episode.end_reason is None and not needs_python
        if not is_usual or self._cache is not self.stepper.reader.cache:
            counts.steps_left = 0

    def _add_part(self, key: Hashable, function: Callable[[Any], bytes], array: Array) -> None:
        env, query = self.struct, self.stepper.queries.of(key, function, bytes)
        env.parts[env.part_count] = query, array.nbytes, array.ctypes.data
        env.part_count += 1


def _events(game: Game, state: GameState) -> Hashable:
    """Returns all that progress, goals and the standard terms depend on, but the player's tile."""
    if state.in_demo:
        return state.map_id, state.blacking_out
    party, battle = state.party, state.battle
    foe = battle and battle.enemy
    return (
        state.map_id,
        state.event_flags & game.story_flags,
        tuple([milestone.reached(state) for milestone in game.milestones]),
        state.pokedex.owned,
        len(state.badges),
        tuple(member.level for member in party),
        any(member.hp for member in party),
        state.blacking_out,
        battle and battle.trainer,
        battle and foe and (battle.trainer, foe.dex_number, foe.level, foe.hp, foe.max_hp),
    )


def _position(state: GameState) -> tuple[int, int, bool]:
    return state.x, state.y, not state.in_demo and state.mode is not Mode.BUSY


def _person_queries(query: Callable[..., int]) -> int:
    """Returns the first of the consecutive queries for each person's tile."""

    def tile(index: int, state: GameState) -> tuple[int, int, bool]:
        return (person.x, person.y, True) if (person := state._person(index)) else (0, 0, False)

    def pack(position: tuple[int, int, bool]) -> bytes:
        return _POSITION.pack(*position)

    numbers = [query(("person", i), partial(tile, i), pack) for i in range(MOST_PEOPLE)]
    assert numbers[-1] - numbers[0] == MOST_PEOPLE - 1
    return numbers[0]


def _pack_terrain(terrain: Grid) -> bytes:
    return _TERRAIN.pack(*terrain.shape) + terrain.tobytes()


def _part_bytes(part: ObservationPart, game: Game, state: GameState) -> bytes:
    only_game = cast(Progress, SimpleNamespace(game=game))  # a query must not depend on progress
    return bytes(part(state, only_game).tobytes())


def _mask_rule(state: GameState) -> bytes:
    """Returns the facing of a player who is free to move, or `_OFF_FOOT`; then more buttons."""
    if (buttons := buttons_off_foot(state)) is None:
        return bytes((_FACINGS.index(state.facing), buttons_by_field_move(state)))
    return bytes((_OFF_FOOT, buttons))
