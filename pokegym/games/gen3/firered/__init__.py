"""Pokémon FireRed and LeafGreen, in both revisions."""
