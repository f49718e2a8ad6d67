"""Getting probabilities over a menu out of a model, in each of the three ways."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pokegym.policies.llm.provider import Answer, ProbabilitySource, Request
from pokegym.wrappers.heads import ChoiceHead, Reply
from pokegym.wrappers.heads.choice import FAINT, ONE_LETTER
from pokegym.wrappers.heads.replies import without_thinking

MIN_MASS = 0.05  # that the options must hold together, for an answer to be acted on
NO_MASS = "It gives no option any probability worth acting on."

_THINKER_MASS = 1e-4  # below which a model is taken never to begin with its answer
_WORDS = (
    'Reply with one JSON object: {"reasoning": "why", "probabilities": {"A": 0.7, "B": 0.3}}, '
    "with the probability that each option is the best."
)
_WORDS_FORECAST = ' Add "faint": the probability that our Pokémon faints in this turn.'


def requests(request: Request, head: ChoiceHead, source: ProbabilitySource) -> list[Request]:
    """Returns the calls that ask a head's questions, given one with its prompt."""
    questions, asked = head.questions(), request.text.removesuffix(ONE_LETTER)
    if source == "words":
        return [replace(request, text=f"{asked}{_WORDS}{_WORDS_FORECAST * (FAINT in questions)}")]
    state = asked.removesuffix(f"{head.ask(questions[0])}\n")
    if source == "native":
        return [replace(request, text=state.rstrip(), questions=questions)]
    return [
        replace(
            request,
            text=f"{state}{head.ask(question)}\n{ONE_LETTER}",
            letters=tuple(question.options),
            max_tokens=1,
            purpose="forecast" if question is FAINT else "turn",
        )
        for question in questions
    ]


def _by_letter(tokens: Mapping[str, float], letters: Sequence[str]) -> dict[str, float]:
    """Returns each letter's probability, however it is spaced. Their sum is the mass covered."""
    chances = dict.fromkeys(letters, 0.0)
    for token, chance in tokens.items():
        if token.strip() in chances:
            chances[token.strip()] += chance
    return chances


def mass(request: Request, answer: Answer) -> float:
    """Returns the probability that the first token is one of the request's letters."""
    return sum(_by_letter(answer.tokens or {}, request.letters).values())


def thinks_first(request: Request, answer: Answer) -> bool:
    """Returns whether the first token began a thought, and so says nothing of the options."""
    only_thought = (answer.reasoning or answer.text).strip() and not without_thinking(answer.text)
    return bool(only_thought) or mass(request, answer) < _THINKER_MASS


def reply(asked: Sequence[Request], answers: Sequence[Answer]) -> Reply:
    """Returns the answers to `requests` as one reply. The head renormalises it."""
    first = answers[0]
    if asked[0].letters:
        pairs = zip(asked, answers, strict=True)
        choice, *faint = (_by_letter(answer.tokens or {}, each.letters) for each, answer in pairs)
    elif asked[0].questions:
        choice = dict(first.probabilities.get("choice", {}))
        faint = [dict(first.probabilities["faint"])] if "faint" in first.probabilities else []
    else:
        return Reply(first.text, fault=first.fault)
    covered = sum(faint[0].values()) if faint else 0
    forecast = faint[0].get("A", 0) / covered if covered >= MIN_MASS else None
    if all(isinstance(p, int | float) for p in choice.values()) and sum(choice.values()) < MIN_MASS:
        return Reply(probabilities=choice, fault=NO_MASS)
    return Reply(probabilities=choice, forecast=forecast)
