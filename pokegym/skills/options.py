"""Lists the legal options in a state, with damage estimates in their descriptions."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from pokegym.games.parts import (
    Battle,
    ItemKind,
    Menu,
    MenuKind,
    Move,
    Pokemon,
    Question,
    Role,
    Status,
)
from pokegym.games.state import GameState
from pokegym.games.world import Job, World
from pokegym.skills.battle.damage import expected_damage, usable
from pokegym.skills.battle.turns import TURN_MENUS, item_refusal, must_switch, switch_refusal
from pokegym.skills.menus.navigation import at_choice, plain
from pokegym.skills.routes import planner
from pokegym.skills.routes.map_graph import Costs, MapGraph
from pokegym.skills.routes.overworld import is_fit

MAX_OPTIONS = 32  # on a page
MORE = "more"  # the id of the option that turns the page

# The status that an item ends, by its plain name.
_CURES = {
    "antidote": Status.POISONED,
    "awakening": Status.ASLEEP,
    "burnheal": Status.BURNED,
    "iceheal": Status.FROZEN,
    "parlyzheal": Status.PARALYZED,
    "revive": Status.FAINTED,
    "maxrevive": Status.FAINTED,
}
_VERBS = {Job.ITEM: "Pick up", Job.TRAINER: "Talk to the trainer", Job.CLERK: "Shop with"}


class OptionKind(StrEnum):
    """The category of an option."""

    CONTINUE = "continue"
    ANSWER = "answer"
    BACK = "back"
    MOVE = "move"
    SWITCH = "switch"
    ITEM = "item"
    RUN = "run"
    EXIT = "exit"
    TALK = "talk"
    STARTER = "starter"
    HEAL = "heal"
    BUY = "buy"
    GRASS = "grass"


@dataclass(frozen=True, slots=True)
class Option:
    """A legal macro action. `Skills.call(option.skill, **option.arguments)` runs it.

    Attributes:
        id: A name that is unique in its list and stable across states.
        description: One line that says what it does.
        kind: Its category.
        skill: A name in `SKILLS`.
        arguments: That skill's arguments.
    """

    id: str
    description: str
    kind: OptionKind
    skill: str
    arguments: dict[str, int | str | None] = field(default_factory=dict, hash=False)


def legal_options(world: World, state: GameState) -> list[Option]:
    """Returns the legal options in a state. There is at least one, and the order is fixed.

    Args:
        world: The game's maps and moves: `session.game.world`.
        state: The current state.
    """
    if not state.takes_input:
        options = []
    elif not at_choice(state):
        options = [_option(OptionKind.CONTINUE, "Read on.", "advance_dialog")]
    elif state.menu is None:
        options = list(_on_foot(world, state))
    elif state.battle is not None and state.menu.kind in TURN_MENUS:
        options = list(_turn(world, state, state.battle, state.menu))
    else:
        options = list(_in_menu(state, state.menu))
    return options or [WAIT]


def page_of(options: list[Option], page: int) -> list[Option]:
    """Returns all the options if they fit on a page; else a page of them, which ends with `MORE`.

    The first page follows the last.
    """
    if len(options) <= MAX_OPTIONS:
        return options
    size = MAX_OPTIONS - 1
    pages = math.ceil(len(options) / size)
    page %= pages
    text = f"See other options (this is page {page + 1} of {pages})."
    return [*options[page * size :][:size], Option(MORE, text, OptionKind.CONTINUE, "wait")]


def _option(kind: OptionKind, text: str, skill: str, /, **arguments: int | str | None) -> Option:
    name = ":".join((skill, *(str(value) for value in arguments.values() if value is not None)))
    return Option(name, text, kind, skill, arguments)


def _on_foot(world: World, state: GameState) -> Iterator[Option]:
    if (graph := planner.current_graph(world, state)) is None:
        return
    costs = graph.costs_from((state.x, state.y))

    def reachable(target: planner.Target) -> bool:
        return any(costs[node] < math.inf for node in target(graph) or ())

    yield from _exits(world, graph, costs)
    if state.party and reachable(planner.to_grass(state.map_id)):
        yield _option(OptionKind.GRASS, "Walk in the grass until a battle begins.", "find_battle")
    for person in sorted(state.people, key=lambda person: person.id):
        if person.job is Job.OBSTACLE or not reachable(planner.to_person(state.map_id, person)):
            continue
        if person.job is Job.STARTER and not state.party:
            text = f"Ask for {person.name} as the first Pokémon."
            yield _option(OptionKind.STARTER, text, "take_starter", starter=person.name)
        elif person.job is Job.HEALER and not all(map(is_fit, state.party)):
            hp, most = sum(m.hp for m in state.party), sum(m.max_hp for m in state.party)
            yield _option(OptionKind.HEAL, f"Have the party healed ({_hp(hp, most)}).", "heal")
        else:
            text = f"{_VERBS.get(person.job, 'Talk to')} {person.name} at ({person.x}, {person.y})."
            yield _option(OptionKind.TALK, text, "talk_to", person=person.id)
    yield from _items(state)


def _exits(world: World, graph: MapGraph, costs: Costs) -> Iterator[Option]:
    """Yields one option for each neighbour and each door, however many tiles wide it is."""
    edges: set[int] = set()
    doors: set[tuple[int, int, int]] = set()
    for way in graph.exits:
        (x, y), to = way.position, way.to.map_id
        if costs[graph.exit_node(way)] == math.inf or to not in world.map_names:
            continue
        if way.warp:
            if not doors & {(x - 1, y, to), (x + 1, y, to), (x, y - 1, to), (x, y + 1, to)}:
                text = f"Go through ({x}, {y}) to {world.map_names[to]}."
                yield _option(OptionKind.EXIT, text, "goto", x=x, y=y)
            doors.add((x, y, to))
        elif to not in edges:
            edges.add(to)
            text = f"Walk {way.direction} to {world.map_names[to]}."
            yield _option(OptionKind.EXIT, text, "goto_map", name=world.map_names[to])


def _turn(world: World, state: GameState, battle: Battle, menu: Menu) -> Iterator[Option]:
    player, enemy = battle.player, battle.enemy
    if must_switch(state) or player is None or enemy is None:
        yield from _switches(world, state)
        return
    if menu.kind in (MenuKind.PARTY, MenuKind.ACTIONS):  # B may not lead to a turn from here
        yield from _switches(world, state)
        yield _BACK
        return
    for slot, move in enumerate(player.moves):
        if usable(move):
            text = f"Use {_attack(world, player, enemy, move)}."
            yield _option(OptionKind.MOVE, text, "battle_move", slot=slot)
    if not any(map(usable, player.moves)):
        yield _option(OptionKind.MOVE, "Struggle: no move can be used.", "battle_move", slot=0)
    if not battle.trainer:
        text = f"Run away (speed {player.stats.speed} against {enemy.stats.speed})."
        yield _option(OptionKind.RUN, text, "run_away")
    yield from _switches(world, state)
    yield from _items(state)


def _attack(world: World, player: Pokemon, enemy: Pokemon, move: Move) -> str:
    data = world.move(move.id)
    name = f"{move.name} ({data.type}, PP {move.pp}/{move.max_pp})"
    if not data.power:
        return f"{name}: no direct damage"
    effect = world.effectiveness(data.type, enemy.types)
    share = min(expected_damage(world, player, enemy, move) / max(enemy.hp, 1), 1)
    return (
        f"{name}: power {data.power}, accuracy {data.accuracy:.0%}, type effect x{effect:g}, "
        f"about {share:.0%} of the HP that {enemy.species} has left"
    )


def _switches(world: World, state: GameState) -> Iterator[Option]:
    enemy = state.battle.enemy if state.battle else None
    for slot, member in enumerate(state.party):
        if switch_refusal(state, slot):
            continue
        text = f"Send out {_member(member)}"
        attacks = [world.move(move.id) for move in member.moves if usable(move)]
        if enemy and enemy.hp and (types := [data.type for data in attacks if data.power]):
            best = max(world.effectiveness(attack, enemy.types) for attack in types)
            text += f"; its best type effect is x{best:g}"
        yield _option(OptionKind.SWITCH, f"{text}.", "switch", slot=slot)


def _items(state: GameState) -> Iterator[Option]:
    enemy = state.battle.enemy if state.battle else None
    for item in {item.name: item for item in state.bag}.values():
        name = f"{item.name} ({item.quantity} left)"
        if item.kind is ItemKind.BALL and enemy and not item_refusal(state, item, 0):
            text = f"Throw {name} at {enemy.species} ({_hp(enemy.hp, enemy.max_hp)})."
            yield _option(OptionKind.ITEM, text, "use_item", name=item.name)
        for slot, member in enumerate(state.party):
            heals = item.kind is ItemKind.POTION and not item_refusal(state, item, slot)
            if heals or _CURES.get(plain(item.name)) is member.status:
                text = f"Use {name} on {_member(member)}."
                yield _option(OptionKind.ITEM, text, "use_item", name=item.name, target=slot)


def _in_menu(state: GameState, menu: Menu) -> Iterator[Option]:
    if menu.kind is MenuKind.KEYBOARD or menu.question is Question.NICKNAME:
        yield _option(OptionKind.ANSWER, "Give no nickname.", "nickname")
    elif menu.kind is MenuKind.FORGET:
        yield _option(OptionKind.ANSWER, "Keep the old moves.", "learn_move")
        for slot, entry in enumerate(menu.entries[:_MOVE_SLOTS]):
            yield _option(OptionKind.ANSWER, f"Forget {entry.label}.", "learn_move", forget=slot)
    elif menu.kind is MenuKind.WARES:
        yield _BACK
        for entry in menu.entries:
            if entry.price is not None and entry.price <= state.money:
                text = f"Buy one {entry.label} for {entry.price} of {state.money}."
                yield _option(OptionKind.BUY, text, "buy", name=entry.label)
    else:
        is_question = menu.kind is MenuKind.YES_NO
        if not is_question:
            yield _BACK
        asked = f" to: {state.dialog}" if is_question and state.dialog else "."
        verb = "Answer" if is_question else "Choose"
        for index, entry in enumerate(menu.entries):
            if entry.role is not Role.HARMFUL and (is_question or entry.role is not Role.CANCEL):
                text = f"{verb} {entry.label}{asked}"
                yield _option(OptionKind.ANSWER, text, "choose", entry=index)


def _member(member: Pokemon) -> str:
    status = "" if member.status is Status.OK else f", {member.status}"
    return f"{member.nickname} (level {member.level}, {_hp(member.hp, member.max_hp)}{status})"


def _hp(hp: int, most: int) -> str:
    return f"HP {hp}/{most}, {hp / max(most, 1):.0%}"


_MOVE_SLOTS = 4
WAIT = _option(OptionKind.CONTINUE, "Wait.", "wait")
_BACK = _option(OptionKind.BACK, "Leave this menu.", "go_back")
