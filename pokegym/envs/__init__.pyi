from .env import PokemonEnv as PokemonEnv
