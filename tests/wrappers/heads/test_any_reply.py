"""Whatever a model answers is an action, or counts as invalid."""

import json
import sys

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from pokegym.skills import SKILLS
from pokegym.wrappers.heads import HEADS, Call, ChoiceHead, JsonHead, Reply, ToolsHead
from pokegym.wrappers.heads.replies import json_objects
from pokegym.wrappers.heads.toolbox import toolbox
from pokegym.wrappers.text import MAX_TEXT

every_head = pytest.mark.parametrize("kind", HEADS.values())
seeded = settings(
    max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)

TOOLS = toolbox(skills=SKILLS, navigation=True)
WORDS = st.sampled_from(["A", "b", "up a", "E5", "Lab", "0", "-1", "²", "٣", "\ud800", "\0", ""])
SCALARS = WORDS | st.integers() | st.none() | st.booleans() | st.floats() | st.text(max_size=9)
KEYS = st.sampled_from(["name", "arguments", "function", "action", "probabilities", "faint", "A"])
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS | WORDS, inner, max_size=3),
    max_leaves=6,
)
CALLS = st.one_of(
    st.fixed_dictionaries(
        {
            "name": st.just(name),
            "arguments": st.fixed_dictionaries(dict.fromkeys(tool.properties, WORDS | VALUES)),
        }
    )
    for name, tool in TOOLS.items()
)
WEIGHTS = st.dictionaries(st.sampled_from("ABa"), st.floats(0, 9) | SCALARS, min_size=1)
NEARLY_VALID = {
    ToolsHead: CALLS | st.builds(Call, st.sampled_from(list(TOOLS)), VALUES),
    JsonHead: st.fixed_dictionaries({"reasoning": VALUES, "action": CALLS | WORDS | VALUES}),
    ChoiceHead: st.fixed_dictionaries({"probabilities": WEIGHTS, "faint": SCALARS})
    | st.builds(Reply, probabilities=WEIGHTS, forecast=SCALARS),
}
VALID = {
    ToolsHead: {"name": "write_note", "arguments": {"text": "a } b"}},
    JsonHead: {"action": {"name": "write_note", "arguments": {"text": "a } b"}}},
    ChoiceHead: {"probabilities": {"B": 1}},
}
FRAGMENTS = [
    "{",
    "}",
    '"',
    "[",
    "\\",
    "{}",
    '{"x"',
    '{"x": ?',
    '{"x": 1}',
    "```json\n",
    "<think>a</think>",
]
PROSE = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=9), max_size=12).map("".join)


def play(env, reply):
    """Plays a turn, checks what holds for any reply, and returns whether it was invalid."""
    observation, reward, _, _, info = env.step(reply)
    assert observation in env.observation_space and observation["text"].encode()
    json.dumps(info)
    if info["invalid"]:
        assert (info["presses"], reward) == (0, 0) and "Invalid reply" in observation["text"]
    else:
        assert info["action"]
    return info["invalid"]


@every_head
@pytest.mark.parametrize("scene", ["town", "battle"])
def test_any_reply_is_an_action_or_invalid(head, kind, scene):
    env = head(kind, {"max_steps": 10**6} | ({"start": "route-1"} if scene == "battle" else {}))
    if scene == "battle":
        env.run(env.skills.find_battle())
    start, outcomes = env.snapshot(), set()

    @seeded
    @given(NEARLY_VALID[kind], VALUES | PROSE)
    def check(nearly_valid, anything):
        env.restore(start)
        outcomes.update([play(env, anything), play(env, nearly_valid)])

    check()
    assert outcomes == {False, True}


@every_head
def test_a_valid_reply_is_found_in_any_prose(head, kind):
    env = head(kind)
    start, text = env.snapshot(), json.dumps(VALID[kind], indent=1)
    action = env.step(text)[4]["action"]

    @seeded
    @given(PROSE, PROSE)
    @example("{ {a} " * 5_000, "")
    @example('{"x": 1} ' * 5_000, "")
    def check(before, after):
        env.restore(start)
        assert env.step(before + text + after)[4]["action"] == action

    assert action
    check()


@every_head
def test_no_depth_of_nesting_raises(head, kind):
    env, limit = head(kind, {"max_steps": None}), sys.getrecursionlimit()
    for depth in range(limit - 120, limit):
        deep = "[" * depth + "]" * depth
        call = f'"name": "talk_to", "arguments": {{"person": {deep}}}'
        assert play(env, f'{{"reasoning": {deep}, "action": {{{call}}}, {call}, "A": {deep}}}')


@pytest.mark.parametrize("fragment", ["{", '{"', '{"a":', '{"a":[', '{"a":"', '{"a":1,', "<think>"])
def test_the_longest_reply_is_decoded_a_bounded_number_of_times(monkeypatch, fragment):
    tries, decode = [], json.JSONDecoder.raw_decode
    monkeypatch.setattr(json.JSONDecoder, "raw_decode", lambda *a: tries.append(1) or decode(*a))
    assert list(json_objects(fragment * (MAX_TEXT // len(fragment)))) == []
    assert len(tries) <= 100
