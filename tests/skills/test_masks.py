import numpy as np

from pokegym.emulators import Button
from pokegym.games.parts import Role
from pokegym.skills import useful_buttons
from tests.skills.players import BUTTONS

WALK = Button.UP | Button.DOWN | Button.LEFT | Button.RIGHT


def visible(state):
    return state.map_id, state.x, state.y, state.facing, state.mode, state.menu, state.dialog


def test_on_foot(player):
    me = player()
    me.do("goto", x=1, y=2)
    assert useful_buttons(me.press(Button.RIGHT)) == WALK | Button.START
    me.do("goto", x=1, y=2)
    assert useful_buttons(me.press(Button.UP)) == (WALK ^ Button.UP) | Button.START | Button.A


def test_a_is_masked_on_save(player):
    me = player()
    assert Button.A in useful_buttons(me.press(Button.START))
    assert useful_buttons(me.press(Button.DOWN, Button.DOWN)) == Button.UP | Button.DOWN | Button.B


def test_the_guide_presses_only_useful_buttons(player):
    me = player()
    while not me.state.badges:
        button = me.guide.next_button()
        assert button in useful_buttons(me.state), me.state
        me.press(button)


def test_a_masked_button_does_nothing_or_harm(battler):
    rng, tried = np.random.default_rng(0), 0
    for _ in range(1500):
        before, button = battler.state, BUTTONS[rng.integers(len(BUTTONS))]
        menu = before.menu
        if menu and menu.entries[menu.cursor].role is Role.HARMFUL:
            battler.press(Button.B)
        elif button in useful_buttons(before) or battler.press(button).people != before.people:
            battler.press(button)
        elif not menu or button not in Button.START | Button.B:  # they may only reset a cursor
            assert visible(battler.state) == visible(before), button
            tried += 1
    assert tried > 200
