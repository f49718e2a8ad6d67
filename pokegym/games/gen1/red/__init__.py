"""Pokémon Red and Blue."""
