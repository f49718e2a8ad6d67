"""The JSON that the routes under /api return. The OpenAPI document is made from it."""

from typing import Any, Literal

from typing_extensions import TypedDict

Json = dict[str, Any]
Control = Literal["running", "paused", "stopped"]


class PlaythroughInfo(TypedDict):
    """A named run. `run` is that run's id, and `conversation` that of an agent's own memory."""

    id: str
    name: str
    game: str
    env: str
    view: str
    scored: bool
    seed: int
    created: str
    run: str
    run_folder: str
    active: bool
    conversation: str | None


class PlaythroughList(TypedDict):
    """The playthroughs, newest first, and the id of the `active` one."""

    playthroughs: list[PlaythroughInfo]
    active: str


class ListedAgent(TypedDict):
    """An agent of agents.yaml. It plays in `views`, as far as shows before a launch."""

    name: str
    kind: Literal["policy", "command"]
    description: str
    views: list[str]


class AgentList(TypedDict):
    """The agents of agents.yaml, or the `error` in that file."""

    agents: list[ListedAgent]
    error: str | None


class LaunchedAgent(TypedDict):
    """The last agent that was launched. `note` says why it stopped without an error."""

    name: str | None
    kind: Literal["policy", "command"] | None
    status: Literal["starting", "running", "paused", "stopped"]
    error: str | None
    note: str


class AgentLog(TypedDict):
    """The end of what launched agents printed and did."""

    text: str


class ScoreInfo(TypedDict):
    """How many `of` the milestones that count have been `reached`."""

    reached: int
    of: int


class RunStats(TypedDict):
    """Totals up to a step. A load refunds none of them; `null` is what the run does not show.

    `unconfirmed_usd` is the part of the cost that is reserved for calls with no reply.
    """

    steps: int
    frames: int | None
    turns: int
    restores: int
    blackouts: int | None
    catches: int | None
    cost_usd: float
    unconfirmed_usd: float
    input_tokens: int
    output_tokens: int


class ServerStatus(TypedDict):
    """The active playthrough now. Once it is over, `result` is an episode of a report."""

    playthrough: PlaythroughInfo
    control: Control
    pace: float
    agent: LaunchedAgent
    step: int
    score: ScoreInfo
    game_score: ScoreInfo | None
    standard_score: ScoreInfo | None
    stats: RunStats
    aids: list[str]
    end_reason: str | None
    result: Json | None


class Observation(TypedDict):
    """The game in words, each milestone's step, and instructions that no turn has followed."""

    step: int
    view: str
    text: str
    milestones: dict[str, int]
    end_reason: str | None
    instructions: list[str]


class ActionOutcome(TypedDict):
    """What an action did. `reason` explains its `result`, and `text` is what the game said."""

    step: int
    presses: int
    reward: float
    result: Literal["done", "interrupted", "impossible"]
    reason: str
    text: str
    new_milestones: list[str]
    end_reason: str | None
    instructions: list[str]


class StepResult(TypedDict):
    """What the env's `step` returns."""

    observation: Json
    reward: float
    terminated: bool
    truncated: bool
    info: Json


class ResetResult(TypedDict):
    """What the env's `reset` returns, and the playthrough that it began."""

    observation: Json
    info: Json
    playthrough: PlaythroughInfo


class Signature(TypedDict):
    """A skill or a tool. `parameters` is the JSON Schema of its arguments."""

    name: str
    description: str
    parameters: Json


class SkillList(TypedDict):
    """The skills that the track allows."""

    skills: list[Signature]


class ToolList(TypedDict):
    """The tools that the track allows, and what pokegym tells a model with them."""

    tools: list[Signature]
    system_prompt: str


class OptionInfo(TypedDict):
    """Something that can be done now."""

    id: str
    description: str
    kind: str


class OptionList(TypedDict):
    """The options that are legal now."""

    options: list[OptionInfo]


class TurnNumber(TypedDict):
    """A turn's place in its run, from 1."""

    number: int


class StepNumber(TypedDict):
    """The step at which something was recorded."""

    step: int


class Success(TypedDict):
    """A request that has nothing else to tell was accepted."""

    success: Literal[True]


class ListedRun(TypedDict):
    """A run. Its pictures need its ROM, or stored frames."""

    id: str
    name: str
    playthrough: str | None
    folder: str
    env: str
    game: str
    policy: str
    created: str
    steps: int
    turns: int
    result: Json | None
    has_frames: bool
    has_rom: bool


class RunList(TypedDict):
    """The runs of the playthroughs and those below `--runs`, newest first."""

    runs: list[ListedRun]


# The rest is the dashboard's own, and may change with it.


class MilestoneInfo(TypedDict):
    """A point of progress, and the totals that had been `spent` when it was reached."""

    name: str
    goal: str
    counts: bool
    reached: bool
    spent: Json | None


class StepDetails(TypedDict):
    """One step of a run. `state` and `stuck` need the ROM."""

    step: int
    move: Json | None
    state: Json | None
    caption: dict[str, str]
    objectives: list[Json]
    notes: list[str]
    stats: RunStats
    stuck: dict[str, int] | None
    score: ScoreInfo
    game_score: ScoreInfo | None
    standard_score: ScoreInfo | None
    milestones: list[MilestoneInfo]
    context: Any


class Live(ServerStatus):
    """The status, the present scene, and the lengths of the run's lists.

    `thinking` is the seconds for which the agent has been deciding, and `held_by` the page that is
    in manual control. `instructions` are those that wait.
    """

    thinking: int | None
    held_by: str | None
    instructions: list[str]
    takes_any_view: bool
    run: str
    turns: int
    events: int
    checkpoints: int
    scene: StepDetails


class CheckpointInfo(TypedDict):
    """A step that is quick to reach. One whose `reason` is `request` is a save."""

    step: int
    reason: str
    name: str


class TimelineMark(TypedDict):
    """A milestone by its name, or a restore by its reason."""

    type: str
    step: int
    name: str


class Timeline(ListedRun):
    """A run, with its marks and checkpoints."""

    aids: list[str]
    events: int
    marks: list[TimelineMark]
    checkpoints: list[CheckpointInfo]


class TurnPage(TypedDict):
    """A page of turns, each cut short. `start` is the index of its first, from 0."""

    total: int
    start: int
    turns: list[Json]


class EventPage(TypedDict):
    """A page of events, milestones and restores."""

    total: int
    start: int
    events: list[Json]
