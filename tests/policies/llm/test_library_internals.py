"""The private parts of libraries that we use. A failure here means that an upgrade moved one."""

from importlib import import_module
from types import SimpleNamespace

import pytest


@pytest.mark.parametrize(("sdk", "client"), [("openai", "OpenAI"), ("anthropic", "Anthropic")])
def test_headers_from_the_environment_are_in_custom_headers(monkeypatch, sdk, client):
    monkeypatch.setenv(f"{sdk.upper()}_CUSTOM_HEADERS", "X-Gate: secret")
    made = getattr(import_module(sdk), client)(api_key="none")
    assert made.default_headers["X-Gate"] == "secret"
    made._custom_headers = {}
    assert "X-Gate" not in made.default_headers


@pytest.mark.slow
def test_transformers_finds_a_response_template():
    from transformers.cli.serving.utils import get_response_template

    config = SimpleNamespace(model_type="unknown")
    assert get_response_template(SimpleNamespace(response_template={"a": 1}), config) == {"a": 1}
    assert get_response_template(SimpleNamespace(), config) is None
