import numpy as np

from pokegym.policies.baselines import GuidePolicy
from pokegym.skills.options import MAX_OPTIONS


def test_only_the_spaces_of_the_whole_game_have_details(make):
    assert "option_details" not in make(view="options").observation_space.spaces
    assert "option_details" in make(view="options", spaces=1).observation_space.spaces


def test_details_and_people_follow_a_game(make):
    env = make(view="options", spaces=1, obs_type="ram", observations=["people"])
    guide, hashes, unbeaten, damages = GuidePolicy(), {}, set(), []
    guide.wrap(env)
    observation, info = env.reset(seed=0)
    while not info["end_reason"]:
        assert observation in env.observation_space
        options, state = env.get_wrapper_attr("legal_options")(), env.unwrapped.game_state()
        slots, people = (
            observation["option_details"].reshape(MAX_OPTIONS, -1),
            observation["people"],
        )
        assert not slots[len(options) :].any()
        for option, slot in zip(options, slots, strict=False):
            assert hashes.setdefault(option.id, slot[:16].tobytes()) == slot[:16].tobytes()
            nearness, is_unbeaten, damage, pp, _ = slot[32:]
            if option.skill == "talk_to":
                assert nearness > 0
                assert people.reshape(-1, 2)[option.arguments["person"]].tolist() == [
                    1,
                    is_unbeaten,
                ]
                unbeaten.add(is_unbeaten)
            if option.skill == "battle_move":
                move = state.battle.player.moves[option.arguments["slot"]]
                assert np.isclose(pp, move.pp / move.max_pp)
                assert (damage == 0) == ("no direct damage" in option.description)
                damages.append(damage)
        observation, *_, info = env.step(guide.act(observation, info))
    assert len(set(hashes.values())) == len(hashes) > 10
    assert 0 in unbeaten and len(set(damages)) > 5
