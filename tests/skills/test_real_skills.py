"""The skills and the options on the real games."""

import numpy as np
import pytest

from pokegym.games.parts import ItemKind, MenuKind, Mode, Question
from pokegym.skills import OptionKind, Result
from pokegym.skills.battle.turns import must_switch
from tests.skills.test_options import play_random_options

pytestmark = [pytest.mark.games, pytest.mark.parametrize("title", ["Red", "FireRed"])]


def count(me, kind):
    return sum(item.quantity for item in me.state.bag if item.kind is kind)


def shopper(player, title, **options):
    me = player("deliver-parcel", title, **options)
    me.travel("heal")
    me.travel("goto_map", name="Viridian Mart")
    me.settle()
    money, balls = me.state.money, count(me, ItemKind.BALL)
    me.do("buy", name="Poke Ball", quantity=11)
    assert (me.state.money, count(me, ItemKind.BALL)) == (money - 2200, balls + 11)
    assert me.is_free
    me.travel("goto_map", name="Route 1")
    me.settle()
    return me


def catch(me):
    """Throws balls until the game offers a nickname."""
    while not (me.state.menu and me.state.menu.question is Question.NICKNAME):
        if me.is_free:
            me.do("find_battle")
        me.do("use_item", name="Poke Ball")


def slot_of(me, nickname):
    return [member.nickname for member in me.state.party].index(nickname)


def weakest_move(me):
    moves = me.state.battle.player.moves
    return min(range(len(moves)), key=lambda slot: me.world.move(moves[slot].id).power)


@pytest.mark.parametrize("wait", [True, False])
def test_a_catch_with_its_nickname(player, title, wait):
    me = shopper(player, title, wait=wait)
    catch(me)
    assert me.option_ids() == ["nickname"]
    (declined,) = me.try_each_option()
    assert declined.mode is Mode.OVERWORLD
    assert declined.party[1].nickname == declined.party[1].species
    assert "letters" in me.refused("nickname", name="R2-D2")
    me.do("nickname", name="Zigzagmays")
    assert me.is_free
    assert me.state.party[1].nickname == "ZIGZAGMAYS"


def test_a_fainted_member(player, title):
    me = shopper(player, title)
    catch(me)
    me.do("nickname", name="Pip")
    while not must_switch(me.state):
        if me.is_free:
            me.do("find_battle")
            me.do("switch", slot="pip")
            assert me.state.battle.player.nickname == "PIP"
        else:
            me.do("battle_move", slot=weakest_move(me))
    assert "fainted" in me.refused("switch", slot="pip")
    me.refused("battle_move", slot=0)
    me.try_each_option()
    me.do("choose", entry="yes")
    assert me.option_ids() == [f"switch:{1 - slot_of(me, 'PIP')}"]
    me.do("switch", slot=1 - slot_of(me, "PIP"))
    assert me.state.menu.kind is MenuKind.BATTLE
    assert OptionKind.SWITCH not in {option.kind for option in me.options()}
    me.try_each_option()


def test_no_pp_left(player, title):
    """Spends every move's PP on Route 1, the attacks first, and mends HP with potions alone."""
    me = player("boulder-badge", title, starter="Squirtle")
    me.travel("goto_map", name="Pewter Mart")
    me.do("buy", name="potion", quantity=10)
    me.travel("goto_map", name="Viridian City")
    me.travel("heal")
    me.travel("goto_map", name="Route 1")
    me.settle()
    while any(move.pp for move in me.state.party[0].moves):
        if me.is_free:
            me.do("find_battle")
        moves = [option for option in me.options() if option.kind is OptionKind.MOVE]
        if not moves:  # a new move or an evolution
            me.settle()
            continue
        known = me.state.battle.player.moves
        assert [o.arguments["slot"] for o in moves] == [n for n, m in enumerate(known) if m.pp]
        for slot in (n for n, move in enumerate(known) if not move.pp):
            assert "no PP" in me.refused("battle_move", slot=slot)
        if me.state.party[0].hp < 15:
            me.do("use_item", name="potion")
        else:
            me.do("battle_move", **min(moves, key=lambda o: "no direct" in o.description).arguments)
    if me.is_free:
        me.do("find_battle")
    assert me.options()[0].description.startswith("Struggle")
    me.try_each_option()
    hp = me.state.battle.enemy.hp
    me.do("battle_move", slot=0)
    assert me.state.battle is None or me.state.battle.enemy.hp < hp


@pytest.mark.parametrize("forget", [None, 1])
def test_a_fifth_move(player, title, forget):
    me = player("boulder-badge", title, starter="Squirtle")
    me.travel("goto_map", name="Route 2")
    while not (me.state.menu and me.state.menu.question is Question.LEARN_MOVE):
        if me.is_free:
            if me.state.party[0].hp < 15 or min(move.pp for move in me.state.party[0].moves) < 8:
                me.travel("heal")
                me.travel("goto_map", name="Route 2")
            me.do("find_battle")
        me.do("battle_move", slot=2)
    before = [move.name for move in me.state.party[0].moves]
    me.refused("learn_move", forget=4)
    me.do("learn_move", forget=forget)
    after = [move.name for move in me.state.party[0].moves]
    assert [n for n in range(4) if before[n] != after[n]] == ([] if forget is None else [forget])


def test_potions_in_and_out_of_battle(player, title):
    me = player("pewter-city", title)
    me.travel("goto_map", name="Pewter Mart")
    me.do("buy", name="potion", quantity=2)
    me.travel("heal")
    assert "full HP" in me.refused("use_item", name="potion")
    me.travel("goto_map", name="Route 2")
    for in_battle in (True, False):
        me.settle()
        me.do("find_battle")
        while me.state.party[0].hp == me.state.party[0].max_hp:
            me.do("battle_move", slot=weakest_move(me))
        while not in_battle and me.run(me.skills.run_away()).result is not Result.DONE:
            pass
        potions = count(me, ItemKind.POTION)
        me.do("use_item", name="potion", target=0)
        assert count(me, ItemKind.POTION) == potions - 1
        assert me.state.mode is (Mode.BATTLE if in_battle else Mode.OVERWORLD)


@pytest.mark.parametrize("starter", range(3))
def test_from_the_bedroom_to_a_starter(player, title, starter):
    me = player(None, title)
    outcome = me.run(me.skills.goto_map("Route 1"))
    assert outcome.result is Result.INTERRUPTED
    assert "OAK" in me.do("advance_dialog").text
    offered = sorted(o.arguments["starter"] for o in me.options() if o.kind is OptionKind.STARTER)
    assert offered == ["BULBASAUR", "CHARMANDER", "SQUIRTLE"]
    me.do("take_starter", starter=starter)
    me.do("nickname", name=None)
    assert me.state.party[0].species == offered[starter]


@pytest.mark.parametrize("start", [None, "deliver-parcel", "pewter-city"])
def test_every_option_works(player, title, start):
    play_random_options(player(start, title), np.random.default_rng(0), 300)
