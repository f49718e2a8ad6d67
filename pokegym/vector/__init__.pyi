from .env import PokemonVectorEnv as PokemonVectorEnv
from .pool import WorkerError as WorkerError
from .sb3 import SB3VecEnv as SB3VecEnv
