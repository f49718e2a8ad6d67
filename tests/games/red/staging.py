"""Puts the real game where a test needs it, by writing to its RAM."""

from pokegym.emulators import Button
from pokegym.games.gen1.map_names import MAP_IDS
from pokegym.games.gen1.red import addresses as at
from pokegym.games.parts import Mode

BUTTONS = {
    **{button.name[0].lower(): button for button in Button if button is not Button.SELECT},
    ".": Button.NONE,
}

_VIEW, _WARP_MAP, _WARP_NUMBER = 0xD35F, 0xFF8B, 0xD42F
LAST_OUTDOOR_MAP, STATUS_4, RIDING = 0xD365, 0xD72E, 0xD700
_ON_WARP = 0x04  # in MOVEMENT_FLAGS
NO_BATTLES = 0x10  # in STATUS_4


def write(session, address, *data):
    """Writes at an address, or at an offset of `addresses`."""
    session.emulator.write(address + at.WORK_RAM * (address < at.WORK_RAM), bytes(data))


def teleport(session, name, x, y):
    """Starts a script's warp that keeps the coordinates which are already in RAM."""
    area = session.game.world.map(MAP_IDS[name])
    stride = area.width // 2 + 6
    view = at.WORK_RAM + at.MAP_BLOCKS + stride * (y // 2 + 1) + x // 2 + 1
    write(session, _VIEW, *view.to_bytes(2, "little"), y, x, y % 2, x % 2)
    write(session, _WARP_MAP, MAP_IDS[name])
    write(session, _WARP_NUMBER, 0xFF)
    write(session, at.STATUS_3, 0x08)
    session.step(Button.NONE)
    if any((warp.x, warp.y) == (x, y) for warp in area.warps):
        flags = session.emulator.memory.u8(at.WORK_RAM + at.MOVEMENT_FLAGS)
        write(session, at.MOVEMENT_FLAGS, flags | _ON_WARP)


def press(session, keys):
    """Takes a step for each initial of a button, and returns the state."""
    for key in keys:
        session.step(BUTTONS[key])
    return session.state()


def press_until(session, key, done):
    """Presses a button until `done(state)`, and returns the states on the way."""
    states = []
    while not done(session.state()):
        assert len(states) < 200, session.state()
        states.append(press(session, key))
    return states


def is_free(state):
    return state.mode is Mode.OVERWORLD
