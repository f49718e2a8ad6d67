"""Keys and settings from the environment, or from a .env file in the working folder."""

import io
import os
import re
from collections.abc import Mapping
from pathlib import Path

from pokegym.errors import UsageError, needs_extra
from pokegym.files import read_file

PREFIX = "POKEGYM_LLM_"  # and a setting's name in capitals
MODEL = f"{PREFIX}MODEL"

_MAX_BYTES = 256 << 10
# The file may serve other programs too, and their lines are left alone.
_OURS = re.compile(
    rf"{PREFIX}|\b(OPENAI|ANTHROPIC|GEMINI|OPENROUTER|COMPATIBLE|TYPESAFE|JEV)_(API_KEY|BASE_URL)"
)
_CURLY_QUOTES = tuple("\u201c\u201d\u201e\u2018\u2019")


def variables() -> dict[str, str]:
    """Returns the environment over the .env file, which is not exported."""
    found = _read(path) if (path := Path(".env")).is_file() else {}
    return {name: value for each in (found, os.environ) for name, value in each.items() if value}


def _read(path: Path) -> Mapping[str, str | None]:
    """Returns a file's variables. An error never repeats a value, which may be a key."""
    with needs_extra("llm"):
        from dotenv import dotenv_values, parser

    # UTF-16 holds zeros; another program's comment in a legacy encoding does no harm.
    if "\0" in (text := read_file(path, _MAX_BYTES, UsageError).decode("utf-8-sig", "replace")):
        raise UsageError(f"{path} is not UTF-8 text. Save it as UTF-8.")
    given: dict[str, str] = {}
    for name, value, (written, first), failed in parser.parse_stream(io.StringIO(text, None)):
        if not _OURS.search(written if failed else name or ""):
            continue
        line = first + written.removesuffix(written.lstrip()).count("\n")
        if name is None or value is None:
            raise UsageError(f"{path}, line {line}: write NAME=value, and close any quotes.")
        if "\ufffd" in value:
            raise UsageError(f"{path}, line {line}: it is not UTF-8 text. Save it as UTF-8.")
        if value.startswith(_CURLY_QUOTES):
            raise UsageError(f"{path}, line {line}: {name} has curly quotes. Use straight ones.")
        if given.setdefault(name, value) != value:
            raise UsageError(f"{path}, line {line}: {name} is given twice.")
    return dotenv_values(stream=io.StringIO(text, None))
