"""A head as an OpenEnv environment: the server's side, and a client."""

from functools import partial
from typing import Any

from pydantic import Field

from pokegym import images
from pokegym.errors import UsageError, needs_extra
from pokegym.policies.llm.heads import open_head
from pokegym.wrappers.heads import Call, Head, Reply
from pokegym.wrappers.heads.replies import InvalidReplyError
from pokegym.wrappers.text import MAX_TEXT

with needs_extra("openenv"):
    from openenv.core.client_types import StepResult
    from openenv.core.env_client import EnvClient
    from openenv.core.env_server import Action, Environment, Observation, State
    from openenv.core.env_server.http_server import create_fastapi_app

__all__ = ["PokemonAction", "PokemonClient", "PokemonObservation", "create_app"]


class PokemonAction(Action):
    """A model's reply: its text, and any tool calls as objects with `name` and `arguments`."""

    text: str = Field("", max_length=MAX_TEXT)
    tool_calls: list[dict[str, Any]] = Field(default_factory=list, max_length=100)


class PokemonObservation(Observation):
    """A turn's chat messages and tools, its picture as a PNG in Base64, and the head's `info`."""

    messages: list[dict[str, str]]
    tools: list[dict[str, Any]]
    picture: str | None = None
    info: dict[str, Any]


class PokemonEnvironment(Environment):
    """One session's game. A client chooses only the seed."""

    SUPPORTS_CONCURRENT_SESSIONS = REQUIRES_SINGLE_THREAD_EXECUTOR = True

    def __init__(self, env_id: str, env_args: dict[str, Any], policy_args: dict[str, Any]) -> None:
        super().__init__()
        self._open = partial(open_head, env_id, env_args, policy_args)
        self._head: Head | None = None
        self._state = State()

    @property
    def state(self) -> Any:
        return self._state

    def reset(self, seed: int | None = None, episode_id: str | None = None, **_: Any) -> Any:
        if seed is not None and (type(seed) is not int or seed < 0):
            raise UsageError(f"A seed is a whole number from 0 up, not {seed!r:.60}.")
        self._head, self._state = self._head or self._open(), State(episode_id=episode_id)
        return _observation(self._head, *self._head.reset(seed=seed))

    def step(self, action: PokemonAction, timeout_s: float | None = None, **_: Any) -> Any:
        if self._head is None or self._head.base.episode.end_reason:
            raise UsageError("No episode is running. Call reset first.")
        seen, reward, terminated, truncated, info = self._head.step(_reply(action))
        self._state.step_count += 1
        return _observation(self._head, seen, info, reward=reward, done=terminated or truncated)

    def close(self) -> None:
        if self._head:
            self._head.close()
            self._head = None


class PokemonClient(EnvClient):
    """A client of `pokegym openenv`. It needs no ROM."""

    def _step_payload(self, action: PokemonAction) -> dict[str, Any]:
        return dict(action.model_dump())

    def _parse_result(self, payload: dict[str, Any]) -> Any:
        ends = {"reward": payload.get("reward"), "done": payload.get("done", False)}
        return StepResult(observation=PokemonObservation(**payload["observation"] | ends), **ends)

    def _parse_state(self, payload: dict[str, Any]) -> Any:
        return State(**payload)


def create_app(
    env_id: str,
    env_args: dict[str, Any] | None = None,
    policy_args: dict[str, Any] | None = None,
    sessions: int = 16,
) -> Any:
    """Returns OpenEnv's ASGI app for a head, with a game for each of so many sessions at most."""
    open_head(env_id, env_args or {}, policy_args or {}).close()  # fails now, and not in a session
    make = partial(PokemonEnvironment, env_id, env_args or {}, policy_args or {})
    return create_fastapi_app(make, PokemonAction, PokemonObservation, sessions, env_name=env_id)


def _reply(action: PokemonAction) -> Reply:
    try:
        return Reply(action.text, calls=tuple(map(Call.of, action.tool_calls)))
    except InvalidReplyError as error:
        return Reply(fault=str(error))


def _observation(head: Head, seen: dict[str, Any], info: dict[str, Any], **ends: Any) -> Any:
    picture = images.encoded(images.png(seen["picture"], level=1)) if "picture" in seen else None
    tools = [{"type": "function", "function": tool} for tool in head.tools]
    return PokemonObservation(messages=head.chat(), tools=tools, picture=picture, info=info, **ends)
