"""A training's score is of what its name says, and a finished one is never lost."""

import json
import sys

import numpy as np
import pytest
import torch
from gymnasium.spaces import Box, Dict, Discrete

from pokegym import UsageError
from pokegym.config.flags import parse_pairs
from pokegym.policies.network.encoders import Encoder
from pokegym.policies.network.model import Network
from pokegym.policies.network.shape import Shape
from pokegym.train import final_test, trainer
from pokegym.train.backends.protocol import open_envs
from pokegym.train.checks import check_in_effect
from pokegym.train.storage.fingerprint import fingerprint
from pokegym.train.validation import ValidationScore, validate
from tests.train.tiny import tiny


def test_a_named_id_is_that_ids_task(cli, copied, tmp_path):
    metadata = json.loads((copied / "policy.json").read_text())
    metadata["env_args"] |= {"goal": "leave-bedroom", "stall_steps": 3}
    (copied / "policy.json").write_text(json.dumps(metadata))

    def track(*arguments):
        quick = "--episodes", 1, "--max-turns", 1, "--max-steps", 5, "--no-tensorboard", "--json"
        out = "--out", tmp_path / str(len(arguments))
        return json.loads(cli("eval", *arguments, "--policy", copied, *quick, *out)[1])["track"]

    assert track("PokegymPractice-v0")["settings"] == {"max_steps": 5}
    assert track()["settings"] == {"goal": "leave-bedroom", "max_steps": 5, "stall_steps": 3}


def test_the_best_checkpoint_goes_furthest_but_takes_no_detour():
    lucky, further = ValidationScore(0, 14, 10, 13), ValidationScore(0, 14, 20, 13.5)
    assert further.is_as_good_as(lucky) and not lucky.is_as_good_as(further)
    direct, detour = ValidationScore(1, 1, 10, 1), ValidationScore(1, 2, 20, 2)
    assert direct.is_as_good_as(detour) and not detour.is_as_good_as(direct)
    assert lucky.is_as_good_as(ValidationScore(0, 14, 15))  # from a checkpoint of 1.0


def test_validation_counts_the_games_milestones_from_the_start():
    config = tiny(env_args={"goal": "level-50", "max_steps": 200})
    torch.manual_seed(0)
    with open_envs(config, 4) as envs:
        shape = Shape.of(envs.single_observation_space, envs.single_action_space, width=16)
        score = validate(Network(shape), envs, masked=True)
    assert score.success_rate == 0 < score.game_milestones == score.milestones


def test_the_users_code_is_part_of_a_recipe(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "edited.py").write_text(
        "import pokegym, edited_rate\n"
        "class Mine(pokegym.RewardTerm):\n def __call__(*_): return edited_rate.RATE"
    )
    config = tiny(steps=32, env_args={"max_steps": 12, "rewards": {"edited:Mine": 1}})

    def write(source):
        (tmp_path / "edited_rate.py").write_text(source)
        for name in "edited", "edited_rate":
            monkeypatch.delitem(sys.modules, name, raising=False)

    write("RATE = 1")
    recipe = trainer.train(config, tmp_path / "training").recipe
    write("RATE = 1  # a comment changes nothing")
    assert config.recipe([fingerprint(config)]) == recipe
    write("RATE = 20")
    assert config.recipe([fingerprint(config)]) != recipe


@pytest.mark.parametrize(
    "space", [Box(0, 255, (2, 2, 3), np.uint8), Box(-50, 150, (4,)), Box(0, np.float32([2, 900]))]
)
def test_inputs_are_scaled_by_their_space(space):
    encoder, seen = Encoder(Shape.of(Dict(mine=space), Discrete(2))), []
    encoder.flat.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0]))
    encoder({"mine": torch.tensor(np.stack([space.low, space.high]))})
    assert seen[0][0].abs().max() == 0
    assert torch.allclose(seen[0][1], torch.tensor(1.0))


@pytest.mark.slow
def test_a_resume_replaces_scores_only_by_finished_ones(cli, copied, monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    assert cli("train", "--resume", "--out", copied)[0] == 0
    reports = {path: path.read_bytes() for path in copied.glob("*/report.json")}
    assert len(reports) == 2
    with monkeypatch.context() as patch:
        patch.setattr(final_test, "evaluate", interrupted)
        assert cli("train", "--resume", "--out", copied, "--set", "test_episodes=3")[0] == 130
    assert {path: path.read_bytes() for path in reports} == reports
    assert final_test.saved_scores(tiny(test_episodes=3), copied) == []
    assert cli("train", "--resume", "--out", copied)[0] == 0
    scores = final_test.saved_scores(tiny(test_episodes=3), copied)
    assert [len(report.episodes) for report in scores] == [3, 3]


@pytest.mark.parametrize(
    "changes",
    [
        {"ray": {"env_runners": 2}},
        {"bins": 4, "env_args": {"obs_type": "screen"}},
        {"curriculum": {"starts": "milestones", "own_start": 1}},
        {"imitation": {"clone": "runs", "guide_steps": 5}},
    ],
)
def test_a_setting_with_no_effect_is_refused(tmp_path, changes):
    with pytest.raises(UsageError, match=r"needs|must be"):
        trainer.train(tiny(**changes), tmp_path / "training")
    assert not (tmp_path / "training").exists()


def test_a_starter_needs_a_start_or_a_guide_that_it_changes():
    def check(start="bedroom", **changes):
        env_args = {"starter": 1, "start": start, "goal": "route-1"}
        check_in_effect(tiny(env_args=env_args, **changes))

    for changes in {}, {"curriculum": {"starts": ["exit-house"]}}:
        with pytest.raises(UsageError, match="does not change the start 'bedroom'"):
            check(**changes)
    check("get-starter")
    check(curriculum={"starts": "milestones"})
    check(imitation={"clone": "guide", "guide_steps": 8})


def test_a_flag_takes_the_yaml_that_a_file_does():
    pairs = ["starts=[route-1, a b]", "ppo={gamma: 0.9}", "env_args.rewards.tiles=0"]
    assert parse_pairs(pairs, "--set") == {
        "starts": ["route-1", "a b"],
        "ppo": {"gamma": 0.9},
        "env_args": {"rewards": {"tiles": 0}},
    }
