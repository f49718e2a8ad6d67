import json

import numpy as np
import pytest

from pokegym.emulators import Button
from pokegym.games.parts import ItemKind, MenuKind
from pokegym.skills import SKILLS, OptionKind, Result
from pokegym.skills.battle.turns import must_switch
from pokegym.skills.options import MAX_OPTIONS


def play_random_options(me, rng, turns):
    """Checks each list of options on the way, and returns the kinds that were taken."""
    taken = set()
    for _ in range(turns):
        options = me.options()
        assert 1 <= len(options) <= MAX_OPTIONS
        assert len({option.id for option in options}) == len(options)
        option, state, presses = options[rng.integers(len(options))], me.state, me.presses
        assert SKILLS[option.skill].fault(json.loads(json.dumps(option.arguments))) is None
        outcome = me.run(me.skills.call(option.skill, **option.arguments))
        context = option, outcome, state, state.menu, me.state, me.state.menu
        assert me.presses > presses, context
        # The lab shows its Pokémon before it offers them, which only asking reveals.
        assert outcome.result is not Result.IMPOSSIBLE or "yet" in outcome.reason, context
        if outcome.result is Result.INTERRUPTED:
            assert outcome.reason.startswith(("Stopped in", "Could not get away")), context
        taken.add(option.kind)
    return taken


def catch(me):
    while len(me.state.party) < 2:
        if me.is_free:
            me.do("find_battle")
        me.do("use_item", name="net")


@pytest.mark.parametrize(("title", "wait"), [("Practice", True), ("PracticeGBA", False)])
def test_every_option_works(player, title, wait):
    me = player(None, title, wait=wait)
    taken = play_random_options(me, np.random.default_rng(1), 500)
    assert taken >= {OptionKind.EXIT, OptionKind.STARTER, OptionKind.MOVE, OptionKind.BUY}


def test_every_option_works_wherever_buttons_leave_the_game(battler):
    rng = np.random.default_rng(0)
    buttons = [button for button in Button if button]
    for _ in range(200):
        battler.press(*(buttons[index] for index in rng.integers(len(buttons), size=5)))
        play_random_options(battler, rng, 1)


def test_only_what_can_be_reached_is_offered(player):
    me = player("exit-house")
    exits = [option.description for option in me.options() if option.kind is OptionKind.EXIT]
    assert exits == [  # the ranger stands in the road north
        "Go through (3, 4) to Home.",
        "Go through (10, 4) to Lab.",
        "Go through (10, 8) to Clinic.",
    ]
    me.guide_to("get-starter")
    me.travel("goto_map", name="Fernwick")
    assert "goto_map:Route 1" in me.option_ids()


def test_a_turn_has_its_arithmetic_done(battler):
    options = {option.id: option.description for option in battler.options()}
    assert list(options) == [*(f"battle_move:{n}" for n in range(3)), "run_away", "use_item:NET"]
    assert "SEED SHOT (leaf, PP 20/20): power 40, accuracy 100%" in options["battle_move:2"]
    assert "type effect x1" in options["battle_move:2"]
    assert options["battle_move:1"].endswith("no direct damage.")
    hp = battler.state.battle.enemy.hp
    assert f"HP {hp}/{hp}, 100%" in options["use_item:NET"]


def test_a_trainer_allows_no_running_and_no_catching(battler):
    battler.guide_to("hilltop-gym")
    battler.do("talk_to", person="leader")
    assert any(item.kind is ItemKind.BALL for item in battler.state.bag)
    others = {option.id for option in battler.options() if option.kind is not OptionKind.MOVE}
    assert others == {"use_item:POTION:0"}  # for the wounds of the way here
    assert "trainer" in battler.refused("run_away")
    assert "wild" in battler.refused("use_item", name="net")


def test_a_fainted_member_is_not_offered(battler):
    me = battler
    catch(me)
    me.do("find_battle")
    assert "already out" in me.refused("switch", slot=0)
    me.do("switch", slot=1)
    while not must_switch(me.state):
        me.do("battle_move", slot="pout")
    assert me.option_ids() == ["switch:0"]
    assert "fainted" in me.refused("switch", slot=1)
    assert "sent out first" in me.refused("battle_move", slot=0)
    me.do("switch", slot=0)
    assert me.state.menu.kind is MenuKind.BATTLE
    assert not {"switch:1", "use_item:POTION:1"} & set(me.option_ids())
    me.try_each_option()


def test_moves_without_pp_are_not_offered(battler):
    me = battler
    emulator, moves = me.session.emulator, me.state.party[0].moves
    pattern = bytes([*(move.id for move in moves), 0, *(move.pp for move in moves)])
    blocks = {base: bytes(ram) for base, ram in emulator.memory.blocks.items()}
    base, ram = next(block for block in blocks.items() if pattern in block[1])
    pp = base + ram.index(pattern) + 4
    emulator.write(pp, bytes([1, 0, 0]))
    me.press(Button.NONE)
    assert [i for i in me.option_ids() if i.startswith("battle_move")] == ["battle_move:0"]
    assert "no PP" in me.refused("battle_move", slot=2)
    me.do("battle_move", slot=0)
    assert me.options()[0].description.startswith("Struggle")
    me.try_each_option()
    assert "FUMBLE" in me.do("battle_move", slot=0).text


def test_saving_is_not_offered(player):
    me = player()
    me.press(Button.START)
    assert [o.description for o in me.options()] == [
        "Leave this menu.",
        "Choose PARTY.",
        "Choose BAG.",
    ]
