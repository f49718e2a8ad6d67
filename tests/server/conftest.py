"""A live server on a free port of this machine."""

import time
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest

from pokegym.server import serve as serving

PATIENCE = 120  # seconds

AGENTS = """
agents:
  guide: guide
  random: random
  uniform: {policy: "stand-in:uniform"}
"""


class Served:
    """A server, and a client of it."""

    def __init__(self, **keywords):
        self.folder, self.runs = keywords["playthroughs"], keywords["runs"]
        with ExitStack() as cleanup:
            self.url = cleanup.enter_context(serving(**keywords))
            token = keywords.get("token")
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            self.http = cleanup.enter_context(
                httpx.Client(base_url=self.url, headers=headers, timeout=PATIENCE, trust_env=False)
            )
            self.close = cleanup.pop_all().close

    def get(self, path, /, **params):
        return _json(self.http.get(path, params=params or None))

    def post(self, path, /, **body):
        return _json(self.http.post(path, json=body))

    def until(self, condition):
        """Returns the dashboard's present once it meets a condition."""
        deadline = time.monotonic() + PATIENCE
        while not condition(live := self.get("/api/dashboard/live")):
            assert time.monotonic() < deadline, live["agent"]
            time.sleep(0.03)
        return live

    def run_folder(self):
        """Returns the active playthrough's run."""
        return Path(self.get("/api/status")["playthrough"]["run_folder"])


def _json(response):
    assert response.status_code == 200, response.text
    return response.json()


@pytest.fixture
def serve(tmp_path):
    """Returns `serve(agents=YAML, **keywords of serving)`, a `Served` that is closed afterwards."""
    with ExitStack() as cleanup:

        def start(agents=AGENTS, **keywords):
            (tmp_path / "agents.yaml").write_text(agents, "utf-8")
            defaults = {
                "playthroughs": tmp_path / "playthroughs",
                "runs": tmp_path / "runs",
                "pace": 0,
            }
            if not keywords.keys() & {"env_id", "rom"}:
                defaults["game"] = "Practice"
            served = Served(agents=tmp_path / "agents.yaml", **defaults | keywords)
            cleanup.callback(served.close)
            return served

        yield start


@pytest.fixture
def server(serve):
    """A server with a free playthrough of the practice game."""
    return serve()
