"""The guide: a scripted expert that wins the first badge using only buttons."""

from pokegym.tasks.guide.guide import Guide, starter_index, starters

__all__ = ["Guide", "starter_index", "starters"]
