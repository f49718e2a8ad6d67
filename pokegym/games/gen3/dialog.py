"""The text on show, from the game's text printers. There is one printer for each window."""

from struct import Struct

from pokegym.games.gen3 import text
from pokegym.games.gen3.bus import Bus

_WINDOWS = 32
_PRINTER = Struct("<I23xBB7x")  # next character, whether active, state
_ACTIVE, _STATE = 27, 28  # offsets in a printer
_WAITING_STATES = (1, 2, 3)  # for a press: to go on, to clear the box, to scroll it
_AUTO_SCROLL = 4  # bit of gTextFlags
_WINDOW = Struct("<BBBxBxH4x")  # layer, left, top, height, first pattern
_LAYER = Struct("<HxxI8x")  # first pattern, pattern map
_PATTERN_NUMBER = 0x3FF
_PATTERN_MAP_WIDTH = 32  # patterns, of 8x8 pixels each
_LONGEST_TEXT = 1000  # bytes
_LONGEST_BATTLE_TEXT = 300

# The window in which a screen's finished message can remain.
_MESSAGE_WINDOWS = {
    **dict.fromkeys(("CB2_Overworld", "CB2_NewGameScene", "BattleMainCB2"), 0),
    **dict.fromkeys(("CB2_EvolutionSceneUpdate", "CB2_PSA"), 0),
    "CB2_UpdatePartyMenu": 6,
}
_ITEM_SCREENS = ("CB2_BagMenuRun", "CB2_BuyMenu", "CB2_Idle (tm_case)", "CB2_BerryPouchIdle")


def busy_window(bus: Bus) -> int | None:
    """Returns a window on show whose text is not finished.

    Walking away from a sign removes its box and leaves its printer active.
    """
    flags = bus.column(bus.ram.sTextPrinters + _ACTIVE, _WINDOWS, _PRINTER.size)
    window = flags.find(1)
    while window >= 0 and not _is_shown(bus, window):
        window = flags.find(1, window + 1)
    return window if window >= 0 else None


def waits_for_press(bus: Bus, window: int) -> bool:
    """Returns whether a window's unfinished text goes on only at a press."""
    state = bus.u8(bus.ram.sTextPrinters + window * _PRINTER.size + _STATE)
    return state in _WAITING_STATES and not bus.u8(bus.ram.gTextFlags) & _AUTO_SCROLL


def shown_text(bus: Bus) -> str | None:
    """Returns the lines that are in the text box now."""
    if not bus.screen:
        return None
    window = busy_window(bus)
    if window is None:
        window = _MESSAGE_WINDOWS.get(bus.screen)
        if bus.screen in _ITEM_SCREENS:
            window = bus.u8(bus.ram.sMessageWindowId) or None  # window 0 is their list
        if window is None or window >= _WINDOWS or not _is_shown(bus, window):
            return None

    pen, active, state = bus.unpack(_PRINTER, bus.ram.sTextPrinters + window * _PRINTER.size)
    printed = _printed(bus, pen)
    if not active:
        if not printed.endswith(text.END):
            return None
        printed = printed[:-1]
    elif state in _WAITING_STATES[1:]:
        printed = printed[:-1]  # the break that it waits at has not happened yet
    if text.END in printed:  # the game has put its buffer to another use
        return None
    height = bus.unpack(_WINDOW, bus.ram.gWindows + window * _WINDOW.size)[3]
    return text.last_page(printed, max(height // 2, 1)) or None


def _printed(bus: Bus, pen: int) -> bytes:
    """Returns a text from its start up to a printer's next character."""
    field, battle = bus.ram.gStringVar4, bus.ram.gDisplayedStringBattle
    for start, size in (field, _LONGEST_TEXT), (battle, _LONGEST_BATTLE_TEXT):
        if start <= pen <= start + size:
            return bus.read(start, pen - start)
    before = bus.read(pen - _LONGEST_TEXT, _LONGEST_TEXT)  # in the ROM, it follows another text
    return before[before.rfind(text.END, 0, -1) + 1 :]


def _is_shown(bus: Bus, window: int) -> bool:
    layer, left, top, _, first_pattern = bus.unpack(
        _WINDOW, bus.ram.gWindows + window * _WINDOW.size
    )
    if layer > 3:  # the window has been removed
        return False
    base, pattern_map = bus.unpack(_LAYER, bus.ram.sGpuBgConfigs2 + layer * _LAYER.size)
    corner = bus.u16(pattern_map + 2 * (top * _PATTERN_MAP_WIDTH + left))
    return bool(pattern_map and not (corner - base - first_pattern) & _PATTERN_NUMBER)
