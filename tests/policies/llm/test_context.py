import json
import threading
import time
from itertools import pairwise

import pytest

from pokegym.errors import UsageError
from pokegym.evaluation.find_policy import find_policy
from pokegym.policies.llm import caller
from pokegym.policies.llm.rate_limit import RateLimit
from pokegym.wrappers.heads import JsonHead
from tests.policies.llm.servers import WAIT, Fail, Say

PRACTICE = "PokegymPractice-v0"
QUICK = "--no-tensorboard", "--budget", "unlimited", "--policy-arg", "stand_in=true"


def test_a_hosted_model_has_the_large_context_and_a_score_records_it(serve, play):
    hosted, local = play(serve("anthropic")).policy, play(serve()).policy
    assert hosted.profile.settings["context"] == "large" and "context" not in local.profile.settings
    sizes = [each.report([])["llm"]["context"]["prompt_tokens"] for each in (hosted, local)]
    assert sizes == [12_000, 2_000]
    assert "context" not in find_policy("openai:m", context="small").profile.settings


def test_the_prompt_in_evaluation_is_the_heads_observation(serve, play, make):
    server = serve()
    server.default = Say('{"action": "left left"}')
    episode = play(server, head="json", summaries="plain", history=3)
    env = JsonHead(make(start="exit-house", stall_steps=None), history=3)
    env.reset(seed=0)
    for _ in range(8):
        episode.step()
        assert server.bodies[-1]["messages"] == env.chat()
        env.step(server.default.text)


def test_anthropic_is_asked_to_cache_the_history_too(serve, play):
    server = serve("anthropic")
    episode = play(server, stand_in=True)
    for _ in range(16):
        episode.step()
    (past, present), (again, _) = (body["messages"][0]["content"] for body in server.bodies[-2:])
    assert past == again and past["cache_control"] and past["text"].startswith("Before:\n1. ")
    assert "cache_control" not in present and "Goal: " in present["text"]


def test_a_policy_state_of_release_1_0_gives_the_head_its_history(serve, play):
    episode = play(serve())
    past = {"turn": 3, "summary": "Began.", "lines": ["2. old", "3. last"], "places": ["A", "A"]}
    episode.policy.set_state(past | {"messages": ["Hurry."], "pictures": [], "escalated": 0})
    text = episode.policy.preview(episode.observation)[0]["messages"][1]["content"]
    assert text.startswith("Before:\nEarlier turns: Began.\n2. old\n\nHurry.\n")


def test_an_evaluation_that_began_small_goes_on_small(cli, serve, tmp_path):
    server = serve("anthropic")
    model = "--policy", "anthropic:m", "--base-url", server.url, "--max-turns", 1, "--workers", 1
    cli(
        "eval",
        PRACTICE,
        *model,
        *QUICK,
        "--policy-arg",
        "context=small",
        "--episodes",
        1,
        "--out",
        "a",
    )
    saved = tmp_path / "a" / "config.yaml"  # release 1.0 saved no context
    saved.write_text(saved.read_text().replace("    context: small\n", ""))
    assert "context" not in saved.read_text()
    status, output, _ = cli(
        "eval", "a", "--episodes", 2, "--workers", 1, "--json", "--no-tensorboard"
    )
    assert status == 0 and json.loads(output)["policy_report"]["llm"]["context"]["history"] == 10


def test_without_hints_the_aid_and_the_next_milestone_are_gone(serve, play):
    episode = play(server := serve(), hints=False)
    episode.step()
    assert "hints" not in episode.finish().aids
    assert "Goal: Win the Cairn Badge from Marl.\n" in server.bodies[0]["messages"][1]["content"]


def test_a_score_has_the_templates_hash_and_a_row_is_named_briefly(cli, serve, tmp_path):
    server = serve()
    for name in "ab":
        (tmp_path / name).write_text(f"{{% block instructions %}}Plan {name}.{{% endblock %}}")
        model = "--policy", "compatible:m", "--base-url", server.url, "--system", name * 500
        limits = "--max-turns", 1, "--episodes", 1, "--out", f"runs/{name}"
        assert cli("eval", PRACTICE, *model, "--template", name, *limits, *QUICK)[0] == 0
        assert server.bodies[-1]["messages"][0]["content"].endswith(f"{name}\nPlan {name}.")
    (ranking,) = json.loads(cli("compare", "runs", "--format", "json")[1])["tracks"]
    assert len({row["settings"]["template"] for row in ranking["rows"]}) == 2
    assert all(len(row["name"]) < 80 and "template=" in row["name"] for row in ranking["rows"])


@pytest.mark.parametrize("provider", ["openai", "anthropic", "compatible", "openrouter"])
def test_an_extra_body_reaches_the_server(serve, play, provider):
    extra = {"top_p": 0.9, "metadata": {"user_id": "me"}}
    episode = play(server := serve(provider), extra_body=extra, stand_in=True)
    episode.step()
    assert server.bodies[0].items() >= extra.items()
    assert episode.policy.profile.settings["extra_body"] == extra


@pytest.mark.parametrize("key", ["n", "max_tokens", "messages", "service_tier"])
def test_an_extra_body_cannot_undo_the_budget(key):
    with pytest.raises(UsageError, match=f"{key} decides the prompt or its cost"):
        find_policy("openai:m", extra_body={key: 8})


def test_hf_takes_only_sampling_keys():
    with pytest.raises(UsageError, match="Unknown key of extra_body"):
        find_policy("hf:m", extra_body={"custom_generate": "their/code"}).check()


def test_a_rate_limit_is_shared_and_so_is_a_servers_wish_to_wait(empty_home, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1000.0)
    ours, theirs, other = RateLimit("a"), RateLimit("a"), RateLimit("b")
    assert [ours.take(2), theirs.take(2), ours.take(2), other.take(2)] == [0, 2, 4, 0]
    with theirs.paused(30):
        pass
    assert ours.take(0) == 30


@pytest.mark.parametrize(
    ("limit", "least", "most"),
    [({"requests_per_minute": 6}, 9, 10), ({"tokens_per_minute": 6000}, 20, 40)],
)
def test_calls_keep_to_a_limit(serve, play, empty_home, monkeypatch, limit, least, most):
    waits = [0]
    monkeypatch.setattr(caller, "_sleep", lambda seconds, _: waits.append(seconds))
    episode = play(serve(), **limit)
    for _ in range(3):
        episode.step()
    assert len(waits) == 3 and all(least - 5 < b - a <= most for a, b in pairwise(waits))
    assert episode.recorder.usage["wait_seconds"] == pytest.approx(sum(waits))


def test_a_429_holds_back_the_other_episodes(serve, play, empty_home, monkeypatch):
    waits = []
    monkeypatch.setattr(caller, "_sleep", lambda seconds, _: waits.append(seconds))
    server = serve()
    server.script.append(Fail(429, headers={"retry-after": 300}))
    play(server).step()
    waits.clear()
    play(server).step()
    assert waits and 200 < waits[0] <= 300


@pytest.mark.slow
def test_more_episodes_than_cores_wait_side_by_side(cli, serve, monkeypatch):
    monkeypatch.setattr("pokegym.evaluation.evaluate.usable_cpus", lambda: 1)
    server, all_there = serve("anthropic"), threading.Barrier(3, timeout=100)
    server.default = lambda _: (all_there.wait(), WAIT)[1]
    model = "--policy", "anthropic:m", "--base-url", server.url, "--policy-arg", "retries=0"
    assert cli("eval", PRACTICE, *model, "--episodes", 3, "--max-turns", 1, *QUICK)[0] == 0
    assert len(server.bodies) == 3


@pytest.mark.parametrize("head", ["tools", "json", "choice"])
def test_a_dry_run_calls_and_writes_nothing_and_brackets_the_cost(cli, serve, tmp_path, head):
    server = serve("anthropic")
    model = "--policy", "anthropic:m", "--base-url", server.url, "--price", "1,5", "--head", head
    task = "--env-arg", "goal=get-starter", "--episodes", 4, "--max-turns", 50
    status, output, _ = cli("eval", PRACTICE, *model, *task, "--dry-run", "--json")
    (found,) = json.loads(output)
    assert status == 0 and not server.keys and not any(tmp_path.iterdir())
    assert 2 <= found["turns"] < 10 and (found["most_turns"], found["budget"]) == (50, 5)
    wanted = [(found["input_tokens"] + 5 * out) / 1e6 for out in found["output_tokens"]]
    assert found["dollars"] == pytest.approx(wanted)
    assert found["most_dollars"] == pytest.approx(wanted[1] * 50 / found["turns"])
    assert "Nothing was sent" in cli("eval", PRACTICE, *model, *task, "--dry-run")[1]


def test_a_dry_run_says_what_it_cannot_estimate(cli):
    task = PRACTICE, "--max-turns", 2, "--dry-run"
    assert "an unknown price" in cli("eval", *task, "--policy", "openai:none-such")[1]
    assert "is for a language model" in cli("eval", *task, "--policy", "guide")[2]
