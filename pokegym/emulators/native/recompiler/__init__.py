"""Translating a ROM's code to C, on the user's machine."""
