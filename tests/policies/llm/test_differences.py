"""What one provider, model or server does otherwise than the rest."""

import json
from typing import get_args

import pytest

from pokegym.errors import UsageError
from pokegym.evaluation.find_policy import find_policy
from pokegym.policies.llm import ProviderError
from pokegym.policies.llm.settings import Effort
from pokegym.wrappers.heads.context import estimate_tokens
from tests.policies.llm.servers import KEY, WAIT, Fail, Raw, Say
from tests.policies.llm.test_providers import events, last_turn

LEVELS = {"low", "medium", "high", "xhigh", "max"}
CLAUDES = {  # the types of thinking and the efforts that each takes
    "claude-haiku-4-5": ({"enabled", "disabled"}, set()),
    "claude-sonnet-4-20250514": ({"enabled", "disabled"}, set()),
    "claude-opus-4-5-20251101": ({"enabled", "disabled"}, LEVELS - {"xhigh", "max"}),
    "claude-sonnet-4-6": ({"enabled", "adaptive", "disabled"}, LEVELS - {"xhigh"}),
    "claude-opus-5": ({"adaptive", "disabled"}, LEVELS),
    "claude-sonnet-5-5": ({"adaptive", "between_tools"}, LEVELS),
    "claude-opus-5-6": ({"adaptive"}, LEVELS),
    "claude-fable-5-2": ({"adaptive"}, LEVELS),
    "an-alias-of-an-old-one": ({"enabled", "disabled"}, set()),
    "an-alias-of-a-new-one": ({"adaptive"}, LEVELS),
}
WORDS = Say('<think>Perhaps {"A": 1}.</think>{"probabilities": {"A": 0.1, "B": 0.9}}')


def warnings(turn):
    return " ".join(event["text"] for event in events(turn, "warning"))


@pytest.mark.parametrize("model", CLAUDES)
def test_each_effort_works_on_each_claude(serve, play, model):
    server, (kinds, levels) = serve("anthropic"), CLAUDES[model]

    def claude(body):
        thinking, effort = body["thinking"], body.get("output_config", {}).get("effort")
        if thinking["type"] not in kinds:
            return Fail(400, f'"thinking.type.{thinking["type"]}" is not supported for this model')
        if effort and effort not in levels:
            return Fail(400, f"This model does not support effort level '{effort}'")
        fits = (
            thinking["type"] != "enabled" or 1024 <= thinking["budget_tokens"] < body["max_tokens"]
        )
        return WAIT if fits else Fail(400, "max_tokens must be greater than the budget")

    server.default = claude
    for effort in get_args(Effort):
        turn = last_turn(play(server, model=model, effort=effort, retries=0))
        thinks = server.bodies[-1]["thinking"]["type"] in ("enabled", "adaptive")
        must = effort == "none" and kinds == {"adaptive"}
        assert not turn["invalid"] and thinks == (effort != "none" or must)
        assert ("cannot turn its thinking off" in warnings(turn)) == must
    assert "alias" in model or len(server.bodies) == len(get_args(Effort))


def test_a_thinking_budget_keeps_within_the_users_cap(serve, play):
    server, arguments = serve("anthropic"), {"model": "claude-haiku-4-5", "effort": "max"}
    with pytest.raises(UsageError, match="Give a higher --max-tokens"):
        play(server, max_tokens=1024, **arguments)
    play(server, max_tokens=3000, **arguments).step()
    assert server.bodies[0]["thinking"]["budget_tokens"] < server.bodies[0]["max_tokens"] == 3000


def test_an_unverified_organisation_plays_without_summaries(serve, play):
    server = serve("openai")
    refusal = Fail(400, "Your organization must be verified to generate reasoning summaries")
    server.default = lambda body: refusal if "summary" in body["reasoning"] else WAIT
    episode = play(server, effort="low")
    assert not last_turn(episode)["invalid"] and not last_turn(episode)["invalid"]
    assert [body["reasoning"] for body in server.bodies[1:]] == [{"effort": "low"}] * 2


def test_openrouter_is_asked_for_a_cap_that_its_routes_take(serve, play):
    server = serve("openrouter")
    server.default = lambda body: (
        Say("B", tokens={"B": 1}) if body["max_tokens"] > 15 else Fail(400)
    )
    assert last_turn(play(server, head="choice"))["mass"] == 1


@pytest.mark.parametrize("status", [400, 200])
@pytest.mark.parametrize(
    "more",
    [
        {"metadata": {"raw": json.dumps({"error": {"message": f"The cause, {KEY}"}})}},
        {"metadata": {"raw": "The cause", "provider_name": "Azure"}},
        {"metadata": {"reasons": ["The cause"]}},
        {"details": [{"fieldViolations": [{"field": "tools", "description": "The cause"}]}]},
        {"message": "Wordy. " * 60 + "The cause"},
    ],
)
def test_the_providers_own_explanation_reaches_the_user(serve, play, status, more):
    server = serve("openrouter")
    server.default = Fail(status, "Provider returned error", more=more)
    with pytest.raises(ProviderError, match="The cause") as caught:
        play(server, retries=0).step()
    assert KEY not in str(caught.value)


def test_geminis_wait_is_kept(serve, play):
    server = serve("gemini")
    wait = {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "0.03s"}
    server.script.append(Fail(429, more={"details": [wait]}))
    assert events(last_turn(play(server)), "retry")[0]["wait"] == 0.03


@pytest.mark.parametrize("name", ["gemini:m", "openrouter:google/m", "openrouter:openai/m"])
def test_gemini_gets_no_empty_schema(play, name):
    episode = play(find_policy(name))
    (body,) = episode.policy.preview(episode.observation)  # nothing is sent
    tools = {tool["function"]["name"]: tool["function"] for tool in body["tools"]}
    assert ("parameters" in tools["heal"]) == ("openai" in name) and "parameters" in tools["goto"]


def called(function, key="tool_calls"):
    message = {key: [{"function": function}] if key == "tool_calls" else function}
    return Raw(json.dumps({"choices": [{"message": message}]}).encode())


def test_every_spelling_of_arguments_is_read(serve, play):
    server, place = serve(), {"x": 9, "y": 9}
    episode, text = play(server, history=100), json.dumps(place)
    xml = "<function=goto>\n<parameter=x>\n9\n</parameter>\n<parameter=y>9</parameter></function>"
    for said, arguments in [
        *((called({"name": "resume", "arguments": a}), {}) for a in ("", " ", "null", "[]", None)),
        (called({"name": "resume"}), {}),
        *((called({"name": "goto", "arguments": a}), place) for a in (place, json.dumps(text))),
        (called({"name": "goto", "arguments": {"x": "9", "y": 9.0}}), place),
        (called({"name": "goto", "args": place}), place),
        (called({"name": "goto", "arguments": text}, "function_call"), place),
        (called({"name": "buy", "arguments": {"name": "7", "quantity": None}}), {"name": "7"}),
        (called({"name": "press_buttons", "arguments": {"buttons": '["b"]'}}), {"buttons": ["b"]}),
        (Say(f"<tool_call>\n{xml}\n</tool_call>"), place),
    ]:
        server.script.append(said)
        assert [call["arguments"] for call in last_turn(episode)["tool_calls"]] == [arguments], said


@pytest.mark.parametrize(
    "first",
    [
        Say("<think>", tokens={"<think>": 1, "A": 1e-11}, cut=True),
        Say("Okay", tokens={"Okay": 1}, cut=True),
        Say(thought="A", tokens={"A": 0.4, "The": 0.6}, cut=True),
        Say(thought="Hm", cut=True),
    ],
)
def test_a_model_that_thinks_first_is_asked_in_words(serve, play, first):
    server = serve()
    server.default = lambda body: first if "logprobs" in body else WORDS
    episode = play(server, head="choice")
    turn = last_turn(episode)
    episode.step()
    assert turn["choice"] == turn["options"][1] and "not begin with its answer" in warnings(turn)
    assert ["logprobs" in body for body in server.bodies] == [True, False, False]
    with pytest.raises(ProviderError, match="probabilities_from=words"):
        play(server, head="choice", probabilities_from="tokens").step()


def test_one_thin_answer_is_asked_again_in_words_and_never_acted_on(serve, play):
    server, thin = serve(), Say("The", tokens={"The": 0.99, "A": 0.01})
    server.script += [thin, WORDS, Say("A", tokens={"A": 1}), thin]
    episode = play(server, head="choice")
    assert [last_turn(episode)["probabilities_from"] for _ in range(2)] == ["words", "tokens"]
    assert last_turn(play(server, head="choice", probabilities_from="tokens"))["invalid"]


def test_the_default_cap_grows_until_the_thinking_fits_and_the_users_never(serve, play):
    server = serve()
    server.default = lambda body: WAIT if body["max_tokens"] > 3000 else Say(thought="Hm", cut=True)
    episode = play(server)
    assert not last_turn(episode)["invalid"] and not last_turn(episode)["invalid"]
    assert [body["max_tokens"] for body in server.bodies] == [1024, 2048, 4096, 4096]
    turn = last_turn(play(server, max_tokens=1024))
    assert turn["invalid"] and "replies cut at the token cap" in warnings(turn)


def size(body):
    return estimate_tokens(*(m["content"] for m in body["messages"]), body.get("tools", ""))


def reading(count):
    return lambda body: Say(calls=WAIT.calls, usage=count(body))


@pytest.mark.parametrize("context", [200, 600, 1024])
def test_a_cut_prompt_stops_the_evaluation_until_the_context_is_raised(cli, serve, context):
    server = serve()
    server.default = reading(lambda body: (min(size(body), context), 5, 0))
    model = "--policy", "compatible:m", "--base-url", server.url, "--workers", 1, "--out", "out"
    limits = "--episodes", 1, "--max-turns", 2, "--no-tensorboard"
    status, output, errors = cli("eval", "PokegymPractice-v0", *model, *limits)
    assert status == 1 and "cuts the prompt" in errors and "Success" not in output
    context = 4096
    assert cli("eval", "out", "--no-tensorboard")[0] == 0


@pytest.mark.parametrize("counted", ["apart", "not at all", "with a large vocabulary"])
def test_cached_tokens_and_large_vocabularies_are_no_cut(serve, play, counted):
    def count(body):
        if counted == "with a large vocabulary":
            return int(size(body) * 0.4), 5, 0
        if not body["messages"][0]["content"].startswith("You are"):
            return size(body), 5, 0
        return 200, 5, (size(body) - 200) * (counted == "apart")

    server = serve()
    server.default = reading(count)
    episode = play(server)
    turns = [last_turn(episode) for _ in range(2)]
    assert not any(turn["invalid"] or warnings(turn) for turn in turns)
    assert len(server.bodies) == 2 + (counted != "apart")
