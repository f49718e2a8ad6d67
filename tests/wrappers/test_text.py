from dataclasses import replace

import pytest
from gymnasium.utils.env_checker import check_env

from pokegym.errors import UsageError
from pokegym.games.parts import (
    Battle,
    BattleKind,
    Condition,
    Item,
    Safari,
    Stages,
    StoredPokemon,
    Travel,
)
from pokegym.games.state import GameState
from pokegym.wrappers.text import TextObservation
from pokegym.wrappers.text_lines import state_lines


def test_the_text_tells_the_place_and_the_goal(make):
    env = TextObservation(make(start="get-starter"))
    text, state = env.reset(seed=0)[0]["text"], env.unwrapped.game_state()
    member = state.party[0]
    assert text.startswith("Goal: Reach Route 1. In the end: Win the Cairn Badge from Marl.\n")
    assert f"Place: Lab, at ({state.x}, {state.y}), facing {state.facing}" in text
    assert "to Fernwick (press down on it)" in text and "@ you" in text
    assert all(f"({person.x}, {person.y})" in text for person in state.people)
    assert f"0 {member.species} L5" in text and f"Money: {state.money}" in text
    assert all(f"{move.name} PP {move.pp}/{move.max_pp}" in text for move in member.moves)


def test_a_battle_shows_both_sides_and_the_menu_but_not_the_foes_moves(make):
    env = TextObservation(make(start="route-1", view="skills"))
    assert "down edge to Fernwick" in env.reset(seed=0)[0]["text"]
    observation, *_ = env.step({"skill": "find_battle"})
    text, foe = observation["text"], env.unwrapped.game_state().battle.enemy
    assert f"Foe: {foe.species} L{foe.level} plain HP {foe.hp}/{foe.max_hp}\n" in text
    assert "Menu (battle, 2 columns): >0 FIGHT, 1 BAG" in text and "Map (" not in text
    snapshot = env.unwrapped.snapshot()
    env.step({"skill": "battle_move", "slot": 0})
    assert env.restore(snapshot)[0] == observation


@pytest.mark.filterwarnings("ignore:.*different from the unwrapped")
@pytest.mark.parametrize("show", ["text", "picture", "both"])
def test_it_is_a_gymnasium_env(make, show):
    env = TextObservation(make(obs_type="ram"), show=show, grid=True, scale=2)
    check_env(env, skip_render_check=True)
    observation, _ = env.reset(seed=0)
    assert ("picture" in observation) == (show != "text")
    assert ("Place:" in observation["text"]) == (show != "picture")


def test_looking_changes_nothing(make):
    envs = [make(obs_type="ram"), TextObservation(make(obs_type="ram"), show="both", grid=True)]
    for env in envs:
        env.reset(seed=1)
        for action in (1, 4, 4, 1, 7, 6, 2):
            env.step(action)
    assert len({env.unwrapped.session.emulator.memory.digest() for env in envs}) == 1


@pytest.mark.parametrize("keywords", [{"show": "pixels"}, {"scale": 0}, {"scale": 1.5}])
def test_bad_arguments_are_refused(make, keywords):
    with pytest.raises(UsageError, match=next(iter(keywords))):
        TextObservation(make(), **keywords)


def lines_with(env, **changes):
    state = env.unwrapped.game_state()
    values = {name: getattr(state, name) for name in (*state.to_dict(), "terrain")}
    return list(state_lines(env.unwrapped.session.game.world, GameState(**values | changes), None))


def test_the_late_games_state_is_told_only_where_it_applies(make):
    env = make(start="route-1")
    env.reset(seed=0)
    stored = StoredPokemon(0, 0, "A", 1, "ZED", 9, ())
    late = {"travel": Travel.WATER, "dark": True, "strength": True, "repel_steps": 7}
    place, *rest = lines_with(env, **late, safari=Safari(400, 29), boxes=(stored,))
    assert place.removeprefix(lines_with(env)[0]) == (
        ", surfing, in the dark, STRENGTH in use, Repel for 7 steps, "
        "400 Safari steps and 29 balls left"
    )
    assert rest == [*lines_with(env)[1:], "In the PC: ZED L9"]


def test_a_double_battle_shows_all_four_with_their_conditions(make):
    env = make(start="route-1")
    env.reset(seed=0)
    (plain,) = env.unwrapped.game_state().party
    changed = replace(plain, item="BERRY", stages=Stages(speed=-2), conditions=(Condition.SEEDED,))
    battle = Battle(True, plain, plain, 0, 2, BattleKind.DOUBLE, changed, 1, plain)
    told = dict(line.split(": ", 1) for line in lines_with(env, battle=battle) if ": " in line)
    assert told["Battle"] == "double, 2 left"
    assert told["Foe"] == told["Second foe"] == told["Ours"]
    assert told["Partner"] == f"{told['Ours']} (holds BERRY, seeded, speed -2)"


def test_a_long_bag_shows_its_key_items(make):
    env = make()
    env.reset(seed=0)
    bag = (*[Item(1, "BALL", 1)] * 50, Item(999, "HM03", 1))
    assert lines_with(env, bag=bag)[-1].startswith("Bag: HM03 x1, BALL x1")
