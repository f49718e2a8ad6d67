"""The observation part that tells a network more about each option than its kind."""

import zlib

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import NDArray

from pokegym.games.state import GameState
from pokegym.games.world import Position, World
from pokegym.skills.battle.damage import expected_damage
from pokegym.skills.options import MAX_OPTIONS, Option

OPTIONS, DETAILS = "options", "option_details"  # keys of the observation
HASH_BITS, NUMBERS = 16, 5

_NEAR = 8  # tiles at which nearness is a half
_BITS = np.arange(HASH_BITS)


def details_space() -> Box:
    """Returns the space of `option_details`."""
    return Box(0, 1, (MAX_OPTIONS * (2 * HASH_BITS + NUMBERS),), np.float32)


def option_details(world: World, state: GameState, options: list[Option]) -> NDArray[np.float32]:
    """Returns for each slot the bits of two hashes, of the id and of the subject, and five numbers.

    The numbers are its nearness, whether it talks to an unbeaten trainer, a move's share of the
    foe's HP and its PP, and the HP of the member that it is for.
    """
    slots = np.zeros((MAX_OPTIONS, 2 * HASH_BITS + NUMBERS), np.float32)
    names = [name for each in options for name in (each.id, _subject(world, state, each))]
    hashes = np.array([zlib.crc32(name.encode()) for name in names])
    slots[: len(options), :-NUMBERS] = (hashes[:, None] >> _BITS & 1).reshape(len(options), -1)
    slots[: len(options), -NUMBERS:] = [_numbers(world, state, each) for each in options]
    return slots.clip(0, 1).ravel()


def _subject(world: World, state: GameState, option: Option) -> str:
    """Returns what an option is about, whatever its tile or slot: a map, an item, a move."""
    given, menu, battle = option.arguments, state.menu, state.battle
    subject: object = given.get("name", "")
    if option.skill == "goto":
        warps = world.map_with(state.map_id, state.world_flags).warps
        subject = next((w.to_map for w in warps if (w.x, w.y) == (given["x"], given["y"])), "")
    elif option.skill == "talk_to":
        subject = next(each.job for each in state.people if each.id == given["person"])
    elif menu and isinstance(entry := given.get("entry", given.get("forget")), int):
        subject = menu.entries[entry].label
    elif battle and battle.player and option.kind == "move":
        subject = [move.name for move in battle.player.moves][int(given["slot"] or 0) :][:1]
    return f"{option.skill} {subject}"


def _numbers(world: World, state: GameState, option: Option) -> list[float]:
    given, battle = option.arguments, state.battle
    nearness = is_unbeaten = damage = pp = hp = 0.0
    if tile := _tile(state, option):
        nearness = _NEAR / (_NEAR + abs(tile[0] - state.x) + abs(tile[1] - state.y))
    slot = given.get("slot", given.get("target"))
    if isinstance(person := given.get("person"), int):
        flag = world.map(state.map_id).trainers.get(person)
        is_unbeaten = flag is not None and not state.flag(flag)
    elif option.kind == "move" and battle and battle.player and isinstance(slot, int):
        foe = battle.second_enemy if given.get("target") else battle.enemy
        if foe and slot < len(moves := battle.player.moves):
            damage = expected_damage(world, battle.player, foe, moves[slot]) / max(foe.hp, 1)
            pp = moves[slot].pp / max(moves[slot].max_pp, 1)
    elif isinstance(slot, int) and slot < len(state.party):
        hp = state.party[slot].hp / max(state.party[slot].max_hp, 1)
    return [nearness, is_unbeaten, damage, pp, hp]


def _tile(state: GameState, option: Option) -> Position | None:
    x, y, person = map(option.arguments.get, ("x", "y", "person"))
    if isinstance(x, int) and isinstance(y, int):
        return x, y
    return next(((each.x, each.y) for each in state.people if each.id == person), None)
