"""Action masks for the buttons."""

from pokegym.emulators import Button
from pokegym.games.parts import Menu, MenuKind, Mode, Role, Travel
from pokegym.games.state import VIEW_RADIUS_X, VIEW_RADIUS_Y, GameState
from pokegym.games.world import Direction, Tile
from pokegym.skills.routes.map_graph import LEDGES, WALKABLE

# Plain numbers, because an operation on flags costs as much as all the rest.
_A, _B, _START = int(Button.A), int(Button.B), int(Button.START)
_ROWS, _COLUMNS = int(Button.UP | Button.DOWN), int(Button.LEFT | Button.RIGHT)
_OPEN = {direction: frozenset((*WALKABLE, LEDGES[direction])) for direction in Direction}
_WHATEVER_THE_CURSOR = {
    MenuKind.PAGE: _A | _B,
    MenuKind.BOX: _A | _B | _ROWS | _COLUMNS,
    MenuKind.QUANTITY: _A | _B | _ROWS,
    MenuKind.KEYBOARD: _A | _B | _ROWS | _COLUMNS | _START,
}


def useful_buttons(state: GameState) -> Button:
    """Returns the buttons that have an effect and do no harm in a state, as flags.

    It leaves out:

    - every button while the game is busy;
    - walking into a wall that the player already faces, though not surfing ahead or pushing;
    - A with nothing in front;
    - directions in which a menu does not move;
    - A on an entry that saves, changes options, releases a Pokémon or tosses an item.
    """
    if (buttons := buttons_off_foot(state)) is None:
        facing, around = state.facing, state.surroundings
        ahead = around.item(VIEW_RADIUS_Y + facing.dy, VIEW_RADIUS_X + facing.dx)
        buttons = buttons_on_foot(facing, ahead, around.item(VIEW_RADIUS_Y, VIEW_RADIUS_X))
        buttons |= buttons_by_field_move(state)
    return Button(buttons)


def buttons_off_foot(state: GameState) -> int | None:
    """Returns the useful buttons, or `None` if the player is free to walk."""
    if not state.takes_input:
        return 0
    if state.menu is not None:
        return _in_menu(state.menu)
    if state.mode is Mode.OVERWORLD:
        return None
    return _A | _B | _START | _ROWS | _COLUMNS if state.mode is Mode.INTRO else _A | _B


def buttons_on_foot(facing: Direction, ahead: int, here: int) -> int:
    """Returns the useful buttons of a player who is free to walk, given two tiles."""
    if ahead in _OPEN[facing]:
        return _ROWS | _COLUMNS | _START
    if here == Tile.DOOR:  # a mat is left by walking into the wall
        return _ROWS | _COLUMNS | _START | _A
    return (_ROWS | _COLUMNS | _START | _A) & ~int(facing.button)


def buttons_by_field_move(state: GameState) -> int:
    """Returns the step ahead, if only Surf or Strength makes it useful."""
    afloat = state.travel is Travel.WATER
    if not (afloat or state.strength):
        return 0
    facing = state.facing
    ahead = state.surroundings.item(VIEW_RADIUS_Y + facing.dy, VIEW_RADIUS_X + facing.dx)
    if ahead == Tile.PERSON and state.strength:
        at = state.x + facing.dx, state.y + facing.dy
        is_boulder = any((p.x, p.y) == at and p.name == "boulder" for p in state.people)
        return facing.button.value * is_boulder
    return facing.button.value if afloat and ahead == Tile.WATER else 0


def _in_menu(menu: Menu) -> int:
    if menu.kind in _WHATEVER_THE_CURSOR:
        return _WHATEVER_THE_CURSOR[menu.kind]
    count = len(menu.entries)
    buttons = 0 if menu.kind is MenuKind.BATTLE else _B
    if not (0 <= menu.cursor < count and menu.entries[menu.cursor].role is Role.HARMFUL):
        buttons |= _A
    if count > menu.columns:
        buttons |= _ROWS
    if (menu.columns > 1 and count > 1) or menu.kind is MenuKind.BAG:
        buttons |= _COLUMNS
    return buttons
