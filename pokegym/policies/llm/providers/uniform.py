"""The random baseline of the choice head, which needs no model."""

from pokegym.errors import UsageError
from pokegym.policies.llm.provider import Answer, Provider, Request, Usage
from pokegym.policies.llm.settings import Settings


class Uniform(Provider):
    """`stand-in:uniform` gives all options equal probability. Its score is due to the harness."""

    name = "stand-in"
    probabilities_from = "native"
    free = stand_in = True

    def __init__(self, model: str, settings: Settings) -> None:
        if model != "uniform":
            raise UsageError.unknown("stand-in", model, ["uniform"])
        super().__init__(model, settings)

    def answer(self, request: Request) -> Answer:
        even = {q.name: dict.fromkeys(q.options, 1 / len(q.options)) for q in request.questions}
        return Answer(probabilities=even, usage=Usage())
