"""Real models in this process. They are downloaded from the Hugging Face Hub."""

from types import SimpleNamespace

import pytest

from pokegym.errors import PokegymError
from pokegym.evaluation.find_policy import find_policy
from pokegym.recording.format.run import Run

pytestmark = pytest.mark.models

TEXT = "hf:HuggingFaceTB/SmolLM2-135M-Instruct"
VISION = "hf:HuggingFaceTB/SmolVLM-256M-Instruct"


def turn_of(episode):
    episode.step()
    return Run(episode.folder).turns()[-1]


def test_a_model_weighs_the_options_and_forecasts(play):
    episode = play(find_policy(TEXT, head="choice"), env={"start": "route-1"})
    episode.apply({"find_battle": 1})
    turn = turn_of(episode)
    chances = list(turn["probabilities"].values())
    assert sum(chances) == pytest.approx(1) and len(set(chances)) == len(chances) > 1
    assert 0 < turn["mass"] <= 1 and 0 < turn["forecast"] < 1
    assert turn["usage"]["output_tokens"] == 2 and not turn["usage"]["cost_usd"]


def test_a_template_without_tools_gets_them_in_words_and_a_cut_reply_is_invalid(play):
    turn = turn_of(play(find_policy(TEXT, max_tokens=3)))
    assert "navigate_to(cell)" in turn["events"][0]["request"]["prompt"]
    assert turn["reply"] and "cut off" in turn["result"]


def test_a_vision_model_gets_the_picture(play):
    options = {"head": "choice", "show": "picture", "processor": {"do_image_splitting": False}}
    turn = turn_of(play(find_policy(VISION, **options)))
    request = turn["events"][0]["request"]
    assert request["pictures"] == turn["pictures"] and "<image>" in request["prompt"]
    assert "Place:" not in turn["observation"] and not turn["invalid"]


def test_a_model_loads_in_four_bits(play):
    pytest.importorskip("bitsandbytes", reason="needs the extra nf4")
    policy = find_policy(TEXT, head="choice", quantize="nf4")
    assert not turn_of(play(policy))["invalid"]
    weights = policy.provider._network.parameters()
    assert "nf4" in {getattr(weight, "quant_type", None) for weight in weights}


def test_what_cannot_work_is_said_before_playing(tmp_path):
    with pytest.raises(PokegymError, match="takes no pictures"):
        find_policy(TEXT, show="both").check()
    with pytest.raises(PokegymError, match="Cannot load"):
        find_policy(f"hf:{tmp_path}").check()


def scripted(monkeypatch, reply, model_type="llama", template_end="", **settings):
    """Returns a policy with a real tokenizer, whose network writes `reply`."""
    import torch

    policy = find_policy(TEXT, **settings)
    local = policy.provider
    local._config.model_type = model_type
    local._tokenizer.chat_template += template_end
    ids = torch.tensor([[*local._tokenizer.encode(reply), local._tokenizer.eos_token_id]])

    def generate(input_ids, max_new_tokens, **_):
        return torch.cat([input_ids, ids[:, :max_new_tokens]], 1)

    def forward(logits_to_keep, **_):
        logits = torch.zeros(1, logits_to_keep, len(local._tokenizer))
        logits[0, -1, ids[0, 0]] = 30
        return SimpleNamespace(logits=logits)

    monkeypatch.setattr(local._network, "forward", forward)
    monkeypatch.setattr(local._network, "generate", generate)
    return policy


XML = "<function=goto>\n<parameter=x>\n9\n</parameter>\n<parameter=y>\n9\n</parameter>\n</function>"
GOTO = '{"name": "goto", "arguments": {"x": 9, "y": 9}}'


@pytest.mark.parametrize(
    ("model_type", "call", "is_parsed"),
    [
        ("qwen3_5", XML, True),
        ("qwen3", GOTO, True),
        ("qwen3_moe", XML, False),
        ("llama", XML, False),
    ],
)
def test_calls_are_read_in_the_models_format(play, monkeypatch, model_type, call, is_parsed):
    reply = f"<think>Hm.</think>Going.\n<tool_call>\n{call}\n</tool_call>"
    turn = turn_of(play(scripted(monkeypatch, reply, model_type)))
    assert turn["tool_calls"] == [{"name": "goto", "arguments": {"x": 9, "y": 9}}]
    assert turn["reply"] == ("Going." if is_parsed else reply)


def test_a_template_that_opens_a_thought_chooses_after_it(play, monkeypatch):
    reply = 'A first thought.</think>{"probabilities": {"B": 1}}'
    turn = turn_of(play(scripted(monkeypatch, reply, template_end="<think>", head="choice")))
    assert (turn["probabilities_from"], turn["choice"]) == ("words", turn["options"][1])


def test_a_template_that_can_skip_its_thinking_does_so_for_a_letter(play, monkeypatch):
    end = "{% if enable_thinking is not false %}<think>{% endif %}"
    turn = turn_of(play(scripted(monkeypatch, "B", template_end=end, head="choice")))
    assert (turn["probabilities_from"], turn["choice"]) == ("tokens", turn["options"][1])
