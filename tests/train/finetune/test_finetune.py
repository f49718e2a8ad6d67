import json
import signal
from pathlib import Path
from statistics import fmean

import pytest

from pokegym import StateError, UsageError
from pokegym.config.yaml_files import read_yaml, yaml_text
from pokegym.policies.llm.heads import make_head
from pokegym.recording.attach import attached
from pokegym.runs import find_policy
from pokegym.train.finetune.config import Finetuning
from tests.train.tiny import curves

ROOT = Path(__file__).parents[3]
PRACTICE = "PokegymPractice-v0"
SHORT = """
{% block instructions %}Go.{% endblock %}
{% block observation %}{{ state.map_name }}{% endblock %}
{% block question %}?{% endblock %}
"""


@pytest.fixture
def values(tiny_model, tmp_path):
    (tmp_path / "short.jinja").write_text(SHORT)
    return {
        "env": PRACTICE,
        "env_args": {"goal": "exit-house"},
        "model": str(tiny_model),
        "policy_args": {"template": str(tmp_path / "short.jinja"), "history": 0},
        "test_episodes": 3,
        "test_turns": 1,
    }


def tune(values, folder, on_progress=lambda *_: None, resume=False):
    from pokegym.train.finetune.tuner import finetune

    return finetune(
        Finetuning.with_defaults(values), folder, resume=resume, on_progress=on_progress
    )


def chance_of_leaving(policy):
    """In the house, A leads upstairs, B outside, and C to a chat."""
    with attached(policy, PRACTICE):
        policy.env.reset(seed=0)
        (request,) = policy.next_requests(policy.env.step(None)[0])
        tokens = policy.provider.answer(request).tokens
    return tokens["B"] / sum(tokens.values()), sum(tokens.values())


@pytest.mark.slow
def test_a_prompt_is_weighed_again_only_when_the_network_has_changed(tiny_model):
    policy, calls = find_policy(f"hf:{tiny_model}", head="choice"), []
    network, _ = policy.provider.parts()
    network.register_forward_hook(lambda *_: calls.append(1))
    with attached(policy, PRACTICE):
        policy.env.reset(seed=0)
        (request,) = policy.next_requests(policy.env.step(None)[0])
        first, again = (policy.provider.answer(request).tokens for _ in range(2))
        assert (again, len(calls)) == (first, 1)
        network.lm_head.weight.data *= 2
        policy.provider.use(network)
        assert policy.provider.answer(request).tokens != first


@pytest.mark.slow
def test_sft_learns_the_guides_letter_and_its_folder_is_a_policy(cli, values, tmp_path):
    values["sft"] = {"guide_episodes": 2, "epochs": 60, "learning_rate": 0.02}
    (tmp_path / "config.yaml").write_text(yaml_text(values))
    status, output, errors = cli(
        "finetune", tmp_path / "config.yaml", "--out", out := tmp_path / "a"
    )
    assert status == 0 and "SFT: 60 of 60" in errors and "100% [" in output
    assert {"sft/loss", "eval/success_rate"} <= curves(out).keys()
    (tmp_path / "short.jinja").unlink()  # the folder has its own copy
    policy = find_policy(str(moved := out.rename(tmp_path / "moved")))
    chance, mass = chance_of_leaving(policy)
    assert chance > 0.9 and mass > 0.5  # it is asked with no prefill, as it was trained
    assert policy.profile.aids == ("hints", "guide's demonstrations")
    assert "holds no evaluation" in cli("eval", moved)[2]
    assert (
        "in use already"
        in cli(
            "finetune", moved / "config.yaml", "--set", "policy_args.template=null", "--out", moved
        )[2]
    )
    (moved / "adapter-sft" / "adapter_model.safetensors").write_bytes(b"cut")
    with pytest.raises(StateError, match="damaged"):
        find_policy(str(moved)).check()


@pytest.mark.slow
def test_grpo_alone_raises_the_chance_of_the_rewarded_option_and_resumes(values, tmp_path):
    values |= {
        "grpo": {"updates": 12, "episode_turns": 1, "learning_rate": 0.01},
        "test_episodes": 0,
    }
    seen = []

    def note(stage, updates, total, metrics):
        seen.append((updates, metrics["reward"]))
        if len(seen) == 3:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        tune(values, tmp_path / "a", note)
    with pytest.raises(UsageError, match="began with another grpo"):
        tune(values | {"grpo": {}}, tmp_path / "a", resume=True)
    tune(values, tmp_path / "a", note, resume=True)
    assert [updates for updates, _ in seen] == list(range(1, 13))
    assert fmean(reward for _, reward in seen[-3:]) > seen[0][1]
    untuned = find_policy(f"hf:{values['model']}", head="choice", **values["policy_args"])
    tuned = find_policy(str(tmp_path / "a"))
    assert chance_of_leaving(tuned)[0] > max(0.9, chance_of_leaving(untuned)[0])
    assert "training with restores" in tuned.profile.aids


@pytest.mark.slow
def test_both_stages_run_on_the_json_head_from_a_file(cli, values, tmp_path):
    run, rows = tmp_path / "run", tmp_path / "rows.jsonl"
    played = "--policy", "guide", "--episodes", 1, "--env-arg", "goal=exit-house", "--out", run
    cli("eval", PRACTICE, *played, "--no-tensorboard")
    cli("export", run, "--head", "json", "--template", tmp_path / "short.jinja", "-o", rows)
    rows.write_bytes(b"\xef\xbb\xbf" + rows.read_bytes().replace(b"\n", b"\r\n\r\n"))
    values["policy_args"] |= {"head": "json", "max_tokens": 4}
    values |= {"sft": {"data": [str(rows), str(run)]}, "test_episodes": 1}
    report = tune(values | {"grpo": {"updates": 1, "group_size": 2, "horizon": 2}}, tmp_path / "a")
    assert report.policy.name.endswith("SFT + GRPO") and "recorded demonstrations" in report.aids
    assert report.episodes[0].seed == 1  # it learned from seed 0


@pytest.mark.slow
@pytest.mark.parametrize("head", ["choice", "json", "tools"])
def test_datasets_loads_an_export_and_trl_takes_it_as_it_is(cli, tiny_model, tmp_path, head):
    import datasets
    import trl

    played = "--env-arg", "view=options", "--episodes", 1, "--no-tensorboard"
    cli("eval", PRACTICE, "--policy", "guide", *played, "--out", tmp_path / "run")
    cli("export", tmp_path / "run", "--head", head, "-o", rows := tmp_path / "rows.jsonl")
    data = datasets.Dataset.from_json(str(rows), cache_dir=str(tmp_path / "cache"))
    assert data.to_list() == list(map(json.loads, rows.read_text().splitlines()))
    quick = {"max_steps": 1, "per_device_train_batch_size": 1, "use_cpu": True, "bf16": False}
    arguments = trl.SFTConfig(str(tmp_path / "out"), report_to=[], save_strategy="no", **quick)
    assert trl.SFTTrainer(str(tiny_model), arguments, train_dataset=data).train().training_loss > 0


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({}, "Give a section sft, grpo or both"),
        ({"sft": {"epoch": 1}}, "epoch"),
        ({"grpo": {"group_size": 1}}, "group_size"),
        ({"sft": {}, "env": "Red"}, "Unknown env id"),
        ({"sft": {}, "env_args": {"view": "options"}}, "The head decides"),
        ({"sft": {}, "policy_args": {"base_url": "http://localhost:1"}}, "Unknown setting"),
        ({"sft": {}, "policy_args": {"head": "chat"}}, "head"),
    ],
)
def test_a_bad_config_is_refused(changes, words):
    with pytest.raises(UsageError, match=words):
        Finetuning.with_defaults({"env": PRACTICE, "model": "m"} | changes)


def test_another_persons_folder_must_be_trusted(tmp_path, empty_home):
    stored = {"name": "x", "model": "their/model", "adapter": "adapter-sft", "env": PRACTICE}
    stored |= {"env_args": {}, "policy_args": {}, "has_template": False, "aids": []}
    (tmp_path / "model.json").write_text(json.dumps(stored | {"training_seed": 0, "recipe": ""}))
    with pytest.raises(UsageError, match="pokegym trust -- hf:their/model"):
        find_policy(str(tmp_path))


@pytest.mark.parametrize("path", sorted(ROOT.glob("configs/finetune/*.yaml")), ids=lambda p: p.name)
def test_a_shipped_config_and_its_template_are_valid(path, make):
    config = Finetuning.with_defaults(read_yaml(path), path)
    template = config.policy_args.get("template")
    head = make_head(make(), config.settings(template=template and str(ROOT / template)))
    head.reset(seed=0)
    assert "B. " in head.step(None)[0]["text"]
