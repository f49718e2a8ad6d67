"""Checking values from a user, with a message that names the key."""

import copy
import re
from collections.abc import Mapping
from decimal import Decimal
from functools import reduce
from operator import getitem
from typing import Annotated, Any, Self, cast, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from pokegym.errors import UsageError


def _no_switch(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("it should be a number")
    return value


def _spelt(value: object) -> object:
    """Reads a whole number as people write it: `200,000`, `200 000`, `200k` or `1.5M`."""
    if isinstance(value, str):
        if match := re.fullmatch(r"(\d{1,9}(?:\.\d{1,3})?) ?([kKM])", value):
            return Decimal(match[1]) * (10**6 if match[2] == "M" else 10**3)
        if re.fullmatch(r"\d{1,3}([, ]\d{3}){1,5}", value):
            return re.sub(r"\D", "", value)
    return _no_switch(value)


Whole = Annotated[int, BeforeValidator(_spelt), Field(ge=0)]
Count = Annotated[Whole, Field(ge=1)]
Amount = Annotated[float, BeforeValidator(_no_switch), Field(ge=0)]


def error_text(error: Mapping[str, Any], key: str | None = None) -> str:
    """Returns one of pydantic's errors as `key: cause`. It omits the value, which may be secret."""
    key = ".".join(map(str, error["loc"])) if key is None else key
    return f"{key:.100}: " * bool(key) + str(error["msg"]).removeprefix("Value error, ")


class StrictModel(BaseModel):
    """Values from a user. An unknown key is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @classmethod
    def checked(cls, values: Any, source: object = "") -> Self:
        """Checks values; an error names the key, after `source`."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            first, where = error.errors()[0], f"{source}: " if source else ""
            key = ".".join(map(str, first["loc"]))
            if first["type"] == "extra_forbidden":
                within = key.removesuffix(str(first["loc"][-1]))
                known = [within + name for name in _keys(cls, first["loc"][:-1])]
                raise UsageError(f"{where}{UsageError.unknown('key', key, known)}") from None
            given = "" if first["type"] == "missing" else f", not {first['input']!r:.60}"
            raise UsageError(f"{where}{error_text(first)}{given}.") from None

    @classmethod
    def without_unknown_keys(cls, values: dict[Any, Any]) -> dict[Any, Any]:
        """Returns values without the keys, at any depth, that `checked` would call unknown."""
        values = copy.deepcopy(values)
        try:
            cls.model_validate(values)
        except ValidationError as error:
            for each in error.errors():
                if each["type"] == "extra_forbidden":
                    *path, key = each["loc"]
                    reduce(getitem, path, cast(Any, values)).pop(key, None)
        return values


def _keys(annotation: Any, path: tuple[int | str, ...]) -> list[str]:
    """Returns the keys that the settings at a path within a type take."""
    if not (isinstance(annotation, type) and issubclass(annotation, StrictModel)):
        return [key for inner in get_args(annotation) for key in _keys(inner, path)]
    names = [step for step in path if isinstance(step, str)]
    if not names:
        return list(annotation.model_fields)
    return _keys(annotation.model_fields[names[0]].annotation, tuple(names[1:]))
