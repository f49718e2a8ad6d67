"""GRPO's groups: one turn, played several times from one snapshot."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple, cast

from pokegym.errors import UsageError
from pokegym.policies.llm.policy import LLMPolicy
from pokegym.policies.llm.providers.local import Local
from pokegym.recording.seeds import resumed_seed
from pokegym.train.finetune.config import Grpo
from pokegym.wrappers.heads import Head, Reply


class Sample(NamedTuple):
    """A reply that the model has drawn, with the ids of its prompt and its own."""

    prompt: list[int]
    completion: list[int]
    reply: Reply


class Rollouts:
    """TRL's `rollout_func`. One episode supplies the snapshots, and goes on by a group's first.

    Attributes:
        wins: Whether each of those episodes reached the goal.
    """

    def __init__(self, policy: LLMPolicy, plan: Grpo, seed: int) -> None:
        self._policy, self._plan, self._seed = policy, plan, seed
        self._head, self._model = cast(Head, policy.env), cast(Local, policy.provider)
        self._rng, self._turns = random.Random(), plan.episode_turns
        self.wins: list[bool] = []
        self._has_begun = False

    def __call__(self, prompts: Sequence[Any], trainer: Any) -> dict[str, Any]:
        """Returns a sample for each of TRL's prompts, which only stand in for the real ones."""
        update, network = trainer.state.global_step, trainer.model
        self._rng.seed(f"{self._seed} {update}")
        self._model.use(network.eval())
        groups = range(len(prompts) // self._plan.group_size)
        played = [each for _ in groups for each in self._group(update)]
        network.train()
        return {
            "prompt_ids": [sample.prompt for sample, _ in played],
            "completion_ids": [sample.completion for sample, _ in played],
            "logprobs": None,
            "returns": [value for _, value in played],
        }

    def _group(self, update: int) -> list[tuple[Sample, float]]:
        head, plan = self._head, self._plan
        while (
            self._turns >= plan.episode_turns or head.base.episode.end_reason or not head.is_asking
        ):
            self._go_on(update)
        snapshot = head.snapshot()
        samples = [self._sample() for _ in range(plan.group_size)]
        played = []
        for sample in samples:
            head.restore(snapshot)
            played.append((sample, self._return(sample.reply)))
        head.restore(snapshot)
        head.step(samples[0].reply)
        self._turns += 1
        return played

    def _go_on(self, update: int) -> None:
        """Begins another episode, or plays a turn that needs no reply."""
        head, reason = self._head, self._head.base.episode.end_reason
        if self._turns < self._plan.episode_turns and reason is None:
            head.step(None)
            return
        self.wins += [reason == "goal"] * self._has_begun
        head.reset(seed=None if self._has_begun else resumed_seed(self._seed, update + 1))
        self._turns, self._has_begun = 0, True

    def _return(self, reply: Reply) -> float:
        head, plan, total = self._head, self._plan, 0.0
        for turn in range(plan.horizon):
            if turn:
                reply = self._sample().reply if head.is_asking else Reply()
            _, reward, terminated, truncated, info = head.step(reply)
            total += plan.gamma**turn * (reward - plan.invalid_penalty * info["invalid"])
            if terminated or truncated:
                break
        return total

    def _sample(self) -> Sample:
        """Draws among the legal letters alone. That is unbiased, as advantages sum to 0."""
        request = self._policy.next_requests(self._head.look())[0]
        if not request.letters:
            found = self._model.complete(replace(request, seed=self._rng.getrandbits(32)))
            said = found.answer
            reply = Reply(said.text, calls=said.calls, fault=said.fault)
            return Sample(found.prompt, found.written, reply)
        found = self._model.complete(request)
        if not (chances := found.answer.tokens):
            raise UsageError(f"{self._model} thinks before it answers. Use policy_args.head: json.")
        (spelling,) = self._rng.choices(list(chances), list(chances.values()))
        return Sample(found.prompt, [found.letters[spelling]], Reply(spelling.strip()))
