"""The guide: a scripted expert that plays the whole game using only buttons."""

from pokegym.tasks.guide.guide import Guide, starter_index, starters

__all__ = ["Guide", "starter_index", "starters"]
