"""Where a key goes, and what goes with it. Every server here is the test's own, on loopback."""

import json
from pathlib import Path

import pytest

from pokegym.errors import UsageError
from pokegym.evaluation.find_policy import find_policy
from pokegym.policies.llm.providers import chat, jev, messages, responses
from pokegym.recording.format.run import Run
from tests.policies.llm.conftest import KEY_VARIABLES
from tests.policies.llm.servers import KEY, PATHS

EVAL = "eval", "PokegymPractice-v0", "--episodes", 1, "--max-turns", 1, "--workers", 1
EVAL += "--no-tensorboard", "--budget", "unlimited", "--out", "out"
CLASSES = responses.OpenAI, messages.Anthropic, chat.Gemini, chat.OpenRouter, jev.Jev

every_provider = pytest.mark.parametrize("provider", PATHS)


@pytest.fixture(autouse=True)
def homes(serve, monkeypatch):
    """A server for each provider, which stands at the provider's own address."""
    servers = {kind.name: serve(kind.name) for kind in CLASSES}
    for kind in CLASSES:
        monkeypatch.setattr(kind, "default_url", servers[kind.name].url)
    return servers


def key_variable(provider):
    return KEY_VARIABLES.get(provider, f"{provider.upper()}_API_KEY")


def dotenv(**values):
    Path(".env").write_text("".join(f"{name}={value}\n" for name, value in values.items()))


@pytest.mark.parametrize("flag", ["--base-url", "--policy-arg"])
def test_one_address_for_two_providers_is_the_compatible_ones(cli, serve, homes, monkeypatch, flag):
    server = serve()
    monkeypatch.delenv("COMPATIBLE_API_KEY")
    address = flag, "base_url=" * (flag == "--policy-arg") + server.url
    assert cli(*EVAL, "--policy", "openai:m", "--policy", "compatible:m", *address)[0] == 0
    assert set(server.keys) == {"none"} and len(homes["openai"].bodies) == 1


@pytest.mark.parametrize("flag", ["--base-url", "--price"])
def test_an_address_or_price_that_could_be_either_providers_is_refused(cli, serve, flag):
    server = serve("openai")
    value = server.url if flag == "--base-url" else "0,0"
    status, _, errors = cli(*EVAL, "--policy", "openai:m", "--policy", "gemini:m", flag, value)
    assert status and f"{flag} is of one provider" in errors and not server.keys


@every_provider
@pytest.mark.parametrize("role", ["first", "stronger"])
def test_a_dotenv_file_cannot_redirect_the_shells_key(serve, monkeypatch, provider, role):
    server, variable = serve(provider), f"{provider.upper()}_BASE_URL"
    name, arguments = f"{provider}:m", {"head": "choice"}
    if role == "stronger":
        name, arguments = "stand-in:uniform", {"escalate": name}
    for decoy in ({}, {key_variable(provider): "another-key"}):
        dotenv(**{variable: server.url}, **decoy)
        with pytest.raises(UsageError, match=f"sets {variable}, but .* Set both in the same place"):
            find_policy(name, **arguments).check()
    assert not server.keys
    monkeypatch.setenv(variable, server.url)
    recorded = find_policy(name, **arguments).profile.settings
    assert recorded["base_url" if role == "first" else "escalate_base_url"] == server.url


@every_provider
def test_a_dotenv_file_directs_its_own_key_and_the_host_is_recorded(
    serve, play, monkeypatch, provider
):
    server = serve(provider)
    monkeypatch.delenv(key_variable(provider))
    monkeypatch.setenv("OPENAI_ORG_ID", "secret-org")
    monkeypatch.setenv("ANTHROPIC_CUSTOM_HEADERS", "X-Gate: secret-token")
    dotenv(**{key_variable(provider): KEY, f"{provider.upper()}_BASE_URL": server.url})
    episode = play(find_policy(f"{provider}:m", price="1,1"))
    episode.step()
    run = Run(episode.folder)
    assert server.keys == [KEY] and "secret" not in server.headers[0]
    assert run.manifest.policy.settings["base_url"] == server.url
    assert run.turns()[0]["host"] == f"127.0.0.1:{server.server_port}"


def test_an_address_that_names_no_provider_gets_no_hosted_key(cli, serve, homes, monkeypatch):
    server = serve()
    monkeypatch.setenv("POKEGYM_LLM_BASE_URL", server.url)
    status, _, errors = cli(*EVAL, "--policy", "openai:m")
    assert status and "Rename it to OPENAI_BASE_URL" in errors and not server.keys
    find_policy("compatible:m", escalate="openai:m").check()
    assert len(server.keys) == len(homes["openai"].keys) == 1


def test_a_dotenv_file_cannot_copy_the_shells_key(serve, monkeypatch):
    server = serve()
    monkeypatch.delenv("COMPATIBLE_API_KEY")
    dotenv(COMPATIBLE_BASE_URL=server.url, COMPATIBLE_API_KEY="${OPENAI_API_KEY}")
    with pytest.raises(UsageError, match="line 2: no earlier line sets OPENAI_API_KEY"):
        find_policy("compatible:m").check()
    dotenv(MINE=KEY, COMPATIBLE_BASE_URL=server.url, COMPATIBLE_API_KEY="${MINE}")
    find_policy("compatible:m").check()
    assert server.keys == [KEY]


def test_a_dotenv_file_sets_no_proxy(serve, homes, monkeypatch):
    proxy = serve("openai")
    for name in ("no_proxy", "http_proxy", "all_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    dotenv(**dict.fromkeys(("HTTP_PROXY", "http_proxy", "ALL_PROXY"), proxy.url))
    find_policy("openai:m").check()
    assert (proxy.keys, homes["openai"].keys) == ([], [KEY])


def test_a_dotenv_file_runs_no_code_until_it_is_trusted(cli, empty_home):
    name = "custom:tests.policies.llm.test_policy:Wordy"
    dotenv(POKEGYM_LLM_ESCALATE=name)
    with pytest.raises(UsageError, match=f"pokegym trust -- {name}"):
        find_policy("stand-in:uniform")
    assert cli("trust", "--", name)[0] == 0
    assert find_policy("stand-in:uniform").profile.settings["escalate"] == name


def test_a_stored_evaluation_cannot_redirect_a_key(cli, serve):
    mine, other = serve("openai"), serve("openai")
    assert cli(*EVAL, "--policy", "openai:m", "--base-url", mine.url)[0] == 0
    report = json.loads(Path("out/report.json").read_text())
    assert report["policy_report"]["llm"]["hosts"] == {f"127.0.0.1:{mine.server_port}": 1}
    config = Path("out/config.yaml")
    config.write_text(config.read_text().replace(mine.url, other.url))
    status, _, errors = cli("eval", config, "--out", "again")
    assert status and "pokegym trust" in errors and not other.keys


@every_provider
def test_an_sdks_settings_reach_its_own_provider_alone(serve, play, monkeypatch, provider):
    server = serve(provider)
    for name in ("ORG_ID", "PROJECT_ID", "ADMIN_KEY"):
        monkeypatch.setenv(f"OPENAI_{name}", f"of-openai-{name}")
    monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", "of-anthropic")
    for maker in ("openai", "anthropic"):
        lines = f"X-Gate: of-{maker}" + f"\nAuthorization: Bearer of-{maker}" * (maker != provider)
        monkeypatch.setenv(f"{maker.upper()}_CUSTOM_HEADERS", lines)
    episode = play(server)
    episode.policy.check()
    episode.step()
    for headers in server.headers:
        assert headers.count("of-openai") == 3 * (provider == "openai")
        assert headers.count("of-anthropic") == (provider == "anthropic")
    assert set(server.keys) == {KEY}
