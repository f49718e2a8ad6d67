"""Writing an external agent's prompt, and parsing its reply."""

import json
from collections.abc import Collection

from pokegym.server.client import Json
from pokegym.wrappers.heads.replies import InvalidReplyError, answered_calls, last_answer
from pokegym.wrappers.heads.tool import signature
from pokegym.wrappers.heads.tools import MAX_CALLS

MAX_ACTION = 5000  # characters of an action as JSON

_GAME = (
    "You are playing a Pokémon game. Reach the goal. Positions are (x, y); x grows to the right "
    "and y downwards. The picture's cells have the names of the map's."
)
_SHAPE = '{"reasoning": "why", "action": {"name": "NAME", "arguments": {"ARGUMENT": "value"}}}'


def rules_prompt(tools: list[Json], url: str | None = None) -> str:
    """Returns how to play: by replying, or with a `url` by calling the server."""
    if url is None:
        how = f"Reply with one JSON object: {_SHAPE}\nThe action may list up to {MAX_CALLS} calls."
    else:
        how = (
            f"Until the goal is reached, GET {url}/api/observation and POST to {url}/api/tools:"
            ' {"reasoning": "why", "calls": [{"name": "NAME", "arguments": {"ARGUMENT": "value"}}]}'
            "\nIf POKEGYM_TOKEN is set, send it as a bearer token."
        )
    return "\n".join([_GAME, "Actions:", *map(signature, tools), how])


def observation_prompt(observation: Json) -> str:
    """Returns an observation in words, with what the person watching has said."""
    said = (f"Instruction from the person watching: {t}" for t in observation["instructions"])
    ending = [f"The episode is over ({reason})."] if (reason := observation["end_reason"]) else []
    return "\n".join([*said, observation["text"], *ending])


def read_reply(text: str, tools: Collection[str]) -> tuple[str, list[Json]]:
    """Returns a JSON reply's reasoning and its unchecked calls, or raises `InvalidReplyError`."""
    reply = last_answer(text)
    calls = answered_calls(reply, tools)
    plain = [{"name": call.name, "arguments": call.mapping()} for call in calls]
    if len(json.dumps(plain)) > MAX_ACTION:
        raise InvalidReplyError("The action is too long.")
    return str(reply.get("reasoning") or ""), plain
