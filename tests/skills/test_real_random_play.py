"""Random options and random unmasked buttons, from all over the late game."""

import re
from collections import Counter

import numpy as np
import pytest

from pokegym.emulators import Button
from pokegym.games.parts import Mode
from pokegym.skills import OptionKind, Result, useful_buttons

pytestmark = pytest.mark.games

OPTIONS, BUTTONS = 2000, 20_000  # from each place
PLACES = (
    *("Cerulean City", "Bill's House", "S.S. Anne 1F", "Vermilion Gym", "Rock Tunnel 1F"),
    *("Route 8", "Celadon Dept. Store 2F", "Celadon Dept. Store Roof", "Celadon Gym"),
    *("Game Corner", "Rocket Hideout B2F", "Rocket Hideout B4F", "Pokémon Tower 5F", "Route 12"),
    *("Route 16 Gate 1F", "Safari Zone Gate", "Fuchsia Gym", "Silph Co. 5F", "Saffron Gym"),
    *("Saffron Pokémon Center", "Power Plant", "Route 20", "Seafoam Islands B2F"),
    *("Pokémon Mansion 2F", "Cinnabar Gym", "Viridian Gym", "Victory Road 2F"),
    "Indigo Plateau Lobby",
)
PUBLISHED = (
    *("with_cut_vermillion", "game_corner", "cut3", "safari_glitched", "mtmoon", "pokeflute"),
    *("rocktunnel2", "seafoam_1f_right", "surf", "victory_road_4"),
)
WAYS_ON = (OptionKind.EXIT, OptionKind.TALK, OptionKind.OPERATE, OptionKind.FIELD_MOVE)
STUCK = ("limit of", "no input", "Expected", "stays blocked", "did not let")
HARM = re.compile(r"(?i)saved\s+the game|now saving|saving…|was\s+released|threw\s+away")


def staged(late, place):
    me = late()
    if not me.is_red:
        me.give("ORAN BERRY", "LEFTOVERS", "TEA")
    return me.set_boulders().teleport(place)


@pytest.mark.parametrize("place", PLACES)
def test_every_option_works(late, place):
    take_random_options(staged(late, place), np.random.default_rng(PLACES.index(place)))


@pytest.mark.parametrize("name", PUBLISHED)
def test_every_option_works_with_a_real_party(player, published, name):
    me = player(None, "Red")
    me.session.load(published(name).emulator.save_state())
    take_random_options(me, np.random.default_rng(PUBLISHED.index(name)))


def take_random_options(me, rng):
    results, faults, idle = Counter(), [], 0
    start = me.session.emulator.save_state()
    for _ in range(OPTIONS):
        if me.state.mode is Mode.INTRO:  # the credits are over
            me.session.load(start)
        state, options = me.state, me.options()
        is_free = state.mode is Mode.OVERWORLD and state.takes_input
        assert not is_free or any(each.kind in WAYS_ON for each in options), state
        kinds = sorted({each.kind for each in options})  # so that long lists do not crowd walks out
        kind = kinds[rng.integers(len(kinds))]
        option = rng.choice([each for each in options if each.kind is kind])
        outcome = me.run(me.skills.call(option.skill, **option.arguments))
        results[outcome.result] += 1
        is_stuck = any(words in outcome.reason for words in STUCK)
        if outcome.result is Result.IMPOSSIBLE or is_stuck:
            faults.append((state, option.id, outcome.reason))
        idle = 0 if is_free or state.battle else idle + 1
        assert idle < 200 or state.in_demo, (state, state.menu, state.dialog)
        if len(faults) > 3:
            break
    print(dict(results), *faults, sep="\n")
    assert not faults


@pytest.mark.parametrize("place", PLACES)
def test_unmasked_buttons_never_save_release_or_toss(late, place):
    me, rng = staged(late, place), np.random.default_rng(PLACES.index(place))
    start, saved = me.session.emulator.save_state(), battery(me)
    for pick in rng.integers(1 << 30, size=BUTTONS).tolist():
        if me.session.peek().map_name == "Champion's Room":  # the Hall of Fame saves by itself
            assert battery(me) == saved
            me.session.load(start)
        state = me.session.peek()
        assert not HARM.search(state.dialog or ""), state.dialog
        buttons = [*useful_buttons(state)] or [Button.NONE]
        me.session.step(buttons[pick % len(buttons)])
    assert battery(me) == saved


def test_that_check_sees_each_harm(late):
    me = late().teleport("Pewter Pokémon Center")
    me.do("deposit", slot=3)
    assert HARM.search(me.do("toss", name="repel").text)
    saved = battery(me)
    me.press(Button.START)
    me.do("choose", entry="save")
    me.settle()
    assert battery(me) != saved
    me.press(Button.A)
    me.run(me.skills.advance_dialog())
    for label in ("0", "release pkmn", "0") if me.is_red else ("0", "0", "0", "release"):
        me.do("choose", entry=label)
    assert HARM.search(me.do("choose", entry="yes").text) or not me.is_red
    assert not me.state.boxes


def battery(me):
    state, layout = me.session.emulator._state, me.session.emulator._layout
    saves = bytes(state[layout.save.offset :][: layout.save.size])
    return saves[0x2000:] if me.is_red else saves  # Red unpacks pictures in the first bank
