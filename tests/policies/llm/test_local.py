"""Real models in this process. They are downloaded from the Hugging Face Hub."""

import pytest

from pokegym.errors import PokegymError
from pokegym.runs.catalog import find_policy
from pokegym.runs.run import Run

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
