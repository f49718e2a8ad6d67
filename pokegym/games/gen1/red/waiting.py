"""What the game is waiting for, read from its call stack.

No variable says that a menu is open or that text waits for a press: those that seem to go stale.
The stack lies in work RAM, though, and a frame ends just after an interrupt, which leaves the
whole chain of calls there. So the first address of an input loop, counted from the stack's top,
names the loop that is running, and the words above it name its callers.

A comment that names a symbol is held to it by a test, as in `addresses`.
"""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from pokegym.emulators.memory import Block, find_last_word
from pokegym.games.gen1.map_names import MAP_IDS
from pokegym.games.gen1.red import addresses as at


class Loop(Enum):
    """A loop that reads the joypad."""

    TEXT = auto()
    MENU = auto()
    QUANTITY = auto()
    KEYBOARD = auto()
    OPTIONS = auto()
    PAGE = auto()
    FILM = auto()  # the opening, the title and the slot machine's reels


class Wait(NamedTuple):
    """The input loop that is running.

    Attributes:
        loop: Which one.
        callers: For a menu, the words of the stack from its caller's address outwards.
        ready: False while a menu draws its cursor.
    """

    loop: Loop
    callers: tuple[int, ...] = ()
    ready: bool = True


class _Code(NamedTuple):
    bank: int
    start: int
    size: int = 1  # bytes

    @property
    def span(self) -> range:
        return range(self.start, self.start + self.size)


_PLAY = _Code(0x00, 0x03A6, 0x5E9).span  # EnterMap
_LOADING = _Code(0x00, 0x03A6, 0x59).span  # EnterMap
_OVERWORLD = _Code(0x00, 0x03FF, 0x238).span  # OverworldLoop
_POLLING = _Code(0x00, 0x03FF, 0x5A).span  # OverworldLoop
_STANDING = _Code(0x00, 0x04CD, 0x1E).span  # OverworldLoopLessDelay.noDirectionButtonsPressed
_TALKING = _Code(0x00, 0x047D, 0x50).span  # OverworldLoopLessDelay.displayDialogue
_WARP_CHECK = _Code(0x00, 0x06B4, 0x81).span  # CheckWarpsNoCollision
_EDGE_CHECK = _Code(0x00, 0x07BA, 0x10F).span  # CheckMapConnections
_RUNS_SCRIPT = _Code(0x00, 0x041A).start  # OverworldLoopLessDelay+24
_OPENS_TEXT = _Code(0x00, 0x292B).start  # DisplayTextID+11
_INTERRUPT = _Code(0x00, 0x2024, 0x96).span  # VBlank
_SLEEPING = _Code(0x00, 0x20B4).start  # DelayFrame.halt+1
_READS_PAD = _Code(0x00, 0x3834).start  # JoypadLowSensitivity+3
_DRAWS_CURSOR = _Code(0x00, 0x3AD6).start  # HandleMenuInput_.loop1+7
_PAUSING = _Code(0x00, 0x373C).start  # DelayFrames+3
_TITLE = _Code(0x01, 0x42B7, 0x1DF).span  # PrepareTitleScreen
_MAIN_MENU = _Code(0x01, 0x5AF2, 0x10D).span  # MainMenu

# These two save a pair of registers on entry, which tells their addresses from stray data.
_SHARED_LOOPS = {
    _Code(0x00, 0x3872, 0x1F): Loop.TEXT,  # WaitForTextScrollButtonPress.loop
    _Code(0x00, 0x3ACF, 0x32): Loop.MENU,  # HandleMenuInput_.loop1
}
_OTHER_LOOPS = {
    _Code(0x00, 0x29DF): Loop.TEXT,  # AfterDisplayingTextID+9
    _Code(0x00, 0x38A2): Loop.TEXT,  # ManualTextScroll+10
    _Code(0x00, 0x2D89, 0x19): Loop.QUANTITY,  # DisplayChooseQuantityMenu.waitForKeyPressLoop
    _Code(0x01, 0x65FF, 0x18): Loop.KEYBOARD,  # DisplayNamingScreen.inputLoop
    _Code(0x01, 0x5EF5, 0x0A): Loop.OPTIONS,  # DisplayOptionMenu.getJoypadStateLoop
    _Code(0x01, 0x5BBA, 0x17): Loop.PAGE,  # MainMenu.inputLoop
    _Code(0x10, 0x4423, 0x09): Loop.PAGE,  # ShowPokedexDataInternal.waitForButtonPress
    _Code(0x1C, 0x4EC8, 0x0D): Loop.PAGE,  # DisplayTownMap.inputLoop
    _Code(0x1C, 0x5004, 0x0F): Loop.PAGE,  # LoadTownMap_Fly.inputLoop
    _Code(0x00, 0x12FB): Loop.FILM,  # CheckForUserInterruption+3
    _Code(0x0D, 0x74C6, 0x19): Loop.FILM,  # SlotMachine_SpinWheels.loop2
}
# Calls in those loops that switch banks, and save their own in the next word.
_FAR_CALLS = (
    _Code(0x01, 0x660B).start,  # DisplayNamingScreen.inputLoop+12
    _Code(0x01, 0x5BC4).start,  # MainMenu.inputLoop+10
)

_UNUSED_FLAGS = 0x0F  # bits that are clear in any word that saves the CPU's flags
_SHARED = {address: loop for code, loop in _SHARED_LOOPS.items() for address in code.span}
_OTHER = {a: (code.bank, Wait(loop)) for code, loop in _OTHER_LOOPS.items() for a in code.span}
# What lies beyond a sleep or an interrupt is left over from earlier calls.
_STACK_ENDS = frozenset((_PAUSING, *_INTERRUPT))
# A round number in these is far more often a saved register than an address.
_LANDMARKS = frozenset((*(a for a in (*_STACK_ENDS, *_SHARED) if a & _UNUSED_FLAGS), *_OTHER))
_WALKING = frozenset((*_OVERWORLD, *_WARP_CHECK, *_EDGE_CHECK)) - frozenset(_TALKING)
_IDLING = frozenset((*_POLLING, *_STANDING))

_STACK_WORDS = 64  # deeper than the game ever waits
_STACK_START = at.STACK_TOP - 2 * _STACK_WORDS
_CALLERS = 6  # words
_SCREEN = range(at.WORK_RAM + at.SCREEN, at.WORK_RAM + at.SCREEN + 20 * 18)
_INTERRUPT_DEPTH = 13  # words below the top that every frame's interrupt overwrites

_A_AND_B, _DIRECTIONS = 0x03, 0xF0  # buttons
_GAME_BEGUN = 0x01  # in STATUS_6
_SPECIAL_WARP = 0x18  # in STATUS_6: flying, or falling
_SEEN_BY_TRAINER = 0x08  # in STATUS_7
_SCRIPTED_WARP = 0x08  # in STATUS_3
_PAD_TAKEN = 0xA0  # in STATUS_5: switched off after a warp, or played by a script
_IN_DOORWAY, _JUMPING = 0x03, 0x40  # in MOVEMENT_FLAGS
_PUSHING = 0x02  # in MISC_FLAGS
_SLOPE = MAP_IDS["Route 17"]
_HALL_OF_FAME = MAP_IDS["Hall of Fame"]  # one scene, from the door to the credits

# The lab's scenes let go of the input for a turn between two of their parts.
_LAB = MAP_IDS["Oak's Lab"]
_LAB_IS_QUIET = (0, 6, 10, 18)  # values of LAB_SCENE


def _word(ram: Block, index: int) -> int:
    """Returns a word of the stack, counting from its deepest. Most are stale, and never read."""
    return int.from_bytes(ram[_STACK_START + 2 * index : _STACK_START + 2 * index + 2], "little")


def _words(ram: Block, start: int = 0, stop: int = _STACK_WORDS) -> Iterator[int]:
    return (_word(ram, index) for index in range(start, min(stop, _STACK_WORDS)))


def _is_on_stack(ram: Block, address: int, depth: int = _STACK_WORDS) -> bool:
    return find_last_word(ram, at.STACK_TOP - 2 * depth, depth, frozenset([address])) >= 0


def outermost(ram: Block) -> int:
    """Returns the address that the game's top level is at."""
    return _word(ram, _STACK_WORDS - 1)


def runs_this_game(ram: Block) -> bool:
    """Returns whether the stack shows this game's top level, or a trace of its interrupt."""
    if any(outermost(ram) in span for span in (_PLAY, _TITLE, _MAIN_MENU)):
        return True
    return any(word in _INTERRUPT for word in _words(ram))


def in_intro(ram: Block) -> bool:
    """Returns whether play has yet to begin. The main menu already has a saved game in RAM."""
    top = outermost(ram)
    return not ram[at.STATUS_6] & _GAME_BEGUN or top in _MAIN_MENU or top in _TITLE


def is_free_to_walk(ram: Block, high: Block) -> bool:
    """Returns whether the player is walking or free to, with no scene in charge."""
    top = outermost(ram)
    # The checks after a step push pointers into RAM at the top level.
    if top not in _WALKING and top < at.WORK_RAM:
        return False
    if ram[at.TEXT_SHOWN] & 1 or (top == _RUNS_SCRIPT and _script_is_playing(ram, high)):
        return False
    if ram[at.NEXT_OPPONENT] or ram[at.IN_BATTLE] or ram[at.ESCORT]:
        return False
    map_id = ram[at.MAP]
    if map_id == _HALL_OF_FAME or (map_id == _LAB and ram[at.LAB_SCENE] not in _LAB_IS_QUIET):
        return False
    return bool(ram[at.MOVEMENT_FLAGS] & _JUMPING) or not (
        ram[at.IGNORED_BUTTONS] & _DIRECTIONS
        or ram[at.STATUS_5] & _PAD_TAKEN
        or ram[at.STATUS_6] & _SPECIAL_WARP
        or ram[at.STATUS_3] & _SCRIPTED_WARP
        or ram[at.MOVEMENT_FLAGS] & _IN_DOORWAY
    )


def takes_input(ram: Block, high: Block) -> bool:
    """Returns `Game.takes_input`."""
    if outermost(ram) in _IDLING and is_free_to_walk(ram, high):
        # Cycling Road rolls the player on for ever, and reads the joypad between two tiles.
        return _has_settled(ram, high) or ram[at.MAP] == _SLOPE
    wait = find_wait(ram)
    return wait is not None and wait.ready


def find_wait(ram: Block) -> Wait | None:
    """Returns the input loop that is running, the overworld's apart."""
    if outermost(ram) in _LOADING:  # with the screen off, no interrupt marks the stack's end
        return None
    i = _STACK_WORDS
    while (i := find_last_word(ram, _STACK_START, i, _LANDMARKS)) > 0:
        word = _word(ram, i)
        if word in _STACK_ENDS:
            return None
        if word in _OTHER:
            bank, wait = _OTHER[word]
            # Other banks have code and text at the same address. The loop's bank was the one
            # interrupted, or a call into another has saved it, or the joypad is being read.
            inner = _word(ram, i - 1)
            saved_bank = word in _FAR_CALLS and inner >> 8 == bank
            if not bank or bank == ram[at.INTERRUPTED_BANK] or saved_bank or inner == _READS_PAD:
                return wait
            continue
        # Between the pair and this address, the loop may have saved one more register.
        saved_cursor = any(word in _SCREEN for word in _words(ram, i + 1, i + 2))
        for pair in (i + 2, i + 1) if saved_cursor else (i + 1, i + 2):
            saved = _words(ram, pair, pair + 2)
            if pair + 1 < _STACK_WORDS and not any(each & _UNUSED_FLAGS for each in saved):
                callers = tuple(_words(ram, pair + 2, pair + 2 + _CALLERS))
                ready = word != _DRAWS_CURSOR and _word(ram, i - 1) != _PAUSING
                return Wait(_SHARED[word], callers, ready)
    return None


def _script_is_playing(ram: Block, high: Block) -> bool:
    """Tells a script that takes its time from the one that every turn runs through."""
    if high[at.ASLEEP] or ram[at.STATUS_7] & _SEEN_BY_TRAINER:
        return True
    return _is_on_stack(ram, _SLEEPING, _INTERRUPT_DEPTH) or _is_on_stack(ram, _OPENS_TEXT)


def _has_settled(ram: Block, high: Block) -> bool:
    """Returns whether the overworld has had a quiet turn, in which a script could have fired.

    Only such a turn clears the direction of the last step, and marks the player as having stood
    still since the last menu or battle. After text, the press that closed it must have faded.
    """
    return bool(ram[at.HAS_STOOD_STILL]) and not (
        ram[at.WALK_COUNTER]
        or ram[at.MOVING_DIRECTION]
        or ram[at.MOVEMENT_FLAGS] & _JUMPING
        or ram[at.MISC_FLAGS] & _PUSHING
        or high[at.PRESS_TIMER]
        or high[at.RELEASED_BUTTONS] & _A_AND_B
    )
