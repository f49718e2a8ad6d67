"""What a run says of itself: how it was set up, and how it ended."""

import hashlib
import json
import secrets
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, Self, cast

import gymnasium as gym
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from pokegym import __version__
from pokegym.envs.env import PokemonEnv
from pokegym.errors import StateError, UsageError
from pokegym.files import read_file, write_file
from pokegym.games.session import Fidelity
from pokegym.policies import Profile
from pokegym.runs.log import button_names
from pokegym.tasks.journey import starter_index
from pokegym.tasks.starts import Start

FORMAT_VERSION = 1
MAX_JSON_BYTES = 64 << 20


class Record(BaseModel):
    """A JSON file, or a part of one."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    @classmethod
    def read(cls, path: Path) -> Self:
        """Reads and checks a file."""
        try:
            values = json.loads(read_file(path, MAX_JSON_BYTES, StateError))
        except (ValueError, RecursionError) as error:
            raise StateError(f"{path} is damaged: {error}.") from None
        match values:
            case {"format": int(found)} if found > FORMAT_VERSION:
                raise StateError(f"{path} is from a newer pokegym; upgrade to open it.")
        return cls.checked(values, path)

    @classmethod
    def checked(cls, values: Any, source: Path) -> Self:
        """Checks values that were read from `source`."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, first["loc"]))
            raise StateError(f"{source} is damaged: {where}: {first['msg']}.") from None

    def write(self, path: Path) -> None:
        """Writes the file, whole or not at all."""
        write_file(path, json.dumps(self.model_dump(mode="json"), indent=1).encode() + b"\n")


class Track(Record):
    """What scores must share to be ranked together.

    Attributes:
        settings: The keywords that change the problem, where they are not the id's own.
    """

    env: str
    view: str
    settings: dict[str, Any] = {}

    def __str__(self) -> str:
        return ", ".join([self.env, self.view, *(f"{k}={v}" for k, v in self.settings.items())])


class Player(Record):
    """The part of a policy's `Profile` that tells it from another."""

    name: str
    settings: dict[str, Any] = {}
    training_seed: int | None = None

    @classmethod
    def of(cls, profile: Profile) -> Self:
        """Returns the record of a profile."""
        settings = as_json(profile.settings)
        return cls(name=profile.name, settings=settings, training_seed=profile.training_seed)


class Machine(Record):
    """What a replay must run on."""

    game: str
    revision: int
    rom_sha1: str
    core: Annotated[str, Field(pattern=r"^(pyboy|mgba|mgba-bindings) [\w.+ -]+$")]  # never a path
    fidelity: Fidelity
    fast_path: int


class StartRecord(Record):
    """A start: its presses from power-on, or `None` for a state of the user's own."""

    name: str
    ram_hash: str
    milestones: tuple[str, ...]
    presses: str | None


class Parent(Record):
    """The run that a branch left, the step at which it did, and its policy if that was another."""

    id: str
    step: int
    policy: Player | None = None


class Manifest(Record):
    """A run's `manifest.json`.

    Attributes:
        milestones: Those between the start and the goal, with whether each counts in the score.
        config: The runner's settings: caps, supervision and storage.
    """

    format: int = FORMAT_VERSION
    id: str = Field(default_factory=lambda: secrets.token_hex(8))
    created: str = Field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))
    pokegym: str = __version__
    track: Track
    env_args: dict[str, Any]
    seed: Annotated[int, Field(ge=0)]
    policy: Player
    aids: tuple[str, ...]
    machine: Machine
    start: StartRecord
    milestones: dict[str, bool]
    config: dict[str, Any] = {}
    parent: Parent | None = None


class Reached(Record):
    """What an episode had spent when it reached a milestone."""

    steps: int
    frames: int
    seconds: float
    cost_usd: float


class Result(Record):
    """How an episode ended. The policy's other totals, such as `input_tokens`, are further keys.

    Attributes:
        milestones: The step of each milestone gained.
        score: How many of them count.
        end_reason: The env's; or a cap such as `"budget"`; or `"error"`.
        trajectory: A hash of its presses.
    """

    model_config = ConfigDict(extra="allow")

    seed: int
    success: bool
    milestones: dict[str, int]
    score: int
    steps: int
    frames: int
    end_reason: str
    seconds: float
    turns: int = 0
    cost_usd: float = 0.0
    restores: int = 0
    reached: dict[str, Reached] = {}
    aids: tuple[str, ...] = ()
    trajectory: str = ""
    error: str | None = None

    @property
    def resumable(self) -> bool:
        """Whether the episode goes on when its run is opened again."""
        return self.end_reason in ("error", "stopped")

    @property
    def totals(self) -> dict[str, float]:
        """Every amount that adds up over episodes."""
        own = ("steps", "frames", "seconds", "turns", "cost_usd", "restores")
        more = {k: v for k, v in (self.model_extra or {}).items() if isinstance(v, int | float)}
        return {key: getattr(self, key) for key in own} | more


def describe(env: gym.Env[Any, Any], seed: int, profile: Profile) -> Manifest:
    """Returns the manifest of an episode in an env that `gym.make` made."""
    base = cast(PokemonEnv, env.unwrapped)
    if base.spec is None:
        raise UsageError("A run needs an env with an id. Make it with gym.make.")
    keywords = {k: v for k, v in base.spec.kwargs.items() if k not in ("game", "task", "rom")}
    return Manifest(
        track=Track(
            env=base.spec.id, view=keywords.get("view", "buttons"), settings=_settings(base)
        ),
        env_args=as_json(keywords),
        seed=seed,
        policy=Player.of(profile),
        aids=profile.aids,
        machine=machine_of(base),
        start=start_record(base.start),
        milestones=milestones_ahead(base),
    )


def machine_of(env: PokemonEnv) -> Machine:
    """Returns what an env runs on."""
    session, release = env.session, env.session.rom.release
    return Machine(
        game=release.title,
        revision=release.revision,
        rom_sha1=release.sha1,
        core=session.emulator.core,
        fidelity=session.fidelity,
        fast_path=session.fast_path.version,
    )


def milestones_ahead(env: PokemonEnv) -> dict[str, bool]:
    """Returns the milestones from start to goal. One that can be missed counts only as the goal."""
    story, goal = list(env.session.game.milestones), env.episode.goal
    return {
        milestone.name: milestone is goal or not milestone.optional
        for milestone in story[: story.index(goal) + 1]
        if milestone.name not in env.start.milestones
    }


def as_json(values: Mapping[str, Any]) -> dict[str, Any]:
    """Returns values as JSON holds them: a path as text, any other object as `module:Class`."""
    return dict(json.loads(json.dumps(dict(values), default=_name, skipkeys=True)))


def _name(value: object) -> str:
    kind = value if isinstance(value, type) else type(value)
    return str(value) if isinstance(value, Path) else f"{kind.__module__}:{kind.__name__}"


def _settings(env: PokemonEnv) -> dict[str, Any]:
    task, episode = env.task, env.episode
    has_starter = env.start.presses is not None and "get-starter" in env.start.milestones
    start = env.start.name
    if env.start.presses is None:  # two users' files may share a name
        start += f"#{hashlib.sha256(env.start.machine).hexdigest()[:8]}"
    chosen_and_default = {
        "start": (start, task.start),
        "starter": (_starter(env) if has_starter else 0, 0),
        "goal": (episode.goal.name, task.goal),
        "max_steps": (episode.max_steps, task.max_steps),
        "stall_steps": (episode.stall_steps, task.stall_steps),
        "ends_on_blackout": (episode.ends_on_blackout, task.ends_on_blackout),
        "start_menu": (env.start_menu, task.start_menu),
        "wait_for_input": (env.wait_for_input, True),
        "fidelity": (env.session.fidelity, "fast"),
    }
    return {key: value for key, (value, default) in chosen_and_default.items() if value != default}


def _starter(env: PokemonEnv) -> int:
    assert env.spec is not None
    return starter_index(env.session, env.spec.kwargs.get("starter"))


def start_record(start: Start) -> StartRecord:
    """Returns what a manifest says of a start."""
    words = (f"{button_names(p.buttons)}/{p.hold}/{p.frames}" for p in start.presses or ())
    return StartRecord(
        name=start.name,
        ram_hash=start.ram_hash,
        milestones=start.milestones,
        presses=None if start.presses is None else " ".join(words),
    )
