import json
import sys
from collections import Counter, defaultdict, deque
from unittest.mock import patch

import numpy as np
import pytest

from pokegym import StateError, UsageError, plugins
from pokegym.plugins import Stateful, decode, encode


@pytest.mark.parametrize(
    "value",
    [
        [None, True, 1 << 3000, 0.1, "é"],
        {(1, 2): {3, 4}, "tuple": frozenset({(5,)})},
        Counter("hello"),
        deque([1, 2], maxlen=2),
        defaultdict(list, {1: [b"\0\xff"]}),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_value_survives_json(value):
    again = decode(json.loads(json.dumps(encode(value))))
    assert again == value
    assert type(again) is type(value)
    for setting in ("maxlen", "default_factory"):
        assert getattr(again, setting, None) == getattr(value, setting, None)


def test_an_array_comes_back_writable():
    array = np.arange(6, dtype=np.float32).reshape(2, 3).T
    again = decode(json.loads(json.dumps(encode(array))))
    assert np.array_equal(again, array)
    assert (again.dtype, again.flags.writeable) == (array.dtype, True)


@pytest.mark.parametrize("value", [print, np.array([None]), defaultdict(lambda: 1)])
def test_code_is_never_kept(value):
    with pytest.raises(TypeError, match="cannot keep"):
        encode(value)


def test_many_small_bombs_share_one_limit(monkeypatch):
    monkeypatch.setattr(plugins, "MAX_DECODED_BYTES", 1000)
    assert decode(encode([bytes(500)] * 2)) == [bytes(500)] * 2
    with pytest.raises(StateError, match="unpacks to more than 1,000 bytes"):
        Stateful().set_state({name: encode(bytes(500)) for name in "abc"})


@pytest.mark.parametrize(
    ("source", "name", "message"),
    [
        ("class GoSouth: ...", "own_terms:GoSuoth", "Did you mean 'GoSouth'"),
        ("", "./own_terms.py:GoSouth", "not the file: own_terms:GoSouth"),
        ("", "own_terms", "module:Class"),
        ("", "own_trems:GoSouth", "No module named 'own_trems'"),
        ("\nclass GoSouth(Term): ...", "own_terms:GoSouth", r"NameError.*own_terms.py, line 2"),
        ("\nclass GoSouth", "own_terms:GoSouth", r"own_terms.py, line 2"),
    ],
)
def test_a_class_that_cannot_be_loaded_says_why(tmp_path, monkeypatch, source, name, message):
    (tmp_path / "own_terms.py").write_text(source)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    with patch.dict(sys.modules), pytest.raises(UsageError, match=message):
        plugins.resolve(name)
