"""The JSON that the routes take, with its limits."""

import unicodedata
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    model_validator,
)

from pokegym.errors import UsageError
from pokegym.server import limits
from pokegym.server.schemas import Control
from pokegym.wrappers.heads.tools import MAX_CALLS

# Kinds of event from which pokegym counts or tells, so that no client may write them.
_OWN_KINDS = (
    *("agent", "blackout", "call", "catch", "instruction", "milestone", "objectives"),
    *("restore", "supervisor"),
)
_MAX_NUMBER = 2**53


def _tidy(name: str) -> str:
    """Makes one name of the ways in which people type it."""
    name = unicodedata.normalize("NFC", name).strip()
    if any(unicodedata.category(character) == "Cc" for character in name):
        raise ValueError("it should hold no control character")
    return name


def _filled(text: str) -> str:
    if not text.strip():
        raise ValueError("it should not be blank")
    return text


def _free_kind(kind: str) -> str:
    if kind in _OWN_KINDS:
        raise ValueError("that kind is the server's own")
    return kind


def _word(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


ShortText = Annotated[str, Field(max_length=limits.MAX_NAME), AfterValidator(_tidy)]
Name = Annotated[ShortText, AfterValidator(_filled)]
Whole = Annotated[int, Field(ge=0, lt=_MAX_NUMBER, strict=True)]
Amount = Annotated[float, Field(ge=0, le=1e12)]
Remark = Annotated[str, Field(max_length=limits.MAX_EVENT)]
Text = Annotated[str, Field(max_length=limits.MAX_TURN_TEXT)]
ActionList = Annotated[
    list[str], Field(max_length=limits.MAX_ACTIONS, examples=[["walk_up", "press_a"]])
]


class Lenient(BaseModel):
    """A body of the routes that existing agents speak. Keys that it does not know are ignored."""

    model_config = ConfigDict(allow_inf_nan=False)


class Strict(BaseModel):
    """A body under /api. A key that it does not know is an error."""

    model_config = ConfigDict(allow_inf_nan=False, extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _name_the_keys(cls, values: object) -> object:
        for key in values if isinstance(values, dict) else ():
            if key not in cls.model_fields:
                raise UsageError.unknown("key", key[: limits.MAX_NAME], cls.model_fields)
        return values


class ActionRequest(Lenient):
    """Actions such as `press_a`, `walk_up`, `hold_b_30`, `wait_60`, `a_until_dialog_end`."""

    actions: ActionList


class SaveName(Lenient):
    """The name of a save. It never becomes a path."""

    name: Name


class SavedStep(SaveName):
    """A name for a step, by default the present one."""

    step: Whole | None = None


class NewGame(Lenient):
    """The name of a new playthrough."""

    name: ShortText | None = None


class Narration(Lenient):
    """A `key_moment` has a `description`; the other types have a `text`."""

    type: Annotated[Literal["reasoning", "decision", "alert", "key_moment"], BeforeValidator(_word)]
    text: Remark | None = None
    description: Remark | None = None
    category: ShortText | None = None


class Objective(Lenient):
    """Something that the agent wants to do."""

    tier: Annotated[Literal["primary", "secondary", "tertiary"], BeforeValidator(_word)]
    text: Annotated[str, Field(max_length=limits.MAX_INSTRUCTION)]
    done: bool = False


class Objectives(Lenient):
    """All the objectives."""

    objectives: Annotated[list[Objective], Field(max_length=limits.MAX_OBJECTIVES)]


class ControlState(Lenient):
    """What whoever plays is asked to do."""

    state: Annotated[Control, BeforeValidator(_word)]


class Conversation(Lenient):
    """The id of an outside agent's own memory; `null` clears it."""

    hermes_session_id: Annotated[str, Field(max_length=200)] | None


class Actions(Strict):
    """Actions, as POST /action takes them. `manual` marks them as a person's."""

    actions: ActionList
    manual: bool = False


class ResetBody(Strict):
    """A new episode. `agent` is what its run calls whoever plays, and `name` is its own."""

    seed: Whole | None = None
    name: ShortText | None = None
    agent: Name | None = None


class NewPlaythrough(ResetBody):
    """A `game` to play freely, or an `env` id to be scored on, in a `view`."""

    game: ShortText | None = None
    env: ShortText | None = None
    view: Literal["buttons", "options", "skills"] | None = None


class Step(Strict):
    """An action of the track's view; or, where skills are allowed, `{"skill": NAME, ...}`."""

    action: Whole | Annotated[list[Whole], Field(max_length=3)] | dict[str, JsonValue]


class Choice(Strict):
    """One of the legal options."""

    id: Annotated[str, Field(max_length=200)]


class CallBody(Strict):
    """A tool, by its name."""

    name: ShortText
    arguments: dict[str, JsonValue] = {}


class Calls(Strict):
    """Calls that run in order until one fails. With `turn`, they are recorded as one."""

    calls: Annotated[list[CallBody], Field(min_length=1, max_length=MAX_CALLS)]
    reasoning: Text = ""
    turn: bool = True


class TurnBody(Strict):
    """What an agent saw, thought and did since its last turn.

    `usage` holds `cost_usd` and any `..._tokens`. `picture` keeps the grid picture of the last
    observation. `context` is whatever the agent now holds in mind. `latency` is in seconds.
    """

    summary: Remark = ""
    observation: Text | None = None
    reasoning: Text | None = None
    prompt: Text | None = None
    reply: Text | None = None
    result: Text | None = None
    model: ShortText | None = None
    tool_calls: Annotated[list[CallBody], Field(max_length=limits.MAX_ACTIONS)] | None = None
    probabilities: Annotated[dict[Remark, Amount], Field(max_length=limits.MAX_ACTIONS)] | None = (
        None
    )
    usage: Annotated[
        dict[Annotated[str, Field(pattern=r"^(cost_usd|[a-z_]{1,20}_tokens)$")], Amount],
        Field(max_length=10),
    ] = {}
    invalid: bool | None = None
    latency: Amount | None = None
    picture: bool = False
    context: JsonValue = None

    def fields(self) -> dict[str, Any]:
        """Returns what was given."""
        return self.model_dump(exclude_none=True, exclude={"context"}) | {"context": self.context}


class EventBody(Strict):
    """A line of narration."""

    kind: Annotated[str, Field(pattern=r"^[a-z_]{1,30}$"), AfterValidator(_free_kind)]
    text: Remark = ""
    category: ShortText | None = None


class InstructionBody(Strict):
    """A person's words to whoever plays."""

    text: Annotated[str, Field(max_length=limits.MAX_INSTRUCTION), AfterValidator(_filled)]


class Rewind(Strict):
    """A step of the active run."""

    step: Whole


class Branch(Rewind):
    """The last step that a new playthrough shares with the run."""

    name: ShortText | None = None


class Pace(Strict):
    """Times the console's speed, from 0.25 to 100; 0 for no limit."""

    pace: Amount


class Launch(Strict):
    """An agent of agents.yaml."""

    name: Name


class NewName(Strict):
    """What a playthrough is to be called."""

    name: Name


class RenamedSave(NewName):
    """What the save that `was` called otherwise is to be called."""

    was: Name


class Hold(Strict):
    """Whether the page that asks is to be in manual control."""

    held: bool
