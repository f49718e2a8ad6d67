"""Pokémon games as Gymnasium environments. Importing this package registers the ids."""

import gymnasium as _gym

from pokegym.emulators import Button
from pokegym.envs.episode import EndReason
from pokegym.envs.observations import ObservationPart
from pokegym.errors import PokegymError, RomError, SetupError, StateError, UsageError
from pokegym.games.game import Game
from pokegym.games.parts import Mode
from pokegym.games.roms.find import Rom, find_rom
from pokegym.games.session import Press, Session
from pokegym.games.snapshot import Snapshot
from pokegym.games.state import GameState
from pokegym.games.world import Direction, Map, Tile, World
from pokegym.tasks.progress import Progress
from pokegym.tasks.rewards import RewardTerm
from pokegym.tasks.table import IDS, Task

__version__ = "2.0.0"
__all__ = [
    "IDS",
    "Button",
    "Direction",
    "EndReason",
    "Game",
    "GameState",
    "Map",
    "Mode",
    "ObservationPart",
    "PokegymError",
    "Press",
    "Progress",
    "RewardTerm",
    "Rom",
    "RomError",
    "Session",
    "SetupError",
    "Snapshot",
    "StateError",
    "Task",
    "Tile",
    "UsageError",
    "World",
    "find_rom",
]

for _id, (_game, _task) in IDS.items():
    # The env checks its own call order, so that `restore` can stand in for the first `reset`.
    _gym.register(
        _id,
        entry_point="pokegym.wrappers.make:make_env",
        vector_entry_point="pokegym.vector:PokemonVectorEnv",
        kwargs={"game": _game, "task": _task.key},
        order_enforce=False,
        disable_env_checker=True,
    )
