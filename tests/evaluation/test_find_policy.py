"""Finding policies, and the memory that they get for free."""

import json
import random
from collections import Counter

import numpy as np
import pytest

from pokegym import UsageError
from pokegym.evaluation.find_policy import find_policy
from pokegym.policies import Policy
from pokegym.recording.attach import seat


def test_a_plain_class_in_the_working_folder_is_a_policy(tmp_path, monkeypatch):
    (tmp_path / "upward.py").write_text(
        "class Up:\n    def act(self, obs, info):\n        return 1\n"
    )
    monkeypatch.chdir(tmp_path)
    policy = find_policy("upward:Up")
    assert (policy.act(None, {}), policy.profile.name, policy.get_state()) == (1, "upward:Up", {})


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("randon", {}, "Did you mean 'random'"),
        ("", {}, "Unknown policy"),
        ("random", {"mask": True}, "Its arguments: masks"),
        ("random", {"masks": "no"}, "true or false"),
        ("nowhere:Agent", {}, "Cannot load"),
        ("pathlib:Path", {}, "method act"),
        (".", {}, "no policy.json"),
    ],
)
def test_a_bad_name_is_explained(name, options, words):
    with pytest.raises(UsageError, match=words):
        find_policy(name, **options)


def test_public_attributes_are_the_memory():
    policy = Policy()
    policy.rng, policy.dice, policy.seen = np.random.default_rng(0), random.Random(0), {(1, 2)}
    policy._key = "secret"
    saved = json.dumps(policy.get_state())
    drawn = policy.rng.random(), policy.dice.random()
    policy.later = 1
    policy.set_state(json.loads(saved))
    assert (policy.rng.random(), policy.dice.random(), policy.seen) == (*drawn, {(1, 2)})
    assert "secret" not in saved
    assert not hasattr(policy, "later")
    policy.client = object()
    with pytest.raises(UsageError, match="Call it _client"):
        policy.get_state()


@pytest.mark.parametrize("keywords", [{}, {"view": "options"}])
def test_random_play_is_even_over_what_the_view_offers(keywords):
    policy = seat(find_policy("random"), "PokegymPractice-v0", **keywords)
    with policy.env as env:
        observation, info = env.reset(seed=0)
        offered = len(env.legal_options()) if keywords else env.action_space.n
        counts = Counter()
        for seed in range(3000):
            policy.reset(seed)
            counts[policy.act(observation, info)] += 1
    assert sorted(counts) == list(range(offered))
    assert max(counts.values()) < 1.3 * min(counts.values())


def test_a_policy_keeps_to_its_view():
    with pytest.raises(UsageError, match="view=buttons"):
        seat(find_policy("guide"), "PokegymPractice-v0", view="skills")
