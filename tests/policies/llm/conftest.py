import os
from contextlib import ExitStack
from itertools import count

import pytest

from pokegym.evaluation.find_policy import find_policy
from pokegym.policies.llm import caller
from pokegym.recording.attach import attached
from pokegym.recording.rules import Rules
from pokegym.recording.runner import Runner
from tests.policies.llm.servers import KEY, Server

KEY_VARIABLES = {"jev": "TYPESAFE_API_KEY"}


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch, tmp_path):
    """No test sees the user's keys, addresses or .env file."""
    for name in list(os.environ):
        if name.startswith(("POKEGYM_LLM_", "OPENAI_", "ANTHROPIC_")) or name.endswith(
            ("_API_KEY", "_BASE_URL")
        ):
            monkeypatch.delenv(name)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def serve(monkeypatch):
    """Returns `serve(provider)`, a server on loopback, with its key set and short waits."""
    monkeypatch.setattr(caller, "FIRST_WAIT", 0.001)
    with ExitStack() as stack:

        def start(provider="compatible"):
            monkeypatch.setenv(KEY_VARIABLES.get(provider, f"{provider.upper()}_API_KEY"), KEY)
            server = Server(provider)
            stack.callback(server.close)
            return server

        yield start


@pytest.fixture
def play(tmp_path):
    """Returns `play(server or policy, rules, env, **policy_args)`, a practice episode."""
    numbers = count()
    with ExitStack() as stack:

        def begin(policy, rules=None, env=None, folder=None, model="model", **policy_args):
            if isinstance(policy, Server):
                rules = {"budget": "unlimited"} | (rules or {})  # "model" has no price
                policy = find_policy(
                    f"{policy.provider}:{model}", base_url=policy.url, **policy_args
                )
            env = {"start": "exit-house", "stall_steps": None} | (env or {})
            stack.enter_context(attached(policy, "PokegymPractice-v0", **env))
            folder = folder or tmp_path / f"run-{next(numbers)}"
            return stack.enter_context(Runner(folder, policy, seed=0, rules=Rules(**rules or {})))

        yield begin
