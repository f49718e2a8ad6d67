"""Consoles behind one protocol. Nothing here knows of Pokémon, and cores load on first use."""

from pokegym.emulators.cores import open_emulator
from pokegym.emulators.memory import Memory
from pokegym.emulators.protocol import Button, Console, Emulator
from pokegym.emulators.protocol import Pixels as Pixels

__all__ = ["Button", "Console", "Emulator", "Memory", "open_emulator"]
