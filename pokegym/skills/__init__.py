"""Route planning and menu driving, written once for every game: states in, buttons out."""

from pokegym.skills.masks import useful_buttons
from pokegym.skills.options import MAX_OPTIONS, Option, OptionKind, legal_options
from pokegym.skills.outcome import Outcome, Result, Skill
from pokegym.skills.skills import Skills
from pokegym.skills.table import SKILLS, Parameter, SkillSpec

__all__ = [
    "MAX_OPTIONS",
    "SKILLS",
    "Option",
    "OptionKind",
    "Outcome",
    "Parameter",
    "Result",
    "Skill",
    "SkillSpec",
    "Skills",
    "legal_options",
    "useful_buttons",
]
