"""A class name means one thing in the whole package."""

import ast
from collections import defaultdict
from pathlib import Path

import pokegym


def test_no_two_classes_share_a_name():
    root, places = Path(pokegym.__file__).parent, defaultdict(list)
    for path in root.rglob("*.py"):
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.ClassDef):
                places[node.name].append(str(path.relative_to(root)))
    assert "Runner" in places
    assert {name: found for name, found in places.items() if len(found) > 1} == {}
