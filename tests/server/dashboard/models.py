"""Scripts in a model's seat, for the dashboard to launch."""

import re
import threading
import time

from pokegym.policies.llm import Answer, Provider, Usage
from pokegym.wrappers.heads import Call

MARKUP = "<img src=x onerror=\"document.title='ran'\"><b class=planted>hi</b>"
AGENTS = f"""
agents:
  walker:
    policy: custom:{__name__}:Walker
  three turns:
    policy: custom:{__name__}:Walker
    policy_args: {{show: both}}
    max_turns: 3
  chooser:
    policy: custom:{__name__}:Chooser
    max_turns: 1
  crasher:
    policy: custom:{__name__}:Crasher
  thinker:
    policy: custom:{__name__}:Thinker
  uniform:
    policy: stand-in:uniform
    max_turns: 2
  hosted:
    policy: anthropic:claude-haiku-4-5
  guide:
    policy: guide
"""


class Walker(Provider):
    """Paces the bedroom, and repeats any instruction. A turn costs a cent."""

    price, stand_in = (10, 50), True

    def answer(self, request):
        time.sleep(0.1)
        if request.purpose == "summary":
            return Answer("Pacing about.", usage=Usage())
        told = re.search(r"Instruction from the person watching: (.*)", request.text)
        way = "right" if "facing left" in request.text else "left"
        calls = [Call("press_buttons", {"buttons": [way]})]
        if "Notes: " not in request.text:
            calls.append(Call("write_note", {"text": "The stairs are near."}))
            calls.append(Call("set_objectives", {"objectives": ["Win", "Get out", "Stretch"]}))
        reasoning = f"I was told: {told[1]}" if told else f"I will go {way}."
        return Answer("Off I go.", calls=tuple(calls), reasoning=reasoning, usage=Usage(900, 20))


class Thinker(Walker):
    asked, may_answer = threading.Event(), threading.Event()

    def answer(self, request):
        self.asked.set()
        assert self.may_answer.wait(120)
        return super().answer(request)


class Chooser(Provider):
    """Gives the last option three quarters, and the first the rest."""

    probabilities_from, free, stand_in = "native", True, True

    def answer(self, request):
        first, *_, last = request.questions[0].options
        return Answer(probabilities={"choice": {first: 0.25, last: 0.75}}, usage=Usage())


class Crasher(Provider):
    free = stand_in = True

    def answer(self, request):
        raise RuntimeError(f"out of ideas {MARKUP}")
