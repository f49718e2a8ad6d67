import inspect
import json

import pytest

from pokegym.emulators import Button
from pokegym.games.parts import MenuKind, Question
from pokegym.skills import SKILLS, Result, Skills
from pokegym.skills.outcome import run_body


@pytest.mark.parametrize("wait", [True, False])
@pytest.mark.parametrize("title", ["Practice", "PracticeGBA"])
def test_skills_alone_win_the_badge(player, title, wait):
    me = player(None, title, wait=wait)
    me.do("goto_map", name="lab")
    me.do("take_starter", starter="Dribbit")
    while not me.state.badges:
        first = me.state.party[0]
        if me.state.battle:
            me.do("battle_move", slot=len(first.moves) - 1)
        elif first.hp < first.max_hp * 0.6 or first.moves[-1].pp < 7:
            me.run(me.skills.heal())
        elif me.state.map_name != ("Route 1" if first.level < 10 else "Gym"):
            me.run(me.skills.goto_map("Route 1" if first.level < 10 else "Gym"))
        elif first.level < 10:
            me.do("find_battle")
        else:
            me.do("talk_to", person="leader")
        if me.state.dialog and not me.state.menu:
            me.do("advance_dialog")
        assert me.presses < 3000


def test_goto_stops_on_a_tile_and_goes_through_a_door(player):
    me = player()
    me.do("goto", x=1, y=4)
    assert me.place[1:] == (1, 4)
    assert me.do("goto", x=5, y=1).reason == "Arrived in Home at (6, 1)."
    assert me.do("goto", x=2, y=5).reason == "Arrived in Fernwick at (3, 5)."


def test_text_is_returned_and_a_choice_is_left_open(player):
    me = player("get-starter")
    text = me.do("talk_to", person="botanist").text
    assert text.startswith("Three eggs, and one is for you. LEAF beats AQUA,")
    assert text.endswith("and FLAME beats LEAF.")
    me.do("goto_map", name="Clinic")
    assert me.do("talk_to", person="nurse").text == "Shall I rest your critters?"
    assert me.state.menu.question is Question.HEAL
    assert "no text" in me.refused("advance_dialog")
    assert "0 YES, 1 NO" in me.refused("choose", entry="maybe")
    assert me.do("choose", entry="no").text == "Mind how you go."


def test_one_who_walks_about_is_caught_up_with(player):
    assert "CLINIC" in player("exit-house").do("talk_to", person="gardener").text


def test_an_interrupted_walk_is_resumed_by_another_object(player):
    me = player("route-1")
    ends = [(2, 7), (13, 13)]
    while (outcome := me.run(me.skills.goto(*ends[0]))).result is Result.DONE:
        ends.reverse()
    assert (outcome.result, "battle" in outcome.reason) == (Result.INTERRUPTED, True)
    assert "battle" in me.refused("resume")
    memory = json.loads(json.dumps(me.skills.get_state()))
    me.skills = Skills(me.session)
    me.settle()
    assert "No walk" in me.refused("resume")
    me.skills.set_state(memory)
    me.travel("resume")
    assert me.place[1:] == ends[0]


def test_buying(player):
    me = player("get-starter")
    assert "Nobody sells" in me.refused("buy", name="net")
    me.do("goto_map", name="Clinic")
    money = me.state.money
    me.do("buy", name="Potion", quantity=3)
    assert [(item.name, item.quantity) for item in me.state.bag] == [("POTION", 3)]
    assert (me.state.money, me.is_free) == (money - 150, True)
    me.do("talk_to", person="clerk")
    me.do("choose", entry="buy")
    assert "0 POTION, 1 NET" in me.refused("buy", name="sword")
    assert "only" in me.refused("buy", name="net", quantity=99)
    me.do("go_back")


def test_potions_and_healing(battler):
    me = battler
    assert "full HP" in me.refused("use_item", name="potion")
    while me.state.party[0].hp == me.state.party[0].max_hp:
        me.do("battle_move", slot=1)
    assert "HP back" in me.do("use_item", name="potion").text
    while me.state.party[0].hp == me.state.party[0].max_hp:
        me.do("battle_move", slot=1)
    while me.run(me.skills.run_away()).result is Result.INTERRUPTED:
        assert me.state.menu.kind is MenuKind.BATTLE
    me.do("use_item", name="potion", target=0)
    assert (me.is_free, [item.name for item in me.state.bag]) == (True, ["NET"])
    me.travel("heal")
    assert all(move.pp == move.max_pp for move in me.state.party[0].moves)


def test_a_turn_can_be_taken_from_another_menu(battler):
    battler.do("choose", entry="bag")
    battler.do("battle_move", slot="pout")
    assert [move.max_pp - move.pp for move in battler.state.party[0].moves] == [0, 1, 0]


@pytest.mark.parametrize(
    ("name", "arguments", "reason"),
    [
        ("sing", {}, "There is no skill 'sing'. There are: goto,"),
        ("get_state", {}, "no skill"),
        (["goto"], {}, "no skill"),
        ("goto", {"x": 1}, "y: Field required"),
        ("goto", {"x": 1, "y": 1, "self": 1}, "no argument 'self'. It takes: x, y."),
        ("goto", {"x": True, "y": 1}, "x: must be of type integer"),
        ("goto", {"x": "1", "y": 1}, "x: must be of type integer"),
        ("goto", {"x": 10**30, "y": 1}, "within 1,000,000 of zero"),
        ("goto", {"x": -1, "y": 1}, "outside Fernwick, where x is 0 to 14"),
        ("goto", {"x": 0, "y": 0}, "no way to (0, 0): it is wall"),
        ("goto", {"x": 7, "y": 1}, "ranger 0 stands there"),
        ("goto_map", {"name": "Clinik"}, "Did you mean: Clinic?"),
        ("goto_map", {"name": 99}, "no map 99"),
        ("goto_map", {"name": "x" * 1000}, "longer than 100"),
        ("goto_map", {"name": "Gym"}, "no way to Gym"),
        ("talk_to", {"person": "Oak"}, "There are: 0 ranger, 1 gardener."),
        ("take_starter", {"starter": 0}, "No first Pokémon is on offer"),
        ("heal", {}, "no Pokémon"),
        ("find_battle", {}, "no Pokémon"),
        ("buy", {"name": "net", "quantity": 0}, "1 to 99"),
        ("use_item", {"name": "net"}, "no item 'net'"),
        ("battle_move", {"slot": 0}, "no battle turn"),
        ("switch", {"slot": 0}, "no battle turn"),
        ("run_away", {}, "no battle turn"),
        ("choose", {"entry": 0}, "nothing to choose"),
        ("go_back", {}, "no menu"),
        ("nickname", {"name": "Bob"}, "No nickname is asked for"),
        ("learn_move", {"forget": 0}, "No move is being learnt"),
    ],
)
def test_a_bad_call_presses_nothing_and_says_why(player, name, arguments, reason):
    assert reason in player("exit-house").refused(name, **arguments)


def test_a_bad_call_in_battle_presses_nothing(battler):
    assert "0 BUMP, 1 POUT, 2 SEED SHOT" in battler.refused("battle_move", slot=3)
    assert "no move -1" in battler.refused("battle_move", slot=-1)
    assert "no party member" in battler.refused("use_item", name="potion", target=4)
    assert "a battle is on" in battler.refused("goto", x=1, y=1)


def test_a_skill_stops_at_its_limit(player):
    def endless():
        while True:
            yield Button.B

    me = player()
    outcome = me.run(run_body(me.session.state, endless(), 7))
    assert (outcome.result, me.presses) == (Result.INTERRUPTED, 7)


@pytest.mark.parametrize("spec", SKILLS.values(), ids=SKILLS)
def test_the_table_matches_the_methods(spec):
    _, *parameters = inspect.signature(getattr(Skills, spec.name)).parameters.values()
    schema = spec.json_schema()
    assert [parameter.name for parameter in parameters] == list(schema["properties"])
    assert [p.name for p in parameters if p.default is p.empty] == schema["required"]
