"""The skills and the state of the late game, on the real games."""

import pytest

from pokegym.emulators import Button
from pokegym.games.parts import BattleKind, Condition, MenuKind, Question, Safari, Travel
from pokegym.games.tables import ItemEffect
from pokegym.games.world import Direction
from pokegym.skills import Result, useful_buttons
from tests.skills.late_game import PARTY, LatePlayer
from tests.skills.predict import predict_step

pytestmark = pytest.mark.games


def names(pokemon):
    return [each.species for each in pokemon]


def moves(member):
    return [move.name for move in member.moves]


@pytest.fixture(params=["Red", "Blue", "FireRed", "LeafGreen"])
def late(request, session):
    return lambda **staging: LatePlayer(session(request.param), **staging)


@pytest.fixture
def firered(session):
    return LatePlayer(session("FireRed"))


@pytest.fixture
def red(session):
    return LatePlayer(session("Red"))


def test_a_refusal_names_a_tree_water_and_a_guard(late):
    me = late(party=PARTY[2:], items=("REPEL",))
    me.teleport("Vermilion City", *((11, 4) if me.is_red else (15, 7)))
    tree = "(15, 18)" if me.is_red else "(19, 24)"
    assert f": a small tree at {tree} is in the way." in me.refused(
        "goto_map", name="Vermilion Gym"
    )
    assert "Nobody in the party knows CUT" in me.refused("use_move", name="cut")
    assert "a guard at (" in me.refused("goto_map", name="Saffron City")
    me.teleport("Pallet Town")
    assert ": water at (" in me.refused("goto_map", name="Cinnabar Island")


def test_surfing_goes_a_tile_a_step_and_has_options(late):
    me = late().teleport("Pallet Town")
    me.keep_wild_ones_away()
    me.go("Route 21")
    assert me.state.travel is Travel.WATER
    for way in [Direction.DOWN] * 3 + [Direction.LEFT, Direction.UP, Direction.UP, Direction.RIGHT]:
        before = me.state
        assert way.button in useful_buttons(before)
        me.press(way.button)
        assert me.place[1:] == (before.x + way.dx, before.y + way.dy)
    assert {"goto_map:Pallet Town", "find_battle"} <= set(me.option_ids())


def test_cycling_road_goes_a_tile_a_step_uphill_too(late):
    me = late().teleport("Route 18 Gate 1F", 7, 5)
    me.keep_wild_ones_away()
    me.go("Route 17")
    assert me.state.travel is Travel.BICYCLE and me.state.on_cycling_road
    assert "Cycling Road" in me.refused("use_item", name="bicycle")
    me.travel("goto", x=12, y=me.state.y - 4)  # above the ledges
    for button, dy in [(Button.UP, -1)] * 3 + [(Button.NONE, 0), (Button.DOWN, 1), (Button.A, 0)]:
        y = me.state.y
        assert me.press(button).y == y + dy
    start, press = me.session.emulator.save_state(), me.session.step(Button.UP)
    end = me.session.emulator.save_state()
    me.session.load(start)
    me.session.press(press)
    assert press.held is Button.B and me.session.emulator.save_state() == end
    me.go("Route 16")


def test_the_bicycle_goes_a_tile_a_step(late):
    me = late().teleport("Pallet Town")
    me.do("goto", x=me.state.x + 1, y=me.state.y)
    me.do("use_item", name="Bicycle")
    assert me.state.travel is Travel.BICYCLE
    for way in Direction.RIGHT, Direction.LEFT, Direction.LEFT, Direction.RIGHT:
        x = me.state.x
        assert me.press(way.button).x == x + way.dx
    me.do("use_item", name="Bicycle")
    assert me.state.travel is Travel.FOOT


def test_flying_by_skill_and_by_the_map(late):
    me = late().teleport("Pallet Town")
    assert len(me.state.towns) == 11
    for town in "Cinnabar Island", "Indigo Plateau", "Lavender Town":
        me.do("fly", town=town)
        assert me.state.map_name == town
    me.do("use_move", name="fly")
    assert me.state.menu.kind is MenuKind.FLY
    assert Button.UP | Button.DOWN in useful_buttons(me.state)
    me.do("choose", entry="Fuchsia City")
    assert me.state.map_name == "Fuchsia City"


def test_flash_dig_and_the_escape_rope(late):
    me = late().teleport("Route 10", 8, 20)
    me.keep_wild_ones_away()
    me.go("Rock Tunnel 1F")
    assert me.state.dark
    me.do("use_move", name="flash")
    assert not me.state.dark
    inside = me.session.emulator.save_state()
    for skill, name in ("use_move", "dig"), ("use_item", "escape rope"):
        me.session.load(inside)
        me.do(skill, name=name)
        assert me.world.map(me.state.map_id).allows_fly


def test_a_boulder_is_pushed_by_an_unmasked_press(late):
    me = late().teleport("Warden's House")
    me.do("use_move", name="strength")
    boulder = next(each for each in me.state.people if each.name == "boulder")
    assert me.state.strength and me.state.facing.button in useful_buttons(me.state)
    me.press(me.state.facing.button)
    assert (boulder.x, boulder.y) not in [(each.x, each.y) for each in me.state.people]


def test_the_lift(late):
    me = late().teleport("Celadon Dept. Store 1F")
    me.go("Celadon Dept. Store Elevator")
    assert "ride_lift:4F" in me.option_ids()
    me.do("ride_lift", floor=4)
    assert me.state.map_name == "Celadon Dept. Store 4F"


def test_the_vending_machine(late):
    me = late(items=("REPEL",)).teleport("Celadon Dept. Store Roof")
    machine = next(option for option in me.options() if "vending" in option.description)
    me.do("interact", **machine.arguments)
    drinks = [(entry.label, entry.price) for entry in me.state.menu.entries[:3]]
    assert drinks == [("FRESH WATER", 200), ("SODA POP", 300), ("LEMONADE", 350)]
    me.do("choose", entry="lemonade")
    assert me.count("LEMONADE") == 1


def test_teaching(late):
    me = late()
    assert "cannot learn SURF" in me.refused("teach", name="HM03", target="Eevee")
    assert "cannot be forgotten" in me.refused("teach", name="TM06", target=0, forget="surf")
    me.do("teach", name="Toxic", target="Eevee", forget="growl")
    assert moves(me.state.party[2]) == ["TACKLE", "TOXIC", "SAND-ATTACK", "SWIFT"]
    me.do("use_item", name="TM06", target=1)
    assert me.state.menu.question is Question.LEARN_MOVE
    me.do("choose", entry="yes")
    assert me.option_ids() == ["learn_move", "learn_move:0"]
    me.do("learn_move", forget=0)
    assert me.is_free and moves(me.state.party[1])[0] == "TOXIC"


def test_evolutions_and_new_moves_on_the_way(late):
    me = late()
    me.do("use_item", name="rare candy", target="Caterpie")
    assert "does not evolve" in me.refused("use_item", name="water stone", target=0)
    me.do("use_item", name="water stone", target="Eevee")
    assert me.is_free and names(me.state.party[2:]) == ["VAPOREON", "METAPOD"]
    while not me.state.menu:
        me.give("RARE CANDY") if not me.count("RARE CANDY") else None
        me.do("use_item", name="rare candy", target=2)
    me.do("learn_move", forget="growl")
    assert me.is_free and "GROWL" not in moves(me.state.party[2])


def test_the_party_is_ordered_stored_and_fetched(late):
    me = late().teleport("Pewter City")
    me.do("swap", slot="Caterpie", other=0)
    assert names(me.state.party) == ["CATERPIE", "CHARIZARD", "EEVEE", "BLASTOISE"]
    me.do("deposit", slot="Eevee")
    me.do("deposit", slot=0)
    stored = [(each.box, each.slot, each.species, each.level) for each in me.state.boxes]
    assert stored == [(0, 0, "EEVEE", 26), (0, 1, "CATERPIE", 6)]
    assert me.state.boxes[0].moves == PARTY[2][2]
    me.do("withdraw", name="caterpie")
    assert me.is_free and names(me.state.party) == ["CHARIZARD", "BLASTOISE", "CATERPIE"]


def test_room_is_made_by_selling_storing_and_tossing(late):
    me = late().teleport("Pewter Mart")
    money = me.state.money
    assert "No shop buys" in me.refused("sell", name="HM03")
    me.do("sell", name="revive", quantity=2)
    me.do("sell", name="TM06")
    price = me.world.item(me.item_id("TM06")).price
    assert me.state.money == money + 1500 + 5 * price // 2
    me.do("toss", name="x attack", quantity=4)
    me.do("deposit_item", name="full heal")
    me.do("deposit_item", name="repel", quantity=2)
    me.do("withdraw_item", name="full heal", quantity=3)
    assert [me.count(name) for name in ("REVIVE", "TM06", "X ATTACK", "FULL HEAL")] == [3, 0, 1, 3]
    stored = [(item.name, item.quantity) for item in me.state.stored_items]
    assert stored == [("POTION", 1), ("FULL HEAL", 2), ("REPEL", 2)]


def test_fishing_catching_and_an_ether(late):
    me = late().teleport("Pallet Town")
    me.give("MASTER BALL")
    while not me.state.battle:
        me.do("use_item", name="super rod")
    listed = me.world.map(me.state.map_id).encounters
    assert me.state.battle.enemy.dex_number in [
        e.dex_number for e in listed if e.method == "super-rod"
    ]
    me.do("catch", ball="master ball")
    me.settle()
    assert len(me.state.party) == 5
    me.wild_battle("MAGIKARP", 5)
    me.do("battle_move", slot="ice beam")
    me.do("use_item", name="ether")
    me.do("use_item", name="repel")
    assert me.state.party[0].moves[2].pp == 10 and me.state.repel_steps == 100


def test_the_flute_wakes_snorlax(late):
    me = late().teleport("Route 16", *((30, 10) if late().is_red else (36, 13)))
    assert "use_item:POKé FLUTE" in me.option_ids()
    me.do("use_item", name="poke flute")
    me.run(me.skills.advance_dialog())
    assert me.state.battle.enemy.species == "SNORLAX"


def test_a_safari_battle(late):
    me = late().teleport("Fuchsia Pokémon Center")
    me.go("Safari Zone Center")
    assert me.state.safari.balls == 30 and me.state.safari != Safari(0, 0)
    me.do("find_battle")
    battle = me.state.battle
    assert (battle.kind, battle.player) == (BattleKind.SAFARI, None)
    assert me.option_ids() == [
        "safari_turn:ball",
        "safari_turn:bait",
        "safari_turn:rock",
        "run_away",
    ]
    thrown, *_, fled = me.try_each_option()
    assert thrown.safari.balls == 29 and fled.battle is None
    me.do("catch")
    me.settle()


def test_a_ghost_is_named_only_with_the_scope(late):
    me = late(items=("ULTRA BALL",)).teleport("Pokémon Tower 3F")
    me.travel("find_battle")
    foe = me.state.battle.enemy
    assert (me.state.battle.kind, foe.species, foe.dex_number) == (BattleKind.GHOST, "GHOST", 0)
    assert (foe.types, foe.moves, me.option_ids()) == ((), (), ["run_away"])
    me.settle()
    me.give("SILPH SCOPE")
    me.travel("find_battle")
    assert me.state.battle.enemy.species in ("GASTLY", "HAUNTER", "CUBONE")


def test_the_scope_unveils_marowak(late):
    me = late().teleport("Pokémon Tower 6F")
    me.keep_wild_ones_away()
    me.travel("goto", x=10 if me.is_red else 11, y=15 if me.is_red else 14)
    me.press(Button.DOWN)
    me.do("advance_dialog")
    foe = me.state.battle.enemy
    assert (me.state.battle.kind, foe.species, foe.nickname) == (BattleKind.WILD, *["MAROWAK"] * 2)


def test_a_transformed_ditto_and_stat_stages(late):
    me = late(party=PARTY[2:])
    me.wild_battle("DITTO", 5)
    me.do("use_item", name="x attack")
    me.do("battle_move", slot="growl")
    ours, foe = me.state.battle.player, me.state.battle.enemy
    assert (foe.species, foe.dex_number, foe.conditions) == ("DITTO", 132, (Condition.TRANSFORMED,))
    assert moves(foe) == moves(ours) and {move.max_pp for move in foe.moves} == {5}
    assert foe.stages.attack == 0 and ours.stages.attack in (0, 1)  # the copy may growl back
    assert (foe.item, foe.ability, foe.nature) == (None, None, None)


def test_the_rom_tables_agree_with_play(late):
    me = late().teleport("Pewter Mart")
    (stock,) = me.world.map(me.state.map_id).shops.values()
    me.run(me.skills.buy("nothing"))
    shown = [(entry.label, entry.price) for entry in me.state.menu.entries[:-1]]
    assert shown == [(me.world.item(each).name, me.world.item(each).price) for each in stock]
    potion, caterpie = me.world.item(me.item_id("HYPER POTION")), me.world.species(10)
    assert (potion.effect, potion.amount, caterpie.machine_moves) == (
        ItemEffect.HEAL,
        200,
        frozenset(),
    )
    assert [way[:3] for way in caterpie.evolutions] == [(11, "level", 7)]
    assert (7, "LEECH SEED") in [
        (n, me.world.move(m).name) for n, m in me.world.species(1).learnset
    ]


def test_jigglypuff_answers(red):
    red.teleport("Pewter Pokémon Center").do("talk_to", person=3)


def test_the_raised_floor_of_victory_road_has_an_edge(red):
    red.teleport("Victory Road 2F", 7, 8)
    predicted = predict_step(red.world, red.state, Direction.DOWN)
    red.press(Button.DOWN)
    assert predicted == red.place == (red.state.map_id, 7, 8)


def test_a_mat_that_a_warp_ends_on_is_left(red):
    red.teleport("Silph Co. 11F", 13, 1).press(Button.UP)
    red.do("goto", x=red.state.x, y=red.state.y)
    assert red.state.map_name == "Silph Co. 11F"


def test_a_wanderer_is_followed_through_a_passage(red):
    red.teleport("Celadon Mansion 1F", 2, 7)
    starts = []
    while len(starts) < 40:
        red.press(Button.NONE)
        if any((each.x, each.y) == (5, 8) for each in red.state.people):
            starts.append(red.session.emulator.save_state())
    for start in starts:
        red.session.load(start)
        red.do("goto", x=7, y=1)
        assert red.state.map_name == "Celadon Mansion 2F"


def test_a_girl_who_runs_in_circles_answers(firered):
    start = firered.teleport("S.S. Anne 1F Room 3").session.emulator.save_state()
    for waits in range(24):
        firered.session.load(start)
        firered.press(*[Button.NONE] * waits)
        assert "WIGGLYTUFF" in firered.do("talk_to", person=1).text


def test_every_biker_on_the_slope_answers(late):
    me = late().teleport("Route 17")
    me.keep_wild_ones_away()
    for person in me.state.people:
        me.travel("talk_to", person=person.id)
        me.settle()
        assert me.travel("talk_to", person=person.id).text


def test_a_sign_on_the_slope_is_left(firered):
    me = firered.teleport("Route 17")
    me.keep_wild_ones_away()
    me.travel("goto", x=12, y=51)
    assert me.press(Button.DOWN).dialog
    me.do("advance_dialog")
    assert me.is_free and me.place[1:] == (12, 52)
    me.go("Route 18")


def test_a_trade_is_read_to_its_end(session):
    me = LatePlayer(session("FireRed"), party=(*PARTY, ("VENONAT", 9, ("TACKLE",))))
    me.teleport("Cinnabar Pokémon Lab Lounge")
    trader = max(me.state.people, key=lambda person: person.x)
    me.do("talk_to", person=trader.id)
    me.do("choose", entry="yes")
    me.do("choose", entry="venonat")
    assert me.is_free and me.state.party[-1].species == "TANGELA"


def test_a_walk_goes_on_past_a_sign(player):
    me = player("route-1", "FireRed")
    me.travel("goto", x=9, y=32)
    me.settle()
    start = me.session.emulator.save_state()
    for waits in range(24):
        me.session.load(start)
        me.press(*[Button.NONE] * waits)
        me.do("find_battle")


def test_berries_and_held_items(firered):
    me = firered
    me.give("ORAN BERRY", "LEFTOVERS")
    me.do("give_item", name="oran berry", target=0)
    me.do("give_item", name="leftovers", target=0)
    leader = me.state.party[0]
    assert (leader.item, leader.ability, me.count("ORAN BERRY")) == ("LEFTOVERS", "TORRENT", 5)
    assert leader.nature.isupper()
    me.do("swap", slot="Eevee", other=0)
    me.wild_battle("RATTATA", 20)
    while me.state.party[0].hp == me.state.party[0].max_hp:
        me.do("battle_move", slot="growl")
    assert "use_item:ORAN BERRY:0" in me.option_ids()
    me.do("use_item", name="oran berry")
    assert me.count("ORAN BERRY") == 4


def test_a_double_battle(firered):
    me = firered.teleport("Route 8", 40, 5)
    me.press(Button.UP)
    me.do("advance_dialog")
    battle = me.state.battle
    assert (battle.kind, battle.slot, battle.partner_slot) == (BattleKind.DOUBLE, 0, 1)
    assert [each for each in me.option_ids() if "switch" in each] == ["switch:2", "switch:3"]
    start = me.session.emulator.save_state()
    for target in 0, 1:
        me.session.load(start)
        me.do("aim_move", slot="strength", target=target)
        assert names([me.state.battle.player, me.state.battle.partner]) == [
            "CHARIZARD",
            "BLASTOISE",
        ]
        me.do("aim_move", slot="flash", target=1 - target)
        assert me.state.battle.enemy.species == (battle.second_enemy, battle.enemy)[target].species
    me.session.load(start)
    me.do("switch", slot="Eevee")
    (left,) = (each for each in me.options() if each.skill == "switch")
    assert "CATERPIE" in left.description
    me.press(Button.A, Button.A)
    assert me.state.menu.kind is MenuKind.TARGET and Button.UP in useful_buttons(me.state)
    assert me.run(me.skills.go_back()).result is Result.DONE
