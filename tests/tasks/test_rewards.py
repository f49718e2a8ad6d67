"""Exploits that other projects met. Each edits states that the practice game really gave."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from pokegym import UsageError
from pokegym.games import kanto
from pokegym.games.fixtures import never
from pokegym.games.parts import Battle, Item, ItemKind, Mode
from pokegym.games.state import GameState
from pokegym.tasks import table
from pokegym.tasks.guide import Guide
from pokegym.tasks.progress import milestones_behind
from pokegym.tasks.starts import StartFinder


@pytest.fixture
def env(make):
    env = make(start="get-starter", obs_type="ram", max_steps=None, stall_steps=None)
    env.reset(seed=0)
    return env


def edited(state, **changes):
    names = [*state.to_dict(), "terrain"]
    return GameState(**{name: getattr(state, name) for name in names} | changes)


def paid(env, states, term=None):
    total = 0
    for state in states:
        reward, _, _, info = env.episode.judge(state, 24)
        assert env.episode.observe(state) in env.observation_space
        total += info[f"reward_{term}"] if term else reward
    return total


def test_damage_and_healing_pay_nothing(env):
    state = env.game_state()
    hurt = edited(state, party=(replace(state.party[0], hp=1),))
    assert paid(env, [hurt, state] * 100) == 0


def test_buying_depositing_and_withdrawing_pay_no_levels(env):
    state = env.game_state()
    more = edited(state, party=(*state.party, replace(state.party[0], level=9)))
    assert paid(env, [more, state] * 100) == 0
    swapped = edited(state, party=more.party[1:])  # the weak one is left in the box
    assert paid(env, [more, swapped, more, state] * 100) == 0


def test_a_swap_with_the_pc_pays_nothing_and_later_growth_does(env):
    state = env.game_state()
    strong, grown = ((replace(state.party[0], level=level),) for level in (20, 21))
    swapped = edited(state, party=strong, in_storage=True)
    assert paid(env, [swapped, edited(state, party=strong)], "levels") == 0
    assert paid(env, [edited(state, party=grown)], "levels") == 0.25


def test_a_level_is_paid_once_and_later_ones_less(env):
    state = env.game_state()
    first = state.party[0]
    grown = [edited(state, party=(replace(first, level=first.level + n),)) for n in range(31)]
    assert paid(env, [grown[2], state] * 10, "levels") == 2 * 0.25
    paid(env, grown[:30])
    assert paid(env, grown[30:], "levels") == pytest.approx(0.25 * 15 / 30)


def test_a_flag_that_toggles_is_paid_once(env):
    state = env.game_state()
    unset = env.session.game.story_flags & ~state.event_flags
    flagged = edited(state, event_flags=state.event_flags | unset & -unset)
    assert paid(env, [flagged, state] * 100, "events") == 0.25


def test_the_same_foe_is_paid_for_once(env):
    state = env.game_state()
    foe = replace(state.party[0], hp=20, max_hp=20)
    fight = [
        edited(state, mode=Mode.BATTLE, battle=Battle(False, foe, replace(foe, hp=hp), 0, 1))
        for hp in (20, 10, 20, 0)
    ]
    assert paid(env, [*fight, state] * 100) == pytest.approx(0.25)


def test_a_blackout_costs_once_and_ends_only_a_short_task(env):
    lost = edited(env.game_state(), blacking_out=True)
    assert paid(env, [lost] * 5) == -0.5
    assert env.episode.end_reason is None
    env.episode.ends_on_blackout = True
    _, terminated, _, info = env.episode.judge(lost, 24)
    assert (terminated, info["end_reason"], info["is_success"]) == (True, "blackout", False)


@pytest.mark.parametrize(
    "place", [{"x": 8, "y": 139}, {"x": -3}, {"map_id": 0xFFFF}, {"mode": Mode.BUSY, "x": 1}]
)
def test_a_place_that_does_not_exist_pays_nothing(env, place):
    assert paid(env, [edited(env.game_state(), **place)]) == 0


def test_a_late_game_state_stays_inside_the_space(env):
    state = env.game_state()
    strongest = replace(state.party[0], level=255, hp=999, max_hp=1)
    bag = tuple(Item(n, "THING", 999, kind, 0) for n, kind in enumerate([*ItemKind] * 40))
    flags = (1 << 2560) - 1
    late = edited(state, party=(strongest,) * 6, bag=bag, money=999_999, event_flags=flags)
    assert paid(env, [late]) > 0


def test_a_level_says_nothing_of_the_story_but_a_place_does(env):
    game, state = env.session.game, env.game_state()
    blank = edited(state, event_flags=0, party=(replace(state.party[0], level=50),))
    assert milestones_behind(game, blank) == ("ready-for-gym",)
    assert milestones_behind(game, blank, ["get-starter"])[:2] == ("leave-bedroom", "exit-house")


@pytest.mark.parametrize("late", list(kanto.GOALS)[13:])
def test_a_late_milestone_implies_the_way_to_the_first_badge_and_no_other(late):
    story = kanto.milestones(dict.fromkeys(kanto.GOALS, never))
    behind = milestones_behind(
        SimpleNamespace(milestones=story), SimpleNamespace(in_demo=False), [late]
    )
    assert set(behind) == {*list(kanto.GOALS)[:13], late} - {"beat-rival", "ready-for-gym"}


@pytest.mark.games
def test_firered_asks_the_milestones_again_whenever_their_answer_changes(session):
    game = session("FireRed")
    game.draws = False
    game.load(StartFinder(game).find("bedroom").emulator_state)
    guide, answers = Guide(game), {}
    while game.state().map_name != "Route 1":
        game.step(guide.next_button())
        state = game.state()
        answer = [milestone.reached(state) for milestone in game.game.milestones]
        assert answers.setdefault(state.story, answer) == answer
    assert len({tuple(answer) for answer in answers.values()}) > 3


def test_tiles_pay_only_on_the_maps_that_are_named(make):
    env = make(obs_type="ram", goal="get-starter", tile_maps=["Fernwick"])
    env.reset(seed=0)
    session, paid_on, new_on = env.session, set(), set()
    guide = Guide(session)
    while not env.episode.end_reason:
        info = env.press(guide.next_button())[4]
        if env.episode.progress.new_tiles:
            new_on.add(env.game_state().map_name)
        if info["reward_tiles"]:
            paid_on.add(env.game_state().map_name)
    assert new_on > paid_on == {"Fernwick"}
    with pytest.raises(UsageError, match="Did you mean 'Fernwick'"):
        make(tile_maps=["Fernwik"])


def test_a_tasks_weights_yield_to_the_users_and_hold_only_for_its_own_goal(make, monkeypatch):
    own = replace(table.PRACTICE_TASKS[0], rewards={"tiles": 1, "battle": 2}, tile_maps=("Lab",))
    monkeypatch.setitem(table.GAMES, "Practice", ("PokegymPractice", (own,)))
    terms = make(rewards={"battle": 3}).episode.terms
    assert (terms["tiles"].weight, terms["battle"].weight, len(terms["tiles"].maps)) == (1, 3, 1)
    tiles = make(goal="exit-house").episode.terms["tiles"]
    assert (tiles.weight, len(tiles.maps)) == (0.02, 0)
