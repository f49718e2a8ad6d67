"""Translating the Thumb code of a GBA ROM to C, on the user's machine."""
