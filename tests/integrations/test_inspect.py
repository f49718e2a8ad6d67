import subprocess
import sys

import pytest

from pokegym import UsageError

pytestmark = pytest.mark.integrations


def play(tmp_path, reply, **arguments):
    import inspect_ai
    from inspect_ai.model import ModelUsage, get_model

    from pokegym.integrations.inspect import pokemon

    def answer(messages, tools, *_):
        asked.append((messages, tools))
        output = reply.model_copy(deep=True)
        output.usage = ModelUsage()  # or the mock would download a tokenizer
        return output

    asked = []
    (log,) = inspect_ai.eval(
        pokemon(episodes=2, max_turns=3, env_args={"goal": "exit-house"}, **arguments),
        model=get_model("mockllm/model", custom_outputs=answer, memoize=False),
        log_dir=str(tmp_path),
        display="none",
    )
    assert log.status == "success", log.error
    return {score.name: score.metrics["mean"].value for score in log.results.scores}, asked, log


def test_a_model_that_calls_the_right_tool_wins(tmp_path):
    from inspect_ai.model import ModelOutput

    reply = ModelOutput.for_tool_call("mockllm", "goto_map", {"name": "Fernwick"})
    scores, asked, log = play(tmp_path, reply)
    assert scores == {"success": 1, "milestones": 2} and len(asked) == 2
    assert "goto_map" in [tool.name for tool in asked[0][1]]
    assert [sample.metadata["seed"] for sample in log.samples] == [0, 1]


@pytest.mark.parametrize(
    ("head", "text", "success", "calls"), [("choice", "B", 1, 2), ("json", "Hm.", 0, 6)]
)
def test_the_other_heads_play_until_the_goal_or_the_last_turn(tmp_path, head, text, success, calls):
    from inspect_ai.model import ModelOutput

    reply = ModelOutput.from_content("mockllm", text)
    scores, asked, _ = play(tmp_path, reply, head=head, policy_args={"show": "both"})
    assert (scores["success"], len(asked)) == (success, calls)


def test_a_bad_id_is_refused_before_any_call():
    from pokegym.integrations.inspect import pokemon

    with pytest.raises(UsageError, match="Unknown env id"):
        pokemon("Red")


def test_inspect_finds_the_task_of_an_installed_package_by_its_name(tmp_path):
    code = """
from inspect_ai import eval
(log,) = eval("pokegym/pokemon", "mockllm/model", task_args={"episodes": 1, "max_turns": 0})
assert log.status == "success"
"""
    subprocess.run([sys.executable, "-I", "-c", code], cwd=tmp_path, check=True)
