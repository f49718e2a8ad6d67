"""Every task, and the ids that pair them with games."""

from dataclasses import KW_ONLY, asdict, dataclass, field
from typing import Any

from pokegym import plugins
from pokegym.errors import UsageError

BEDROOM = "bedroom"  # the start of a new game; every other start is named after a milestone


@dataclass(frozen=True, slots=True)
class Task:
    """A start, a goal, limits and weights: the part of an id that is not the game.

    Attributes:
        name: The task's word in the id; empty for a game's main task.
        start: `"bedroom"` or a milestone.
        goal: What ends an episode in success: a milestone, or a name such as `"level-8"`;
            `None` for nothing.
        max_steps: Steps after which an episode is truncated; `None` for no limit.
        stall_steps: Steps without a new tile, event, level or milestone after which it is.
        start_menu: Whether START and SELECT reach the game.
        ends_on_blackout: Whether losing the whole party ends an episode in failure.
        rewards: Weights by term name, where they are not the standard ones.
        tile_maps: The maps on which a new tile is rewarded; with none named, it is everywhere.
    """

    name: str
    start: str
    goal: str | None
    max_steps: int | None
    stall_steps: int | None
    _: KW_ONLY
    start_menu: bool = False
    ends_on_blackout: bool = True
    rewards: dict[str, float] = field(default_factory=dict, hash=False)
    tile_maps: tuple[str, ...] = ()

    def env_args(self) -> dict[str, Any]:
        """Returns the keywords of `gym.make` that turn any id of a game into this task."""
        return {key: value for key, value in asdict(self).items() if key != "name"}


_WHOLE_GAME: dict[str, Any] = {"start_menu": True, "ends_on_blackout": False}
# On a walk, the standard reward pays better for a tour of the town behind, or for fights in the
# first grass, than for going on.
_WALK = {"milestones": 10.0, "tiles": 0.2}
_FOREST = "Viridian Forest", "Viridian Forest North Gate", "Route 2"

KANTO_TASKS = (
    Task("", BEDROOM, "boulder-badge", 20_000, 2_000, **_WHOLE_GAME),
    Task("LeaveHouse", BEDROOM, "exit-house", 256, 128),
    Task("Starter", BEDROOM, "get-starter", 1_024, 512),
    Task("RivalBattle", "get-starter", "beat-rival", 512, 384),
    Task("Route1", "route-1", "viridian-city", 1_024, 512, rewards=_WALK, tile_maps=("Route 1",)),
    Task(
        "Forest", "viridian-forest", "pewter-city", 4_096, 1_024, rewards=_WALK, tile_maps=_FOREST
    ),
    Task("Brock", "pewter-gym", "boulder-badge", 1_024, 768, tile_maps=("Pewter Gym",)),
    Task("Champion", BEDROOM, "champion", 1_000_000, 20_000, **_WHOLE_GAME),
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
    "-".join(filter(None, (prefix, task.name, "v0"))): (title, task)
    for title, (prefix, tasks) in GAMES.items()
    for task in tasks
}


def find_task(title: str, name: str) -> Task:
    """Returns a game's task by its word in the id."""
    if title not in GAMES:
        raise UsageError.unknown("game", title, GAMES)
    tasks = {task.name: task for task in GAMES[title][1]}
    if not isinstance(name, str) or name not in tasks:
        raise UsageError(
            f"Unknown task {getattr(name, 'name', name)!r:.100}. The id names a built-in task, and "
            "one of your own is given as keywords: gym.make(id, **task.env_args())."
        )
    return tasks[name]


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
