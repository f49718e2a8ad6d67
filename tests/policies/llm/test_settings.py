import json

import pytest

from pokegym.config.variables import variables
from pokegym.errors import UsageError
from pokegym.evaluation.find_policy import find_policy
from pokegym.policies.llm.settings import Settings
from tests.policies.llm.servers import KEY, Say

PRACTICE = "PokegymPractice-v0"
DOTENV = f"OPENAI_API_KEY={KEY}\nPOKEGYM_LLM_TEMPERATURE=0.3\n"


def test_settings_come_from_arguments_then_the_environment_then_a_file(
    tmp_path, monkeypatch, serve
):
    server = serve("openai")
    monkeypatch.delenv("OPENAI_API_KEY")
    names = {"MODEL": "small", "EFFORT": "low", "TEMPERATURE": 0.1, "MAX_TOKENS": 100}
    text = "".join(f"POKEGYM_LLM_{name}={value}\n" for name, value in names.items())
    (tmp_path / ".env").write_text(f"{text}OPENAI_API_KEY='{KEY}'\n")
    monkeypatch.setenv("POKEGYM_LLM_TEMPERATURE", "0.2")
    monkeypatch.setenv("POKEGYM_LLM_MAX_TOKENS", "200")
    policy = find_policy("openai", max_tokens=300, base_url=server.url)
    policy.check()
    wanted = {"model": "small", "effort": "low", "temperature": 0.2, "max_tokens": 300}
    assert wanted.items() <= policy.profile.settings.items() and server.keys == [KEY]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--policy", "compatible:m"), "needs --base-url"),
        (("--policy", "hf:"), "Name a model"),
        (("--policy", "hf:m", "--head", "tool"), "head: Input should be"),
        (("--policy", "hf:m", "--price", "3"), "price: "),
        (("--policy", "hf:m", "--policy-arg", f"api_key={KEY}"), "a key goes in the environment"),
        (("--policy", "compatible:m", "--base-url", f"http://u:{KEY}@127.0.0.1:1"), "no password"),
        (("--policy", "stand-in:uniform", "--head", "tools"), "only weighs options"),
        (("--policy", "custom:json:loads"), "not a subclass"),
        (("--policy", "random", "--head", "json"), "--head is for a language model"),
    ],
)
def test_bad_settings_are_refused_before_anything_is_written(cli, tmp_path, arguments, message):
    status, _, errors = cli("eval", PRACTICE, *arguments, "--out", tmp_path / "out")
    assert status and message in errors and KEY not in errors and errors.count("\n") == 1
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + DOTENV,
        DOTENV.replace("\n", "\r\n"),
        DOTENV.replace("=", "\t= ").replace("\n", "\t# a note\n"),
        DOTENV.replace("OPENAI", "export OPENAI").replace("0.3", '"3e-1"'),
        DOTENV * 2 + "OTHER=1\nOTHER=2\n",
    ],
    ids=["byte-order mark", "CRLF", "tabs", "shell", "repeats"],
)
def test_a_dotenv_file_is_read_however_it_was_saved(tmp_path, text):
    (tmp_path / ".env").write_bytes(text.encode())
    assert (variables()["OPENAI_API_KEY"], Settings.read({}).temperature) == (KEY, 0.3)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (DOTENV.encode("utf-16"), "not UTF-8 text. Save it as UTF-8"),
        (DOTENV.encode("utf-16-le"), "line 1: write NAME=value in UTF-8"),
        (f"\n\nOPENAI_API_KEY: {KEY}\n".encode(), "line 3: write NAME=value"),
        (f'OPENAI_API_KEY="{KEY}\n'.encode(), "line 1: .* close any quotes"),
        (f"OPENAI_API_KEY=\u201c{KEY}\u201d".encode(), "OPENAI_API_KEY has curly quotes"),
        (f"{DOTENV}OPENAI_API_KEY=old".encode(), "line 3: OPENAI_API_KEY is given twice"),
        (b"POKEGYM_LLM_TEMPRATURE=0.3", "Did you mean 'POKEGYM_LLM_TEMPERATURE'"),
        (b"pokegym_llm_head=json", "Unknown variable 'pokegym_llm_head'"),
        (b"POKEGYM_LLM_TEMPERATURE=0,3", "POKEGYM_LLM_TEMPERATURE: .* valid number"),
        (b"#" * 300_000, "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_dotenv_file_is_refused_without_showing_the_key(tmp_path, data, message):
    (tmp_path / ".env").write_bytes(data)
    with pytest.raises(UsageError, match=message) as caught:
        Settings.read({})
    assert KEY not in str(caught.value)


def test_a_saved_config_reruns_without_the_dotenv_file(cli, tmp_path):
    (tmp_path / ".env").write_text("POKEGYM_LLM_MODEL=uniform\nPOKEGYM_LLM_PICK=sample\n")
    quick = "--episodes", 1, "--max-turns", 2, "--no-tensorboard", "--json"
    first = json.loads(cli("eval", PRACTICE, "--policy", "stand-in", *quick, "--out", "a")[1])
    (tmp_path / ".env").unlink()
    again = json.loads(cli("eval", "a/config.yaml", *quick, "--out", "b")[1])
    assert again["policy"] == first["policy"] and again["policy"]["settings"]["pick"] == "sample"
    assert again["episodes"][0]["trajectory"] == first["episodes"][0]["trajectory"]


def test_a_config_escalates_with_no_supervisor_of_its_own(cli, serve, tmp_path):
    server = serve()
    server.default = Say(calls=(("press_buttons", {"buttons": ["wait"] * 20}),))
    policy_args = {"base_url": server.url, "escalate": "compatible:strong"}
    entry = {"policy": "compatible:weak", "policy_args": policy_args}
    config = {"env": PRACTICE, "policies": [entry], "episodes": 1, "max_turns": 7}
    (tmp_path / "a.json").write_text(json.dumps(config))
    assert cli("eval", "a.json", "--no-tensorboard")[0] == 0
    assert (server.bodies[0]["model"], server.bodies[-1]["model"]) == ("weak", "strong")
