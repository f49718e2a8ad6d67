import json

import numpy as np
import pytest

from pokegym.emulators import Button
from pokegym.errors import UsageError
from pokegym.games.world import Direction, Tile
from pokegym.skills import Result
from pokegym.tasks.guide import Guide, starters
from tests.skills.players import BUTTONS, PATIENCE, Player
from tests.skills.predict import predict_step

REAL = [pytest.param(title, marks=pytest.mark.games) for title in ("Red", "FireRed")]


def new_guide(game, starter=None):
    return Guide(game, starter=starter)


def badge(me):
    return [milestone.name for milestone in me.game.milestones if milestone.scored][-1]


@pytest.mark.parametrize("starter", range(3))
@pytest.mark.parametrize("title", ["Practice", "PracticeGBA", *REAL])
def test_it_passes_every_milestone_in_order_and_writes_nothing(session, title, starter):
    game = session(title)
    game.draws = False
    guide, presses, reached = new_guide(game, starter), [], {}
    scored = [milestone for milestone in game.game.milestones if milestone.scored]
    while len(reached) < len(scored):
        presses.append(game.step(guide.next_button()))
        state = game.state()
        if state.mode != "intro":
            reached |= dict.fromkeys(m.name for m in scored if m.reached(state))
        if "get-starter" in reached and "route-1" not in reached:
            assert state.party[0].species == starters(game.game, title)[starter]
        assert len(presses) < PATIENCE
    assert list(reached) == [milestone.name for milestone in scored]
    replay = session(title)
    replay.draws = False
    for press in presses:
        replay.press(press)
    assert replay.emulator.memory.digest() == game.emulator.memory.digest()


@pytest.mark.parametrize("title", ["Practice", *REAL])
def test_it_wins_without_waiting_for_input(session, title):
    me = Player(session(title), starter=2, wait=False)
    me.guide_to(badge(me))
    assert me.state.badges


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("title", ["Practice", *REAL])
def test_it_wins_though_random_play_keeps_taking_over(session, title, seed):
    me, rng = Player(session(title), starter=seed), np.random.default_rng(seed)
    while not me.state.badges:
        for _ in range(rng.integers(60)):
            me.press(BUTTONS[rng.integers(len(BUTTONS))])
        for _ in range(rng.integers(150)):
            me.press(me.guide.next_button())
        assert me.presses < 3 * PATIENCE, (me.state, me.state.menu)


def test_it_recovers_from_a_blackout(session):
    me = Player(session("Practice"), "route-1")
    me.travel("goto_map", name="Gym")
    me.do("talk_to", person="leader")
    while me.state.battle:
        me.do("battle_move", slot="pout")
    assert me.state.map_name == "Home"
    me.guide_to("cairn-badge")
    assert me.guide.next_button() is Button.NONE


def test_its_label_depends_on_the_state_alone(session):
    me, rng = Player(session("Practice")), np.random.default_rng(0)
    while not me.state.badges:
        label = me.guide.next_button()
        assert new_guide(me.session).next_button() is label
        me.press(label if rng.random() < 0.7 else BUTTONS[rng.integers(len(BUTTONS))])
        assert me.presses < PATIENCE


def test_its_memory_is_json(session):
    game = session("Practice")
    guide, other = new_guide(game), new_guide(game)
    guide.next_button()
    other.set_state(json.loads(json.dumps(guide.get_state())))
    assert other.get_state() == guide.get_state() != new_guide(game).get_state()


def test_a_starter_can_be_named(session):
    me = Player(session("Practice"), "get-starter", starter="dribbit")
    assert me.state.party[0].species == "DRIBBIT"


@pytest.mark.parametrize("starter", ["Pikachu", "", 3, -1, True, 1.0])
def test_an_unknown_starter_is_refused(session, starter):
    with pytest.raises(UsageError, match=r"CINDLE \(0\), DRIBBIT \(1\), SPRIGLET \(2\)"):
        new_guide(session("Practice"), starter)


@pytest.mark.games
@pytest.mark.parametrize("title", ["Red", "FireRed"])
def test_it_gets_out_of_whatever_can_be_opened_indoors(session, title):
    """Presses A at every wall, counter and person of a few rooms, and then buttons at random."""
    me, rng = Player(session(title), "deliver-parcel"), np.random.default_rng(0)
    buttons, opened = [*BUTTONS, Button.A, Button.A, Button.A], 0
    for room in ("Viridian Pokémon Center", "Viridian Mart", "Viridian School"):
        me.travel("goto_map", name=next(n for n in me.world.map_names.values() if room in n))
        me.settle()
        entrance, area = me.session.emulator.save_state(), me.world.map(me.state.map_id)
        for y, x in np.argwhere(area.tiles == Tile.FLOOR).tolist():
            me.session.load(entrance)
            if me.run(me.skills.goto(x, y)).result is not Result.DONE:
                continue
            spot = me.session.emulator.save_state()
            for way in Direction:
                me.session.load(spot)
                if predict_step(me.world, me.state, way) != me.place:
                    continue
                me.press(way.button, Button.A)
                if not me.is_free:
                    opened += 1
                    me.press(*(buttons[n] for n in rng.integers(len(buttons), size=40)))
                    me.settle(patience=200)
    assert opened > 20
