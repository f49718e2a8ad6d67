"""The JSON files that pokegym writes, and that every later version must read."""

import json
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from pokegym.config.validation import error_text
from pokegym.errors import StateError
from pokegym.files import StrPath, read_file, user_path, write_file

FORMAT_VERSION = 1
MAX_AMOUNT = 10**18  # of anything counted, so that every sum and mean is a finite float
MAX_DEPTH = 50  # of lists and objects within one another


def shallow(values: dict[str, Any]) -> dict[str, Any]:
    """Returns values, or raises `ValueError` if they are too deeply nested to write again."""
    level: list[Any] = [values]
    for _ in range(MAX_DEPTH):
        nested = (each for each in level if isinstance(each, dict | list))
        level = [v for each in nested for v in (each.values() if isinstance(each, dict) else each)]
        if not level:
            return values
    raise ValueError(f"it is nested more than {MAX_DEPTH} deep")


Natural = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]
Total = Annotated[float, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
FreeValues = Annotated[dict[str, Any], AfterValidator(shallow)]


class Record(BaseModel):
    """A JSON file, or a part of one. A key that it does not know is ignored.

    That of a whole file has a field `format`, whose default is the highest that it reads.
    """

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    MAX_BYTES: ClassVar[int] = 64 << 20

    @classmethod
    def read(cls, path: StrPath) -> Self:
        """Reads a file. One that is missing, too large, damaged or too new raises `StateError`."""
        values = cls.read_values(path := user_path(path))
        if isinstance(values, dict) and (field := cls.model_fields.get("format")):
            check_format(values, field.default, path)
        return cls.checked(values, path)

    @classmethod
    def read_values(cls, path: Path) -> Any:
        """Returns a file's JSON, unchecked."""
        try:
            return json.loads(read_file(path, cls.MAX_BYTES, StateError))
        except (ValueError, RecursionError) as error:
            raise StateError(f"{path} is damaged: {error}.") from None

    @classmethod
    def checked(cls, values: Any, source: object) -> Self:
        """Checks values that were read from `source`."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise StateError(f"{source} is damaged: {error_text(error.errors()[0])}.") from None

    def write(self, path: Path) -> None:
        """Writes the file, whole or not at all."""
        write_file(path, json.dumps(self.model_dump(mode="json"), indent=1).encode() + b"\n")


def check_format(values: dict[Any, Any], highest: int, path: Path) -> None:
    """Rejects a file whose `format` is above the highest that this version reads."""
    found = values.get("format", highest)
    if type(found) is not int or found < 1:
        raise StateError(f"{path} is damaged: its format is a whole number, not {found!r:.40}.")
    if found > highest:
        version = f" ({values['pokegym']!s:.40})" if "pokegym" in values else ""
        raise StateError(
            f"{path} is in format {found}, from a newer pokegym{version}; this one reads format "
            f"{highest}. Upgrade to open it."
        )
