"""The guide: a scripted player that earns the first badge by buttons alone."""

from pokegym.tasks.guide.guide import Guide, starter_index, starters

__all__ = ["Guide", "starter_index", "starters"]
