"""The guide: a scripted expert that plays the whole game with buttons or with options."""

from pokegym.tasks.guide.guide import Guide, starter_index, starters
from pokegym.tasks.guide.options import OptionGuide

__all__ = ["Guide", "OptionGuide", "starter_index", "starters"]
