"""Fernwick, the practice game: a small original ROM for each console, built in cartridge/."""
