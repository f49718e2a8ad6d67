"""The guide's choice in a battle's turn."""

import math
from collections.abc import Callable
from typing import NamedTuple

from pokegym.games.damage import NO_DAMAGE, SPECIAL_TYPES, Damage
from pokegym.games.parts import Battle, BattleKind, Condition, Item, Move, Pokemon, Status
from pokegym.games.state import GameState
from pokegym.games.tables import MoveData, MoveEffect
from pokegym.games.world import World
from pokegym.skills.battle.damage import usable
from pokegym.skills.battle.turns import is_trapped, must_switch, switch_refusal
from pokegym.tasks.guide import medicine
from pokegym.tasks.guide.actions import Action, Attack, RunAway, SendOut, UseItem
from pokegym.tasks.guide.context import GuideContext, named
from pokegym.tasks.guide.errands import HURT
from pokegym.tasks.guide.movesets import TURNS, move_data

_SURE = 0.85  # chance of a knockout on which the guide relies
_MUCH_BETTER = 2.5  # times as good as the one on the field, for which a member takes its place
_LONG_FIGHT = 6  # turns; surviving longer makes a member no better
_PP_WEIGHT, _MANY_PP = 0.12, 20  # so that of two equal moves, the one with more PP is used
_FEW_PP = 5  # of a foe's move, which potions can outlast
_LARGE_TEAM, _STRONG_LEVEL, _MOST_BOOSTS = 4, 52, 3  # for which X items are used, and how many
_TRAPPING_ABILITIES = frozenset(("ARENA TRAP", "SHADOW TAG"))
_DRAINING = (Status.POISONED, Status.BURNED)


class Aims(NamedTuple):
    """What the guide wants of a battle.

    Attributes:
        trains: Whether to fight a wild Pokémon for the experience.
        catches: Returns whether a wild Pokémon of a `dex_number` is wanted.
        uses_items: Whether the bag may be used.
        stalls: Whether to heal whenever that outlasts a hit, since the foe's PP will run out.
    """

    trains: bool
    catches: Callable[[int], bool]
    uses_items: bool
    stalls: bool = False


class _Matchup:
    """What one of our Pokémon and a foe can do to each other."""

    def __init__(self, world: World, state: GameState, ours: Pokemon, foe: Pokemon) -> None:
        self._world, self._badges, self.ours, self.foe = world, state.badges, ours, foe
        self.dealt = [self._damage(move, by_us=True) for move in ours.moves]
        taken = [self._damage(move, by_us=False) for move in foe.moves]
        hits_first = (
            each.high
            for each, move in zip(taken, foe.moves, strict=True)
            if each.high and world.move(move.id).priority > 0
        )
        drains = (ours.status in _DRAINING) + (Condition.SEEDED in ours.conditions)
        self.hp = ours.hp - ours.max_hp // 8 * drains  # what the turn's end leaves
        self._outlasts_turn = self.hp > max(hits_first, default=0)
        self.taken = max(taken, key=lambda damage: damage.mean, default=NO_DAMAGE)
        self.worths = [self._worth(*pair) for pair in zip(ours.moves, self.dealt, strict=True)]
        self.slot = max(range(len(self.worths)), key=self.worths.__getitem__, default=0)
        self.attack = self.dealt[self.slot] if self.dealt else NO_DAMAGE

    @property
    def strength(self) -> float:
        """The share of the foe's full HP that ours would take before it faints."""
        turns = min(self.ours.hp / max(self.taken.mean, 0.1), _LONG_FIGHT)
        return turns * min(self.attack.mean / max(self.foe.max_hp, 1), 1)

    @property
    def ends_it_first(self) -> bool:
        """Whether our attack almost surely knocks the foe out before it moves."""
        world = self._world
        is_faster = world.speed(self.ours, self._badges) > world.speed(self.foe)
        is_able = self.ours.status is Status.OK or self.ours.status in _DRAINING
        is_able &= self._outlasts_turn and Condition.CONFUSED not in self.ours.conditions
        return is_faster and is_able and self.attack.knockout_chance(self.foe.hp) >= _SURE

    def _damage(self, move: Move, *, by_us: bool) -> Damage:
        if by_us and usable(move):
            return self._world.damage(self.ours, self.foe, move.id, attacker_badges=self._badges)
        if by_us or move.disabled:  # a foe's PP may not count
            return NO_DAMAGE
        return self._world.damage(self.foe, self.ours, move.id, defender_badges=self._badges)

    def _worth(self, move: Move, damage: Damage) -> float:
        if not damage.high:
            return 0 if usable(move) else -1
        hp, effect = max(self.foe.hp, 1), self._world.move(move.id).effect
        share = min(damage.mean / hp, damage.accuracy)
        worth = (0.7 * share + 0.3 * damage.knockout_chance(hp)) / TURNS.get(effect, 1)
        worth *= 1.1 if effect is MoveEffect.DRAINS and self.ours.hp < self.ours.max_hp else 1
        return worth * (1 + _PP_WEIGHT * min(move.pp / _MANY_PP, 1))


def choose_turn(context: GuideContext, state: GameState, battle: Battle, aims: Aims) -> Action:
    """Returns what to do in a turn."""
    world, player, foe = context.world, battle.player, battle.enemy
    if must_switch(state):
        return SendOut(_best_reserve(world, state, foe)[0])
    if battle.kind in (BattleKind.SAFARI, BattleKind.GHOST) or player is None or foe is None:
        return RunAway()
    matchup, is_stuck = (
        _Matchup(world, state, player, foe),
        _cannot_leave(world, state, player, foe),
    )
    if not battle.trainer:
        if aims.catches(foe.dex_number) and (ball := medicine.ball(context, state)):
            return UseItem(ball)
        if not (
            is_stuck or _blocks_the_way(world, state, foe) or (aims.trains and _can_win(matchup))
        ):
            return RunAway()
    if aims.uses_items and aims.stalls and (potion := _stalling_potion(context, state, matchup)):
        return UseItem(potion, battle.slot)
    if aims.uses_items and (item := _item(context, state, battle, matchup)):
        return item
    if battle.second_enemy:
        other = _Matchup(world, state, player, battle.second_enemy)
        if max(other.worths, default=0) > max(matchup.worths, default=0):
            return Attack(other.slot, foe=1)
    if battle.kind is not BattleKind.DOUBLE and not is_stuck and not matchup.ends_it_first:
        slot, strength = _best_reserve(world, state, foe)
        if strength > _MUCH_BETTER * matchup.strength and strength > 1:
            return SendOut(slot)
    return Attack(matchup.slot)


def _best_reserve(world: World, state: GameState, foe: Pokemon | None) -> tuple[int, float]:
    """Returns the slot and the `strength` of the best member that can be sent out."""
    strengths = {
        slot: _Matchup(world, state, member, foe).strength if foe and foe.hp else member.level
        for slot, member in enumerate(state.party)
        if member.dex_number and not switch_refusal(state, slot)
    }
    return max(strengths.items(), key=lambda item: item[1], default=(0, 0))


def _cannot_leave(world: World, state: GameState, ours: Pokemon, foe: Pokemon) -> bool:
    known = foe.dex_number in world.species_names
    abilities = world.species(foe.dex_number).abilities if known else ()
    is_pulled = "MAGNET PULL" in abilities and "steel" in ours.types
    return is_trapped(state) or is_pulled or not _TRAPPING_ABILITIES.isdisjoint(abilities)


def _blocks_the_way(world: World, state: GameState, foe: Pokemon) -> bool:
    """Returns whether a script has sent a wild Pokémon, and may send it again after a flight."""
    encounters = world.map(state.map_id).encounters if state.map_id in world.map_names else ()
    return bool(encounters) and all(each.dex_number != foe.dex_number for each in encounters)


def _can_win(matchup: _Matchup) -> bool:
    ours, dealt = matchup.ours, matchup.attack.mean
    if not dealt:
        return False
    # A Pokémon too healthy to be sent to a healer must fight, or the guide would flee forever.
    turns = math.ceil(matchup.foe.hp / dealt) + 1
    return ours.hp >= HURT * ours.max_hp or turns * matchup.taken.mean < ours.hp


def _item(
    context: GuideContext, state: GameState, battle: Battle, matchup: _Matchup
) -> Action | None:
    """Returns the item that is worth a turn, if any."""
    ours, best = matchup.ours, context.strongest_slot(state)
    fighter = state.party[best]
    if not fighter.hp and (revive := medicine.cure(context, state, fighter)):
        return UseItem(revive, best)
    if ours.level < 0.8 * fighter.level:  # it only buys time
        found = medicine.potion(context, state, fighter)
        return UseItem(found[0], best) if found and found[1] > fighter.max_hp / 3 else None
    item = None if matchup.ends_it_first else _medicine(context, state, battle, matchup)
    item = item or _early_potion(context, state, battle, matchup)
    item = item or _boost(context, state, battle, matchup)
    return UseItem(item, battle.slot) if item else None


def _stalling_potion(context: GuideContext, state: GameState, matchup: _Matchup) -> Item | None:
    """Returns a potion that outlasts a deadly move with few PP, so that the foe spends them."""
    ours, foe, badges = matchup.ours, matchup.foe, state.badges
    hits = (
        context.world.damage(foe, ours, move.id, defender_badges=badges).high
        for move in foe.moves
        if 0 < move.pp <= _FEW_PP
    )
    found = None if matchup.ends_it_first else medicine.potion(context, state, ours)
    return found[0] if found and matchup.hp <= max(hits, default=0) < ours.hp + found[1] else None


def _early_potion(
    context: GuideContext, state: GameState, battle: Battle, matchup: _Matchup
) -> Item | None:
    """Returns a potion if this foe hits softly, since the next one may not."""
    found = medicine.potion(context, state, matchup.ours) if battle.enemies_left > 1 else None
    least = max(0.4 * matchup.ours.max_hp, 2.5 * matchup.taken.mean)
    return found[0] if found and found[1] > least else None


def _medicine(
    context: GuideContext, state: GameState, battle: Battle, matchup: _Matchup
) -> Item | None:
    """Returns a potion if the next hit may be the last, or else a cure or an Ether."""
    ours, hp, taken = matchup.ours, matchup.hp, matchup.taken
    if found := medicine.potion(context, state, ours):
        potion, gain = found
        is_likely = hp <= 1.1 * max(taken.high, taken.mean) and gain > 1.2 * taken.mean
        is_possible = hp <= taken.critical_high and gain > max(1.5 * taken.mean, ours.max_hp / 3)
        if is_likely or is_possible:
            return potion
    is_slowed = ours.status is Status.PARALYZED and battle.enemies_left > 2
    if is_slowed or ours.status in (Status.ASLEEP, Status.FROZEN):
        return medicine.cure(context, state, ours)
    is_spent = not matchup.attack.high and any(not move.pp for move in ours.moves)
    return medicine.ether(context, state) if is_spent else None


def _boost(
    context: GuideContext, state: GameState, battle: Battle, matchup: _Matchup
) -> Item | None:
    """Returns an X item, if a strong team is still to come and the foe leaves time for it."""
    ours, taken, stages = matchup.ours, matchup.taken, matchup.ours.stages
    if battle.enemies_left < _LARGE_TEAM or matchup.foe.level < _STRONG_LEVEL or not ours.moves:
        return None
    if ours.hp <= max(2 * taken.high, taken.critical_high) or taken.mean > ours.max_hp / 3:
        return None
    moves = [move_data(context.world, move.id) for move in ours.moves]
    kinds = [
        _booster(data)
        for data, move in zip(moves, ours.moves, strict=True)
        if data.power and move.pp
    ]
    most = {name: min(kinds.count(name) + 1, _MOST_BOOSTS) for name in kinds}
    wanted = [_booster(moves[matchup.slot]), *kinds]
    if stages.accuracy < 0 or Condition.MIST in ours.conditions:  # a long stay would undo it all
        guard = ["GUARD SPEC."] * (Condition.MIST not in ours.conditions)
        wanted = [*guard, *["X ACCURACY"] * (stages.accuracy < 0), wanted[0]]
    reached = {"X SPECIAL": stages.special_attack, "X ATTACK": stages.attack}
    names = (name for name in wanted if name not in reached or reached[name] < most.get(name, 0))
    return next(filter(None, (named(state.bag, name) for name in names)), None)


def _booster(move: MoveData) -> str:
    return "X SPECIAL" if move.type in SPECIAL_TYPES else "X ATTACK"
