import codecs
from pathlib import Path

import pytest

from pokegym.errors import UsageError
from pokegym.evaluation.find_policy import find_policy, known_views
from pokegym.policies.llm.providers import PROVIDERS
from pokegym.server.agents.config import MAX_AGENTS, read_agents
from tests.homes import new_home

EXAMPLE = Path(__file__).parents[3] / "configs" / "agents.yaml"


@pytest.fixture(autouse=True)
def _nowhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("POKEGYM_HOME", new_home(tmp_path / "home"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))


def read(text):
    Path("agents.yaml").write_text(text, "utf-8")
    return read_agents()


def test_the_example_reads():
    agents = read_agents(EXAMPLE)
    assert agents["haiku"].budget == 0.5
    assert agents["haiku"].supervisor.rollbacks == 3
    assert agents["hermes"].command[:2] == ("hermes", "chat")
    assert agents["hermes"].timeout == 240


@pytest.mark.parametrize("saved", ["utf-8-sig", "utf-16"])
def test_the_example_reads_as_windows_saves_it(saved):
    Path("a.yaml").write_bytes(codecs.encode(EXAMPLE.read_text().replace("\n", "\r\n"), saved))
    assert read_agents("a.yaml") == read_agents(EXAMPLE)


def test_numbers_with_exponents():
    agent = read("agents: {a: {policy: guide, max_turns: 1e6, budget: 3e-4}}")["a"]
    assert (agent.max_turns, type(agent.max_turns), agent.budget) == (1_000_000, int, 0.0003)


def test_with_no_file_a_preset_is_offered_if_its_program_is_installed(tmp_path):
    assert list(read_agents()) == ["guide", "random", "uniform-choice"]
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "hermes").touch(0o755)
    assert "hermes" in read_agents()


def test_a_preset_that_may_pay_for_its_model_has_a_cap_that_can_be_lifted():
    agents = read("agents: {a: {preset: hermes}, b: {preset: hermes, max_turns: null}}")
    assert (agents["a"].max_turns, agents["b"].max_turns) == (100, None)


def test_a_file_is_the_whole_list_and_the_working_folder_comes_first(tmp_path):
    (tmp_path / "home" / "agents.yaml").write_text("agents: {far: guide}")
    assert list(read_agents()) == ["far"]
    assert list(read("agents: {near: guide}")) == ["near"]
    assert read("agents: {}") == {}


@pytest.mark.parametrize(
    "typed",
    [
        "[my agent, -n, 3, {prompt}]",
        '["my agent", "-n", "3", "{prompt}"]',
        "|\n      'my agent' -n 3\n      {prompt}",
        "|\n      'my agent' \\\n      -n 3 \\\n      {prompt}",
        "my' 'agent\xa0-n\xa03 {prompt}",
        "my' 'agent \\\n      -n 3 {prompt}",
    ],
)
def test_a_command_as_people_type_it(typed):
    agent = read(f"agents:\n  a:\n    command: {typed}")["a"]
    assert agent.command == ("my agent", "-n", "3", "{prompt}")


def test_the_supervisor_is_a_switch_as_in_an_evaluation():
    agents = read("agents: {a: {policy: guide, supervisor: yes}, b: {policy: guide}}")
    assert (agents["a"].supervisor.rollbacks, agents["b"].supervisor) == (3, None)


def test_a_viewer_is_told_no_arguments():
    agent = read("agents: {a: {command: [/opt/bot, --key, secret], description: }}")["a"]
    views = ["buttons", "options", "skills"]
    assert agent.summary() == {"name": "a", "kind": "command", "description": "bot", "views": views}


@pytest.mark.parametrize(
    ("entry", "views"),
    [
        ("guide", ["buttons", "options"]),
        ("{policy: random, env_args: {view: options}}", ["options"]),
        ("'baseline:red-champion-options'", ["options"]),
        ("'baseline:red-badge-imitation'", ["buttons"]),
        ("{policy: 'openai:m', policy_args: {head: json, skills: false}}", ["buttons"]),
    ],
)
def test_an_agents_views_show_before_its_launch(entry, views):
    assert read(f"agents: {{a: {entry}}}")["a"].summary()["views"] == views


@pytest.mark.parametrize("prefix", [prefix for prefix in PROVIDERS if prefix != "hf"])
def test_a_models_listed_view_is_the_one_that_it_takes(prefix):
    name = f"{prefix}:{'uniform' if prefix == 'stand-in' else 'model'}"
    arguments = {"base_url": "http://127.0.0.1:9/v1"} if prefix == "compatible" else {}
    assert known_views(name, arguments) == [find_policy(name, **arguments).profile.view]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("{polcy: guide}", "Unknown key 'polcy'. Did you mean 'policy'"),
        ("gide", "Unknown policy 'gide'. Did you mean 'guide'"),
        ("", "Give it a policy"),
        ("{policy: guide, command: x}", "either a policy"),
        ("{command: x, budget: 1}", "budget is for a policy"),
        ("{policy: guide, budget: -1}", "budget: "),
        ("{policy: guide, policy_args: {speed: 1}}", "speed"),
        ("{policy: guide, env_args: {veiw: skills}}", "veiw"),
        ("{policy: guide, env_args: {max_steps: 5}}", "The playthrough sets"),
        ("{command: x, timeout: 1e6}", "timeout: .*86400"),
        ("{policy: guide, max_turns: 2.5}", "max_turns: "),
        ("{policy: guide, budget: '0,50'}", "budget: "),
        ("{policy: guide, supervisor: {rollback: 1}}", "supervisor.rollbacks"),
        ("{policy: 'openai:x', policy_args: {api_key: k}}", "a key goes in the environment"),
        ("{preset: hermez}", "Did you mean 'hermes'"),
        ("{preset: [hermes]}", "Unknown preset"),
        ("{command: []}", "command: "),
        ("{command: ['{prompt}']}", "begin with a program"),
        ("{command: [x, 1.10]}", "command.1: .*in quotes"),
        ("{command: [x, yes]}", "command.1: .*in quotes"),
        ("{command: [x, '{promt}']}", "command.1: .*{prompt}"),
        ("{command: x | tee log}", "no shell"),
        ("{command: [sh, -c, 'bot {prompt}']}", "whole argument"),
        (r"{command: 'tools\bot.exe -q'}", "write a list"),
        ("{command: bot \u201cmy file\u201d}", "write a list"),
        ('{command: x "y}', "No closing quotation"),
        ("{command: [x, '{conversation}']}", "belongs in resume"),
        ("{command: x, resume: -r}", "resume needs conversation"),
        ("{command: x, conversation: 'id: ('}", "regular expression"),
        ("{command: x, conversation: id}", "one .group."),
        ("{command: x, timeout: 0}", "timeout: "),
        ("{command: x, once: true, timeout: 5}", "timeout is for"),
    ],
)
def test_an_error_names_the_agent_and_the_key(entry, message):
    with pytest.raises(UsageError, match=f"^agents.yaml: agents.a: .*{message}"):
        read(f"agents:\n  a: {entry}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("agent: {a: guide}", "'agents', not 'agent'"),
        ("agents: [guide]", "write each one as `NAME:`"),
        ("agents: {a: guide, a: random}", "given twice"),
        ("agents: {../a: guide}", "no name for an agent"),
        ("agents: {no: guide}", "in quotes"),
        ("agents:\n\ta: guide", "line 2: .*not tabs"),
        ("agents: {a: guide}\n" + "#" * (256 << 10), "too large"),
        (
            "a0: &a0 [x, x]" + "".join(f"\na{n + 1}: &a{n + 1} [*a{n}, *a{n}]" for n in range(40)),
            "more than",
        ),
        ("agents:" + "".join(f"\n  a{n}: guide" for n in range(MAX_AGENTS + 1)), "the limit is"),
    ],
    ids=range(9),
)
def test_a_file_of_another_shape_is_refused(text, message):
    with pytest.raises(UsageError, match=message):
        read(text)
