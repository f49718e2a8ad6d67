import pytest

from tests.policies.llm.servers import Server


@pytest.fixture
def provider(monkeypatch):
    """A model's server on loopback."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("COMPATIBLE_API_KEY", raising=False)
    server = Server("compatible")
    yield server
    server.close()
