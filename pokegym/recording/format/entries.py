"""What each type of entry in a log must hold, so that whoever reads one can rely on it."""

from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from pokegym.recording.format.record import Tally, Total

Entry = dict[str, Any]


class _Keys(BaseModel):
    model_config = ConfigDict(strict=True, allow_inf_nan=False)


class _Restore(_Keys):
    to: Tally | None
    frames: Tally
    reason: str
    note: str


class _Milestone(_Keys):
    name: str
    steps: Tally
    frames: Tally
    seconds: Total
    cost_usd: Total


class _Event(_Keys):
    kind: str
    text: str


class _Usage(_Keys):
    amounts: dict[str, Total | bool]


class _Turn(_Keys):
    number: Tally
    from_step: Tally
    summary: str
    usage: dict[str, Total | bool]


class _Memory(_Keys):
    offset: Tally
    size: Tally
    seconds: Total


_KEYS: dict[str, type[_Keys]] = {
    "restore": _Restore,
    "milestone": _Milestone,
    "event": _Event,
    "usage": _Usage,
    "turn": _Turn,
    "memory": _Memory,
}


def fault(entry: Entry) -> str | None:
    """Returns what is wrong with an entry. Keys and types from a newer version are no fault."""
    try:
        if keys := _KEYS.get(entry["type"]):
            keys.model_validate(entry)
    except ValidationError as error:
        first = error.errors()[0]
        return f"{first['loc'][0] if first['loc'] else entry['type']}: {first['msg']}"
    return None


def restore_aid(restore: Entry) -> str:
    """Returns the aid that a run must declare for one of its restores."""
    return "outside state" if restore["to"] is None else "rollback"


def listed(value: Any) -> list[Any]:
    """Returns a key of a turn that should be a list, whatever the policy put there."""
    return value if isinstance(value, list) else [value] if value else []
