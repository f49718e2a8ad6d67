"""The skills as data, for callers that name them in JSON."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pokegym.skills.menus.navigation import quoted

MAX_TEXT = 100  # characters of an argument
MAX_NUMBER = 1_000_000  # size of an argument

_JSON_TYPES = {int: "integer", str: "string", type(None): "null"}


@dataclass(frozen=True, slots=True)
class Parameter:
    """An argument of a skill; `types` are among `int`, `str` and `NoneType`."""

    name: str
    types: tuple[type, ...]
    description: str
    required: bool = True

    def fault(self, value: object) -> str | None:
        """Returns what is wrong with a value, or `None`."""
        if type(value) not in self.types:
            wanted = " or ".join(_JSON_TYPES[kind] for kind in self.types)
            return f"{self.name} must be of type {wanted}, not {quoted(value)}."
        if isinstance(value, str) and len(value) > MAX_TEXT:
            return f"{self.name} is longer than {MAX_TEXT} characters."
        if isinstance(value, int) and abs(value) > MAX_NUMBER:
            return f"{self.name} is out of range."
        return None


@dataclass(frozen=True, slots=True)
class SkillSpec:
    """A method of `Skills`, described for a model.

    Attributes:
        name: The method's name.
        description: One sentence on what it does.
        parameters: Its arguments.
        limit: The most presses that it makes, waiting aside.
    """

    name: str
    description: str
    parameters: tuple[Parameter, ...]
    limit: int

    def fault(self, arguments: Mapping[str, object]) -> str | None:
        """Returns what is wrong with a call's arguments, or `None`."""
        names = [parameter.name for parameter in self.parameters]
        for name in arguments:
            if name not in names:
                takes = ", ".join(names) or "none"
                return f"{self.name} has no argument {quoted(name)}. It takes: {takes}."
        for parameter in self.parameters:
            if parameter.name in arguments:
                if fault := parameter.fault(arguments[parameter.name]):
                    return fault
            elif parameter.required:
                return f"{self.name} needs the argument {parameter.name}."
        return None

    def json_schema(self) -> dict[str, Any]:
        """Returns the JSON Schema of the arguments."""
        properties = {}
        for parameter in self.parameters:
            kinds = [_JSON_TYPES[kind] for kind in parameter.types]
            properties[parameter.name] = {
                "type": kinds[0] if len(kinds) == 1 else kinds,
                "description": parameter.description,
            }
        return {
            "type": "object",
            "properties": properties,
            "required": [parameter.name for parameter in self.parameters if parameter.required],
            "additionalProperties": False,
        }


def _skill(name: str, description: str, *parameters: Parameter, limit: int = 200) -> SkillSpec:
    return SkillSpec(name, description, parameters, limit)


_EITHER = (int, str)
_OR_NONE = (int, str, type(None))
_WALK = 1000  # presses

SKILLS = {
    spec.name: spec
    for spec in (
        _skill(
            "goto",
            "Walk to a tile of this map, and through it if it is a door.",
            Parameter("x", (int,), "The column, from 0 at the left."),
            Parameter("y", (int,), "The row, from 0 at the top."),
            limit=_WALK,
        ),
        _skill(
            "goto_map",
            "Walk to another map, however far.",
            Parameter("name", _EITHER, "The map's name or id."),
            limit=_WALK,
        ),
        _skill("resume", "Go on with the walk that was interrupted.", limit=_WALK),
        _skill(
            "talk_to",
            "Walk up to a person or an object on this map, talk, and read on to a choice.",
            Parameter("person", _EITHER, "Their id or name."),
            limit=_WALK,
        ),
        _skill("find_battle", "Walk in this map's grass until a battle begins.", limit=_WALK),
        _skill("heal", "Walk to the nearest healer and have the party healed.", limit=_WALK),
        _skill(
            "buy",
            "Buy from the clerk of this shop.",
            Parameter("name", (str,), "The item."),
            Parameter("quantity", (int,), "How many; 1 by default.", required=False),
            limit=300,
        ),
        _skill(
            "take_starter",
            "Take one of the first Pokémon on offer here.",
            Parameter("starter", _EITHER, "Its species, or its alphabetical index from 0."),
        ),
        _skill("advance_dialog", "Read on through text until there is a choice."),
        _skill(
            "choose",
            "Choose an entry of the open menu.",
            Parameter("entry", _EITHER, "Its label, or its index from 0."),
        ),
        _skill("go_back", "Leave the open menu."),
        _skill(
            "battle_move",
            "Use a move in battle.",
            Parameter("slot", _EITHER, "Its slot from 0, or its name."),
        ),
        _skill(
            "switch",
            "Send out another party member in battle.",
            Parameter("slot", _EITHER, "Its slot from 0, or its nickname."),
        ),
        _skill(
            "use_item",
            "Use an item from the bag, or throw a ball.",
            Parameter("name", (str,), "The item."),
            Parameter("target", _OR_NONE, "The party slot to use it on.", required=False),
        ),
        _skill("run_away", "Try to flee from a wild Pokémon."),
        _skill(
            "nickname",
            "Answer the offer of a nickname.",
            Parameter("name", (str, type(None)), "Up to ten letters, or null.", required=False),
            limit=300,
        ),
        _skill(
            "learn_move",
            "Answer the offer of a fifth move.",
            Parameter(
                "forget", _OR_NONE, "The slot to give up, or null to keep all.", required=False
            ),
        ),
        _skill("wait", "Let one step pass."),
    )
}
