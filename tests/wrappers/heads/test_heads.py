import json

import pytest
from gymnasium.utils.env_checker import check_env

from pokegym.wrappers.heads import HEADS, Call, ChoiceHead, JsonHead, Reply, ToolsHead


def call(tool, /, **arguments):
    return {"name": tool, "arguments": arguments}


def place(env):
    state = env.unwrapped.game_state()
    return state.map_name, state.x, state.y


@pytest.mark.filterwarnings("ignore:.*different from the unwrapped")
@pytest.mark.parametrize("kind", HEADS.values())
def test_each_is_a_gymnasium_env(head, kind):
    check_env(head(kind), skip_render_check=True)


def test_a_turn_is_its_presses_and_their_summed_reward(head, make):
    env, plain, presses = head(ToolsHead), make(start="exit-house"), []
    env.unwrapped.listeners.append(presses.append)
    _, reward, _, _, info = env.step(
        [call("goto_map", name="Lab"), call("take_starter", starter="1")]
    )
    plain.reset(seed=0)
    assert reward == pytest.approx(sum(plain.unwrapped.press(press)[1] for press in presses))
    assert plain.unwrapped.game_state().party and reward > 0 and info["presses"] == len(presses)


@pytest.mark.parametrize(
    ("kind", "reply"),
    [
        (ToolsHead, Call("goto_map", '{"name": "Lab"}')),
        (ToolsHead, Reply("Go.", calls=(Call("goto_map", {"name": "Lab"}),))),
        (ToolsHead, {"type": "function", "function": call("goto_map", name="Lab")}),
        (ToolsHead, f"Hm {{so}} <tool_call>{json.dumps(call('goto_map', name='Lab'))}</tool_call>"),
        (ToolsHead, '{"name": "heal"}? No.</think>{"name": "goto_map", "input": {"name": "Lab"}}'),
        (JsonHead, {"reasoning": "Eggs.", "action": call("goto_map", name="Lab")}),
        (JsonHead, '```json\n{"action": "goto_map", "arguments": {"name": "lab"}}\n```'),
        (
            JsonHead,
            '<think>{"action": "a"}</think>{"action": [{"name": "goto_map", "input": {"name":4}}]}',
        ),
    ],
)
def test_a_call_is_read_in_any_usual_form(head, kind, reply):
    env = head(kind)
    assert not env.step(reply)[4]["invalid"] and place(env)[0] == "Lab"


def test_an_invalid_reply_presses_nothing_and_the_model_is_told_why(head):
    down = call("press_buttons", buttons=["down"])
    cases = {
        ToolsHead: [
            ("I go down.", "calls no tool"),
            (None, "calls no tool"),
            ("{" * 90_000, "calls no tool"),
            ("x" * 200_000, "too long"),
            (object(), "text or JSON"),
            ([down, call("fly")], "no tool 'fly'"),
            ([down] * 5, "4 calls at most"),
            (Call("press_buttons", '{"buttons": ["do'), "not valid JSON"),
            (call("press_buttons", buttons=["down", "x"]), "no button 'x'"),
            (call("press_buttons", buttons=["down"] * 21), "1 to 20"),
            (call("navigate_to", cell="Z99"), "runs from A1"),
            (call("goto", x="one", y=2), "x: must be of type integer"),
            (call("goto", x=1), "Invalid reply: goto: y: Field required"),
            (call("goto", z=1), "Invalid reply: goto has no argument 'z'"),
            (call("set_objectives", objectives=list("abcd")), "3 objectives"),
        ],
        JsonHead: [(down, "no JSON object with"), ({"action": 3}, 'object with "name"')],
        ChoiceHead: [
            ("A good question.", "neither probabilities"),
            ("Z", "no option 'Z'"),
            ({"A": -1}, "no probability"),
            ({"A": float("nan")}, "no probability"),
            ({"A": 10**400}, "no probability"),
            ({"A": 0}, "gives no option any"),
        ],
    }
    for kind, replies in cases.items():
        env = head(kind)
        memory = env.unwrapped.session.emulator.memory.digest()
        for reply, why in replies:
            observation, reward, _, _, info = env.step(reply)
            assert (info["invalid"], info["fallback"], info["presses"], reward) == (1, 0, 0, 0)
            assert why in observation["text"]
        assert env.unwrapped.session.emulator.memory.digest() == memory


@pytest.mark.parametrize("kind", HEADS.values())
def test_a_fallback_is_marked(head, kind):
    env = head(kind, fallback_after=2)
    first, second = (env.step("...")[4] for _ in range(2))
    assert (first["fallback"], first["presses"]) == (False, 0)
    assert second["invalid"] and second["fallback"] and second["presses"]


def test_skills_and_navigation_can_be_switched_off(head):
    env = head(ToolsHead, skills=False, navigation=False)
    assert [tool["name"] for tool in env.tools] == ["press_buttons", "write_note", "set_objectives"]
    assert env.step(call("goto_map", name="Lab"))[4]["invalid"]
    env.step(call("press_buttons", buttons=["start"]))  # which this task masks
    assert env.unwrapped.game_state().menu is None


def navigate(env, rows):
    column, row = (grid := env.renderer.grid()).player
    env.step(call("navigate_to", cell=grid.label(column, row + rows)))


def test_navigate_to_walks_to_a_cell_of_the_grid(head):
    env = head(ToolsHead)
    env.step(call("goto_map", name="Lab"))
    _, x, y = place(env)
    navigate(env, -2)
    assert place(env) == ("Lab", x, y - 2)


def test_navigate_to_a_cell_past_the_edge_walks_onto_that_map(make):
    env = ToolsHead(make("PokemonRed-Route1-v0", obs_type="ram"))
    env.reset(seed=0)
    while place(env)[0] != "Pallet Town":
        env.step(call("run_away") if env.base.game_state().battle else call("goto_map", name=0))
        env.step(call("advance_dialog"))
        assert not env.base.episode.end_reason
    navigate(env, -2)
    assert place(env)[0] == "Route 1"


def test_calls_stop_at_the_first_that_fails(head):
    env = head(ToolsHead)
    info = env.step([call("heal"), call("goto_map", name="Lab")])[4]
    assert (info["invalid"], info["result"], info["presses"]) == (False, "impossible", 0)


def test_notes_are_bounded_and_go_with_a_snapshot(head):
    env = head(ToolsHead)
    env.step(call("set_objectives", objectives=["Find\nthe lab"]))
    for number in range(8):
        observation = env.step(call("write_note", text=f"note{number} " + "x" * 500))[0]
    notes = next(line for line in observation["text"].splitlines() if line.startswith("Notes"))
    assert "note2" not in notes and "note3" in notes and len(notes) < 530
    assert "Objectives: Find the lab" in observation["text"]
    assert head(ToolsHead).restore(env.snapshot())[0] == observation
    assert "Notes" not in env.reset(seed=0)[0]["text"]


def test_choice_plays_the_routine_and_asks_only_at_branches(head):
    env = head(ChoiceHead, {"start": "bedroom"})
    assert env.questions() == ()
    for _ in range(40):
        options = [option.id for option in env.legal_options()]
        observation, _, _, _, info = env.step(dict.fromkeys(options, 1))
        assert not info["invalid"] and len(env.legal_options()) > 1
        assert observation["text"].endswith(f"{env.questions()[0]}\nAnswer with one letter.")


@pytest.mark.parametrize(("pick", "choices"), [("best", 1), ("sample", 2)])
def test_choice_takes_the_best_or_draws(head, pick, choices):
    env, taken = head(ChoiceHead, pick=pick), set()
    for seed in range(12):
        env.reset(seed=seed)
        info = env.step('{"probabilities": {"A": 2, "b": 3}}')[4]
        taken.add(list(info["probabilities"]).index(info["choice"]))
    assert list(info["probabilities"].values())[:2] == [0.4, 0.6]
    assert 1 in taken and len(taken) == choices


@pytest.mark.parametrize(("move", "lost"), [("A", False), ("B", True)])
def test_a_forecast_is_labelled_on_every_turn_and_the_last(head, move, lost):
    env, labels = head(ChoiceHead, {"start": "hilltop-gym" if lost else "route-1"}), []
    env.step({"talk_to:0" if lost else "find_battle": 1})
    while env.unwrapped.game_state().battle:
        info = env.step({"probabilities": {move: 1}, "faint": 0.3})[4]
        labels.append(info["fainted"])
        assert info["forecast"] == 0.3
    assert labels == [False] * (len(labels) - 1) + [lost] and len(labels) > 1
    assert env.unwrapped.game_state().party[0].hp  # which a look afterwards would have missed


@pytest.mark.games
@pytest.mark.parametrize("title", ["Red", "FireRed"])
@pytest.mark.parametrize(("move", "ending"), [("A", "goal"), ("B", "blackout")])
def test_the_turn_that_ends_an_episode_is_labelled(make, title, move, ending):
    env = ChoiceHead(make(f"Pokemon{title}-RivalBattle-v0", obs_type="ram", starter="squirtle"))
    for seed in range(10):  # attacking may lose too
        info, labels = env.reset(seed=seed)[1], []
        while not info["end_reason"]:
            info = env.step(move if env.unwrapped.game_state().battle else "A")[4]
            labels += [info["fainted"]] if "fainted" in info else []
        assert labels == [False] * (len(labels) - 1) + [info["end_reason"] == "blackout"]
        if info["end_reason"] == ending:
            break
    assert info["end_reason"] == ending
