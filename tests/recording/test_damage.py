"""Whatever a run's files hold, they are read or refused with a message, and soon."""

import json
import os
import shutil
import zlib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from pokegym import PokegymError, StateError
from pokegym.evaluation.report import REPORT, Report
from pokegym.recording.format.log import MAX_LOG_BYTES
from pokegym.recording.format.manifest import Manifest
from pokegym.recording.format.run import LOG, MANIFEST, MAX_MEMORY_BYTES, MEMORY
from pokegym.runs import Rules, Run, Runner, Storage, branch, evaluate_policy, find_policy, seat

RUN = "episodes/seed-0"
FILES = {name: f"{RUN}/{name}" for name in (MANIFEST, LOG, MEMORY)} | {REPORT: REPORT}
DEEP = json.loads("[" * 300 + "]" * 300)
ODD = [-1, 0, 2**63, 10**400, 1e308, float("nan"), True, None, "", "\ud800", "../..", [], {}, DEEP]
VALUES = st.sampled_from(ODD) | st.recursive(
    st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=3,
)


def seeded(examples):
    return settings(
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=examples,
        suppress_health_check=list(HealthCheck),
    )


@pytest.fixture(scope="module")
def talker():
    policy = find_policy("tests.recording.players:Talker")
    with seat(policy, "PokegymPracticeGBA-v0", max_steps=8, obs_type="ram").env:
        yield policy


@pytest.fixture(scope="module")
def whole(tmp_path_factory, talker):
    """An evaluation whose one run has every type of entry."""
    folder = tmp_path_factory.mktemp("whole")
    with Runner(folder / RUN, talker) as runner:
        runner.step()
        runner.rewind(runner.steps)
    evaluate_policy(talker, [0], folder)
    shutil.rmtree(folder / RUN / "checkpoints")
    assert all(map(Run(folder / RUN).log.count, ("turn", "restore", "milestone", "usage", "end")))
    return folder


@pytest.fixture
def copy(whole, tmp_path):
    """Returns a function that makes a fresh copy of it."""

    def make():
        shutil.rmtree(tmp_path / "copy", ignore_errors=True)
        return shutil.copytree(whole, tmp_path / "copy")

    return make


def places(value):
    """Yields each container within JSON with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def edited(data, value):
    found = list(places(value))
    container, key = found[data.draw(st.integers(0, 10_000)) % len(found)]
    if data.draw(st.integers(0, 4)):
        container[key] = data.draw(VALUES)
    else:
        del container[key]
    return value


def damage(data, folder, names=tuple(FILES)):
    """Cuts, overwrites or replaces a file, or changes one value in its JSON."""
    path = folder / FILES[name := data.draw(st.sampled_from(names))]
    old, how = path.read_bytes(), data.draw(st.sampled_from(["edit"] * 6 + ["cut", "spoil", "new"]))
    at = data.draw(st.integers(0, 100_000)) % len(old)
    if how == "cut":
        new = old[:at]
    elif how == "spoil":
        new = old[:at] + data.draw(st.binary(min_size=1, max_size=4)) + old[at + 1 :]
    elif how == "new":
        new = data.draw(st.binary() | VALUES.map(lambda value: json.dumps(value).encode()))
    elif name == LOG:
        entries = edited(data, [json.loads(line) for line in old.splitlines()])
        new = "".join(json.dumps(entry) + "\n" for entry in entries).encode()
    elif name == MEMORY:
        run = Run(path.parent)
        return remember(path.parent, json.dumps(edited(data, run.memory(run.steps)[1])).encode())
    else:
        new = json.dumps(edited(data, json.loads(old))).encode()
    return path.write_bytes(new)


def remember(folder, text):
    """Makes a text the run's last memory."""
    size = (folder / MEMORY).write_bytes(zlib.compress(text, 1))
    with (folder / LOG).open("a") as log:
        print(json.dumps({"type": "memory", "offset": 0, "size": size, "seconds": 1}), file=log)


def ends_well(result):
    status, _, errors = result
    return status == 0 or (status == 1 and errors.startswith("error: "))


@pytest.mark.slow
@seeded(150)
@given(data=st.data())
def test_the_readers(copy, data):
    damage(data, folder := copy())
    try:
        json.dumps(Report.read(folder / REPORT).to_json())
        run = Run(folder / RUN)
        assert run.result is None or run.result.totals["steps"] >= 0
        assert len(run.turns()) == run.log.count("turn")
        assert (kept := run.memory(run.steps)) is None or kept[0] <= run.steps
        assert branch(run, run.steps // 2, folder / "branch").steps == run.steps // 2
    except PokegymError as error:
        assert str(folder) in str(error)


@seeded(60)
@given(data=st.data())
def test_compare(copy, cli, data):
    damage(data, folder := copy(), (MANIFEST, LOG, REPORT))
    form = data.draw(st.sampled_from(["table", "markdown", "csv", "json"]))
    assert ends_well(cli("compare", folder, folder / RUN, "--format", form))


@seeded(40)
@given(data=st.data())
def test_verify(copy, cli, data):
    damage(data, folder := copy(), (MANIFEST, LOG, REPORT))
    assert ends_well(cli("replay", folder, "--verify"))


@seeded(30)
@given(data=st.data())
def test_export(copy, cli, data):
    damage(data, folder := copy(), (MANIFEST, LOG))
    flags = data.draw(st.sampled_from(["html", "npz", "gif --overlay --scale 1 --every 4"]))
    assert ends_well(cli("export", folder, "--format", *flags.split()))


@seeded(30)
@given(data=st.data())
def test_resuming(copy, talker, data):
    damage(data, folder := copy(), (MANIFEST, LOG, MEMORY))
    try:
        with Runner(folder / RUN, talker) as runner:
            assert runner.steps == Run(folder / RUN).steps
    except PokegymError as error:
        assert str(error)


@pytest.mark.parametrize(
    ("name", "limit"),
    [(MANIFEST, Manifest.MAX_BYTES), (LOG, MAX_LOG_BYTES), (REPORT, Report.MAX_BYTES)],
)
def test_an_oversized_file_is_refused_unread(copy, cli, name, limit):
    os.truncate((folder := copy()) / FILES[name], limit + 1)  # a hole, which takes no disk
    for command in ("compare", folder, folder / RUN), ("replay", folder, "--verify"):
        status, _, errors = cli(*command)
        assert (status, f"the limit is {limit:,}" in errors) == (1, True)


def test_a_memory_is_not_unpacked_past_its_limit(copy):
    remember(folder := copy() / RUN, b" " * (MAX_MEMORY_BYTES + 1))
    with pytest.raises(StateError, match=f"more than {MAX_MEMORY_BYTES:,} bytes"):
        Run(folder).memory(8)


def test_a_log_of_empty_lines_is_not_indexed(copy):
    ((folder := copy() / RUN) / LOG).write_bytes(b"\n" * 10**6)
    with pytest.raises(StateError, match="too short"):
        Run(folder)


def test_a_start_of_days_is_not_played(whole, share, cli):
    presses = " ".join(["A/1/216000"] * 100)
    folder = share(whole / RUN, lambda manifest, _: manifest["start"].update(presses=presses))
    assert "more than 6,480,000 frames" in cli("replay", folder, "--verify")[2]


def test_a_stored_frame_is_no_larger_than_a_screen(talker, cli, tmp_path):
    with Runner(tmp_path, talker, rules=Rules(storage=Storage(frames=True))):
        Image.new("1", (4000, 4000)).save(tmp_path / "frames" / "0000000.png")
    assert "frame of step 0 is missing or damaged" in cli("export", tmp_path, "--format", "gif")[2]


@pytest.mark.parametrize("name", [MANIFEST, REPORT])
def test_a_newer_format_is_refused_by_name(copy, cli, name):
    ((folder := copy()) / FILES[name]).write_text('{"format": 2, "pokegym": "3.1.4"}')
    errors = cli("replay", folder, "--verify")[2]
    assert f"{name} is in format 2, from a newer pokegym (3.1.4)" in errors


def test_keys_and_entries_of_a_newer_version_are_passed_over(copy, cli, talker):
    folder, new = copy(), {"new": {"key": [1]}}
    for name in (MANIFEST, REPORT):
        values = json.loads((path := folder / FILES[name]).read_text())
        parts = {part: values[part] | new for part in ("track", "policy", "machine")}
        path.write_text(json.dumps(values | parts | new))
    entries = map(json.loads, (path := folder / FILES[LOG]).read_text().splitlines())
    path.write_text("".join(json.dumps(each | new) + '\n{"type": "new"}\n' for each in entries))
    for command in ("replay", folder, "--verify"), ("compare", folder), ("export", folder):
        assert cli(*command)[0] == 0
    Runner(folder / RUN, talker).close()
    assert json.loads((folder / FILES[MANIFEST]).read_text())["new"] == new["new"]
