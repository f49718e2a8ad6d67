from .env import PokemonVectorEnv as PokemonVectorEnv
from .processes.pool import WorkerError as WorkerError
from .sb3 import SB3VecEnv as SB3VecEnv
