import json

import pytest

from pokegym import Button
from pokegym.games.session import Press
from pokegym.policies import Policy
from pokegym.policies.llm import Answer, Provider, Usage
from pokegym.policies.llm.policy import LLMPolicy
from pokegym.policies.llm.settings import Settings
from pokegym.recording.attach import attached
from pokegym.recording.export.chats import chats
from pokegym.recording.format.run import Run
from pokegym.runs import Runner, find_policy
from pokegym.wrappers.heads import HEADS, Call, Reply

PRACTICE = "PokegymPractice-v0"


def record(folder, policy, **env_args):
    with attached(policy, PRACTICE, **env_args), Runner(folder, policy) as runner:
        runner.play()
    return Run(folder)


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    return {
        view: record(tmp_path_factory.mktemp(view), find_policy("guide"), view=view)
        for view in ("buttons", "options")
    }


def reply_of(row):
    message = row["messages"][-1]
    return Reply(message["content"], calls=tuple(map(Call.of, message.get("tool_calls", ()))))


@pytest.mark.parametrize(
    ("view", "head"),
    [*(("options", head) for head in HEADS), ("buttons", "tools"), ("buttons", "json")],
)
def test_the_replies_win_again_and_meet_the_same_prompts(runs, make, view, head):
    env = HEADS[head](make(obs_type="ram"))
    env.reset(seed=0)
    for row in chats(runs[view], None, {"head": head}):
        while not env.is_asking:
            env.step(None)
        assert row["messages"][:2] == env.chat()
        assert bool(row.get("tools")) == (head == "tools")
        assert not env.step(reply_of(row))[-1]["invalid"]
    assert env.unwrapped.episode.end_reason == "goal"


def test_the_options_of_a_run_of_buttons_are_inferred(runs):
    chosen = []
    for row in chats(runs["buttons"], None, {"head": "choice"}):
        _, asked, answered = (message["content"] for message in row["messages"])
        chosen += [each[3:] for each in asked.splitlines() if each.startswith(f"{answered}. ")]
    wanted = ["to Fernwick", "to Lab", "Ask for", "to Fernwick", "up to Route 1", "Use ", "to Gym"]
    later = iter(chosen)
    assert all(any(words in each for each in later) for words in wanted), chosen


class Scripted(Provider):
    free = stand_in = True

    def __init__(self, *replies):
        super().__init__(settings=Settings(context="large", hints=False, summaries="plain"))
        self._replies, self.asked = iter(replies), []

    def answer(self, request):
        self.asked.append(request.text)
        text, *calls = next(self._replies)
        return Answer(text, calls=tuple(calls), usage=Usage())


def test_a_models_run_keeps_its_settings_and_loses_invalid_and_undone_turns(tmp_path):
    model = Scripted(
        ("Noting.", Call("write_note", {"name": "a", "text": "Go south."})),
        ("A mistake.", Call("press_buttons", {"buttons": ["up"]})),
        ("No call.",),
        ("Out.", Call("goto_map", {"name": "Fernwick"})),
    )
    with attached(LLMPolicy(model), PRACTICE) as policy, Runner(tmp_path, policy) as runner:
        runner.step(), runner.step()
        runner.rewind(1)
        runner.step(), runner.step()
    first, last = (row["messages"] for row in chats(Run(tmp_path), None, {}))
    assert [first[2]["content"], last[2]["content"]] == ["Noting.", "Out."]
    assert first[1]["content"] == model.asked[0] and "In the end" not in model.asked[0]
    assert last[1]["content"] == model.asked[3]


def test_real_time_play_gives_one_button_for_each_tile(tmp_path):
    with (
        attached(Policy(), PRACTICE, start="exit-house") as policy,
        Runner(tmp_path, policy) as run,
    ):
        before = run.base.game_state().x
        run.press(*[Press(Button.LEFT, 2, 2)] * 16, *[Press(Button.NONE, 2, 2)] * 12)
        tiles = before - run.base.game_state().x
    (row,) = chats(Run(tmp_path), None, {"head": "tools"})
    buttons = reply_of(row).calls[0].arguments["buttons"]
    assert set(buttons) == {"left"} and 0 < tiles <= len(buttons) <= tiles + 2


def test_the_command_writes_rows_and_refuses_flags_of_other_formats(cli, runs, tmp_path):
    out, folders = tmp_path / "rows.jsonl", [run.folder for run in runs.values()]
    status, output, _ = cli("export", *folders, "--head", "choice", "-o", out)
    rows = list(map(json.loads, out.read_text().splitlines()))
    assert status == 0 and f"Wrote {len(rows)} rows" in output and list(rows[0]) == ["messages"]
    assert "--grid does not apply" in cli("export", folders[0], "--grid", "-o", out)[2]
    assert "--head does not apply" in cli("export", folders[0], "--head", "json")[2]
    assert "text alone" in cli("export", folders[0], "--policy-arg", "show=both", "-o", out)[2]
