"""What the game is waiting for, read from its call stack.

No variable says that a menu is open or that text waits for a press: those that seem to go stale.
The stack lies in work RAM, though, and a frame ends just after an interrupt, which leaves the
whole chain of calls there. So the first address of an input loop, counted from the stack's top,
names the loop that is running, and the words above it name its callers.
"""

from collections.abc import Iterator
from enum import Enum, auto
from types import ModuleType
from typing import NamedTuple

from pokegym.emulators.memory import Block, find_last_word
from pokegym.games.gen1.map_names import MAP_IDS


class Loop(Enum):
    """A loop that reads the joypad."""

    TEXT = auto()
    MENU = auto()
    QUANTITY = auto()
    KEYBOARD = auto()
    OPTIONS = auto()
    PAGE = auto()
    FLY = auto()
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


class CodeSpan(NamedTuple):
    """Some bytes of code."""

    bank: int
    start: int
    size: int = 1

    @property
    def span(self) -> range:
        """Their addresses."""
        return range(self.start, self.start + self.size)


_UNUSED_FLAGS = 0x0F  # bits that are clear in any word that saves the CPU's flags
_STACK_WORDS = 64  # deeper than the game ever waits
_CALLERS = 6  # words
_SCREEN_SIZE = 20 * 18  # bytes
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


class CallStack:
    """Reads one release's stack.

    Attributes:
        at: The release's addresses of data.
        code: Those of its code.
    """

    def __init__(self, at: ModuleType, code: ModuleType) -> None:
        self.at, self.code = at, code
        self._stack_start = at.STACK_TOP - 2 * _STACK_WORDS
        self._screen = range(at.WORK_RAM + at.SCREEN, at.WORK_RAM + at.SCREEN + _SCREEN_SIZE)
        self._shared = {a: loop for each, loop in code.SHARED_LOOPS.items() for a in each.span}
        self._other = {
            a: (each.bank, Wait(loop)) for each, loop in code.OTHER_LOOPS.items() for a in each.span
        }
        # What lies beyond a sleep or an interrupt is left over from earlier calls.
        self._stack_ends = frozenset((code.PAUSING, *code.INTERRUPT))
        # A round number in these is far more often a saved register than an address.
        usual = (a for a in (*self._stack_ends, *self._shared) if a & _UNUSED_FLAGS)
        self._landmarks = frozenset((*usual, *self._other))
        walking = (*code.OVERWORLD, *code.WARP_CHECK, *code.EDGE_CHECK)
        self._walking = frozenset(walking) - frozenset(code.TALKING)
        self._idling = frozenset((*code.POLLING, *code.STANDING))

    def _word(self, ram: Block, index: int) -> int:
        """Returns a word of the stack, from its deepest. Most are stale, and never read."""
        return int.from_bytes(
            ram[self._stack_start + 2 * index : self._stack_start + 2 * index + 2], "little"
        )

    def _words(self, ram: Block, start: int = 0, stop: int = _STACK_WORDS) -> Iterator[int]:
        return (self._word(ram, index) for index in range(start, min(stop, _STACK_WORDS)))

    def _is_on_stack(self, ram: Block, address: int, depth: int = _STACK_WORDS) -> bool:
        at = self.at
        return find_last_word(ram, at.STACK_TOP - 2 * depth, depth, frozenset([address])) >= 0

    def outermost(self, ram: Block) -> int:
        """Returns the address that the game's top level is at."""
        return self._word(ram, _STACK_WORDS - 1)

    def runs_this_game(self, ram: Block) -> bool:
        """Returns whether the stack shows this game's top level, or a trace of its interrupt."""
        code = self.code
        if any(self.outermost(ram) in span for span in (code.PLAY, code.TITLE, code.MAIN_MENU)):
            return True
        return any(word in code.INTERRUPT for word in self._words(ram))

    def in_intro(self, ram: Block) -> bool:
        """Returns whether play has yet to begin. The main menu already has a saved game in RAM."""
        at, code = self.at, self.code
        top = self.outermost(ram)
        return not ram[at.STATUS_6] & _GAME_BEGUN or top in code.MAIN_MENU or top in code.TITLE

    def is_free_to_walk(self, ram: Block, high: Block) -> bool:
        """Returns whether the player is walking or free to, with no scene in charge."""
        at, code = self.at, self.code
        top = self.outermost(ram)
        # The checks after a step push pointers into RAM at the top level.
        if top not in self._walking and top < at.WORK_RAM:
            return False
        if ram[at.TEXT_SHOWN] & 1 or (
            top == code.RUNS_SCRIPT and self._script_is_playing(ram, high)
        ):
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

    def takes_input(self, ram: Block, high: Block) -> bool:
        """Returns `Game.takes_input`."""
        at = self.at
        if self.outermost(ram) in self._idling and self.is_free_to_walk(ram, high):
            # Cycling Road rolls the player on for ever, and reads the joypad between two tiles.
            return self._has_settled(ram, high) or ram[at.MAP] == _SLOPE
        wait = self.find_wait(ram)
        return wait is not None and wait.ready

    def find_wait(self, ram: Block) -> Wait | None:
        """Returns the input loop that is running, the overworld's apart."""
        at, code = self.at, self.code
        # With the screen off, no interrupt marks the stack's end.
        if self.outermost(ram) in code.LOADING:
            return None
        i, likely = _STACK_WORDS, None
        while (i := find_last_word(ram, self._stack_start, i, self._landmarks)) > 0:
            word = self._word(ram, i)
            if word in self._stack_ends:
                break
            if word in self._other:
                bank, wait = self._other[word]
                # Other banks have code and text at the same address. The loop's bank was the one
                # interrupted, or a call into another has saved it, or the joypad is being read.
                inner = self._word(ram, i - 1)
                saved_bank = word in code.FAR_CALLS and inner >> 8 == bank
                if not bank or saved_bank or inner == code.READS_PAD:
                    return wait
                if bank == ram[at.INTERRUPTED_BANK]:  # unless a menu of that bank runs further in
                    likely = wait
                continue
            # Between the pair and this address, the loop may have saved one more register.
            saved_cursor = any(word in self._screen for word in self._words(ram, i + 1, i + 2))
            for pair in (i + 2, i + 1) if saved_cursor else (i + 1, i + 2):
                saved = self._words(ram, pair, pair + 2)
                if pair + 1 < _STACK_WORDS and not any(each & _UNUSED_FLAGS for each in saved):
                    callers = tuple(self._words(ram, pair + 2, pair + 2 + _CALLERS))
                    ready = word != code.DRAWS_CURSOR and self._word(ram, i - 1) != code.PAUSING
                    return Wait(self._shared[word], callers, ready)
        return likely

    def _script_is_playing(self, ram: Block, high: Block) -> bool:
        """Tells a script that takes its time from the one that every turn runs through."""
        at, code = self.at, self.code
        if high[at.ASLEEP] or ram[at.STATUS_7] & _SEEN_BY_TRAINER:
            return True
        return self._is_on_stack(ram, code.SLEEPING, _INTERRUPT_DEPTH) or self._is_on_stack(
            ram, code.OPENS_TEXT
        )

    def _has_settled(self, ram: Block, high: Block) -> bool:
        """Returns whether the overworld has had a quiet turn, in which a script could have fired.

        Only such a turn clears the direction of the last step, and marks the player as having stood
        still since the last menu or battle. After text, the press that closed it must have faded.
        """
        at = self.at
        return bool(ram[at.HAS_STOOD_STILL]) and not (
            ram[at.WALK_COUNTER]
            or ram[at.MOVING_DIRECTION]
            or ram[at.MOVEMENT_FLAGS] & _JUMPING
            or ram[at.MISC_FLAGS] & _PUSHING
            or high[at.PRESS_TIMER]
            or high[at.RELEASED_BUTTONS] & _A_AND_B
        )
