"""The late-game part for the moves and types of the party and of both sides of a battle."""

from typing import Any

from pokegym.envs.observations.base import MOVE_SLOTS, PARTY_SLOTS
from pokegym.envs.observations.late import LatePart, Slots
from pokegym.games.parts import Battle, Pokemon
from pokegym.games.state import GameState
from pokegym.games.tables import MoveData
from pokegym.games.world import World
from pokegym.tasks.versions import LateTables

STRONG_POWER = 150  # the power that reads as 1

_DEX_BITS = 9
_MOVE_SIZE = 6
_STAGES = "attack", "defense", "speed", "special_attack", "special_defense", "accuracy", "evasion"
_MAX_STAGE, _MAX_EFFECT = 6, 4
_SAME_TYPE_BONUS, _MEAN_ROLL = 1.5, 0.925


def move_data(world: World, move_id: int) -> MoveData | None:
    """Returns a move's data, or `None` for a number that names no move."""
    try:
        return world.move(move_id)
    except KeyError:
        return None


class MovesPart(LatePart):
    """The species, types and moves of six party slots, our side and the foe.

    Then come the battle's kind, our side's party slot, who is faster, and what affects each side.
    """

    name = "moves"

    def _make_slots(self, tables: LateTables) -> int:
        self._types, self._special = (
            Slots(tables.types, tables),
            Slots(tables.special_types, tables),
        )
        self._statuses = Slots(tables.statuses, tables)
        self._conditions = Slots(tables.conditions, tables)
        self._kinds = Slots(tables.battle_kinds, tables)
        self._pokemon_size = _DEX_BITS + 2 * self._types.size + MOVE_SLOTS * _MOVE_SIZE
        self._side_size = self._statuses.size + self._conditions.size + len(_STAGES)
        battle = self._kinds.size + PARTY_SLOTS + 1 + 2 * self._side_size
        return (PARTY_SLOTS + 2) * self._pokemon_size + battle

    def _read(self, state: GameState) -> Any:
        return state.party, state.battle

    def _summarise(self, value: tuple[Any, Battle | None], world: World) -> list[float]:
        party, battle = value
        ours, foe = (battle.player, battle.enemy) if battle else (None, None)
        numbers = []
        for member in (*party, *[None] * PARTY_SLOTS)[:PARTY_SLOTS]:
            numbers += self._pokemon(world, member, foe)
        if battle:
            numbers += self._pokemon(world, ours, foe) + self._pokemon(world, foe, ours)
            numbers += self._kinds.bits([battle.kind])
            numbers += (ours is not None and slot == battle.slot for slot in range(PARTY_SLOTS))
            numbers.append(bool(ours and foe and ours.stats.speed > foe.stats.speed))
            numbers += self._side(ours) + self._side(foe)
        return numbers

    def _pokemon(self, world: World, user: Pokemon | None, target: Pokemon | None) -> list[float]:
        if user is None:
            return [0] * self._pokemon_size
        moves = [move_data(world, move.id) for move in user.moves[:MOVE_SLOTS]]
        numbers: list[float] = [user.dex_number >> bit & 1 for bit in range(_DEX_BITS)]
        numbers += self._types.bits(user.types)
        numbers += self._types.bits(data.type for data in moves if data and data.power)
        for move, data in zip(user.moves, moves, strict=False):
            if data is None:
                numbers += [0] * _MOVE_SIZE
                continue
            effect = world.effectiveness(data.type, target.types) if target else 0
            is_usable = move.pp > 0 and not move.disabled
            numbers += is_usable, data.power / STRONG_POWER, data.accuracy
            numbers += data.name in world.field_moves, effect / _MAX_EFFECT
            numbers.append(effect * self._damage(data, user, target) if target and is_usable else 0)
        return numbers + [0] * (self._pokemon_size - len(numbers))

    def _damage(self, move: MoveData, user: Pokemon, target: Pokemon) -> float:
        """Returns the mean share of the target's remaining HP, before the type's effect.

        The formula is part of the observation, so it must not follow the guide's damage model.
        """
        if self._special.slot(move.type) is None:
            attack, defense = user.stats.attack, target.stats.defense
        else:
            attack, defense = user.stats.special_attack, target.stats.special_defense
        if not (move.power and defense):  # an unidentified ghost has no stats
            return 0
        base = (2 * user.level // 5 + 2) * move.power * attack / defense / 50 + 2
        bonus = _SAME_TYPE_BONUS if move.type in user.types else 1
        return base * bonus * _MEAN_ROLL * move.accuracy / max(target.hp, 1)

    def _side(self, side: Pokemon | None) -> list[float]:
        if side is None:
            return [0] * self._side_size
        stages = ((1 + getattr(side.stages, name) / _MAX_STAGE) / 2 for name in _STAGES)
        return [
            *self._statuses.bits([side.status]),
            *self._conditions.bits(side.conditions),
            *stages,
        ]
