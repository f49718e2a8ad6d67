"""Agents: those that the server launches, and external ones that call it."""
