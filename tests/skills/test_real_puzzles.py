"""Each puzzle of the real games, solved by skills from its entrance."""

import pytest

from pokegym.games.world import Job
from pokegym.skills import Result
from tests.games.validity import reached

pytestmark = pytest.mark.games


def offered(me, words):
    return [option for option in me.options() if words in option.description]


def take(me, option):
    outcome = me.travel(option.skill, **option.arguments)
    me.settle()
    return outcome


def talk(me, x, y):
    """Talks to whoever stands on a tile at first, and plays on until the player is free."""
    person = next(
        each for each in me.world.map(me.state.map_id).people if (each.x, each.y) == (x, y)
    )
    me.travel("talk_to", person=person.id)
    me.settle()


def leader(me, name):
    """Returns the id of a gym's leader: the first person in Red."""
    return 1 if me.is_red else next(each.id for each in me.state.people if each.name == name)


def pick_up_everything(me):
    """Takes every item on this map to which there is a way."""
    map_id = me.state.map_id
    for ball in [each for each in me.state.people if each.job is Job.ITEM]:
        if me.run(me.skills.talk_to(ball.id)).result is Result.INTERRUPTED:
            me.settle()
            me.travel("resume")
        me.settle()
        assert me.state.map_id == map_id


def test_surges_cans(late):
    me = late()
    me.teleport("Vermilion City", *((11, 4) if me.is_red else (15, 7)))
    me.go("Vermilion Gym")  # behind a tree
    surge = leader(me, "Lt. Surge")
    assert "a shut gate at (" in me.refused("talk_to", person=surge)
    cans = offered(me, "a trash can")
    assert len(cans) == 15

    def apart(can, other):
        return sum(abs(can.arguments[key] - other.arguments[key]) for key in "xy")

    for attempt in range(200):
        first = next(can for can in cans if "switch" in take(me, can).text)
        beside = [can for can in cans if apart(can, first) == 2]
        if "door" in take(me, beside[attempt % len(beside)]).text:
            break
    me.travel("talk_to", person=surge)
    assert me.state.battle.trainer


def test_the_rocket_hideout(late):
    me = late(items=("REPEL",)).teleport("Game Corner")
    assert "a shut gate" in me.refused("goto_map", name="Rocket Hideout B1F")
    talk(me, *((9, 5) if me.is_red else (11, 2)))
    take(me, *offered(me, "a poster"))
    me.go("Rocket Hideout B4F")  # over the spinners
    giovanni = next(each.id for each in me.state.people if each.name == "Giovanni")
    assert me.refused("talk_to", person=giovanni).endswith("is in the way.")
    for _ in range(2):  # he drops the key when he is asked again
        talk(me, *((11, 2) if me.is_red else (4, 2)))
    pick_up_everything(me)
    assert me.count("LIFT KEY")
    for guard in ((23, 12), (26, 12)) if me.is_red else ((16, 14), (19, 14)):  # by the lift
        talk(me, *guard)
    me.travel("talk_to", person=giovanni)
    me.settle()
    assert "rocket-hideout" in reached(me.game, me.state)


def test_silph_co(late):
    me = late(items=("REPEL",)).teleport("Silph Co. 1F")
    me.go("Silph Co. 11F")
    giovanni = next(each for each in me.state.people if each.name == "Giovanni")
    assert "a locked door at (" in me.refused("goto", x=giovanni.x, y=giovanni.y + 2)
    me.go("Silph Co. 5F")
    pick_up_everything(me)
    assert me.count("CARD KEY")
    me.go("Silph Co. 11F")
    me.travel("goto", x=giovanni.x, y=giovanni.y + 2)
    me.settle()
    assert "silph-co" in reached(me.game, me.state)


def test_saffrons_gym(late):
    me = late().teleport("Saffron Gym")
    me.travel("talk_to", person=leader(me, "Sabrina"))
    assert me.state.battle.enemy.species == "KADABRA"


def test_cinnabars_gym(late):
    me = late().teleport("Cinnabar Gym")
    blaine, answered = leader(me, "Blaine"), []
    assert "a shut gate at (" in me.refused("talk_to", person=blaine)
    for _ in range(6):  # a wrong answer is a battle, which opens the gate too
        answered.append(next(each for each in offered(me, "a quiz") if each not in answered))
        take(me, answered[-1])
    me.travel("talk_to", person=blaine)
    assert me.state.battle.enemy.species == "GROWLITHE"


def test_the_mansion(late):
    me = late(items=("BICYCLE",)).teleport("Pokémon Mansion 1F")
    me.go("Pokémon Mansion B1F")
    pick_up_everything(me)
    assert me.count("SECRET KEY")
    me.go("Cinnabar Gym")


def test_the_seafoam_islands(late):
    me = late().set_boulders().teleport("Seafoam Islands 1F")
    articuno = next(
        p for p in me.world.map(me.map_id("Seafoam Islands B4F")).people if p.y == 1 or p.y == 2
    )
    me.go("Seafoam Islands B4F")
    me.travel("talk_to", person=articuno.id)
    assert me.state.battle.enemy.species == "ARTICUNO"
    me.settle()
    me.go("Cinnabar Island")


def test_victory_road(late):
    me = late().set_boulders().teleport("Victory Road 1F")
    me.go("Indigo Plateau")
    assert "victory-road" in reached(me.game, me.state)
