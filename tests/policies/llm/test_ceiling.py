"""The harness is not the ceiling. This is a test of the text view and the tools, not a score."""

import pytest

from pokegym.policies.llm.policy import LLMPolicy
from pokegym.recording.attach import attached
from pokegym.recording.rules import Rules
from pokegym.recording.runner import Runner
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
