"""What holds of every state, whatever memory it was decoded from."""

import copy
import json
import pickle

from pokegym.envs.observations import LATE_PARTS, ram_parts
from pokegym.games.parts import Mode
from pokegym.games.world import Direction, Tile
from pokegym.tasks.progress import Progress
from pokegym.tasks.versions import VERSIONS

PARTS = [*ram_parts(VERSIONS[0]), *(part(VERSIONS[1].late) for part in LATE_PARTS.values())]


def assert_valid(game, state):
    """Checks a state, its JSON, and the observation of an episode that begins and steps there."""
    plain = state.to_dict()
    assert json.loads(json.dumps(plain, allow_nan=False, ensure_ascii=False).encode()) == plain
    assert pickle.loads(pickle.dumps(state)).to_dict() == plain

    assert isinstance(state.mode, Mode) and isinstance(state.facing, Direction)
    assert state.surroundings.shape == (9, 11)
    assert state.terrain.max() < Tile.PERSON
    assert 0 <= state.money <= 999_999
    assert len(state.party) <= 6
    sides = (state.battle.player, state.battle.enemy) if state.battle else ()
    for pokemon in filter(None, (*state.party, *sides)):
        assert 0 <= pokemon.hp <= pokemon.max_hp
        assert len(pokemon.moves) <= 4
        assert all(0 <= move.pp <= move.max_pp for move in pokemon.moves)
    if state.menu:
        assert 0 <= state.menu.cursor < max(len(state.menu.entries), 1)
    assert (state.battle is not None) == (state.mode is Mode.BATTLE)
    if state.battle:
        assert 0 <= state.battle.enemies_left <= 6
        assert 0 <= state.battle.slot < max(len(state.party), 1)

    assert all(milestone.reached(state) in (True, False) for milestone in game.milestones)
    progress = Progress(game, state)
    progress.update(state, 24)
    for part in PARTS:
        assert copy.copy(part)(state, progress) in part.space, part.name


def reached(game, state):
    """Returns the names of the milestones that a state shows, in the order of the story."""
    return [milestone.name for milestone in game.milestones if milestone.reached(state)]
