"""Models for the server to launch."""

import threading

from pokegym.policies.llm import Answer, Provider
from tests.policies.llm.servers import WAIT
from tests.server.helpers import PATIENCE


class Unpriced(Provider):
    def answer(self, request):
        return Answer('{"name": "press_buttons", "arguments": {"buttons": ["b"]}}')


def model(provider, **keys):
    arguments = {"base_url": provider.url, "price": "1,1", "stand_in": True}
    return {"policy": "compatible:model", "policy_args": arguments} | keys


def hold(provider, answer=WAIT):
    """Makes the next call slow. Returns the events of its arrival and of its release."""
    asked, release = threading.Event(), threading.Event()
    provider.script.append(lambda _: asked.set() or (release.wait(PATIENCE) and answer))
    return asked, release
