"""Consoles behind one protocol. Nothing here knows of Pokémon, and cores load on first use."""

from pokegym.emulators.cores import open_emulator
from pokegym.emulators.memory import Memory
from pokegym.emulators.protocol import Button, Console, Emulator, Pixels

__all__ = ["Button", "Console", "Emulator", "Memory", "Pixels", "open_emulator"]
