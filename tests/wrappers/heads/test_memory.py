import json

import gymnasium as gym
import pytest

from pokegym.wrappers.heads import Call, ChoiceHead, ToolsHead
from pokegym.wrappers.heads.context import estimate_tokens
from pokegym.wrappers.heads.history import stable_length
from pokegym.wrappers.heads.memory import MAX_MARKERS, MAX_NOTES, HeadMemory


@pytest.fixture
def env(head):
    return head(ToolsHead, {"max_steps": None}, context="large")


def do(env, tool, /, **arguments):
    observation, *_, info = env.step(Call(tool, arguments))
    assert not info["invalid"], info["reason"]
    return observation["text"]


def line(text, label):
    return next((each for each in text.splitlines() if each.startswith(label)), "")


def test_a_note_is_written_replaced_read_found_and_deleted(env):
    do(env, "write_note", name="Gym", text="Marl uses stone types.")
    do(env, "write_note", text="The clinic heals for free.")
    text = do(env, "write_note", name="gym", text="Marl is weak to leaf.")
    assert (
        line(text, "Notes") == "Notes: [1] The clinic heals for free. | [Gym] Marl is weak to leaf."
    )
    assert line(do(env, "read_note", name=1), "Note:") == "Note: [1] The clinic heals for free."
    found = line(do(env, "search_notes", query="LEAF weak"), "Notes found")
    assert found == "Notes found: [Gym] Marl is weak to leaf."
    assert "Notes found" not in do(env, "delete_note", name="GYM")
    assert "There is no note 'Gym'" in do(env, "read_note", name="Gym").replace('"', "'")


def test_an_old_note_is_out_of_the_prompt_but_not_lost(env):
    do(env, "write_note", name="first", text="The key is under the mat.")
    for number in range(MAX_NOTES - 1):
        text = do(env, "write_note", name=f"n{number}", text="x" * 600)
    assert "the mat" not in line(text, "Notes") and "first" in line(text, "Older notes")
    assert "Delete one first" in do(env, "write_note", name="more", text="No room.")
    assert "under the mat" in line(do(env, "search_notes", query="key"), "Notes found")


def test_markers_belong_to_their_map(env):
    assert "Markers here: (3, 5) home" in do(env, "set_marker", x=3, y=5, label="home")
    assert "has no tile" in do(env, "set_marker", x=200, y=5, label="far")
    assert "Markers here" not in do(env, "goto_map", name="Lab")
    assert "marker (3, 5) home" in line(do(env, "read_map", name="fernwick"), "Fernwick:")
    do(env, "goto_map", name="Fernwick")
    assert "Markers here" not in do(env, "set_marker", x=3, y=5)


def test_it_lists_the_exits_not_yet_taken_and_tells_of_no_other_map(env):
    before = line(env.prompt(), "Exits not yet taken")
    assert "to Lab" in before and "to Route 1" in before
    after = line(do(env, "goto_map", name="Lab"), "Exits not yet taken")
    assert "to Lab" not in after and "to Fernwick" not in after and "to Clinic" in after
    text = do(env, "read_map", name="Route 1")
    assert "have not been to" in text and "Gym" not in text
    assert "Route 1 (not yet taken)" in do(env, "read_map", name="Fernwick")


def test_the_journal_has_what_is_reached_and_nothing_ahead(head):
    env = head(ToolsHead, context="large", hints=False)
    do(env, "goto_map", name="Lab")
    assert "first critter" not in do(env, "read_journal")
    do(env, "take_starter", starter="1")
    journal = line(do(env, "read_journal"), "Journal")
    assert journal.index("first critter") < journal.index("Leave the house")


def test_a_picture_alone_comes_with_no_text_about_the_game(head):
    env = head(ToolsHead, context="large", show="picture")
    assert "Fernwick" not in env.prompt()
    assert "read_map" not in {tool["name"] for tool in env.tools}


def test_all_of_it_goes_with_a_snapshot(env, head):
    do(env, "write_note", name="a", text="Kept.")
    do(env, "set_marker", x=3, y=5, label="home")
    do(env, "goto_map", name="Lab")
    snapshot, text = env.snapshot(), do(env, "read_map", name="Fernwick")
    do(env, "delete_note", name="a")
    for each in env, head(ToolsHead, {"max_steps": None}, context="large"):
        each.restore(type(snapshot).from_bytes(snapshot.to_bytes()))
        assert do(each, "read_map", name="Fernwick") == text


def test_a_memory_of_release_1_0_loads():
    stored = {"seed": 1, "last": "", "heard": "", "invalid_in_a_row": 0, "objectives": ["Win"]}
    assert HeadMemory.of(stored | {"notes": ["One", "Two"]}).notes == {"1": "One", "2": "Two"}


@pytest.mark.slow
def test_prompt_and_memory_stay_bounded_over_10_000_turns(env):
    sizes, kept, last = [], 0, ""
    for turn in range(10_000):
        words = f"WORD{turn} " * 80
        calls = [
            Call("write_note", {"text": words}),
            Call("set_marker", {"x": turn % 14, "y": turn // 14 % 11, "label": words}),
            Call("search_notes", {"query": "word"}),
        ]
        text = env.step(calls[turn % 3])[0]["text"]
        kept += text.startswith(last[: stable_length(last)]) and stable_length(last) > 0
        if turn % 100 == 0:
            sizes.append(estimate_tokens(env.instructions, env.tools, text))
        last = text
    assert 5_000 < max(sizes) <= env.context.prompt_tokens and kept > 8_000
    assert len(env.memory.markers) <= MAX_MARKERS and len(json.dumps(env.get_state())) < 100_000


def test_the_history_is_in_the_observation(head):
    env = head(ToolsHead, history=4)
    texts = [do(env, "press_buttons", buttons=[each]) for each in ["left", "right"] * 3]
    assert texts[1].startswith("Before:\n1. press_buttons(left) -> ")
    assert texts[-1].startswith("Before:\nEarlier turns: 4 in Fernwick.\n5. press_buttons(left)")
    assert env.chat()[1] == {"role": "user", "content": texts[-1]}
    assert do(head(ToolsHead, history=0), "press_buttons", buttons=["a"]).startswith("Goal")


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_heads_work_in_a_vector_env(make, mode):
    keywords = {"start": "exit-house", "obs_type": "ram", "max_steps": 30}
    envs = gym.make_vec(
        "PokegymPractice-v0",
        2,
        env_wrappers=[ChoiceHead],
        autoreset_mode=mode,
        workers=1,
        **keywords,
    )
    try:
        observations, _ = envs.reset(seed=0)
        single = ChoiceHead(make(**keywords))
        assert observations in envs.observation_space
        assert observations["text"][1] == single.reset(seed=1)[0]["text"]
        observations, rewards, *_, infos = envs.step(["Nonsense ☃", "B"])
        wanted, reward, *_ = single.step("B")
        assert (observations["text"][1], rewards[1]) == (wanted["text"], reward)
        assert infos["invalid"].tolist() == [True, False]
        assert any(envs.step(("A", "A"))[3].any() for _ in range(40))
    finally:
        envs.close()
