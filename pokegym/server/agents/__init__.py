"""Whoever plays: agents that the server launches, and outside ones that call it."""
