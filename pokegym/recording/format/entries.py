"""The required keys of each type of log entry."""

from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from pokegym.config.record import Natural, Total
from pokegym.config.validation import error_text

Entry = dict[str, Any]


def _keys(**types: Any) -> type[BaseModel]:
    """A key is a type, or else a type and its default."""
    return create_model("Keys", __config__=ConfigDict(strict=True, allow_inf_nan=False), **types)


_KEYS = {
    "restore": _keys(to=Natural | None, frames=Natural, reason=str, note=str),
    "milestone": _keys(name=str, steps=Natural, frames=Natural, seconds=Total, cost_usd=Total),
    "option": _keys(slot=Natural, page=Natural),
    "event": _keys(kind=str, text=str),
    "usage": _keys(amounts=dict[str, Total | bool]),
    "turn": _keys(number=Natural, from_step=Natural, summary=str, usage=dict[str, Total | bool]),
    "checkpoint": _keys(at=(Natural, 0), was=(str, "")),
    "memory": _keys(offset=Natural, size=Natural, seconds=Total),
}


def fault(entry: Entry) -> str | None:
    """Returns what is wrong with an entry. Keys and types from a newer version are no fault."""
    try:
        if keys := _KEYS.get(entry["type"]):
            keys.model_validate(entry)
    except ValidationError as error:
        return error_text(error.errors()[0])
    return None


def restore_aid(restore: Entry) -> str:
    """Returns the aid that a run must declare for one of its restores."""
    return "outside state" if restore["to"] is None else "rollback"


def listed(value: Any) -> list[Any]:
    """Returns a key of a turn that should be a list, whatever the policy put there."""
    return value if isinstance(value, list) else [value] if value else []
