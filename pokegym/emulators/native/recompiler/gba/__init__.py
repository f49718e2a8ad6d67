"""The GBA's Thumb code, a function at a time."""
