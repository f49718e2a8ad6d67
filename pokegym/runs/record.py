"""The JSON files that pokegym writes, and that every later version must read."""

import json
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from pokegym.errors import StateError
from pokegym.files import read_file, write_file

FORMAT_VERSION = 1
MAX_JSON_BYTES = 64 << 20


class Record(BaseModel):
    """A JSON file, or a part of one."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    @classmethod
    def read(cls, path: Path) -> Self:
        """Reads and checks a file."""
        try:
            values = json.loads(read_file(path, MAX_JSON_BYTES, StateError))
        except (ValueError, RecursionError) as error:
            raise StateError(f"{path} is damaged: {error}.") from None
        match values:
            case {"format": int(found)} if found > FORMAT_VERSION:
                raise StateError(f"{path} is from a newer pokegym; upgrade to open it.")
        return cls.checked(values, path)

    @classmethod
    def checked(cls, values: Any, source: Path) -> Self:
        """Checks values that were read from `source`."""
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, first["loc"]))
            raise StateError(f"{source} is damaged: {where}: {first['msg']}.") from None

    def write(self, path: Path) -> None:
        """Writes the file, whole or not at all."""
        write_file(path, json.dumps(self.model_dump(mode="json"), indent=1).encode() + b"\n")
