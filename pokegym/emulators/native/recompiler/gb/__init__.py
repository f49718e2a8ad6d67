"""The Game Boy's code, a block at a time."""
