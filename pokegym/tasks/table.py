"""The table of tasks, and the env ids that pair them with games."""

from dataclasses import KW_ONLY, asdict, dataclass, field
from typing import Any

from pokegym import plugins
from pokegym.errors import UsageError
from pokegym.tasks.goals import GoalSpec

BEDROOM = "bedroom"  # the start of a new game; the others are milestones and entrances


@dataclass(frozen=True, slots=True)
class Task:
    """A start, a goal, limits and reward weights: everything in an env id but the game.

    ```python
    task = pokegym.Task("Grind", "route-1", "level-8", max_steps=2000, stall_steps=500)
    env = gym.make("PokemonRed-v0", **task.env_args())
    ```

    Attributes:
        name: The task's name in the id; empty for a game's main task.
        start: `"bedroom"`, a milestone, or an entrance such as `"cerulean-gym"`.
        goal: What ends an episode in success: a milestone, a name such as `"level-8"`, or a
            function of the state. `None` for no goal.
        max_steps: Truncate the episode after this many steps; `None` for no limit.
        stall_steps: Truncate it after this many steps without a new tile, event, level or
            milestone; `None` for no limit.
        start_menu: If false, START and SELECT act as NOOP.
        ends_on_blackout: If true, the episode terminates when the whole party faints.
        rewards: Weights by term name, which override the standard ones.
        tile_maps: The maps on which new tiles are rewarded; empty for all.
        varied_start: If true, the seed also picks the starter of a named start, and may move the
            player over grass and cave floor. `None` keeps the id's setting.
        spaces: The version of the slots in the observation and action spaces: 0 for the early
            game, 1 for the whole game. `None` keeps the id's.
        observations: The names of built-in parts to add to the observation.
        version: The `-vN` of a built-in id.
    """

    name: str
    start: str
    goal: GoalSpec | None
    max_steps: int | None
    stall_steps: int | None
    _: KW_ONLY
    start_menu: bool = False
    ends_on_blackout: bool = True
    rewards: dict[str, float] = field(default_factory=dict, hash=False)
    tile_maps: tuple[str, ...] = ()
    varied_start: bool | None = None
    spaces: int | None = None
    observations: tuple[str, ...] = ()
    version: int = 0

    @property
    def key(self) -> str:
        """The `task` argument of the env: the name, followed by `-vN` from version 1 on."""
        return f"{self.name}-v{self.version}" if self.version else self.name

    def env_args(self) -> dict[str, Any]:
        """Returns the `gym.make` keyword arguments that apply this task to any id of a game."""
        values = asdict(self)
        unset = [k for k in ("varied_start", "spaces", "observations") if values[k] in (None, ())]
        return {k: value for k, value in values.items() if k not in ("name", "version", *unset)}


_WHOLE_GAME: dict[str, Any] = {"start_menu": True, "ends_on_blackout": False}
# The settings of a task that goes past the first badge.
_LATE: dict[str, Any] = {
    "start_menu": True,
    "varied_start": True,
    "spaces": 1,
    "observations": ("key_items", "supplies", "travel", "moves", "menu"),
}
# With the standard weights, exploring the town behind or fighting in the first grass would earn
# more than walking on.
_WALK = {"milestones": 10.0, "tiles": 0.2}
_ROUTE_1: dict[str, Any] = {"rewards": _WALK, "tile_maps": ("Route 1",)}
_FOREST = "Viridian Forest", "Viridian Forest North Gate", "Route 2"

KANTO_TASKS = (
    Task("", BEDROOM, "boulder-badge", 20_000, 2_000, **_WHOLE_GAME),
    Task("LeaveHouse", BEDROOM, "exit-house", 256, 128),
    Task("Starter", BEDROOM, "get-starter", 1_024, 512),
    Task("RivalBattle", "get-starter", "beat-rival", 512, 384),
    Task("RivalBattle", "cerulean-rival", "reach-route-24", 512, 384, **_LATE, version=1),
    Task("Route1", "route-1", "viridian-city", 1_024, 512, **_ROUTE_1),
    Task(
        "Route1", "route-1", "viridian-city", 1_024, 512, **_ROUTE_1, varied_start=True, version=1
    ),
    Task(
        "Forest", "viridian-forest", "pewter-city", 4_096, 1_024, rewards=_WALK, tile_maps=_FOREST
    ),
    Task("Brock", "pewter-gym", "boulder-badge", 1_024, 768, tile_maps=("Pewter Gym",)),
    Task("MtMoon", "mt-moon", "cerulean-city", 8_192, 1_024, **_LATE),
    Task("Misty", "cerulean-gym", "cascade-badge", 1_024, 768, **_LATE),
    Task("Surge", "vermilion-gym", "thunder-badge", 2_048, 1_024, **_LATE),
    Task("RockTunnel", "rock-tunnel-entrance", "rock-tunnel", 8_192, 1_024, **_LATE),
    Task("Erika", "celadon-gym", "rainbow-badge", 2_048, 1_024, **_LATE),
    Task("RocketHideout", "rocket-hideout-entrance", "rocket-hideout", 4_096, 1_024, **_LATE),
    Task("Koga", "fuchsia-gym", "soul-badge", 2_048, 1_024, **_LATE),
    Task("SilphCo", "silph-co-entrance", "silph-co", 8_192, 1_024, **_LATE),
    Task("Sabrina", "saffron-gym", "marsh-badge", 2_048, 1_024, **_LATE),
    Task("Blaine", "cinnabar-gym", "volcano-badge", 2_048, 1_024, **_LATE),
    Task("Giovanni", "viridian-gym", "earth-badge", 2_048, 1_024, **_LATE),
    Task("VictoryRoad", "victory-road-entrance", "victory-road", 8_192, 1_024, **_LATE),
    Task("EliteFour", "elite-four", "champion", 4_096, 1_024, **_LATE),
    Task("Champion", BEDROOM, "champion", 1_000_000, 20_000, **_WHOLE_GAME),
    Task("Champion", BEDROOM, "champion", 1_000_000, 20_000, **_LATE | _WHOLE_GAME, version=1),
)
PRACTICE_TASKS = (Task("", BEDROOM, "cairn-badge", 2_000, 256, ends_on_blackout=False),)

# Each game's title, the first word of its ids, and its tasks.
GAMES = {
    "Red": ("PokemonRed", KANTO_TASKS),
    "Blue": ("PokemonBlue", KANTO_TASKS),
    "FireRed": ("PokemonFireRed", KANTO_TASKS),
    "LeafGreen": ("PokemonLeafGreen", KANTO_TASKS),
    "Practice": ("PokegymPractice", PRACTICE_TASKS),
    "PracticeGBA": ("PokegymPracticeGBA", PRACTICE_TASKS),
}

IDS: dict[str, tuple[str, Task]] = {
    "-".join(filter(None, (prefix, task.name, f"v{task.version}"))): (title, task)
    for title, (prefix, tasks) in GAMES.items()
    for task in tasks
}


def find_task(title: str, name: str) -> Task:
    """Returns a game's task by its `key`."""
    if title not in GAMES:
        raise UsageError.unknown("game", title, GAMES)
    tasks = {task.key: task for task in GAMES[title][1]}
    if not isinstance(name, str) or name not in tasks:
        raise UsageError(
            f"Unknown task {getattr(name, 'name', name)!r:.100}. The id names a built-in task, and "
            "one of your own is given as keywords: gym.make(id, **task.env_args())."
        )
    return tasks[name]


def free_play_id(title: str) -> str:
    """Returns the id of a game's whole story, on which a free playthrough is recorded."""
    prefix = GAMES[title][0]
    return whole if (whole := f"{prefix}-Champion-v0") in IDS else f"{prefix}-v0"


def own_task(name: str) -> Task:
    """Returns the user's task `module:Name`: a `Task`, or a subclass that needs no arguments."""
    found = plugins.resolve(name)
    if isinstance(found, type) and issubclass(found, Task):
        try:
            found = found()  # type: ignore[call-arg]
        except TypeError as error:
            raise UsageError(f"{name!r} needs a default for every field: {error}.") from None
    if not isinstance(found, Task):
        raise UsageError(f"{name!r} is not a pokegym.Task.")
    return found


def find_id(env_id: str) -> tuple[str, Task]:
    """Returns the game's title and the task of an id."""
    if env_id not in IDS:
        raise UsageError.unknown("env id", env_id, IDS)
    return IDS[env_id]
