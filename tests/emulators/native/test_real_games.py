"""The real games in lockstep with the oracles.

`POKEGYM_LOCKSTEP_STEPS` shortens random play. With `POKEGYM_LOCKSTEP_GOAL=champion`, the guide's
journey is the whole game.
"""

import os
import random

import numpy as np
import pytest

from pokegym.emulators import Button
from pokegym.emulators.mgba.state_format import SAVE_SIZE
from pokegym.games.gen3.firered.fast_path import ROUTINES
from pokegym.games.parts import Mode
from pokegym.games.saves.external import own_state
from pokegym.games.session import Press
from pokegym.tasks.goals import find_goal
from pokegym.tasks.guide import Guide
from tests.emulators.native.cartridges import EWRAM, IO, IWRAM, OAM, PALETTE, VRAM
from tests.games.firered import staging
from tests.games.test_fast_path import BUTTONS, GBA_RELEASES, start
from tests.games.test_fast_path_long import late_firered_states, public_red_states

pytestmark = pytest.mark.games

RANDOM_STEPS = int(os.environ.get("POKEGYM_LOCKSTEP_STEPS", 2000))
GOAL = os.environ.get("POKEGYM_LOCKSTEP_GOAL", "boulder-badge")
SHARES = 4  # of the public states, one for each test


def journey(game):
    guide, goal = Guide(game, starter=2), find_goal(game.game, GOAL)
    for _ in range(60_000):
        if goal.reached(game.peek()):
            return
        yield guide.next_button()
    raise AssertionError(f"stuck at {game.state()}")


def random_buttons(seed, count):
    return random.Random(seed).choices((*BUTTONS, Button.A, Button.A), k=count)


def play_game_boys(ours, theirs, buttons, label=""):
    for step, button in enumerate(buttons):
        theirs.press(ours.step(button))
        assert ours.emulator.memory.blocks == theirs.emulator.memory.blocks, (label, step)
        assert np.array_equal(ours.screen(), theirs.screen()), (label, step)


@pytest.mark.parametrize("title", ["Red", "Blue"])
def test_the_game_boy_equals_pyboy_from_power_on_through_the_journey(session, title):
    ours, theirs = session(title, core="native"), session(title, core="pyboy")
    script = ours.game.new_game(ours.state)
    for _ in range(2):  # PyBoy's boot ROM shows its logo, and uses RAM
        theirs.press(ours.step(next(script)))
    play_game_boys(ours, theirs, script)
    play_game_boys(ours, theirs, journey(ours))


@pytest.mark.parametrize("share", range(SHARES))
def test_red_equals_pyboy_in_random_play_from_the_public_states(session, share):
    ours, theirs = session("Red", core="native"), session("Red", core="pyboy")
    if not (states := public_red_states()):
        pytest.skip("needs PyBoy states of Red in POKEGYM_RED_STATES")
    for name, machine in list(states.items())[share::SHARES]:
        for game in (theirs, ours):
            game.load(own_state(game, machine, name))
            game.press(Press(Button.NONE, 0, 1))  # a reset draws its picture first
        play_game_boys(ours, theirs, random_buttons(name, RANDOM_STEPS), name)


# What may differ on the GBA, besides the stacks, where mGBA's BIOS pushes too.
DIFFERENT = (
    # The line at which the sound driver returned, which the game never reads.
    "sVcountAfterSound",
    # The handshake with the wireless adapter, which needs serial interrupts.
    "gRfuSIO32Id",
    # Copies of structs on the stack, with stale bytes in their padding and their unset fields.
    *("sBattleBuffersTransferData", "gBattleBufferA", "gBattleBufferB"),
    *("sTempTextPrinter", "sTextPrinters"),
)
INTR_CHECK = 0x1C  # in gMain. The native core lacks the interrupt at line 150, which sets a bit
BLOCKS = {EWRAM: 0x40000, IWRAM: 0x7800, PALETTE: 0x400, VRAM: 0x18000, OAM: 0x400}
IF, VBLANK = IO + 0x202, 1
STILL_FRAMES, LONGEST_LAG = 12, 1000


class Lockstep:
    """The native core beside an mGBA on which no frame lags.

    A lag frame would draw one more random number. So while the game has not finished its frame,
    mGBA runs on without the vertical blank's interrupt, unless the game is waiting for just that.
    """

    def __init__(self, session, symbols, title):
        self.ours, self.theirs = session(title, 0, core="native"), session(title, 0, core="system")
        rows = [line.split() for line in symbols(GBA_RELEASES[title, 0]).splitlines()]
        self.symbols = {row[3]: (int(row[0], 16), int(row[2], 16)) for row in rows if len(row) > 3}
        self.intr_check = self.symbols["gMain"][0] + INTR_CHECK
        self.compared = {at: np.ones(size, bool) for at, size in BLOCKS.items()}
        for address, size in [*(self.symbols[name] for name in DIFFERENT), (self.intr_check, 1)]:
            self.compared[address & 0xFF000000][address & 0xFFFFFF :][:size] = False

        mgba, column = self.theirs.emulator, list(GBA_RELEASES).index((title, 0))
        # The queue of copies stops at line 224: `cmp r0, #224` becomes `cmp r0, #255`.
        limit = self.theirs.rom.data.index(b"\xe0\x28", ROUTINES["ProcessDma3Requests"][column])
        mgba.patch_rom(limit, b"\xff\x28")
        self._run_mgba, mgba.run = mgba.run, self._run_without_lag

    def _run_without_lag(self, frames, buttons=Button.NONE, *, draw=False):
        mgba = self.theirs.emulator
        for left in range(frames, 0, -1):
            self._run_mgba(1, buttons, draw=draw and left == 1)
            last, unchanged = None, 0
            for _ in range(LONGEST_LAG):
                if not mgba.memory.u8(self.intr_check) & VBLANK or unchanged == STILL_FRAMES:
                    break
                now = mgba.read(EWRAM, BLOCKS[EWRAM]) + mgba.read(IWRAM, BLOCKS[IWRAM])
                last, unchanged = now, unchanged + 1 if now == last else 0
                mgba.write(IF, bytes([mgba.read(IF, 1)[0] & ~VBLANK]))
                self._run_mgba(1, buttons, draw=draw and left == 1)
            else:
                raise AssertionError("mGBA does not finish a frame")

    def begin(self):
        """Brings both to the native core's present."""
        self.theirs.load(self.ours.emulator.save_state())
        self.theirs.press(Press(Button.NONE, 0, 4))
        self.ours.load(self.theirs.emulator.save_state())

    def play(self, buttons, label=""):
        for step, button in enumerate(buttons):
            press = self.ours.step(button)
            if self.ours.state().mode is Mode.INTRO:  # a reset clears the mark of a lag frame
                return
            self.theirs.press(press)
            assert not (names := self._differences()), (label, step, names)
            assert np.array_equal(self.ours.screen(), self.theirs.screen()), (label, step)
        assert self.save(self.ours) == self.save(self.theirs), label

    @staticmethod
    def save(game):
        return game.emulator.save_state()[-SAVE_SIZE:]

    def _differences(self):
        names = set()
        for at, size in BLOCKS.items():
            ours, theirs = (game.emulator.read(at, size) for game in (self.ours, self.theirs))
            if ours != theirs:
                differs = np.frombuffer(ours, np.uint8) != np.frombuffer(theirs, np.uint8)
                names |= {
                    self._name(at + i) for i in np.flatnonzero(differs & self.compared[at])[:20]
                }
        return sorted(names)

    def _name(self, address):
        within = (name for name, (at, size) in self.symbols.items() if at <= address < at + size)
        return next(within, hex(address))


@pytest.fixture(params=["FireRed", "LeafGreen"])
def lockstep(request, session, symbols):
    return Lockstep(session, symbols, request.param)


def test_the_gba_equals_mgba_on_the_journey(lockstep):
    lockstep.ours.play(lockstep.ours.game.new_game(lockstep.ours.state))
    lockstep.begin()
    lockstep.play(journey(lockstep.ours), "journey")


def test_the_gba_equals_mgba_through_a_save_and_in_random_play(lockstep):
    game = start(lockstep.ours, "route-2")
    staging.press(game, Button.START)
    staging.choose(game, "SAVE")
    lockstep.begin()
    before = lockstep.save(game)
    lockstep.play([Button.A] * 6 + [Button.B] * 4, "save")
    assert lockstep.save(game) != before
    lockstep.play(random_buttons(0, RANDOM_STEPS), "random")


def test_the_gba_equals_mgba_in_random_play_late_in_the_game(lockstep):
    for name, machine in late_firered_states(lockstep.ours).items():
        lockstep.ours.load(machine)
        lockstep.begin()
        lockstep.play(random_buttons(name, RANDOM_STEPS // 16), name)
