"""Many envs in worker processes. `gym.make_vec(id, num_envs=N)` is the usual way in."""

from pokegym.vector.cores import usable_cores
from pokegym.vector.env import PokemonVectorEnv
from pokegym.vector.pool import WorkerError

__all__ = ["PokemonVectorEnv", "WorkerError", "usable_cores"]
