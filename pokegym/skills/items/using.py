"""The skills that use, teach, give or toss an item from the bag."""

from pokegym.games.game import Look, Script
from pokegym.games.parts import BattleKind, Item, ItemKind, MenuKind, Mode, Question, Role
from pokegym.games.tables import ItemEffect
from pokegym.games.world import World
from pokegym.skills.battle import turns
from pokegym.skills.items import bag
from pokegym.skills.items.uses import ON_A_MEMBER, item_refusal, move_for
from pokegym.skills.menus import prompts
from pokegym.skills.menus.navigation import (
    asks,
    back_out,
    close_bag,
    find,
    find_member,
    is_open,
    pick,
    read_on,
    set_quantity,
    situation,
)
from pokegym.skills.outcome import Skill, done, impossible, interrupted
from pokegym.skills.routes import targets
from pokegym.skills.routes.walking import approach, face, free_state

SLEEPER = "sleeping Pokémon"
MOVE_SLOTS = 4


def use_item(world: World, look: Look, name: str, target: int | str | None) -> Skill:
    """Uses an item. For a rod or the Poké Flute, it first walks to the water or the sleeper."""
    state = look()
    if state.battle is None:
        bag.require_free(state)
    elif turns.require_turn(look).kind is BattleKind.SAFARI:
        raise impossible("The bag stays shut in a Safari battle; use safari_turn.")
    item = bag.find_item(world, state.bag, name)
    effect = world.item(item.id).effect
    if effect is ItemEffect.TEACH and state.battle is None:
        return (yield from teach(world, look, name, target or 0, None))
    active = state.battle.slot if state.battle else 0
    slot = active if target is None else find_member(state, target)
    if reason := item_refusal(world, state, item, slot):
        raise impossible(reason)
    if effect is ItemEffect.FISH:
        yield from face(world, look, free_state(world, look).map_id, targets.shore, "any water")
    if effect is ItemEffect.WAKE and state.mode is Mode.OVERWORLD:
        yield from _talk_to_sleeper(world, look)
    if look().battle is None or state.battle is not None:  # unless the sleeper has woken
        yield from _use(world, look, item)
    if effect in ON_A_MEMBER and is_open(look(), MenuKind.PARTY):
        yield from pick(look, MenuKind.PARTY, slot)
    if effect in (ItemEffect.RESTORE_MOVE, ItemEffect.RAISE_PP) and is_open(look(), MenuKind.OTHER):
        yield from pick(look, MenuKind.OTHER, move_for(world, effect, state.party[slot]) or 0)
    is_left_open = is_open(look(), MenuKind.START, MenuKind.BAG, MenuKind.PARTY)
    if is_left_open and not turns.must_switch(look()):
        yield from back_out(look)
    after = look()
    has_missed = effect is ItemEffect.CATCH and is_open(after, MenuKind.BATTLE)
    if (effect in ON_A_MEMBER or has_missed) and item in after.bag and after.party == state.party:
        raise interrupted(f"{item.name} was not used up; {situation(after)}.")
    return done(f"Used {item.name}; {situation(after)}.")


def _use(world: World, look: Look, item: Item) -> Script:
    yield from bag.choose_item(world, look, item)
    if is_open(look(), MenuKind.ACTIONS):
        yield from pick(look, MenuKind.ACTIONS, Role.USE)


def _talk_to_sleeper(world: World, look: Look) -> Script:
    """Some games offer the flute in this talk, and in the others it works from beside them."""
    if sleeper := next((each for each in look().people if each.name == SLEEPER), None):
        yield from approach(world, look, sleeper)
        yield from read_on(look)
        if is_open(look(), MenuKind.YES_NO):
            yield from pick(look, MenuKind.YES_NO, Role.YES)


def teach(
    world: World, look: Look, name: str, target: int | str, forget: int | str | None
) -> Skill:
    """Teaches a TM or an HM. Without `forget`, it stops if the game asks for a move to go."""
    bag.require_free(state := look())
    item, slot = bag.find_item(world, state.bag, name), find_member(state, target)
    data, member = world.item(item.id), state.party[slot]
    if data.effect is not ItemEffect.TEACH:
        raise impossible(f"{item.name} is no TM or HM.")
    if reason := item_refusal(world, state, item, slot):
        raise impossible(reason)
    old = None
    if forget is not None and len(member.moves) == MOVE_SLOTS:
        old = member.moves[find("move", forget, (move.name for move in member.moves))].name
        if world.field_moves.get(old):
            raise impossible(f"{old} is an HM move, which cannot be forgotten.")
    yield from _use(world, look, item)
    if is_open(look(), MenuKind.YES_NO):
        yield from pick(look, MenuKind.YES_NO, Role.YES)
    yield from pick(look, MenuKind.PARTY, slot)
    move = world.move(data.move).name
    if asks(look(), Question.LEARN_MOVE):
        if old is None:
            return done(f"{member.nickname} must forget a move to learn {move}; use learn_move.")
        yield from prompts.learn_move(look, old)
    yield from close_bag(look)
    if all(each.id != data.move for each in look().party[slot].moves):
        raise interrupted(f"{member.nickname} did not learn {move}; {situation(look())}.")
    return done(f"{member.nickname} learnt {move}.")


def give_item(world: World, look: Look, name: str, target: int | str) -> Skill:
    """Has a member hold an item. What it held goes into the bag."""
    bag.require_free(state := look())
    item, slot = bag.find_item(world, state.bag, name), find_member(state, target)
    member = state.party[slot]
    if not world.item(item.id).holdable:
        raise impossible(f"{item.name} does nothing when held.")
    if not member.dex_number or member.item == item.name:
        raise impossible(
            f"{member.nickname} {'holds one already' if member.item else 'is an egg'}."
        )
    yield from bag.choose_item(world, look, item)
    yield from pick(look, MenuKind.ACTIONS, Role.GIVE)
    yield from pick(look, MenuKind.PARTY, slot)
    if is_open(look(), MenuKind.YES_NO):
        yield from pick(look, MenuKind.YES_NO, Role.YES)
    yield from back_out(look)
    if look().party[slot].item != item.name:
        raise interrupted(f"{member.nickname} did not take {item.name}.")
    return done(f"{member.nickname} holds {item.name}.")


def toss(world: World, look: Look, name: str, quantity: int | None) -> Skill:
    """Throws items away."""
    bag.require_free(state := look())
    item = bag.find_item(world, state.bag, name)
    if not bag.can_part_with(world, item) or (item.pocket and world.item(item.id).move):
        raise impossible(f"{item.name} cannot be tossed.")
    count = bag.require_quantity(item, quantity)
    yield from bag.choose_item(world, look, item)
    yield from pick(look, MenuKind.ACTIONS, Role.HARMFUL)
    yield from set_quantity(look, count, item.quantity)
    yield from pick(look, MenuKind.YES_NO, Role.HARMFUL)
    yield from back_out(look)
    return done(f"Tossed {count} {item.name}.")


def catch(world: World, look: Look, ball: str | None) -> Skill:
    """Throws balls until the foe is caught, they run out, or there is another choice to make."""
    battle = turns.require_turn(look)
    if battle.kind is BattleKind.SAFARI:
        while (state := look()).battle and is_open(state, MenuKind.BATTLE):
            yield from turns.safari_turn(look, "ball")
        return done(f"Threw balls until the end; {situation(look())}.")
    balls = [each for each in look().bag if each.kind is ItemKind.BALL]
    if ball is None and not any(world.item(each.id).price for each in balls):
        raise impossible("There is no ordinary ball in the bag.")
    sold = (each for each in balls if world.item(each.id).price)
    name = ball or min(sold, key=lambda each: world.item(each.id).price).name
    item, thrown = bag.find_item(world, tuple(balls), name), 0
    while not thrown or (
        is_open(look(), MenuKind.BATTLE) and any(each.id == item.id for each in look().bag)
    ):
        yield from use_item(world, look, item.name, None)
        thrown += 1
    return done(f"Threw {thrown} {item.name}; {situation(look())}.")
