import re

import pytest
from playwright.sync_api import expect

from tests.server.dashboard.browser import BROWSERS, PATIENCE_MS, launched
from tests.server.dashboard.models import AGENTS, Thinker


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


# While Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="module", params=BROWSERS)
def browser(request, downloads):
    with launched(request.param, downloads) as browser:
        yield browser


@pytest.fixture
def server(serve):
    return serve(agents=AGENTS)


@pytest.fixture
def thinker():
    """The model of the agent `thinker`, whose answers wait until the test lets them go."""
    Thinker.asked.clear()
    Thinker.may_answer.clear()
    yield Thinker
    Thinker.may_answer.set()


@pytest.fixture
def visit(serve, browser):
    """Returns `visit(server)`, its dashboard on a laptop's screen.

    The test fails if the page asks another address for anything, or its console shows an error
    that does not match `expected`.
    """
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    context.set_default_timeout(PATIENCE_MS)
    faults = []

    def open_page(server, path="/", expected="(?!)"):
        host = server.url.removeprefix("http://")

        def heard(text):
            if not re.search(expected, text):
                faults.append(text)

        def asked(request):
            if not re.match(rf"(blob:)?(http|ws)://{re.escape(host)}/", request.url):
                faults.append(f"It asked for {request.url}")

        page = context.new_page()
        page.on("console", lambda said: said.type in ("error", "warning") and heard(said.text))
        page.on("pageerror", lambda error: heard(str(error)))
        page.on("request", asked)
        page.on("websocket", asked)
        page.goto(server.url + path)
        expect(page.locator("#launch-agent option")).not_to_have_count(0)
        return page

    yield open_page
    context.close()
    assert faults == []
