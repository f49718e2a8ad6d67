"""After a stop nothing is sent or played, and the game is free."""

import threading

import pytest

from pokegym.recording.format.run import Run
from pokegym.server import limits
from tests.policies.llm.servers import WAIT, Fail
from tests.server.agents import policies
from tests.server.agents.models import hold, model
from tests.server.agents.test_launcher import listing, stopped
from tests.server.helpers import PATIENCE, play, step_of, verified


def policy_threads():
    return {thread for thread in threading.enumerate() if thread.name == "policy"}


def join_policies(others):
    for thread in policy_threads() - others:
        thread.join(PATIENCE)
        assert not thread.is_alive()


def await_retry(server):
    server.until(lambda _: "retry: " in server.get("/api/agents/log")["text"])


@pytest.mark.slow
@pytest.mark.parametrize("status", [429, 500])
def test_a_stop_during_a_back_off_sends_nothing_more(serve, provider, status):
    server, others = serve(agents=listing(model=model(provider))), policy_threads()
    provider.script.append(Fail(status, headers={"retry-after": "300"}))
    server.post("/api/agents/launch", name="model")
    await_retry(server)
    server.post("/control", state="stopped")
    assert server.post("/api/actions", actions=["press_b"])["step"] == 1
    join_policies(others)
    assert (len(provider.bodies), verified(server.run_folder()).turns()) == (1, [])


@pytest.mark.slow
@pytest.mark.parametrize("answer", [WAIT, Fail(500)], ids=["answered", "failed"])
def test_a_stop_during_a_slow_call_frees_the_game_and_drops_the_answer(serve, provider, answer):
    server, others = serve(agents=listing(model=model(provider))), policy_threads()
    asked, release = hold(provider, answer)
    try:
        server.post("/api/agents/launch", name="model")
        assert asked.wait(PATIENCE)
        server.post("/control", state="stopped")
        assert server.post("/api/actions", actions=["press_b"])["step"] == 1
        log = (server.run_folder() / "log.jsonl").read_bytes()
    finally:
        release.set()
    join_policies(others)
    assert (server.run_folder() / "log.jsonl").read_bytes() == log
    assert (len(provider.bodies), step_of(server)) == (1, 1)
    assert server.get("/api/status")["stats"]["cost_usd"] > 0  # the provider may bill it
    assert play(server, "model", lambda live: live["turns"])["turns"]
    verified(server.run_folder())


def test_a_pause_during_a_back_off_frees_the_game_until_the_resume(serve, provider):
    server = serve(agents=listing(model=model(provider, max_turns=1)))
    provider.script.append(Fail(429, headers={"retry-after": "300"}))
    server.post("/api/agents/launch", name="model")
    await_retry(server)
    server.post("/control", state="paused")
    assert server.post("/api/actions", actions=["press_b"], manual=True)["step"] == 1
    assert len(provider.bodies) == 1
    server.post("/control", state="running")
    assert (stopped(server)["turns"], len(provider.bodies)) == (1, 2)


def test_a_stop_does_not_wait_for_a_users_own_policy(serve, monkeypatch):
    server = serve(agents=listing(slow="tests.server.agents.policies:Thinker"))
    monkeypatch.setattr(limits, "MAX_QUEUE_SECONDS", PATIENCE / 4)
    policies.thinking.clear(), policies.may_answer.clear()
    others = policy_threads()
    try:
        server.post("/api/agents/launch", name="slow")
        assert policies.thinking.wait(PATIENCE)
        server.post("/control", state="stopped")
        assert server.post("/api/actions", actions=["press_b"])["step"] == 1
    finally:
        policies.may_answer.set()
    join_policies(others)
    assert verified(server.run_folder()).steps == 1


def test_a_policy_stays_on_one_thread(serve):
    server = serve(agents=listing(keeper="tests.server.agents.policies:Bookkeeper"))
    assert play(server, "keeper", lambda live: live["step"] > 3)["step"] > 3


@pytest.mark.slow
@pytest.mark.parametrize(("budget", "turns"), [(None, 5), (0.0075, 7), ("unlimited", 9)])
def test_a_paid_policy_has_its_default_cap_unless_the_file_gives_another(serve, budget, turns):
    spender = {"policy": "tests.recording.players:Spender", "policy_args": {"price": 0.00095}}
    server = serve(agents=listing(spender=spender | {"budget": budget, "max_turns": 9}))
    assert play(server, "spender", lambda live: False)["turns"] == turns
    first = next(Run(server.run_folder()).log.entries("event"))["text"]
    assert ("may spend $0.00" in first) == (budget != "unlimited")
    assert play(server, "spender", lambda live: False)["turns"] == 2 * turns
