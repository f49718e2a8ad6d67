import gymnasium as gym
import pytest

from pokegym import UsageError
from pokegym.evaluation.report import Report
from pokegym.recording.attach import attached
from pokegym.train import TrainedPolicy, final_test, train
from tests.train.tiny import TINY, tiny

FIRST, SECOND = "PokegymPractice-v0", "PokegymPracticeGBA-v0"


def test_the_envs_of_a_vector_env_take_the_ids_in_turn():
    envs = gym.make_vec(FIRST, 3, other_envs=[SECOND], obs_type="ram", workers=1)
    try:
        observations, _ = envs.reset(seed=0)
        assert observations in envs.observation_space
        assert envs.apply(lambda env: env.spec.id) == (FIRST, SECOND, FIRST)
    finally:
        envs.close()


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"other_envs": SECOND}, "spaces differ"),
        ({"other_envs": "Practice"}, "Unknown env id"),
        ({"other_envs": 3}, "list of env ids"),
        ({"other_envs": [SECOND] * 2}, "num_envs"),
        ({"other_envs": SECOND, "backend": "threads"}, "does not go with other_envs"),
    ],
)
def test_a_vector_env_refuses_ids_that_do_not_fit(keywords, words):
    with pytest.raises(UsageError, match=words):
        gym.make_vec(FIRST, 2, workers=1, **keywords)


@pytest.mark.slow
def test_a_network_is_trained_and_tested_on_each_id(tmp_path):
    values = TINY | {"other_envs": SECOND, "imitation": {"guide_steps": 32}}
    train(values, tmp_path)
    reports = final_test.saved_scores(tiny(**values), tmp_path)
    assert [each.track.env for each in reports] == [FIRST, SECOND, FIRST]
    assert reports[1] == Report.read(tmp_path / f"test-{SECOND}/report.json")
    assert "made_for" not in reports[1].policy.settings
    with attached(TrainedPolicy.load(tmp_path), SECOND) as policy:
        assert policy.profile.other_env_ids == (SECOND,)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"other_envs": [FIRST]}, "twice"),
        ({"other_envs": ["Red"]}, "Unknown env id"),
        ({"other_envs": [SECOND], "num_envs": 3}, "multiples of 2"),
        ({"other_envs": [SECOND], "backend": "rllib"}, "rllib lacks other_envs"),
    ],
)
def test_a_training_refuses_ids_that_do_not_fit(changes, words):
    with pytest.raises(UsageError, match=words):
        tiny(**changes)
