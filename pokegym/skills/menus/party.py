"""The party's menu: its order, and the moves that work outside battles."""

from pokegym.games.game import Look, Script
from pokegym.games.parts import MenuKind, Mode, Role
from pokegym.games.state import GameState
from pokegym.games.world import World
from pokegym.skills.menus.navigation import (
    back_out,
    find_member,
    is_open,
    open_start_menu,
    pick,
    pick_label,
    situation,
)
from pokegym.skills.outcome import Skill, done, impossible, interrupted


def usable_field_moves(world: World, state: GameState) -> frozenset[str]:
    """Returns the field moves that the party knows and has the badges for."""
    badges = world.field_moves
    known = (move.name for member in state.party for move in member.moves if move.name in badges)
    return frozenset(name for name in known if badges[name] in (None, *state.badges))


def move_refusal(world: World, state: GameState, move: str) -> str | None:
    """Returns why the party cannot use a field move anywhere, or `None` if it can."""
    if move in usable_field_moves(world, state):
        return None
    if move_user(state, move) is None:
        return f"Nobody in the party knows {move}."
    return f"{move} takes the {world.field_moves[move]} Badge."


def choose_field_move(look: Look, move: str) -> Script:
    """Has the first member that knows a field move use it."""
    slot = move_user(look(), move) or 0
    yield from open_start_menu(look, Role.PARTY)
    yield from pick(look, MenuKind.PARTY, slot)
    yield from pick_label(look, move)
    if is_open(look(), MenuKind.YES_NO) and look().battle is None:
        yield from pick(look, MenuKind.YES_NO, Role.YES)
    if is_open(look(), MenuKind.PARTY) and look().battle is None:
        yield from back_out(look)
        raise interrupted(f"The game did not let {move} be used here.")


def swap(world: World, look: Look, slot: int | str, other: int | str) -> Skill:
    """Swaps two members of the party. The first one leads in battles."""
    state = look()
    if not world.reorders_party:
        raise impossible("This game keeps the party in its order.")
    if state.mode is not Mode.OVERWORLD and not is_open(state, MenuKind.START):
        raise impossible(f"The party cannot be ordered now: {situation(state)}.")
    first, second = find_member(state, slot), find_member(state, other)
    if first == second:
        raise impossible(f"{state.party[first].nickname} is already in slot {first}.")
    yield from open_start_menu(look, Role.PARTY)
    yield from pick(look, MenuKind.PARTY, first)
    yield from pick(look, MenuKind.ACTIONS, Role.SWITCH)
    yield from pick(look, MenuKind.PARTY, second)
    yield from back_out(look)
    return done(f"The party is {', '.join(member.nickname for member in look().party)}.")


def move_user(state: GameState, move: str) -> int | None:
    """Returns the slot of the first member that knows a move."""
    knows = (any(each.name == move for each in member.moves) for member in state.party)
    return next((slot for slot, does in enumerate(knows) if does), None)
