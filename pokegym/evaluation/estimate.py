"""Estimating what a model's evaluation will cost, without calling the model."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

from pokegym.emulators import Button
from pokegym.evaluation.config import Evaluation, PolicyEntry
from pokegym.evaluation.workers import EpisodeJob
from pokegym.policies.llm import Request, Usage, prices
from pokegym.policies.llm.policy import LLMPolicy
from pokegym.recording.attach import attached
from pokegym.recording.rules import Rules
from pokegym.recording.seeds import evaluation_seeds
from pokegym.tasks.guide import Guide, OptionGuide
from pokegym.wrappers.heads import Call, Head, Reply, ToolsHead
from pokegym.wrappers.heads.context import estimate_tokens

_REPLY_TOKENS = 60  # of a sentence and a call, with no reasoning
_MOST_TURNS = 30_000  # that the guide is followed for


@dataclass(frozen=True)
class Estimate:
    """An evaluation's use of one model. Dollars are `None` if its price is unknown.

    Attributes:
        policy: The policy's label.
        episodes: How many it plays.
        turns: Those of an episode, if the model plays as the guide does.
        input_tokens: Those of all episodes, likewise.
        output_tokens: Their least and their most: with short replies, and with each at its cap.
        dollars: What those two cost, with no cache hit.
        most_turns: The most that an episode's limits allow, or `None` if there is no limit.
        most_dollars: The cost of that many in each episode, within the budget.
        budget: Dollars, or `None` for no limit.
    """

    policy: str
    episodes: int
    turns: int
    input_tokens: int
    output_tokens: tuple[int, int]
    dollars: tuple[float, float] | None
    most_turns: int | None
    most_dollars: float | None
    budget: float | None


def estimate(config: Evaluation, entry: PolicyEntry) -> Estimate | None:
    """Lets the guide play the first episode under a model's head. Other policies give `None`."""
    limit = {} if config.max_steps is None else {"max_steps": config.max_steps}
    job = EpisodeJob(entry, config.env, config.env_args | entry.env_args | limit, Rules())
    if not isinstance(policy := job.make_policy(), LLMPolicy):
        return None
    with attached(policy, config.env, **job.env_args):
        turns, calls = 0, list[tuple[Usage, Usage]]()
        for requests in _turns(policy, evaluation_seeds(1, config.seed, config.split)[0]):
            turns += 1
            calls += (_usages(policy, request) for request in requests)
            if turns >= (config.max_turns or _MOST_TURNS):
                break
        limits = config.max_turns, cast(Head, policy.env).base.episode.max_steps
    episodes, most_turns = config.episodes, min(filter(None, limits), default=None)
    budget = config.rules(policy.profile).dollars * episodes
    costs = [[prices.cost(policy.provider, each[n]) for each in calls] for n in (0, 1)]
    least, most = (episodes * sum(filter(None, each)) for each in costs)
    is_priced = None not in costs[0]
    at_limit = most and most / turns * (most_turns or math.inf)
    ceiling = min(at_limit if is_priced else math.inf, budget)
    shortest, longest = (episodes * sum(each[n].output_tokens for each in calls) for n in (0, 1))
    return Estimate(
        policy=config.label(entry),
        episodes=episodes,
        turns=turns,
        input_tokens=episodes * sum(short.input_tokens for short, _ in calls),
        output_tokens=(shortest, longest),
        dollars=(least, most) if is_priced else None,
        most_turns=most_turns,
        most_dollars=ceiling if math.isfinite(ceiling) else None,
        budget=budget if math.isfinite(budget) else None,
    )


def _usages(policy: LLMPolicy, request: Request) -> tuple[Usage, Usage]:
    read = estimate_tokens(request.system, request.text, request.tools)
    read += prices.picture_tokens(policy.provider, request)
    return Usage(read, min(_REPLY_TOKENS, request.max_tokens)), Usage(read, request.max_tokens)


def _turns(policy: LLMPolicy, seed: int) -> Iterator[list[Request]]:
    head = cast(Head, policy.env)
    observation, _ = head.reset(seed=seed)
    session = head.base.session
    by_options, by_buttons = OptionGuide(session), Guide(session, start_menu=head.base.start_menu)
    while head.base.episode.end_reason is None:
        if requests := policy.next_requests(observation):
            yield requests
        reply: Reply | None = None
        if policy.profile.view != "buttons":
            reply = head.reply_for(by_options.next_option(head.all_options()))
        if reply is None:
            button = by_buttons.next_button()
            name = "wait" if button is Button.NONE else str(button.name).lower()
            reply = cast(ToolsHead, head).reply_with([Call("press_buttons", {"buttons": [name]})])
        observation = head.step(reply)[0]
