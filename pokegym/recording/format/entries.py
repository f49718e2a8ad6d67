"""The required keys of each type of log entry."""

from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from pokegym.config.record import Natural, Total
from pokegym.config.validation import error_text

Entry = dict[str, Any]


class _Keys(BaseModel):
    model_config = ConfigDict(strict=True, allow_inf_nan=False)


class _RestoreKeys(_Keys):
    to: Natural | None
    frames: Natural
    reason: str
    note: str


class _MilestoneKeys(_Keys):
    name: str
    steps: Natural
    frames: Natural
    seconds: Total
    cost_usd: Total


class _EventKeys(_Keys):
    kind: str
    text: str


class _UsageKeys(_Keys):
    amounts: dict[str, Total | bool]


class _TurnKeys(_Keys):
    number: Natural
    from_step: Natural
    summary: str
    usage: dict[str, Total | bool]


class _MemoryKeys(_Keys):
    offset: Natural
    size: Natural
    seconds: Total


_KEYS: dict[str, type[_Keys]] = {
    "restore": _RestoreKeys,
    "milestone": _MilestoneKeys,
    "event": _EventKeys,
    "usage": _UsageKeys,
    "turn": _TurnKeys,
    "memory": _MemoryKeys,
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
