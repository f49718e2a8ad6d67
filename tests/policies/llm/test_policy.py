import json
import random

import pytest

from pokegym.errors import UsageError
from pokegym.evaluation.find_policy import find_policy
from pokegym.policies import Note
from pokegym.policies.llm import Answer, Provider, ProviderError, Usage
from pokegym.policies.llm.metrics import forecasts, lines, metrics
from pokegym.policies.llm.policy import LLMPolicy
from pokegym.policies.llm.settings import Settings
from pokegym.recording.format.run import Run
from pokegym.wrappers.heads import Call
from pokegym.wrappers.heads.context import estimate_tokens
from pokegym.wrappers.heads.history import TurnHistory
from tests.policies.llm.servers import HANG, WAIT, Fail, Say

PRACTICE = "PokegymPractice-v0"


class Wordy(Provider):
    """Fills its notes and summaries to the brim, and uses every token that it may."""

    price = 3, 15

    def __init__(self, model="", settings=None):
        super().__init__(model, settings)
        self.requests = []

    def answer(self, request):
        self.requests.append(request)
        dice = random.Random(request.text)
        words = [" ".join(f"WORD{dice.random():.4f}" for _ in range(60)) for _ in range(5)]
        calls = (
            Call("write_note", {"text": words[0]}),
            Call("set_objectives", {"objectives": words[1:4]}),
            Call("press_buttons", {"buttons": [dice.choice(["left", "right", "down"])]}),
        )
        read = estimate_tokens(request.system, request.text, request.tools)
        return Answer(
            words[4], calls=calls, usage=Usage(read, request.max_tokens, cache_write_tokens=read)
        )


def steps(episode, number):
    for _ in range(number):
        episode.step()
    return Run(episode.folder).turns()


def test_the_prompt_stays_small_and_its_prefix_the_same(play):
    model = Wordy()
    steps(play(LLMPolicy(model)), 120)
    turns = [request for request in model.requests if request.purpose == "turn"]
    assert max(estimate_tokens(r.system, r.text, r.tools) for r in turns) < 2000
    assert len({json.dumps([request.system, request.tools]) for request in turns}) == 1
    assert 10 < len(model.requests) - len(turns) < 20  # the summaries


def test_the_late_games_tools_leave_room_for_the_state(play):
    early, late = Wordy(), Wordy()
    steps(play(LLMPolicy(early)), 1)
    steps(play(LLMPolicy(late), env={"goal": None}), 1)
    (first,), (second,) = early.requests, late.requests
    assert {tool["name"] for tool in second.tools} > {"fly", *(t["name"] for t in first.tools)}
    assert "Money" in (state := first.text.partition("Place:")[2]) and state in second.text


def test_a_crowded_present_is_shortened_but_keeps_its_menu():
    menu = "Menu (bag): " + "POTION, " * 30
    present = "\n".join([*["People: " + "1 boy (3, 4); " * 40] * 5, menu])
    prompt = TurnHistory().prompt(present, 700)
    assert estimate_tokens(prompt) <= 700 < estimate_tokens(present)
    assert prompt.endswith(menu) and prompt.count("People: 1 boy") == 5


@pytest.mark.parametrize("budget", [0, 0.01, 0.05, 0.2, 0.5])
def test_spending_never_passes_the_budget(play, budget):
    model = Wordy(settings=Settings(history=2))
    episode = play(LLMPolicy(model), {"budget": budget})
    result = episode.play()
    assert result.end_reason == "budget"
    assert budget - 0.04 < result.cost_usd <= budget
    charged = [
        e["usage"]["cost_usd"] for e in Run(episode.folder).log.entries("event") if "usage" in e
    ]
    assert len(charged) == len(model.requests) and result.cost_usd == pytest.approx(sum(charged))


def test_a_call_that_may_have_been_billed_stays_paid_for(serve, play):
    server = serve("anthropic")
    server.script += [Fail(429), HANG, Say("No usage.", usage=None)]
    episode = play(server, {"budget": 1}, price="3,15", timeout=0.5)
    (turn,) = steps(episode, 1)
    held = next(e for e in turn["events"] if e["kind"] == "call")["usage"]["cost_usd"]
    assert turn["usage"]["cost_usd"] == pytest.approx(turn["usage"]["unconfirmed_usd"])
    assert turn["usage"]["cost_usd"] == pytest.approx((len(server.bodies) - 1) * held)


def test_the_worst_case_is_on_disk_while_a_call_is_out(serve, play):
    server, seen = serve("anthropic"), []
    episode = play(server, {"budget": 1}, price="3,15")

    def look(body):
        seen.extend(
            e["amounts"].get("cost_usd", 0) for e in Run(episode.folder).log.entries("usage")
        )
        return WAIT

    server.default = look
    episode.step()
    assert sum(seen) > 1024 * 15 / 1e6 > episode.recorder.usage["cost_usd"] > 0


def test_a_price_comes_from_the_table_and_an_unknown_one_is_never_zero(serve, play):
    server = serve("anthropic")
    with pytest.raises(UsageError, match=r"price of anthropic:model is unknown.*--price"):
        play(server, {"budget": 1}).step()
    assert not server.bodies
    assert metrics([steps(play(server), 1)])["dollars_per_hour"] is None
    (turn,) = steps(play(server, {"budget": 1}, model="claude-haiku-4-5"), 1)
    assert turn["usage"]["cost_usd"] == pytest.approx((800 * 1 + 200 * 0.1 + 50 * 5) / 1e6)


@pytest.mark.parametrize(
    ("name", "arguments", "budget"),
    [
        *((f"{name}:m", {}, 5) for name in ("openai", "anthropic", "gemini", "openrouter", "jev")),
        ("openrouter:m", {"price": 0}, 5),
        ("compatible:m", {"base_url": "http://models.invalid/v1"}, 5),
        ("compatible:m", {"base_url": "http://models.invalid/v1", "price": 0}, None),
        ("compatible:m", {"base_url": "http://localhost:1/v1"}, None),
        ("compatible:m", {"base_url": "http://localhost:1/v1", "price": "1,2"}, 5),
        ("hf:m", {}, None),
        ("hf:m", {"escalate": "openai:m"}, 5),
        ("stand-in:uniform", {}, None),
    ],
)
def test_only_a_model_that_may_cost_has_a_default_budget(name, arguments, budget):
    assert find_policy(name, **arguments).profile.default_budget == budget  # nothing is sent


def test_a_paid_model_stops_at_the_default_budget(play):
    result = play(LLMPolicy(Wordy(settings=Settings(price=(60, 300))))).play()
    assert result.end_reason == "budget" and 4 < result.cost_usd <= 5


def test_only_a_server_on_this_machine_is_free():
    def is_free(url):  # nothing is sent
        return find_policy("compatible:model", base_url=url).provider.free

    assert is_free("http://localhost:1/v1") and is_free("http://[::1]:1/v1")
    assert not is_free("http://models.invalid/v1")


def test_context_notes_and_pictures_rewind_and_resume(play):
    settings = Settings(history=3, show="both", scale=1, pictures=2)
    episode = play(LLMPolicy(model := Wordy(settings=settings)))
    steps(episode, 6)
    step, before = episode.recorder.step, episode.policy.preview(episode.observation)
    memory = episode.policy.get_state()
    steps(episode, 6)
    assert [len(r.pictures) for r in model.requests if r.purpose == "turn"] == [1] + [2] * 11
    spent = episode.recorder.usage["cost_usd"]
    episode.rewind(step)
    assert episode.policy.preview(episode.observation) == before
    assert episode.policy.get_state() == memory and episode.recorder.usage["cost_usd"] == spent
    episode.close()
    resumed = play(LLMPolicy(Wordy(settings=settings)), folder=episode.folder)
    assert resumed.policy.preview(resumed.observation) == before


def test_a_missing_summary_is_replaced_and_counted(serve, play):
    server = serve()
    server.default = lambda body: WAIT if "tools" in body else Say()
    turns = steps(play(server, history=2), 4)
    assert turns[-1]["usage"]["summary_fallbacks"] == 1
    assert "Earlier turns: 2 in Fernwick." in turns[-1]["observation"]


def test_an_instruction_joins_the_next_turn(serve, play):
    episode = play(serve())
    episode.step()
    episode.instruct("Visit the clinic.")
    seen = [turn["observation"] for turn in steps(episode, 2)]
    assert "clinic." not in seen[0]
    assert "watching: Visit the clinic.\nGoal" in seen[1]
    assert "watching: Visit the clinic.\n\nGoal" in seen[2]  # now among the past


def test_a_stall_calls_the_stronger_model_which_steps_down_again(serve, play):
    server = serve()
    rules = {"supervisor": {"rollbacks": 0, "stall_steps": 4}}
    episode = play(server, rules, escalate="compatible:strong", escalate_turns=2)
    steps(episode, 9)
    assert "".join(body["model"][0] for body in server.bodies) == "mmmmssmms"
    episode.policy.tell(Note("recovered", "You reached a milestone."))
    assert episode.policy.preview(episode.observation)[0]["model"] == "model"
    assert "model swaps" in episode.finish().aids


def test_a_failure_can_be_resumed_from(serve, play):
    server = serve()
    server.script += [WAIT, Fail(400, "Bad")]
    episode = play(server)
    with pytest.raises(ProviderError):
        steps(episode, 2)
    episode.close()
    assert len(steps(play(server, folder=episode.folder), 1)) == 2
    assert server.bodies[1] == server.bodies[2]


def test_eval_splits_the_budget_and_its_runs_replay_and_probe(cli, serve, tmp_path):
    server = serve("anthropic")
    server.script += [Say("Down.", (("goto_map", {"name": "Fernwick"}),)), Say("Hm.")]
    model = "--policy", "anthropic:claude-haiku-4-5", "--base-url", server.url
    limits = "--episodes", 2, "--budget", 0.04, "--workers", 1, "--no-tensorboard"
    status, output, _ = cli("eval", PRACTICE, *model, *limits, "--out", "out", "--json")
    report = json.loads(output)
    first, second = report["episodes"]
    assert status == 0 and first["end_reason"] == second["end_reason"] == "budget"
    assert all(0.005 < each["cost_usd"] <= 0.02 for each in (first, second))
    assert (first["invalid_replies"], second["invalid_replies"]) == (1, 0)
    assert first["input_tokens"] >= 1000 * first["turns"] > 0
    assert first["reached"]["exit-house"]["cost_usd"] == pytest.approx(0.00107)
    assert report["policy_report"]["llm"]["dollars_per_hour"] > 0
    assert "decisions a second" in cli("eval", "out", "--no-tensorboard")[1]

    folder = tmp_path / "out" / "episodes" / f"seed-{first['seed']}"
    assert cli("replay", folder, "--verify")[0] == 0
    sent, step = len(server.keys), Run(folder).turns()[0]["step"]
    (checkpoint,) = (p for p in folder.glob("checkpoints/*.snapshot") if int(p.stem) == step)
    assert json.loads(cli("probe", checkpoint, *model)[1]) == [server.bodies[1]]
    assert len(server.keys) == sent


def test_a_stand_in_is_marked_and_never_counted(play):
    episode = play(find_policy("stand-in:uniform"))
    turns = steps(episode, 3)
    assert all(turn["stand_in"] for turn in turns) and "stand-in" in episode.finish().aids
    assert metrics([turns]) == {"turns": 0, "stand_in_turns": 3}


def test_forecasts_are_scored_beside_a_constant():
    def turns(times):
        pairs = [(0.8, True), (0.4, False), (0.0, False), (0.2, False), (0.5, None), (None, True)]
        return [{"forecast": said, "fainted": fainted} for said, fainted in pairs] * times

    few, many = forecasts(turns(2)), forecasts(turns(50))
    assert (few["too_small"], many["too_small"], many["unscored"]) == (True, False, 100)
    assert (many["brier"], many["base_rate"]) == pytest.approx((0.06, 0.25))
    assert many["constant_brier"] == 0.1875 and many["excess_interval"][1] < 0
    assert few["brier_interval"][0] < many["brier_interval"][0] < 0.06 < many["brier_interval"][1]
    rest = {"stand_in": False, "usage": {}, "latency": 1, "seconds": 2, "model": "m"}
    found = metrics([[t | rest | {"invalid": False, "fallback": False} for t in turns(2)]])
    assert found["decisions_per_second"] == 0.5 and "too small" in lines(found)["Forecasts"]


def test_equal_forecasts_of_equal_outcomes_have_no_interval():
    found = forecasts([{"forecast": 0.1, "fainted": False}] * 7)
    assert (found["brier_interval"], found["excess_interval"]) == (None, None)


def test_a_provider_that_returns_bare_text_is_told_so(play):
    class Bare(Provider):
        free = True

        def answer(self, request):
            return "up"

    with pytest.raises(UsageError, match="must return an Answer, not a str"):
        play(LLMPolicy(Bare())).step()
