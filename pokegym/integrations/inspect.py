"""An Inspect AI task, in which a model plays under a head."""

from typing import Any

from pokegym import images
from pokegym.errors import needs_extra
from pokegym.policies.llm.heads import open_head
from pokegym.policies.llm.provider import CUT
from pokegym.recording.seeds import evaluation_seeds
from pokegym.wrappers.heads import Call, Head, Reply

with needs_extra("inspect"):
    from inspect_ai import Task, task
    from inspect_ai.dataset import Sample
    from inspect_ai.model import (
        ChatMessageSystem,
        ChatMessageUser,
        ContentImage,
        ContentText,
        get_model,
    )
    from inspect_ai.scorer import Score, mean, scorer, stderr
    from inspect_ai.solver import solver
    from inspect_ai.tool import ToolInfo, ToolParams

__all__ = ["pokemon"]

_RESULT = "pokegym"  # the key in a sample's store


@task
def pokemon(
    env: str = "PokegymPractice-v0",
    head: str = "tools",
    episodes: int = 5,
    seed: int = 0,
    max_turns: int = 100,
    env_args: dict[str, Any] | None = None,
    policy_args: dict[str, Any] | None = None,
) -> Any:
    """Returns a task with a sample for each test seed, scored by success and by milestones.

    Args:
        env: The env id.
        head: `"tools"`, `"json"` or `"choice"`.
        episodes: The number of samples.
        seed: The first one's seed.
        max_turns: The most calls of the model in an episode.
        env_args: The env's keywords.
        policy_args: A model's settings, of which those that shape the prompt count.
    """
    opening = env, env_args or {}, {"context": "large"} | (policy_args or {}) | {"head": head}
    open_head(*opening).close()  # fails before any model is called
    samples = [
        Sample(f"{env}, seed {each}", id=f"seed-{each}", metadata={"seed": each})
        for each in evaluation_seeds(episodes, seed)
    ]
    return Task(samples, solver=_play(opening, max_turns), scorer=_progress())


@solver(name="play")
def _play(opening: tuple[Any, ...], max_turns: int) -> Any:
    async def solve(state: Any, _: Any) -> Any:
        with open_head(*opening) as head:
            seen, turns = head.reset(seed=state.metadata["seed"])[0], 0
            while turns < max_turns and head.base.episode.end_reason is None:
                turns += (is_asked := head.is_asking)
                seen = head.step(await _ask(head, seen, state) if is_asked else None)[0]
                state.store.set(_RESULT, _result(head, turns))  # a limit may end the next call
        return state

    return solve


async def _ask(head: Head, seen: dict[str, Any], state: Any) -> Reply:
    content = [ContentText(text=seen["text"])]
    if "picture" in seen:
        content.insert(0, ContentImage(image=images.data_url(images.png(seen["picture"], level=1))))
    asked = [ChatMessageSystem(content=head.instructions), ChatMessageUser(content=content)]
    tools = [
        ToolInfo(**tool | {"parameters": ToolParams(**tool["parameters"])}) for tool in head.tools
    ]
    state.output = output = await get_model().generate(asked, tools)
    state.messages = [*asked, output.message]
    calls = tuple(Call(each.function, each.arguments) for each in output.message.tool_calls or ())
    return Reply(output.completion, calls=calls, fault=CUT * (output.stop_reason == "max_tokens"))


def _result(head: Head, turns: int) -> dict[str, Any]:
    episode = head.base.episode
    counted = [each.name for each in episode.course if each is episode.goal or not each.optional]
    return {
        "success": episode.end_reason == "goal",
        "milestones": [name for name in counted if name in episode.progress.milestones],
        "end_reason": episode.end_reason and episode.end_reason.value,
        "steps": episode.progress.steps,
        "turns": turns,
    }


@scorer(name="progress", metrics={"*": [mean(), stderr()]})
def _progress() -> Any:
    async def score(state: Any, _: Any) -> Any:
        result = state.store.get(_RESULT, {"success": False, "milestones": []})
        value = {"success": float(result["success"]), "milestones": len(result["milestones"])}
        return Score(value=value, metadata=result)

    return score
