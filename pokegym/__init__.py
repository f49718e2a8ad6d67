"""Pokémon games as Gymnasium environments."""
