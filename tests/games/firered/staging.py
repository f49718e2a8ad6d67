"""Sets a scene on the real game, by handing its script engine a few commands."""

from struct import pack

from pokegym.emulators import Button
from pokegym.games.gen3.firered.map_names import MAP_NAMES
from pokegym.games.gen3.firered.symbols import Ram
from pokegym.games.parts import Mode
from pokegym.games.session import MAX_STEP_FRAMES

MAP_IDS = {name: map_id for map_id, name in MAP_NAMES.items()}
SPARE_RAM = 0x0203FC00
CHARMANDER, SQUIRTLE, CATERPIE, PIDGEY, RATTATA, MEWTWO = 4, 7, 10, 16, 19, 150
MASTER_BALL, POTION, RARE_CANDY = 1, 13, 68
GOT_POKEMON = 0x828


def give(species, level):
    return pack("<BHB11x", 0x79, species, level) + set_flag(GOT_POKEMON)


def give_item(item, count=1):
    return pack("<BHH", 0x44, item, count)


def give_money(amount):
    return pack("<BIx", 0x90, amount)


def set_flag(flag):
    return pack("<BH", 0x29, flag)


def clear_flag(flag):
    return pack("<BH", 0x2A, flag)


def heal():
    return pack("<BH", 0x25, 0)


def set_move(member, slot, move):
    return pack("<BBBH", 0x7B, member, slot, move)


def warp(name, x, y):
    return pack("<BBBBhhB", 0x39, *divmod(MAP_IDS[name], 256), 0xFF, x, y, 0x27)


def wild_battle(species, level):
    return pack("<BHB2xB", 0xB6, species, level, 0xB7)


def begin(session, *commands):
    """Starts the commands at the next frame."""
    write = session.emulator.write
    write(SPARE_RAM, b"".join(commands) + b"\x02")
    write(Ram.sGlobalScriptContext, b"\0\1")
    write(Ram.sGlobalScriptContext + 8, pack("<I", SPARE_RAM))
    write(Ram.sGlobalScriptContextStatus, b"\0")


def stage(session, *commands):
    begin(session, *commands)
    return press(session, Button.NONE)


def press(session, *buttons):
    for button in buttons:
        assert session.step(button).frames < MAX_STEP_FRAMES, session.state()
    return session.state()


def press_until(session, done, button=Button.A):
    for _ in range(300):
        if done(session.state()):
            return session.state()
        press(session, button)
    raise AssertionError(f"stuck at {session.state().to_dict()}")


def free(state):
    return state.mode is Mode.OVERWORLD


def choose(session, label):
    for _ in range(50):
        menu = session.state().menu
        index = [entry.label for entry in menu.entries].index(label)
        if index == menu.cursor:
            return press(session, Button.A)
        if index // menu.columns != menu.cursor // menu.columns:
            press(session, Button.DOWN if index > menu.cursor else Button.UP)
        else:
            press(session, Button.RIGHT if index > menu.cursor else Button.LEFT)
    raise AssertionError(f"the cursor does not reach {label} in {menu}")


def reached(game, state):
    return {milestone.name for milestone in game.milestones if milestone.reached(state)}
