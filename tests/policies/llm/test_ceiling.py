"""The harness is not the ceiling. This is a test of the text view and the tools, not a score."""

import pytest

from pokegym.policies.llm.policy import LLMPolicy
from pokegym.recording.attach import attached
from pokegym.recording.rules import Rules
from pokegym.recording.runner import Runner
from pokegym.wrappers.heads.context import find_context
from tests.policies.llm.champion import Champion
from tests.policies.llm.reader import Reader


@pytest.mark.games
@pytest.mark.parametrize("title", ["Red", "FireRed"])
def test_a_script_that_reads_the_text_and_calls_tools_earns_the_badge(rom, tmp_path, title):
    rom(title)
    with (
        attached(LLMPolicy(Reader()), f"Pokemon{title}-v0") as policy,
        Runner(tmp_path / "run", policy, seed=0, rules=Rules(max_turns=599)) as episode,
    ):
        result = episode.play()
    print(f"{title}: {result.turns} turns, {result.steps} presses")
    assert (result.end_reason, result.score, result.totals["invalid_replies"]) == ("goal", 12, 0)


class Measured(Champion):
    def __init__(self):
        super().__init__()
        self.prompts = []

    def answer(self, request):
        answer = super().answer(request)
        self.prompts.append(answer.usage.input_tokens)
        return answer


@pytest.mark.games
@pytest.mark.parametrize("title", ["Red", "FireRed"])
def test_it_becomes_champion_with_prompts_of_a_bounded_size(rom, tmp_path, title):
    rom(title)
    with (
        attached(LLMPolicy(script := Measured()), f"Pokemon{title}-Champion-v0") as policy,
        Runner(tmp_path / "run", policy, seed=0, rules=Rules(max_turns=10_000)) as episode,
    ):
        result = episode.play()
    tokens = f"{sum(script.prompts):,} prompt tokens, at most {max(script.prompts):,} in a turn"
    print(f"{title}: {result.turns:,} turns, {result.steps:,} presses, {tokens}")
    assert (result.end_reason, result.totals["invalid_replies"]) == ("goal", 0)
    assert max(script.prompts) <= find_context("large", late=True).prompt_tokens
