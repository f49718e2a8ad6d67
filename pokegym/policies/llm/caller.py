"""Calling a provider, with the budget, the retries and the logging of each call."""

import math
import random
import time
from collections.abc import Mapping
from contextlib import nullcontext
from typing import Any

from pokegym.errors import UsageError
from pokegym.images import encoded
from pokegym.policies.llm import prices
from pokegym.policies.llm.provider import Answer, Provider, ProviderError, Request, Usage
from pokegym.policies.llm.rate_limit import RateLimit
from pokegym.policies.protocol import Capped, Journal
from pokegym.wrappers.heads.context import estimate_tokens

FIRST_WAIT = 1.0  # seconds before the first retry; it doubles
LONGEST_BACKOFF = 60.0  # seconds
LONGEST_WAIT = 600.0  # seconds of a Retry-After that are waited out

_TOO_MANY_REQUESTS, _SHORTEST_WAIT = 429, 0.005


class Caller:
    """Calls one provider.

    The worst case of each try is charged before it is sent, and the rest is given back when the
    answer shows what it cost. So a time-out or a kill, which may be billed, stays paid for.
    """

    def __init__(self, provider: Provider) -> None:
        self.provider = provider
        self.latency = 0.0  # seconds of the last call's successful try
        self._limit = RateLimit(f"{getattr(provider, 'url', '')} {provider}")
        self._excess = 1.0  # the most that a charge has been of its worst case

    def check_price(self, journal: Journal) -> None:
        """Raises `UsageError` if there is a budget, and no price to keep it by."""
        if math.isfinite(journal.budget_left) and prices.cost(self.provider, Usage(1, 1)) is None:
            raise UsageError(
                f"The price of {self.provider} is unknown, so the budget cannot be kept. Give "
                "--price IN,OUT in dollars for a million tokens (or escalate_price), or lift "
                "the cap with --budget unlimited (in agents.yaml, budget: unlimited)."
            )

    def ask(self, request: Request, journal: Journal, names: Mapping[bytes, str]) -> Answer:
        """Returns an answer, and records the call as an event with `names` for its pictures.

        Raises:
            Capped: What is left of the budget does not cover the worst case.
            ProviderError: The failure is permanent, or the retries are used up.
        """
        provider, tries = self.provider, 0
        worst = prices.worst_case(provider, request)
        while True:
            self._wait_for_turn(request, journal)
            held = self._reserve(worst, journal)
            began = time.perf_counter()
            try:
                answer = provider.answer(request)
                break
            except ProviderError as error:
                tries += 1
                if held and not error.maybe_billed:
                    journal.count(cost_usd=-held, unconfirmed_usd=-held)
                self._wait(error, tries, journal)
        if not isinstance(answer, Answer):
            raise UsageError(f"{provider} must return an Answer, not a {type(answer).__name__}.")
        self.latency = time.perf_counter() - began
        cost = self._settle(answer.usage, worst, held, journal)
        usage = answer.usage or Usage()
        journal.emit(
            "call",
            f"{request.purpose}: {provider}",
            purpose=request.purpose,
            model=answer.model or provider.model,
            stand_in=provider.stand_in or provider.settings.stand_in,
            latency=round(self.latency, 4),
            usage=vars(usage) | {"cost_usd": cost},
            request=_named(provider.body(request), {encoded(png): n for png, n in names.items()}),
            reply=answer.raw if answer.raw is not None else answer.text,
        )
        return answer

    def _reserve(self, worst: float | None, journal: Journal) -> float:
        left = journal.budget_left
        if worst is None:
            self.check_price(journal)
            return 0.0
        if (held := worst * self._excess) > left:
            journal.emit("budget", f"The next call may cost ${held:.4f}, and ${left:.4f} is left.")
            raise Capped("budget")
        if held:
            journal.count(cost_usd=held, unconfirmed_usd=held)
        return held

    def _settle(
        self, usage: Usage | None, worst: float | None, held: float, journal: Journal
    ) -> float | None:
        cost = worst and held if usage is None else prices.cost(self.provider, usage)
        if cost is None and held:  # counts that the price table cannot make sense of
            cost, usage = held, None
        amounts = {name: n for name, n in vars(usage or Usage()).items() if n and "tokens" in name}
        if cost is None:
            amounts["unpriced_calls"] = 1
        elif usage is not None and held:
            amounts["unconfirmed_usd"] = -held
        journal.count(cost_usd=(cost or 0.0) - held, **amounts)
        if worst and cost and cost > held:
            self._excess = cost / worst
            text = "A call cost more than its worst case. Check the price."
            journal.emit("warning", text, cost_usd=cost)
        return cost

    def _wait(self, error: ProviderError, tries: int, journal: Journal) -> None:
        """Waits for the next try, or raises the error."""
        seconds = error.retry_after
        if seconds is None:  # the jitter keeps workers apart
            seconds = min(FIRST_WAIT * 2 ** (tries - 1), LONGEST_BACKOFF) * random.uniform(0.75, 1)
        if not error.transient:
            raise error
        if tries > self.provider.settings.retries or seconds > LONGEST_WAIT:
            asked = f" It asks to wait {seconds:,.0f} s." if seconds > LONGEST_WAIT else ""
            raise ProviderError(f"{error}{asked} Gave up at try {tries}; the run can be resumed.")
        journal.emit("retry", str(error), wait=round(seconds, 3))
        journal.count(retries=1, wait_seconds=seconds)
        with self._limit.paused(seconds) if error.status == _TOO_MANY_REQUESTS else nullcontext():
            _sleep(seconds, journal)

    def _wait_for_turn(self, request: Request, journal: Journal) -> None:
        settings, share = self.provider.settings, 0.0  # of a minute
        if settings.tokens_per_minute:  # providers count the cap on the reply too
            sent = estimate_tokens(request.system, request.text, request.tools)
            share = (sent + request.max_tokens) / settings.tokens_per_minute
        if settings.requests_per_minute:
            share = max(share, 1 / settings.requests_per_minute)
        if (seconds := self._limit.take(60 * share)) > _SHORTEST_WAIT:
            journal.count(wait_seconds=seconds)
            _sleep(seconds, journal)


def _sleep(seconds: float, journal: Journal) -> None:
    # A server's journal has `wait`, which raises at a pause or a stop.
    getattr(journal, "wait", time.sleep)(seconds)


def _named(value: Any, names: Mapping[str, str]) -> Any:
    """Returns a request with each picture's Base64 replaced by its file's name."""
    if not names:
        return value
    if isinstance(value, dict):
        return {key: _named(item, names) for key, item in value.items()}
    if isinstance(value, list):
        return [_named(item, names) for item in value]
    return names.get(value.rpartition(",")[2], value) if isinstance(value, str) else value
