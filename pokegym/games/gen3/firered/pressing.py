"""How long a step holds its button, so that it moves one tile on the bicycle and on water too."""

from pokegym.emulators import Button
from pokegym.games.game import DIRECTIONS, PressRule
from pokegym.games.gen3.bus import Bus
from pokegym.games.gen3.firered import people, save
from pokegym.games.gen3.firered.symbols import Ram
from pokegym.games.parts import Travel

_ON_BICYCLE, _SURFING = 0x06, 0x08  # in the first byte of gPlayerAvatar
_RUNNING_STATE, _MOVING = 2, 2  # an offset in it, and a value there
_IDLE = 2  # no script is running or waiting
ON_CYCLING_ROAD = 0x830  # a flag
# A tile takes 6 frames by bicycle, which turns at once, and 8 on water, where a turn takes 8 too.
# The cursor of the town map takes 6 for a cell.
_QUICK = 4  # frames


def travel(bus: Bus) -> Travel:
    """Returns `GameState.travel`."""
    avatar = bus.u8(Ram.gPlayerAvatar)
    if avatar & _SURFING:
        return Travel.WATER
    return Travel.BICYCLE if avatar & _ON_BICYCLE else Travel.FOOT


def press_rule(bus: Bus) -> PressRule:
    """Returns `Game.press_rule`."""
    if bus.main == "CB2_RegionMap":
        return PressRule(DIRECTIONS, _QUICK)
    if (way := travel(bus)) is Travel.FOOT:
        return PressRule()
    flags = bus.u8(bus.u32(Ram.gSaveBlock1Ptr) + save.FLAGS + ON_CYCLING_ROAD // 8)
    brake = Button.B.value * (flags >> ON_CYCLING_ROAD % 8 & 1)
    if not bus.free_to_walk:
        # Unbraked, the player would roll into a sign as its text closes, and read it for ever.
        is_reading = bus.main == "CB2_Overworld" and bus.u8(Ram.sGlobalScriptContextStatus) != _IDLE
        return PressRule(held=brake * is_reading)
    if way is Travel.WATER:
        turns_at_once = bus.u8(Ram.gPlayerAvatar + _RUNNING_STATE) == _MOVING  # as after a bump
        ahead = people.player_facing(bus).button.value
        return PressRule(DIRECTIONS if turns_at_once else ahead, _QUICK)
    return PressRule(DIRECTIONS, _QUICK, brake)
