"""What imitation has for long games: options, the hashed network, packing and priorities."""

import csv

import gymnasium as gym
import numpy as np
import onnxruntime
import pytest
import torch

from benchmarks.pretrained import as_onnx
from pokegym import UsageError
from pokegym.policies.baselines import GuidePolicy
from pokegym.policies.network.model import Network
from pokegym.policies.network.policy import TrainedPolicy
from pokegym.policies.network.shape import Shape
from pokegym.skills.options import MAX_OPTIONS
from pokegym.train import final_test, trainer
from pokegym.train.imitation.dataset import Dataset
from pokegym.train.imitation.expert import EXPERT_ACTION, EXPERT_LEADS, ExpertActions
from pokegym.train.imitation.priorities import Priorities
from tests.train.tiny import tiny

PLAN = {"patience": 5, "prioritize": True, "packed": True, "batch_size": 64, "starter": 2}


def hashed(env):
    torch.manual_seed(0)
    network = Network(Shape.of(env.observation_space, env.action_space, hash_size=512, width=16))
    for weights in network.parameters():
        torch.nn.init.normal_(weights, std=0.1)
    return network.eval()


def batch(*observations):
    return {k: torch.tensor(np.stack([each[k] for each in observations])) for k in observations[0]}


@pytest.mark.slow
@pytest.mark.parametrize(
    "env_args",
    [{"view": "options", "spaces": 1, "max_steps": 700}, {"goal": "exit-house", "max_steps": 40}],
)
def test_a_hashed_network_learns_from_the_guide_and_resumes(tmp_path, monkeypatch, env_args):
    config = tiny(
        env_args=env_args,
        steps=1_280,
        width=32,
        bins=4,
        hash_size=4_096,
        imitation=PLAN | {"guide_steps": 256, "dagger_steps": 1_024},
        validation={"episodes": 2, "every": 10**6},
        test_episodes=5,
    )

    def interrupt(steps, _):
        if steps >= 600:
            raise KeyboardInterrupt

    monkeypatch.setattr(trainer, "CHECKPOINT_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        trainer.train(config, tmp_path, on_progress=interrupt)
    metadata = trainer.train(config, tmp_path, resume=True)
    network, random = final_test.score(config, metadata, tmp_path)
    assert network.success_rate >= 0.8 > 0.4 >= random.success_rate
    with (tmp_path / "progress.csv").open() as file:
        presses = max(float(row["imitation/presses"] or 0) for row in csv.DictReader(file))
    assert presses > 2 * 1_280 if "view" in env_args else presses == 1_280


@pytest.mark.slow
def test_the_plain_network_imitates_options_and_ppo_trains_a_hashed_one(tmp_path):
    plan, env_args = {"guide_steps": 32, "dagger_steps": 32}, {"view": "options", "max_steps": 40}
    plain = trainer.train(tiny(env_args=env_args, imitation=plan, steps=96), tmp_path / "plain")
    assert (plain.name, plain.steps) == ("imitation + ppo", 96)
    config = tiny(env_args=env_args | {"spaces": 1}, hash_size=64, algorithm="masked-ppo")
    trainer.train(config, tmp_path / "hashed")
    weights = torch.load(tmp_path / "hashed/checkpoint.pt")["weights"]
    assert weights["features_extractor.encoder.module.table"].any()


def test_an_options_score_follows_it_to_any_slot_and_ignores_the_batch(make):
    env = make(view="options", spaces=1, obs_type="ram", start="exit-house")
    network, (seen, _) = hashed(env), env.reset(seed=0)
    count = len(env.get_wrapper_attr("legal_options")())
    order = [*reversed(range(count)), *range(count, MAX_OPTIONS)]
    moved = {
        k: seen[k].reshape(MAX_OPTIONS, -1)[order].ravel() for k in ("options", "option_details")
    }
    logits = network(batch(seen, seen | moved, env.step(0)[0]))[0]
    assert logits[0, :count].std() > 0.01 and logits[0].softmax(0)[count:].sum() == 0
    torch.testing.assert_close(logits[1], logits[0, order])
    torch.testing.assert_close(logits[0], network(batch(seen))[0][0])


def test_the_crosses_read_the_tile_and_tell_stages_of_the_story_apart(make):
    env = make(obs_type="ram", start="route-1")
    module, (seen, _) = hashed(env).encoder.module, env.reset(seed=0)
    state = env.unwrapped.game_state()
    stories = [[], [0], [0, 1], [1], [0, 1, 2], [0, 2]]
    marks = [np.isin(np.arange(48), each).astype(np.uint8) for each in stories]
    fields = module.fields(batch(*(seen | {"milestones": each} for each in marks)))
    assert fields[0, :3].tolist() == [state.map_id, state.x, state.y]
    assert fields[0, 6] == state.party[0].level
    rows = module.crosses(fields)
    assert len(rows[:, 0].unique()) == 1 and len(rows[:, 2].unique()) == len(stories)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"env_args": {"obs_type": "both"}}, "needs flat parts, and 'screen' is none"),
        ({"env_args": {"observations": {"place": False}}}, "needs the observation part 'place'"),
        ({"env_args": {"view": "options"}}, "needs env_args.spaces=1"),
        ({"algorithm": "recurrent-ppo"}, "hash_size selects a whole network"),
        ({"policy_kwargs": {"net_arch": [8]}}, "hash_size selects a whole network"),
    ],
)
def test_a_hashed_network_refuses_what_it_cannot_read(tmp_path, changes, message):
    with pytest.raises(UsageError, match=message):
        trainer.train(tiny(hash_size=64, **changes), tmp_path / "run")
    assert not (tmp_path / "run").exists()


def test_packing_keeps_flags_and_other_ranges_and_rounds_fractions():
    space = gym.spaces.Dict(
        flags=gym.spaces.Box(0, 1, (8_001,), np.uint8),
        shares=gym.spaces.Box(0, 1, (50,), np.float32),
        other=gym.spaces.Box(-3, 3, (2,), np.float32),
        seed=0,
    )
    with pytest.raises(UsageError, match=r"imitation\.packed"):
        Dataset(space, 500, gib=0.001)
    dataset, seen = Dataset(space, 500, packed=True, gib=0.001), space.sample()
    dataset.add(seen, 3, False)
    taken, actions = dataset.take(np.array([0]))
    assert actions.tolist() == [3] and {k: v[0] for k, v in taken.items()} in space
    assert all(np.array_equal(taken[name][0], seen[name]) for name in ("flags", "other"))
    assert np.abs(taken["shares"][0] - seen["shares"]).max() <= 0.5 / 255


def test_priorities_draw_errors_more_often_and_weigh_them_less():
    priorities = Priorities(100)
    priorities.update(range(10), np.array([0] + [1] * 9, np.float32))
    rows, weights = priorities.draw(10, (4, 1_000), np.random.default_rng(0))
    assert set(rows.ravel()) == set(range(10)) and 0.8 < (rows == 0).mean() < 0.9
    assert weights[rows == 0].max() < 1 < weights[rows > 0].min()


def test_the_guide_leads_from_the_last_mistake_that_it_allows_until_progress(make):
    env = ExpertActions(make(obs_type="ram"), patience=3)
    env.reset(seed=0)
    infos = [env.step(0)[-1] for _ in range(4)]
    assert [info[EXPERT_LEADS] for info in infos] == [False, False, True, True]
    info = infos[-1]
    while env.unwrapped.episode.progress.stalled_for:
        assert info[EXPERT_LEADS]
        info = env.step(info[EXPERT_ACTION])[-1]
    assert not info[EXPERT_LEADS]


@pytest.mark.slow
@pytest.mark.parametrize("view", ["buttons", "options"])
def test_a_hashed_network_gives_the_same_logits_as_onnx(make, view):
    env = make(view=view, spaces=1, obs_type="ram", observations=["people"], start="route-1")
    network, guide, (seen, info) = hashed(env), GuidePolicy(), env.reset(seed=0)
    guide.wrap(env)
    session = onnxruntime.InferenceSession(as_onnx(network).SerializeToString())
    for _ in range(40):
        inputs = {each.name: seen[each.name][None].astype("f") for each in session.get_inputs()}
        wanted = network(batch(seen))[0].detach().numpy()
        np.testing.assert_allclose(session.run(None, inputs)[0], wanted, atol=1e-4)
        seen, *_, info = env.step(guide.act(seen, info))


def test_a_temperature_flattens_the_actions_and_stands_in_the_report(trained):
    def share_of_likeliest(temperature):
        policy = TrainedPolicy.load(trained, temperature=temperature)
        with torch.no_grad():
            policy.network.actor[-1].bias[0] += 8
        with policy.make_env() as env:
            seen, info = env.reset(seed=0)
        policy.reset(0)
        assert policy.profile.settings.get("temperature", 1) == temperature
        return np.mean([policy.act(seen, info) == 0 for _ in range(300)])

    assert share_of_likeliest(1) > 0.95 > 0.6 > share_of_likeliest(4) > 0.35
    for bad in ({"temperature": 0}, {"temperature": "hot"}, {"temperature": 2, "greedy": True}):
        with pytest.raises(UsageError, match="temperature"):
            TrainedPolicy.load(trained, **bad)
