"""A program that was written against a release keeps working.

The routes and the MCP tools are held by tests/server/web/test_stable_api.py.
"""

from importlib import import_module

import pytest

from tests.release import names


def test_no_name_or_argument_is_lost():
    assert names.broken(names.pinned(), names.current()) == []


def test_new_names_are_pinned():
    assert names.current() == names.pinned(), "Run: python -m tests.release.names"


@pytest.mark.parametrize(("module", "listed"), names.documented().items(), ids=names.documented())
def test_the_manual_lists_what_is_exported_and_each_has_a_docstring(module, listed):
    exported = import_module(module)
    assert sorted(exported.__all__) == sorted(listed)
    assert [name for name in listed if not getattr(exported, name).__doc__] == []


@pytest.mark.parametrize(
    ("new", "is_break"),
    [
        ("a b= *c= *d=", False),
        ("a= b= e= *c=", False),
        ("b= a *c=", True),
        ("a b *c=", True),
        ("a b=", True),
        ("a *b= *c=", True),
        ("a b= *c= *d", True),
    ],
)
def test_what_counts_as_a_break(new, is_break):
    assert names.breaks(["a", "b=", "*c="], new.split()) == is_break
