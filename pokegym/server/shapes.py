"""The JSON that the routes under /api return."""

from typing import Any, Literal

from typing_extensions import TypedDict

Json = dict[str, Any]
Control = Literal["running", "paused", "stopped"]
TIERS = ("primary", "secondary", "tertiary")


class Playthrough(TypedDict):
    """A named run, with its saves, objectives and memories."""

    id: str
    name: str
    game: str
    env: str
    view: str
    scored: bool
    seed: int
    created: str
    run: str
    active: bool
    conversation: str | None


class Agent(TypedDict):
    """The last agent that was launched. `note` says why it stopped without an error."""

    name: str | None
    kind: Literal["policy", "command"] | None
    status: Literal["starting", "running", "paused", "stopped"]
    error: str | None
    note: str


class Stats(TypedDict):
    """Totals up to a step. A load refunds none of them; `null` is what the run does not show."""

    actions: int
    frames: int | None
    turns: int
    restores: int
    blackouts: int | None
    catches: int | None
    cost_usd: float
    input_tokens: float
    output_tokens: float


class Milestone(TypedDict):
    """A point of progress, and the totals that had been `spent` when it was reached."""

    name: str
    goal: str
    counts: bool
    reached: bool
    spent: Json | None


class View(TypedDict):
    """One step of a run. `state` and `stuck` need the ROM."""

    step: int
    move: Json | None
    state: Json | None
    caption: dict[str, str]
    objectives: list[Json]
    notes: list[str]
    stats: Stats
    stuck: dict[str, int] | None
    score: dict[str, int]
    milestones: list[Milestone]
    context: Any


class Live(TypedDict):
    """The active playthrough now."""

    playthrough: Playthrough
    run: str
    control: Control
    pace: float
    agent: Agent
    end_reason: str | None
    result: Json | None
    aids: list[str]
    turns: int
    events: int
    checkpoints: int
    view: View


class Observation(TypedDict):
    """The game in words, with a person's instructions that no turn has followed yet."""

    step: int
    view: str
    text: str
    milestones: dict[str, int]
    end_reason: str | None
    instructions: list[str]


class Outcome(TypedDict):
    """What an action did. `text` is what the game said; `milestones` are those that it gained."""

    step: int
    presses: int
    reward: float
    result: str
    reason: str
    text: str
    milestones: list[str]
    end_reason: str | None
    instructions: list[str]


class Step(TypedDict):
    """What the env's `step` returns."""

    observation: Json
    reward: float
    terminated: bool
    truncated: bool
    info: Json


class Reset(TypedDict):
    """What the env's `reset` returns, and the playthrough that it began."""

    observation: Json
    info: Json
    playthrough: Playthrough


class Checkpoint(TypedDict):
    """A step that is quick to reach. One whose `reason` is `request` is a save."""

    step: int
    reason: str
    name: str
    thumbnail: str


class RunRow(TypedDict):
    """A run. It is `playable` if it has stored frames, or its ROM is there."""

    id: str
    name: str
    playthrough: str | None
    live: bool
    env: str
    game: str
    policy: str
    created: str
    steps: int
    turns: int
    result: Json | None
    has_frames: bool
    has_rom: bool
    playable: bool


class RunDetail(RunRow):
    """A run, with the marks of its timeline."""

    track: Json
    aids: list[str]
    parent: Json | None
    seed: int
    events: int
    marks: list[Json]
    checkpoints: list[Checkpoint]


class Turns(TypedDict):
    """A page of turns, each cut short. `start` is the index of its first, from 0."""

    total: int
    start: int
    turns: list[Json]


class Events(TypedDict):
    """A page of events, milestones and restores."""

    total: int
    start: int
    events: list[Json]
