"""Which moves a Pokémon should know."""

import math
from dataclasses import astuple, replace

from pokegym.games.parts import Pokemon, Stats, Status
from pokegym.games.tables import MoveData, MoveEffect
from pokegym.games.world import World
from pokegym.skills.items.using import MOVE_SLOTS
from pokegym.skills.routes.map_graph import cached

# What one use costs, in turns. It is more than it takes where it also costs HP or the choice.
TURNS = {
    MoveEffect.RECOIL: 1.2,
    MoveEffect.HIDES: 1.4,
    MoveEffect.RAMPAGES: 1.6,
    MoveEffect.RECHARGES: 1.8,
    MoveEffect.CHARGES: 2.5,
    MoveEffect.VARIABLE: 2.0,
    MoveEffect.CONDITIONAL: 10.0,
    MoveEffect.ONE_HIT_KO: 10.0,
    MoveEffect.EXPLODES: 1000.0,
}
_LEVEL = 50  # at which moves are compared
_FOES = (  # the types of the story's trainers, the common ones twice
    *(("normal",), ("normal", "flying"), ("poison",), ("poison", "flying"), ("ghost", "poison")),
    *(("water",), ("water", "ice"), ("water", "flying"), ("grass", "poison"), ("rock", "ground")),
    *(("psychic",), ("fire",), ("fighting",), ("electric",), ("dragon", "flying"), ("ground",)),
)
_ATTACKS = (12, 60)  # in one battle, and between two healers
_LEAST_GAIN = 1.02  # for which a TM is spent


def move_data(world: World, move_id: int) -> MoveData:
    """Returns a move's data. An id that names no move gives one that does nothing."""
    try:
        return world.move(move_id)
    except KeyError:
        return MoveData(move_id, "", "", 0, 0.0, 0)


def slot_for(world: World, member: Pokemon, move_id: int) -> int | None:
    """Returns the slot in which a new move makes the best set; `None` if it makes none better."""
    slot, gain = _best_slot(world, member.dex_number, _ids(member), move_id)
    return slot if gain > 1 else None


def forced_slot_for(world: World, member: Pokemon, move_id: int) -> int | None:
    """Returns the best slot for a move that must be learnt; `None` if all four hold HM moves."""
    return _best_slot(world, member.dex_number, _ids(member), move_id)[0]


def can_learn(world: World, dex_number: int, move_id: int) -> bool:
    """Returns whether a TM or an HM can teach a move to a species. An egg learns nothing."""
    return dex_number in world.species_names and move_id in world.species(dex_number).machine_moves


def gains_by(world: World, member: Pokemon, move_id: int) -> bool:
    """Returns whether a member can learn a TM's or an HM's move, and would fight better for it."""
    return _gains_by(world, member.dex_number, _ids(member), move_id)


def _ids(member: Pokemon) -> tuple[int, ...]:
    return tuple([move.id for move in member.moves])


@cached(4096)
def _gains_by(world: World, dex_number: int, known: tuple[int, ...], move_id: int) -> bool:
    if move_id in known or not can_learn(world, dex_number, move_id):
        return False
    if world.move(move_id).name == "CUT":  # weak, and there for good
        return False
    return _best_slot(world, dex_number, known, move_id)[1] > _LEAST_GAIN


@cached(4096)
def _best_slot(
    world: World, dex_number: int, known: tuple[int, ...], move_id: int
) -> tuple[int | None, float]:
    """Returns the slot, and the worth of the new set over that of the old."""
    slots = [
        n for n, each in enumerate(known) if not world.field_moves.get(move_data(world, each).name)
    ]
    before = _worth(world, dex_number, known)
    gains = {
        slot: _worth(world, dex_number, (*known[:slot], move_id, *known[slot + 1 :])) / before
        for slot in (slots if len(known) == MOVE_SLOTS else [len(known)])
    }
    return max(gains.items(), key=lambda item: item[1], default=(None, 0))


def _worth(world: World, dex_number: int, move_ids: tuple[int, ...]) -> float:
    """Sums the damage of a row of attacks on each foe. The root rewards cover against all."""
    moves, total = [_damages(world, dex_number, each) for each in move_ids], 1.0
    for foe in range(len(_FOES)):
        best_first = sorted(((damages[foe], pp) for damages, pp in moves), reverse=True)
        row = [damage for damage, pp in best_first for _ in range(pp)]
        total += sum(math.sqrt(sum(row[:count]) / count) for count in _ATTACKS)
    return total


@cached(4096)
def _damages(world: World, dex_number: int, move_id: int) -> tuple[tuple[float, ...], int]:
    """Returns a move's mean damage a turn to each of the foes, and its PP."""
    try:
        species, move = world.species(dex_number), world.move(move_id)
    except KeyError:
        return (0.0,) * len(_FOES), 0
    stats, hp = Stats(*(base + 20 for base in astuple(species.base_stats))), species.base_hp + 70
    user = Pokemon("", dex_number, "", _LEVEL, hp, hp, Status.OK, species.types, (), stats, 0)
    foes = (replace(user, types=types, stats=Stats(*[90] * 5)) for types in _FOES)
    turns = TURNS.get(move.effect, 1)
    return tuple(world.damage(user, foe, move_id).mean / turns for foe in foes), move.pp
