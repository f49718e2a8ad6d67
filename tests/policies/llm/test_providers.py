"""Each provider, through its real SDK, against a server on loopback."""

import json
import time
import traceback
from email.utils import formatdate

import pytest

from pokegym.errors import UsageError
from pokegym.evaluation.find_policy import find_policy
from pokegym.policies.llm import ProviderError, Request
from pokegym.policies.llm.caller import Caller
from pokegym.policies.llm.providers.remote import retry_after
from pokegym.recording.format.run import Run
from tests.policies.llm.conftest import KEY_VARIABLES
from tests.policies.llm.servers import HANG, KEY, PATHS, VERSION, WAIT, Fail, Handler, Raw, Say

every_provider = pytest.mark.parametrize("provider", PATHS)
chat_providers = pytest.mark.parametrize("provider", [name for name in PATHS if name != "jev"])


def last_turn(episode):
    episode.step()
    return Run(episode.folder).turns()[-1]


def events(turn, kind):
    return [event for event in turn["events"] if event["kind"] == kind]


@chat_providers
def test_a_turn_is_played_and_recorded_in_full(serve, play, provider):
    server = serve(provider)
    server.default = Say("Going.", (("goto_map", {"name": "Lab"}),), thought="The lab has eggs.")
    episode = play(server, show="both", effort="low", temperature=0.5, price="2,10")
    episode.policy.check()
    preview = episode.policy.preview(episode.observation)
    turn = last_turn(episode)

    assert server.bodies == preview
    assert episode.base.game_state().map_name == "Lab"
    assert turn["tool_calls"] == [{"name": "goto_map", "arguments": {"name": "Lab"}}]
    assert (turn["model"], turn["reasoning"]) == (VERSION, "The lab has eggs.\nGoing.")
    assert "Place: Fernwick" in turn["observation"]
    assert "Arrived in Lab" in turn["result"]
    cost = 3e-4 if provider == "openrouter" else (1000 * 2 + 50 * 10) / 1e6
    assert turn["usage"] == pytest.approx(
        {"input_tokens": 1000, "output_tokens": 50, "cache_read_tokens": 200, "cost_usd": cost}
        | {"invalid_replies": 0, "fallbacks": 0}
    )
    (call,), (picture,) = events(turn, "call"), turn["pictures"]
    sent, recorded = json.dumps(server.bodies[0]), json.dumps(call["request"])
    assert Run(episode.folder).picture(picture).is_file()
    assert picture in recorded and "iVBOR" in sent and "iVBOR" not in recorded
    assert '"low"' in sent and server.bodies[0]["temperature"] == 0.5
    assert call["reply"]["model"] == VERSION


@every_provider
def test_a_wrong_key_is_an_error_that_does_not_repeat_it(serve, play, monkeypatch, provider):
    server = serve(provider)
    monkeypatch.setenv(KEY_VARIABLES.get(provider, f"{provider.upper()}_API_KEY"), KEY[::-1])
    episode = play(server)
    for attempt in [episode.policy.check] * (provider != "jev") + [episode.step]:
        with pytest.raises(ProviderError, match=r"API key not valid: \[key\]") as caught:
            attempt()
        assert KEY[::-1] not in "".join(traceback.format_exception(caught.value))
    assert len(server.keys) == (1 if provider == "jev" else 2)  # nothing was tried again
    assert episode.result is None


@pytest.mark.parametrize("provider", [name for name in PATHS if name != "compatible"])
def test_a_missing_key_names_its_variable(serve, monkeypatch, provider):
    server = serve(provider)
    monkeypatch.delenv(variable := KEY_VARIABLES.get(provider, f"{provider.upper()}_API_KEY"))
    with pytest.raises(UsageError, match=f"Set {variable}"):
        find_policy(f"{provider}:model", base_url=server.url).check()
    assert not server.keys


def test_another_server_never_gets_the_key_for_openai(serve, play, monkeypatch):
    server = serve("compatible")
    monkeypatch.delenv("COMPATIBLE_API_KEY")
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    play(server).step()
    assert server.keys == ["none"]


@every_provider
def test_passing_failures_are_retried_and_stay_out_of_the_latency(serve, play, provider):
    server = serve(provider)
    server.script += [
        Fail(429, f"Slow down, {KEY}", {"retry-after-ms": 20, "retry-after": 500}),
        Fail(500),
        Fail(529, "Overloaded"),
        Fail(200, "The upstream failed"),
        Raw(b'{"id": "x", "out', promised=100),
        Raw(b"<html>Bad gateway</html>"),
        HANG,
    ]
    episode = play(server, timeout=0.5, retries=20)
    turn = last_turn(episode)
    retries = events(turn, "retry")
    causes = ("429", "500", "529", "upstream failed", "broke off", "no reply of", "no answer in")

    assert all(cause in retry["text"] for cause, retry in zip(causes, retries, strict=False))
    assert len(retries) == turn["usage"]["retries"] == len(server.bodies) - 1 >= len(causes)
    assert retries[0]["wait"] == 0.02
    assert turn["latency"] == events(turn, "call")[0]["latency"] and not turn["invalid"]
    files = [path for path in episode.folder.rglob("*") if path.is_file()]
    assert not any(KEY.encode() in path.read_bytes() for path in files)


@every_provider
@pytest.mark.parametrize(
    ("failure", "message", "tries"),
    [
        (Fail(503), "Gave up at try 3", 3),
        (Fail(429, "No quota", code="insufficient_quota"), "No quota", 1),
        (Fail(429, headers={"retry-after": 86_400}), "wait 86,400 s", 1),
        (Fail(402), "no credit", 1),
    ],
)
def test_a_lasting_failure_is_an_error_and_no_score(serve, provider, failure, message, tries):
    server = serve(provider)
    server.default = failure
    policy = find_policy(f"{provider}:model", base_url=server.url, retries=2)
    with pytest.raises(ProviderError, match=message):
        Caller(policy.provider).ask(Request("system", "text", 16), Unlimited(), {})
    assert len(server.bodies) == tries
    policy.close()


class Unlimited:
    budget_left = float("inf")

    def count(self, **amounts):
        pass

    def emit(self, kind, text="", **data):
        pass


@every_provider
def test_a_cut_reply_is_billed_presses_nothing_and_is_explained(serve, play, provider):
    server = serve(provider)
    server.script.append(Say("I will", (("goto_map", {"name": "Lab"}),), cut=True))
    episode = play(server, price="1,1")
    turn = last_turn(episode)
    assert turn["invalid"] and turn["usage"]["cost_usd"] > 0 and episode.info["frames"] == 0
    assert turn["usage"]["invalid_replies"] == 1
    episode.step()
    why = "gives no option any probability" if provider == "jev" else "cut off at the token cap"
    assert why in json.dumps(server.bodies[1])


@pytest.mark.parametrize("provider", ["openai", "openrouter", "compatible"])
def test_letters_are_merged_and_renormalised(serve, play, provider):
    server = serve(provider)
    server.default = Say(
        "B", tokens={"B": 0.3, " B": 0.3, "A": 0.2, "The": 0.1, "Z": 0.1}, cut=True
    )
    turn = last_turn(play(server, head="choice"))
    first, second, *rest = turn["probabilities"].items()
    assert (first[1], second[1], turn["mass"]) == pytest.approx((0.25, 0.75, 0.8))
    assert turn["choice"] == turn["options"][1] and second[0].startswith("B. Go through")
    assert not any(chance for _, chance in rest)


@pytest.mark.parametrize("lack", [Say("A"), Fail(400, "logprobs are not supported")])
def test_a_server_without_logprobs_is_probed_once(serve, play, lack):
    server = serve()
    server.script.append(lack)
    server.default = Say('{"probabilities": {"A": 0.1, "B": 0.9}}')
    episode = play(server, head="choice")
    turn = last_turn(episode)
    episode.step()
    assert "gives no log-probabilities" in events(turn, "warning")[0]["text"]
    assert (turn["probabilities_from"], max(turn["probabilities"].values())) == ("words", 0.9)
    assert ["logprobs" in body for body in server.bodies] == [True, False, False]


def test_a_server_without_tools_names_the_json_head(serve, play):
    server = serve()
    server.default = Fail(500, "tools param requires --jinja flag")
    with pytest.raises(ProviderError, match="use --head json"):
        play(server).step()
    assert len(server.bodies) == 1


def test_jev_gives_the_choice_and_the_forecast_in_one_call(serve, play):
    server = serve("jev")
    episode = play(server, env={"start": "route-1"})
    episode.apply({"find_battle": 1})
    turn = last_turn(episode)
    (body,) = server.bodies
    assert [question["type"] for question in body["questions"].values()] == ["choice", "noul"]
    assert (turn["forecast"], turn["fainted"], turn["choice"]) == (0.25, False, "battle_move:0")
    assert turn["usage"]["cost_usd"] == pytest.approx(1000 * 0.042 / 1e6)


def test_a_server_that_is_down_is_found_before_playing(serve):
    server = serve()
    server.close()
    with pytest.raises(ProviderError, match="Cannot reach"):
        find_policy("compatible:model", base_url=server.url).check()


def test_retry_after_is_read_in_each_form():
    assert retry_after({"retry-after": "7"}) == 7
    assert 50 < retry_after({"retry-after": formatdate(time.time() + 60, usegmt=True)}) <= 60
    assert retry_after({"retry-after": "-3"}) == 0
    assert {retry_after({"retry-after": text}) for text in ("soon", "nan", "")} == {None}


@chat_providers
@pytest.mark.parametrize("said", ["I would rather walk north.", ""], ids=["prose", "nothing"])
def test_prose_or_nothing_counts_as_invalid_and_the_model_is_told(serve, play, provider, said):
    server = serve(provider)
    server.script.append(Say(said))
    episode = play(server)
    assert last_turn(episode)["invalid"] and episode.info["frames"] == 0
    assert not last_turn(episode)["invalid"]
    assert "Invalid reply: It calls no tool" in json.dumps(server.bodies[1])
    assert episode.recorder.usage["invalid_replies"] == 1


@pytest.mark.parametrize("when", ["at the check", "in play"])
def test_a_401_fails_the_evaluation_and_leaves_no_score(cli, serve, monkeypatch, tmp_path, when):
    server = serve("openai")
    server.script += [WAIT, Fail(401, "The key was revoked")]
    if when == "at the check":
        monkeypatch.setenv("OPENAI_API_KEY", KEY[::-1])
    model = "--policy", "openai:model", "--base-url", server.url, "--workers", 1, "--price", "1,1"
    status, output, errors = cli("eval", "PokegymPractice-v0", *model, "--out", "out", "--json")
    assert (status, output) == (1, "")
    assert "answered 401" in errors and "Check OPENAI_API_KEY" in errors
    assert not list(tmp_path.rglob("report.json"))


@pytest.mark.parametrize("path", ["/v1", "", "/v1/chat/completions"])
def test_a_404_points_at_the_base_url(cli, serve, monkeypatch, path):
    def not_found(handler):
        handler.rfile.read(int(handler.headers["content-length"]))
        handler._fail(Fail(404, "Not Found"))

    monkeypatch.setattr(Handler, "do_POST", not_found)
    url = serve("compatible").url.removesuffix("/v1") + path
    model = "--policy", "compatible:model", "--base-url", url, "--workers", 1
    status, _, errors = cli("eval", "PokegymPractice-v0", *model, "--episodes", 1)
    said = " ".join(errors.split())
    assert status == 1 and f"the base URL {url}." in said
    assert ("Most end in /v1" in said) == (path != "/v1")


@pytest.mark.parametrize("content", [b"", b"\xff" * (1 << 20)], ids=["empty", "altered"])
def test_with_a_bad_rom_no_model_is_called(cli, serve, tmp_path, content):
    server = serve("openai")
    (tmp_path / "red.gb").write_bytes(content)
    model = "--policy", "openai:model", "--base-url", server.url
    status, _, errors = cli("eval", "PokemonRed-v0", *model, "--env-arg", "rom=red.gb")
    assert status == 1 and "red.gb" in errors
    assert server.keys == []
