"""Skills: scripted macro actions that work in every game."""

from pokegym.skills.masks import useful_buttons
from pokegym.skills.options import Option, OptionKind, legal_options
from pokegym.skills.outcome import Outcome, Result
from pokegym.skills.skills import Skills
from pokegym.skills.table import SKILLS, SkillSpec

__all__ = [
    "SKILLS",
    "Option",
    "OptionKind",
    "Outcome",
    "Result",
    "SkillSpec",
    "Skills",
    "legal_options",
    "useful_buttons",
]
