"""An export holds what the env gave, as offline RL needs it."""

import numpy as np
import pytest

from pokegym.policies import Policy
from pokegym.runs import Runner, seat, transitions
from pokegym.wrappers import ChoiceHead


def record(folder, view, rewinds=False, seed=0):
    """Plays at random, and returns what each step saw and gave."""
    policy = seat(Policy(), "PokegymPractice-v0", view=view, obs_type="ram", max_steps=90)
    rng, rows = np.random.default_rng(seed), []
    with policy.env as env, Runner(folder, policy, seed=seed) as runner:
        while runner.result is None:
            if rewinds and len(rows) == 4:
                runner.rewind(rows[1]["step"])
            seen, mask = runner.observation, env.action_masks()
            action = (
                31 if view == "options" and len(rows) == 2 else rng.choice(np.flatnonzero(mask))
            )
            reward = runner.apply(action)
            row = {"seen": seen, "mask": mask, "action": action, "reward": reward}
            rows.append(
                row | {"step": runner.steps, "next": runner.observation, "info": runner.info}
            )
    return rows


@pytest.mark.parametrize("view", ["buttons", "options"])
def test_several_folders_give_the_steps_that_were_played(cli, tmp_path, view):
    a, b = record(tmp_path / "a", view, rewinds=True), record(tmp_path / "b", view, seed=1)
    flags = "-o", tmp_path / "all.npz", "--env-arg", f"view={view}"
    assert cli("export", tmp_path / "a", tmp_path / "b", tmp_path / "a", *flags)[0] == 0
    data, rows = dict(np.load(tmp_path / "all.npz")), a + b
    for key in ("action", "mask", "reward", "step"):
        assert np.allclose(data[key], [row[key] for row in rows]), key
    for name in rows[0]["seen"]:
        assert np.array_equal(data[f"obs.{name}"], [row["seen"][name] for row in rows])
        assert np.array_equal(
            data[f"final_obs.{name}"], [r["next"][name] for r in (a[3], a[-1], b[-1])]
        )
    assert np.allclose(data["reward.tiles"], [row["info"]["reward_tiles"] for row in rows])
    assert np.allclose(sum(data[key] for key in data if key.startswith("reward.")), data["reward"])
    assert data["episode"].tolist() == [0] * 4 + [1] * (len(a) - 4) + [2] * len(b)
    assert data["run"].tolist() == ["a"] * len(a) + ["b"] * len(b)
    assert np.flatnonzero(data["undone"]).tolist() == [2, 3]
    assert np.flatnonzero(data["truncated"]).tolist() == [len(a) - 1, len(rows) - 1]
    assert data["final_mask"].shape == (3, data["mask"].shape[1]) and data["reward"].any()


def test_an_episode_that_ends_on_a_step_without_a_press_still_ends_in_its_rows(tmp_path):
    policy = seat(Policy(), "PokegymPractice-v0", view="options", obs_type="ram", max_steps=30)
    with policy.env, Runner(tmp_path, policy) as runner:
        for action in (31, 0, *[31] * 30):
            if runner.result is None:
                runner.apply(action)
    rows = list(transitions(tmp_path))
    assert all(row.frames for row in rows)
    assert [row.first for row in rows] == [row.truncated for row in reversed(rows)]
    assert sum(row.first for row in rows) == 1


def test_a_models_choices_are_options_too(tmp_path):
    class Chooser(Policy):
        def wrap(self, env):
            return ChoiceHead(env)

    policy = seat(Chooser(), "PokegymPractice-v0", view="options", obs_type="ram")
    with policy.env, Runner(tmp_path, policy) as runner:
        for _ in range(3):
            runner.apply("B")
    rows = list(transitions(tmp_path, view="options"))
    assert sum(row.presses for row in rows) == runner.steps
    assert {row.action for row in rows if row.mask.sum() > 1} == {1}


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["-o", "a.npz", "--env-arg", "view=options"], "records no options"),
        (["-o", "a.npz", "--env-arg", "view=skills"], "Unknown view to export"),
        (["run", "-o", "a.html"], "one dataset only"),
    ],
)
def test_what_cannot_be_exported_is_refused(cli, tmp_path, monkeypatch, flags, message):
    monkeypatch.chdir(tmp_path)
    record("run", "buttons")
    assert message in cli("export", "run", *flags)[2]
