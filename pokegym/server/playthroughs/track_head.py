"""The tools of an outside agent: those of a language model, as far as the track allows them."""

from collections.abc import Sequence
from functools import partial

from pokegym.envs.env import PokemonEnv
from pokegym.errors import UsageError
from pokegym.skills import Option
from pokegym.skills.table import define
from pokegym.wrappers.heads.head import Head, Turn
from pokegym.wrappers.heads.replies import Call, InvalidReplyError, Reply
from pokegym.wrappers.heads.tool import PreparedCall, Tool
from pokegym.wrappers.heads.tools import ToolsHead


class TrackHead(ToolsHead):
    """A head for calls that come over HTTP, in the terms of one view."""

    def __init__(self, env: PokemonEnv, view: str) -> None:
        has_skills = view == "skills"  # an outside agent keeps its own history
        super().__init__(env, skills=has_skills, navigation=has_skills, context="large", history=0)
        self._lists_options = view == "options"
        if self._lists_options:
            del self._toolbox["press_buttons"]
            self._toolbox = {_CHOOSE.spec.name: _CHOOSE} | self._toolbox
            self.tools = tuple(tool.schema() for tool in self._toolbox.values())

    def checked(self, calls: Sequence[Call]) -> Reply:
        """Returns the reply that makes these calls, or raises `UsageError` at no cost."""
        reply = Reply(calls=tuple(calls))
        try:
            self._plan(reply, Turn())
        except InvalidReplyError as error:
            raise UsageError(f"{error} No call was made.") from None
        return reply

    def _question(self) -> str:
        options = options_of(self) if self._lists_options else []
        return "\n".join(
            ["Options:"] * bool(options) + [f"{o.id}: {o.description}" for o in options]
        )


def options_of(head: Head) -> list[Option]:
    """Returns what can be done now."""
    return head._all_options()


def find_option(head: Head, id: object) -> Option:
    """Returns one of the options that are legal now."""
    options = {option.id: option for option in options_of(head)}
    if not isinstance(id, str) or id not in options:
        raise UsageError.unknown("option", id, options)
    return options[id]


def _prepare_choice(head: Head, id: str) -> PreparedCall:
    option = find_option(head, id)
    return partial(head.skills.call, option.skill, **option.arguments)


_CHOOSE = Tool(
    define("choose_option", "Do one of the options that the observation lists.", id=(str, ...)),
    _prepare_choice,
)
