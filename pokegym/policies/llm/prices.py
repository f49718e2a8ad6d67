"""The actual and the worst-case cost of a call."""

import json
from dataclasses import replace

from pokegym.errors import needs_extra
from pokegym.policies.llm.provider import LOWEST_CAP, Provider, Request, Usage

_FRAMING_TOKENS = 800  # that a provider may put around a request with tools
_PLAIN_FRAMING_TOKENS = 100  # likewise without tools
_PICTURE_TOKENS = 2_000  # for one of up to 960 x 640 pixels
_DEARER_PICTURES = {"gpt-4o-mini": 26_000}  # tokens, by a part of the model's name
_CACHE_WRITE = 1.25  # times the price of input, where only that is known


def cost(provider: Provider, usage: Usage) -> float | None:
    """Returns dollars: as the provider states, else by the user's price, else by the table's."""
    if usage.cost_usd is not None:
        return usage.cost_usd
    if price := provider.settings.price or provider.price:
        paid_in = usage.input_tokens + (_CACHE_WRITE - 1) * usage.cache_write_tokens
        return (paid_in * price[0] + usage.output_tokens * price[1]) / 1e6
    if provider.free:
        return 0.0
    if provider.priced_as is None:
        return None
    with needs_extra("llm"):
        import genai_prices

    counts = {name: value for name, value in vars(usage).items() if name.endswith("_tokens")}
    try:
        found = genai_prices.calc_price(
            genai_prices.Usage(**counts), provider.model, provider_id=provider.priced_as
        )
    except (LookupError, ValueError):
        return None
    return float(found.total_price)


def is_paid(provider: Provider) -> bool:
    """Returns whether its calls may cost anything."""
    if price := provider.settings.price or provider.price:
        return any(price) or provider.priced_as is not None
    return not (provider.free or provider.stand_in)


def picture_tokens(provider: Provider, request: Request) -> int:
    """Returns the most tokens that a request's pictures take."""
    dearer = (each for name, each in _DEARER_PICTURES.items() if name in provider.model)
    return len(request.pictures) * next(dearer, _PICTURE_TOKENS)


def worst_case(provider: Provider, request: Request) -> float | None:
    """Returns the most that a request can cost; `None` if the price is unknown.

    No tokenizer makes more tokens than there are bytes. The tools' schemas are plain English and
    JSON, which take a token for three bytes or more, and count one for two.
    """
    questions = "".join(f"{question}{question.ids}" for question in request.questions)
    tokens = len(f"{request.system}{request.text}{questions}".encode(errors="replace"))
    if request.tools:
        tokens += len(json.dumps(request.tools, separators=(",", ":"))) // 2 + _FRAMING_TOKENS
    tokens += _PLAIN_FRAMING_TOKENS + picture_tokens(provider, request)
    fresh = Usage(tokens, max(request.max_tokens, LOWEST_CAP))
    costs = [cost(provider, each) for each in (fresh, replace(fresh, cache_write_tokens=tokens))]
    return None if None in costs else max(each or 0.0 for each in costs)
