"""Inferring which option a player meant, from the presses of a run that has no options."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

from pokegym.emulators import Button
from pokegym.games.parts import Menu, MenuKind, Mode, Role
from pokegym.games.state import GameState
from pokegym.games.world import Person, Position
from pokegym.skills import Option, OptionKind
from pokegym.skills.battle.turns import TURN_MENUS
from pokegym.skills.options.option import BACK, option_id

_REACH = 2  # tiles over which one talks, across a counter
_FURTHEST = 2_000  # steps after which a walk is taken to have had no aim


class Moment(NamedTuple):
    """What inference needs of a state, and the button that was newly pressed in it."""

    button: Button | None
    map_name: str
    position: Position
    facing: str
    ahead: Position
    person: Person | None  # who is faced
    is_free: bool  # to walk
    in_battle: bool
    blacking_out: bool
    menu: Menu | None

    @classmethod
    def of(cls, state: GameState, button: Button | None) -> Self:
        """Returns a state's."""
        facing, is_free = state.facing, state.mode is Mode.OVERWORLD
        tiles = [(state.x + n * facing.dx, state.y + n * facing.dy) for n in range(1, _REACH + 1)]
        people = state.people if is_free and button is Button.A else ()
        person = next((each for at in tiles for each in people if (each.x, each.y) == at), None)
        return cls(
            *(button, state.map_name, (state.x, state.y), str(facing), tiles[0], person),
            *(is_free, state.battle is not None, state.blacking_out, state.menu),
        )


def meant(
    moments: Sequence[Moment], step: int, options: Sequence[Option]
) -> tuple[Option | None, int]:
    """Returns the option that the presses from a step amount to, and the step at which they end."""
    later = moments[step : step + _FURTHEST]
    if (menu := later[0].menu) is None:
        ids, length = _walk(later, options)
    elif later[0].in_battle and menu.kind in TURN_MENUS:
        ids, length = _battle_turn(later)
    else:
        ids, length = _answer(later)
    by_id = {option.id: option for option in options}
    return next((by_id[each] for each in ids if each in by_id), None), step + max(length, 1)


def _walk(later: Sequence[Moment], options: Sequence[Option]) -> tuple[list[str], int]:
    """A battle or a scene ends the turn, but the aim is where the walk goes on to afterwards."""
    first = last = later[0]
    stops = (
        n for n, each in enumerate(later) if not each.is_free or each.map_name != first.map_name
    )
    length = next(stops, len(later))
    tiles = [each.position for each in later[:length] if each.button]
    ends_in_battle = any(each.in_battle for each in later[length : length + _REACH])
    if ends_in_battle and 2 * len(set(tiles)) <= len(tiles):
        return [option_id("find_battle")], length
    for now, then in pairwise(later):
        last = now if now.is_free else last
        if then.blacking_out or (now.is_free and now.button is Button.START and then.menu):
            break
        if then.is_free and then.map_name != first.map_name:
            return list(_exits(last, then.map_name, options)), length
        if now.is_free and now.button is Button.A and not then.is_free:
            if person := now.person:
                by_job = ["heal"] * (person.job == "healer") + [
                    option_id("take_starter", person.name)
                ]
                return [*by_job, option_id("talk_to", person.id)], length
            return [option_id("interact", *now.ahead)], length
    return [], length


def _exits(last: Moment, to: str, options: Sequence[Option]) -> Iterator[str]:
    """Yields those that lead to a map, from the nearest. A scene may have led elsewhere."""

    def distance(option: Option) -> int:
        x, y = (int(option.arguments.get(key) or 0) for key in "xy")
        return (
            abs(x - last.position[0]) + abs(y - last.position[1]) if "x" in option.arguments else 1
        )

    exits = sorted((each for each in options if each.kind is OptionKind.EXIT), key=distance)
    edges = [each for each in exits if each.description.startswith(f"Walk {last.facing} ")]
    leading = [each for each in exits if each.description.endswith(f" {to}.")]
    yield from (
        each.id for each in leading if "x" not in each.arguments or distance(each) <= _REACH
    )
    yield from (each.id for each in edges)


def _battle_turn(later: Sequence[Moment]) -> tuple[list[str], int]:
    chosen: dict[MenuKind, tuple[int, str, Role]] = {}
    length = 0
    while length < len(later) and (menu := later[length].menu):
        if length and menu.kind is MenuKind.BATTLE and later[length - 1].button is Button.A:
            break  # the turn needed no press for its text
        if later[length].button is Button.A and 0 <= menu.cursor < len(menu.entries):
            entry = menu.entries[menu.cursor]
            if menu.kind is MenuKind.BATTLE:
                chosen.clear()  # it has gone back from another choice
            chosen[menu.kind] = menu.cursor, entry.label, entry.role
        length += 1
    move, item, member = map(chosen.get, (MenuKind.MOVES, MenuKind.BAG, MenuKind.PARTY))
    if move:
        target = chosen.get(MenuKind.TARGET, (0,))[0]
        return [option_id("aim_move", move[0], target), option_id("battle_move", move[0])], length
    if item:
        return [option_id("use_item", item[1], member and member[0])], length
    runs = MenuKind.BATTLE in chosen and chosen[MenuKind.BATTLE][2] is Role.RUN
    return [option_id("switch", member[0])] if member else ["run_away"] * runs, length


def _answer(later: Sequence[Moment]) -> tuple[list[str], int]:
    for length, each in enumerate(later, 1):
        if (menu := each.menu) is None or each.button is Button.START:
            return [], length
        if each.button is Button.B:
            refusals = (n for n, entry in enumerate(menu.entries) if entry.role is Role.NO)
            return [BACK.id, *(option_id("choose", n) for n in refusals)], length
        if each.button is Button.A and 0 <= menu.cursor < len(menu.entries):
            skills = "learn_move", "choose"
            bought = option_id("buy", menu.entries[menu.cursor].label)
            return [bought, *(option_id(skill, menu.cursor) for skill in skills)], length
    return [], len(later)
