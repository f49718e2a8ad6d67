"""An option, and words that the descriptions of options share."""

from dataclasses import dataclass, field
from enum import StrEnum

from pokegym.games.parts import Pokemon, Status


class OptionKind(StrEnum):
    """The category of an option."""

    CONTINUE = "continue"
    ANSWER = "answer"
    BACK = "back"
    MOVE = "move"
    SWITCH = "switch"
    ITEM = "item"
    RUN = "run"
    EXIT = "exit"
    TALK = "talk"
    STARTER = "starter"
    HEAL = "heal"
    BUY = "buy"
    GRASS = "grass"
    FIELD_MOVE = "field-move"
    OPERATE = "operate"  # a switch, a lift, a boulder or another fixture
    TOOL = "tool"  # an item that is neither a ball nor a medicine
    MANAGE = "manage"  # the party's order, held items, the PC, selling and tossing


@dataclass(frozen=True, slots=True)
class Option:
    """A legal macro action. `Skills.call(option.skill, **option.arguments)` runs it.

    Attributes:
        id: A name that is unique in its list and stable across states.
        description: One line that says what it does.
        kind: Its category.
        skill: A name in `SKILLS`.
        arguments: That skill's arguments.
    """

    id: str
    description: str
    kind: OptionKind
    skill: str
    arguments: dict[str, int | str | None] = field(default_factory=dict, hash=False)


def offer(kind: OptionKind, text: str, skill: str, /, **arguments: int | str | None) -> Option:
    """Returns the option that calls a skill."""
    return Option(option_id(skill, *arguments.values()), text, kind, skill, arguments)


def option_id(skill: str, *values: int | str | None) -> str:
    """Returns the id of the option that calls a skill with these arguments."""
    return ":".join((skill, *(str(value) for value in values if value is not None)))


def describe(member: Pokemon) -> str:
    """Returns a member's name, level and health."""
    status = "" if member.status is Status.OK else f", {member.status}"
    return f"{member.nickname} (level {member.level}, {hp_share(member.hp, member.max_hp)}{status})"


def hp_share(hp: int, most: int) -> str:
    """Returns HP as numbers and as a share."""
    return f"HP {hp}/{most}, {hp / max(most, 1):.0%}"


WAIT = offer(OptionKind.CONTINUE, "Wait.", "wait")
BACK = offer(OptionKind.BACK, "Leave this menu.", "go_back")
