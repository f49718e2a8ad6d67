"""Keys and settings from the environment, or from a .env file in the working folder."""

import io
import os
import re
from collections.abc import Mapping
from pathlib import Path

from pokegym import trust
from pokegym.config.yaml_files import CURLY_QUOTES
from pokegym.errors import UsageError, needs_extra
from pokegym.files import read_file

PREFIX = "POKEGYM_LLM_"  # and a setting's name in capitals
MODEL = f"{PREFIX}MODEL"
ADDRESS = f"{PREFIX}BASE_URL"

_ESCALATE = f"{PREFIX}ESCALATE"
_MAX_BYTES = 256 << 10
# The file may serve other programs too, and their lines are left alone.
_OURS = re.compile(
    rf"{PREFIX}|\b(OPENAI|ANTHROPIC|GEMINI|OPENROUTER|COMPATIBLE|TYPESAFE|JEV)_(API_KEY|BASE_URL)"
)


def variables() -> dict[str, str]:
    """Returns the environment over the .env file, which is not exported."""
    return file_variables() | {name: value for name, value in os.environ.items() if value}


def file_variables() -> dict[str, str]:
    """Returns what the .env file sets, which may be another person's."""
    found = _read(path) if (path := Path(".env")).is_file() else {}
    return {name: value for name, value in found.items() if value}


def check_code(policy: str, policy_args: Mapping[str, object]) -> None:
    """Rejects a provider's class that only the .env file names, until the user trusts it."""
    found = {name: value for name, value in file_variables().items() if not os.environ.get(name)}
    stronger = str(policy_args.get("escalate", variables().get(_ESCALATE)))
    named = [stronger] if "escalate" not in policy_args and _ESCALATE in found else []
    if MODEL in found and {policy, stronger} & {"custom", "custom:"}:
        named.append(f"custom:{found[MODEL]}")
    trust.check({"policies": [name for name in named if re.match("custom:.", name)]}, ".env")


def _read(path: Path) -> Mapping[str, str | None]:
    """Returns a file's variables. An error never repeats a value, which may be a key."""
    with needs_extra("llm"):
        from dotenv import parser
        from dotenv.variables import Variable, parse_variables

    try:
        text = read_file(path, _MAX_BYTES, UsageError).decode("utf-8-sig")
    except UnicodeError:
        raise UsageError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    given: dict[str, str] = {}
    values: dict[str, str | None] = {}
    for name, value, (written, first), failed in parser.parse_stream(io.StringIO(text, None)):
        # ${NAME} never reads the environment, or the file could copy a key to another provider.
        atoms = list(parse_variables(value or ""))
        unset = [a for a in atoms if isinstance(a, Variable) and not a.resolve(values)]
        if name:
            values[name] = "".join(atom.resolve(values) for atom in atoms)
        if not _OURS.search(written if failed else name or "") and "\0" not in written:
            continue
        line = first + written.removesuffix(written.lstrip()).count("\n")
        if name is None or value is None or "\0" in written:
            raise UsageError(f"{path}, line {line}: write NAME=value in UTF-8; close any quotes.")
        if value.startswith(CURLY_QUOTES):
            raise UsageError(f"{path}, line {line}: {name} has curly quotes. Use straight ones.")
        if given.setdefault(name, value) != value:
            raise UsageError(f"{path}, line {line}: {name} is given twice.")
        if unset and not os.environ.get(name):
            raise UsageError(
                f"{path}, line {line}: no earlier line sets {unset[0].name}, and the file cannot "
                f"read the environment. Set {name} in the environment instead."
            )
    return values
