"""Configs as people save them give the same settings, or a message that names the cause."""

import pytest

from pokegym import UsageError
from pokegym.config.yaml_files import read_yaml, yaml_text
from pokegym.evaluation.config import Evaluation
from pokegym.train import sweep
from pokegym.train.storage.folder import read_config

TRAINING = """\
# Pokémon
env: PokegymPractice-v0
steps: 200000
ppo:
  learning_rate: 0.0003
"""
EVALUATION = """\
# Pokémon
env: PokegymPractice-v0
max_steps: 200000
policies:
  - random
budget: 0.0003
"""
READERS = {
    TRAINING: lambda path: sweep.expand(read_config(path), path),
    EVALUATION: Evaluation.read,
}
both_kinds = pytest.mark.parametrize("text", READERS, ids=["training", "evaluation"])


@pytest.fixture
def read(tmp_path):
    def save_and_read(reader, text, encoding="utf-8"):
        (tmp_path / "a.yaml").write_bytes(text.encode(encoding))
        return reader(tmp_path / "a.yaml")

    return save_and_read


@both_kinds
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_is_the_same(read, text, encoding):
    assert read(READERS[text], text.replace("\n", "\r\n"), encoding) == read(READERS[text], text)


@both_kinds
@pytest.mark.parametrize(
    ("old", "new"),
    [
        *(("200000", new) for new in ("2e5", "200_000", "200,000", "200k", "0200000", '"200000"')),
        *(("0.0003", new) for new in ("3e-4", "3E-04", ".3e-3")),
        (": ", ":\t"),
        ("\n", "\t\n"),
        ("\n", "\t# a note\n"),
        ("  ", "\xa0\xa0"),
    ],
)
def test_another_spelling_is_the_same(read, text, old, new):
    assert read(READERS[text], text.replace(old, new)) == read(READERS[text], text)


@both_kinds
@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("  ", "\t", "line 5: .* Indent with spaces"),
        ("# Pokémon", "```yaml", "line 1: .* Remove the code fence"),
        ("steps", "stpes", "Did you mean '(max_)?steps'"),
        ("PokegymPractice-v0", "\u201cPokegymPractice-v0\u201d", "line 2: .* curly quotes"),
        ("env:", "env: x\nenv:", "line 3: the key 'env' is given twice"),
        ("steps: ", "steps:", "line 3: .* a space after the colon"),
        ("200000", "200.000", "line 3: 200.000 may be 200 or 200000"),
        ("200000", "1:30", "steps: .* not '1:30'"),
        ("200000", "[100,000, 200,000]", "line 3: a comma splits a number"),
        ("200000", "{every: 2,500}", "line 3: a comma splits a number"),
        ("0.0003", "0,0003", "not '0,0003'"),
        ("200000", "!!bool x", "line 3: it has a tag"),
    ],
)
def test_a_slip_is_named(read, text, old, new, message):
    with pytest.raises(UsageError, match=f"a.yaml.*{message}"):
        read(READERS[text], text.replace(old, new))


def test_a_legacy_encoding_is_named(read):
    with pytest.raises(UsageError, match="Save it as UTF-8"):
        read(read_yaml, TRAINING, "cp1252")


def doubling(form):
    return "a0: &a0 {x: 1}\n" + "".join(f"a{n + 1}: &a{n + 1} {form % (n, n)}\n" for n in range(60))


EXCESSES = {
    "oversized": ("#" * 300_000, "too large"),
    "many values": ("a: [" + "1," * 100_000 + "]", "more than 10,000 values"),
    "alias bomb": (doubling("[*a%d, *a%d]"), "more than"),
    "merge bomb": (doubling("{<<: [*a%d, *a%d]}"), "more than"),
    "long aliases": (f"a: &a {'x' * 20_000}\nb: [{'*a, ' * 99}]", "characters"),
    "circle": ("a: &a [*a]", "nested more than 30 deep"),
    "deep brackets": ("a: " + "[" * 200_000, "nested more than 30 deep"),
    "deep dashes": ("- " * 100_000, "nested more than 30 deep"),
}


@pytest.mark.parametrize("name", EXCESSES)
def test_too_much_is_refused(read, name):
    text, message = EXCESSES[name]
    with pytest.raises(UsageError, match=message):
        read(read_yaml, text)


def test_aliases_and_merge_keys_work(read):
    values = read(read_yaml, "a: {b: &b {<<: {x: 1}, x: 2}}\nc: {<<: *b, y: [3,15], z: None}")
    assert values == {"a": {"b": {"x": 2}}, "c": {"x": 2, "y": [3, 15], "z": None}}


def test_what_is_written_reads_back(read):
    texts = ["1e6", "None", "010", "1:30", "200.000", "\u201cé\u201d", "a\tb", "!x", "1,000"]
    values = {"texts": texts, "again": texts, "numbers": [1e-5, 200.0, 0, 1e20]}
    assert read(read_yaml, yaml_text(values)) == values
