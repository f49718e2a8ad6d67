"""Action heads: envs that give text and a picture, and take a model's reply as the action."""

from pokegym.wrappers.heads.choice import ChoiceHead, Question
from pokegym.wrappers.heads.head import Head
from pokegym.wrappers.heads.replies import Call, Reply
from pokegym.wrappers.heads.tools import JsonHead, ToolsHead

HEADS: dict[str, type[Head]] = {"tools": ToolsHead, "json": JsonHead, "choice": ChoiceHead}

__all__ = ["HEADS", "Call", "ChoiceHead", "Head", "JsonHead", "Question", "Reply", "ToolsHead"]
