"""The table of skills, with the arguments that callers give in JSON."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, WithJsonSchema, create_model

from pokegym.config.validation import StrictModel
from pokegym.errors import UsageError
from pokegym.skills.menus.navigation import quoted

MAX_TEXT = 100  # characters of an argument
MAX_NUMBER = 1_000_000  # size of an argument


@dataclass(frozen=True, slots=True)
class SkillSpec:
    """The description of a skill, or of any other tool that a model may call.

    Attributes:
        name: The name of the skill, which is also its method of `Skills`.
        description: One sentence that says what it does.
        arguments: The pydantic model of its arguments.
        limit: The most presses that it makes, not counting waits.
    """

    name: str
    description: str
    arguments: type[StrictModel]
    limit: int

    def validate(self, arguments: Mapping[str, object]) -> dict[str, Any]:
        """Returns a call's arguments with their defaults, or raises `UsageError`."""
        names = self.arguments.model_fields
        # pydantic would report a misspelt argument as a missing one.
        if unknown := [name for name in arguments if name not in names]:
            takes = ", ".join(names) or "none"
            raise UsageError(
                f"{self.name} has no argument {quoted(unknown[0])}. It takes: {takes}."
            )
        return dict(self.arguments.checked(arguments, self.name))

    def fault(self, arguments: Mapping[str, object]) -> str | None:
        """Returns what is wrong with a call's arguments, or `None` if they are valid."""
        try:
            self.validate(arguments)
        except UsageError as error:
            return str(error)
        return None

    def json_schema(self) -> dict[str, Any]:
        """Returns the JSON Schema of the arguments."""
        schema = self.arguments.model_json_schema()
        for each in schema, *schema["properties"].values():
            each.pop("title", None)
        return {"required": []} | schema


def define(name: str, description: str, /, *, limit: int = 200, **fields: Any) -> SkillSpec:
    """Returns a spec whose arguments are `fields`, as `pydantic.create_model` takes them."""
    return SkillSpec(name, description, create_model(name, __base__=StrictModel, **fields), limit)


def _argument(*types: type) -> Any:
    """Returns the type of an argument. Unlike a union, it gives one error for all its types."""
    names = [{int: "integer", str: "string", type(None): "null"}[kind] for kind in types]

    def check(value: object) -> object:
        if type(value) not in types:
            raise ValueError(f"must be of type {' or '.join(names)}")
        if isinstance(value, str) and len(value) > MAX_TEXT:
            raise ValueError(f"must be no longer than {MAX_TEXT} characters")
        if isinstance(value, int) and abs(value) > MAX_NUMBER:
            raise ValueError(f"must be within {MAX_NUMBER:,} of zero")
        return value

    schema = WithJsonSchema({"type": names if len(names) > 1 else names[0]})
    return Annotated[Any, BeforeValidator(check), schema]


_Number, _Name, _NameOrNumber = _argument(int), _argument(str), _argument(int, str)
_NameOrNone, _NameOrNumberOrNone = _argument(str, type(None)), _argument(int, str, type(None))
_NumberOrNone = _argument(int, type(None))
_X = _Number, Field(description="The column, from 0 at the left.")
_Y = _Number, Field(description="The row, from 0 at the top.")
_ITEM = _Name, Field(description="The item.")
_MEMBER = _NameOrNumber, Field(description="The party slot from 0, or a nickname.")
_QUANTITY = _NumberOrNone, Field(None, description="How many; all by default.")
_WALK = 1000  # presses

SKILLS = {
    spec.name: spec
    for spec in (
        define(
            "goto",
            "Walk to a tile of this map, and through it if it is a door.",
            x=_X,
            y=_Y,
            limit=_WALK,
        ),
        define(
            "goto_map",
            "Walk to another map, however far.",
            name=(_NameOrNumber, Field(description="The map's name or id.")),
            limit=_WALK,
        ),
        define("resume", "Go on with the walk that was interrupted.", limit=_WALK),
        define(
            "talk_to",
            "Walk up to a person or an object on this map, talk, and read on to a choice.",
            person=(_NameOrNumber, Field(description="Their id or name.")),
            limit=_WALK,
        ),
        define("find_battle", "Walk in this map's grass until a battle begins.", limit=_WALK),
        define("heal", "Walk to the nearest healer and have the party healed.", limit=_WALK),
        define(
            "buy",
            "Buy from the clerk of this shop.",
            name=_ITEM,
            quantity=(_Number, Field(1, description="How many; 1 by default.")),
            limit=300,
        ),
        define(
            "take_starter",
            "Take one of the first Pokémon on offer here.",
            starter=(
                _NameOrNumber,
                Field(description="Its species, or its alphabetical index from 0."),
            ),
        ),
        define("advance_dialog", "Read on through text until there is a choice."),
        define(
            "choose",
            "Choose an entry of the open menu.",
            entry=(_NameOrNumber, Field(description="Its label, or its index from 0.")),
        ),
        define("go_back", "Leave the open menu."),
        define(
            "battle_move",
            "Use a move in battle.",
            slot=(_NameOrNumber, Field(description="Its slot from 0, or its name.")),
        ),
        define(
            "switch",
            "Send out another party member in battle.",
            slot=(_NameOrNumber, Field(description="Its slot from 0, or its nickname.")),
        ),
        define(
            "use_item",
            "Use an item from the bag, or throw a ball.",
            name=_ITEM,
            target=(_NameOrNumberOrNone, Field(None, description="The party slot to use it on.")),
            limit=_WALK,
        ),
        define("run_away", "Try to flee from a wild Pokémon."),
        define(
            "nickname",
            "Answer the offer of a nickname.",
            name=(_NameOrNone, Field(None, description="Up to ten letters, or null.")),
            limit=300,
        ),
        define(
            "learn_move",
            "Answer the offer of a fifth move.",
            forget=(
                _NameOrNumberOrNone,
                Field(None, description="The slot to give up, or null to keep all."),
            ),
        ),
        define("wait", "Let one step pass."),
        define(
            "use_move",
            "Use Cut, Surf, Strength, Flash, Dig or another move outside a battle.",
            name=(_Name, Field(description="The move.")),
            limit=_WALK,
        ),
        define(
            "fly",
            "Fly to a town that has been visited.",
            town=(_NameOrNumber, Field(description="Its name.")),
        ),
        define(
            "interact",
            "Walk up to a thing on this map, such as a switch or a sign, and press A.",
            x=_X,
            y=_Y,
            limit=_WALK,
        ),
        define(
            "push_boulder",
            "Push a boulder onto a tile of this map, or into a hole.",
            x=_X,
            y=_Y,
            boulder=(_NumberOrNone, Field(None, description="Its id; by default, any.")),
            limit=_WALK,
        ),
        define(
            "ride_lift",
            "In a lift, go to a floor and step out.",
            floor=(_NameOrNumber, Field(description="Such as 5F or B2F.")),
        ),
        define(
            "teach",
            "Teach a TM or an HM.",
            name=(_Name, Field(description="The TM or HM, or its move.")),
            target=_MEMBER,
            forget=(_NameOrNumberOrNone, Field(None, description="The move to give up, of four.")),
        ),
        define("give_item", "Have a party member hold an item.", name=_ITEM, target=_MEMBER),
        define("swap", "Swap two party members; slot 0 fights first.", slot=_MEMBER, other=_MEMBER),
        define(
            "sell", "Sell to the clerk of this shop.", name=_ITEM, quantity=_QUANTITY, limit=_WALK
        ),
        define(
            "toss", "Throw items away, to make room.", name=_ITEM, quantity=_QUANTITY, limit=_WALK
        ),
        define("deposit", "Leave a party member in the nearest PC.", slot=_MEMBER, limit=_WALK),
        define(
            "withdraw",
            "Take a Pokémon out of the nearest PC.",
            name=(
                _NameOrNumber,
                Field(description="Its nickname or species, or its index from 0."),
            ),
            limit=_WALK,
        ),
        define(
            "deposit_item",
            "Leave items in the nearest PC.",
            name=_ITEM,
            quantity=_QUANTITY,
            limit=_WALK,
        ),
        define(
            "withdraw_item",
            "Take items out of the nearest PC.",
            name=_ITEM,
            quantity=_QUANTITY,
            limit=_WALK,
        ),
        define(
            "catch",
            "Throw balls at a wild Pokémon until it is caught, or they run out.",
            ball=(_NameOrNone, Field(None, description="Which; by default, the cheapest.")),
            limit=_WALK,
        ),
        define(
            "safari_turn",
            "Take a turn in a Safari battle.",
            action=(_Name, Field(description="ball, bait or rock.")),
        ),
        define(
            "aim_move",
            "Use a move on one of the two foes of a double battle.",
            slot=(_NameOrNumber, Field(description="Its slot from 0, or its name.")),
            target=(_NameOrNumber, Field(description="The foe: 0, 1 or its name.")),
        ),
    )
}
