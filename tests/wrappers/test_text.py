import pytest
from gymnasium.utils.env_checker import check_env

from pokegym.errors import UsageError
from pokegym.wrappers.text import TextObservation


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
