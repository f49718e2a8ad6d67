"""The Game Boy on PyBoy."""
