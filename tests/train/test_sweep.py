import json
from pathlib import Path

import pytest
import yaml

from pokegym import UsageError
from pokegym.config.yaml_files import read_yaml
from pokegym.train import sweep
from tests.train.tiny import TINY

CONFIGS = sorted(Path(__file__).parents[2].glob("configs/train/*.yaml"))


def test_a_grid_is_every_combination_and_only_seeds_share_a_name():
    axes = {"seed": [0, 1], "env_args.rewards.my.module:Term": [0, 0.5]}
    trainings = sweep.expand(TINY | {"grid": axes})
    last = trainings["seed=1,env_args.rewards.my.module-Term=0.5"]
    assert (len(trainings), last.seed) == (4, 1)
    assert last.env_args == {"obs_type": "ram", "max_steps": 12, "rewards": {"my.module:Term": 0.5}}
    assert len({config.method for config in trainings.values()}) == 2


def test_a_flag_fixes_an_axis():
    values = TINY | {"grid": {"seed": [0, 1], "ppo.gamma": [0.9, 0.99]}}
    trainings = sweep.expand(sweep.overridden(values, {"seed": 7, "ppo": {"n_epochs": 1}}))
    assert [(each.seed, each.ppo.gamma) for each in trainings.values()] == [(7, 0.9), (7, 0.99)]
    values = TINY | {"grid": {"env_args": [{"view": "options"}, {"view": "skills"}]}}
    assert len(sweep.expand(sweep.overridden(values, {"env_args": {"max_steps": 5}}))) == 2


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"grid": [0, 1]}, "grid takes keys with lists"),
        ({"grid": {"seed": 3}}, r"grid\.seed must be a list"),
        ({"grid": {"seed": [0, 0]}}, "two trainings the folder seed=0"),
        ({"grid": {"ppo.gama": [0.9]}}, r"Did you mean 'ppo\.gamma'"),
        ({"grid": {"ppo.gamma": [0.9, 2]}}, r"ppo\.gamma: "),
        ({"grid": {key: list(range(100)) for key in "abcd"}}, "100,000,000 trainings; the limit"),
        ({"grid": {"variants": ["a", "b"]}}, "maps each name to the keys that it changes"),
        ({"grid": {"variants": {False: {}}}}, "Put it in quotes"),
        ({"grid": {"variants": {"..": {}}}}, "needs a letter or a digit"),
        ({"grid": {"variants": {"far": {"gamma": 1}}}}, r"variant far: .* mean 'ppo\.gamma'"),
        ({"variants": {"a": {}}}, r"Did you mean 'grid\.variants'"),
        ({"gird": {"seed": [0]}}, "Did you mean 'grid'"),
        ({"env_args": {"task": "Route1"}}, "Unknown keyword 'task'"),
        ({"task": "json:dumps"}, r"is not a pokegym\.Task"),
        ({"task": "pokegym.tasks.table:Task"}, "needs a default for every field"),
        ({"curriculum": {"starts": "best"}}, r"curriculum\.starts: .* milestones, reached, or"),
        ({"ray": {"env_runners": 3}}, "must divide num_envs"),
    ],
)
def test_a_bad_config_names_the_key(changes, message):
    with pytest.raises(UsageError, match=message):
        sweep.expand(TINY | changes)


@pytest.mark.parametrize("path", CONFIGS, ids=lambda path: path.name)
def test_each_published_config_is_valid_and_names_itself(path):
    assert sweep.expand(read_yaml(path), path)
    assert f"pokegym train configs/train/{path.name}" in path.read_text()


def test_a_config_of_release_1_0_keeps_its_recipe():
    values = yaml.safe_load("""
        env: PokemonRed-v0
        steps: 170_000
        minutes: 120
        width: 256
        bins: 16
        imitation: {clone: guide, guide_steps: 40_000, dagger_steps: 120_000}
        ppo: {learning_rate: 3.0e-5, n_steps: 128, n_epochs: 2, ent_coef: 0, clip_range: 0.1}
        validation: {every: 200_000, episodes: 4}
        test_episodes: 20
    """)
    (config,) = sweep.expand(values).values()
    assert config.recipe() == "80d05866"


def test_a_grid_does_each_training_once_and_ranks_its_seeds_together(cli, tmp_path):
    config, folder = tmp_path / "grid.yaml", tmp_path / "runs"
    config.write_text(yaml.safe_dump(TINY | {"test_episodes": 1, "grid": {"seed": [0]}}))
    assert cli("train", config, "--out", folder)[0] == 0
    first = (folder / "seed=0/test/report.json").read_bytes()
    assert "Add --resume" in cli("train", config, "--out", folder)[2]

    (folder / "seed=0/config.yaml").touch()  # as copying the folder may
    status, output, _ = cli("train", "--resume", "--out", folder, "--set", "grid.seed=[0,1]")
    assert (status, output.count("Training ppo")) == (0, 1)
    assert (folder / "seed=0/test/report.json").read_bytes() == first
    assert list(folder.glob("*/random")) == [folder / "seed=0/random"]
    (track,) = json.loads(cli("compare", *folder.glob("*/test"), "--json")[1])["tracks"]
    assert [sorted(row["training_seeds"]) for row in track["rows"]] == [[0, 1]]


def test_variants_name_their_folders_and_rows_and_a_flag_beats_them():
    variants = {"no tiles": {"env_args.rewards.tiles": 0, "ppo": {"gamma": 0.5}}, "../plain": None}
    values = TINY | {"grid": {"seed": [0, 1], "variants": variants}}
    trainings = sweep.expand(values)
    assert {name: each.method for name, each in trainings.items()} == {
        **dict.fromkeys(["no-tiles,seed=0", "no-tiles,seed=1"], "no tiles"),
        **dict.fromkeys(["plain,seed=0", "plain,seed=1"], "../plain"),
    }
    config = sweep.expand(sweep.overridden(values, {"ppo": {"gamma": 0.7}}))["no-tiles,seed=1"]
    assert (config.ppo.gamma, config.ppo.n_steps, config.env_args["rewards"]) == (
        0.7,
        16,
        {"tiles": 0},
    )
