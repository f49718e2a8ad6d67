"""Heads: wrappers that give text and an image, and take a language model's reply as the action."""

from pokegym.wrappers.heads.choice import ChoiceHead, ChoiceQuestion
from pokegym.wrappers.heads.head import Head
from pokegym.wrappers.heads.replies import Call, Reply
from pokegym.wrappers.heads.tools import JsonHead, ToolsHead

HEADS: dict[str, type[Head]] = {"tools": ToolsHead, "json": JsonHead, "choice": ChoiceHead}

__all__ = [
    "HEADS",
    "Call",
    "ChoiceHead",
    "ChoiceQuestion",
    "Head",
    "JsonHead",
    "Reply",
    "ToolsHead",
]
