"""Reads the list of public names in docs/api.md."""

import re
from pathlib import Path

PAGE = Path(__file__).parents[1] / "api.md"


def documented() -> dict[str, dict[str, list[str]]]:
    """Returns the public members of each public name of each module."""
    modules: dict[str, dict[str, list[str]]] = {}
    for section in PAGE.read_text(encoding="utf-8").split("\n### `")[1:]:
        listed = modules[section.partition("`")[0]] = {}
        for row in re.findall(r"^\| (`.*?) \|(.*?)\|", section, re.MULTILINE):
            names, members = (re.findall(r"`(\w+)`", cell) for cell in row)
            listed |= {name: [] for name in names} | {names[-1]: members}
    return modules
