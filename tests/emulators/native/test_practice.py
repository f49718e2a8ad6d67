"""The practice cartridges on the native core and on the oracles."""

import numpy as np
import pytest

from pokegym.emulators import Button, Console
from pokegym.games.session import Press
from pokegym.tasks.guide import Guide
from tests.emulators.native.cartridges import EWRAM, IWRAM


def ram(game):
    """On the GBA, this leaves out the stacks, which mGBA's BIOS uses too."""
    if game.emulator.console is Console.GAME_BOY:
        return game.emulator.memory.digest()
    blocks = (EWRAM, 0x40000), (IWRAM, 0x7800)
    return [game.emulator.memory.read(*block) for block in blocks]


@pytest.mark.parametrize(("title", "oracle"), [("Practice", "pyboy"), ("PracticeGBA", "mgba")])
def test_the_journey_equals_the_oracles(session, title, oracle):
    ours, theirs = session(title, core="native"), session(title, core=oracle)
    theirs.play(theirs.game.new_game(theirs.state))
    theirs.press(Press(Button.NONE, 0, 60))
    ours.load(theirs.emulator.save_state())
    guide = Guide(ours)
    for step in range(3000):
        theirs.press(ours.step(guide.next_button()))
        assert ram(ours) == ram(theirs), step
        assert np.array_equal(ours.screen(), theirs.screen()), step
        if ours.state().badges:
            return
    raise AssertionError(f"stuck at {ours.state()}")
