"""A run is evidence: its manifest and log verify anywhere, and no edit of them does."""

import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from pokegym import RomError, SetupError, StateError
from pokegym.emulators import Button
from pokegym.evaluation.find_policy import find_policy
from pokegym.recording import describe
from pokegym.recording.attach import seat
from pokegym.recording.folders import branch
from pokegym.recording.format.manifest import FIRST_STARTS_VERSION
from pokegym.recording.format.run import LOG, Run
from pokegym.recording.replay.verify import verify_run
from pokegym.recording.rules import Rules, Supervision
from pokegym.recording.runner import Runner
from pokegym.tasks.starts import STARTS_VERSION, StartFinder
from tests.homes import new_home


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    policy = seat(find_policy("guide"), "PokegymPracticeGBA-v0", max_steps=70)
    with policy.env, Runner(folder, policy, seed=3) as episode:
        episode.play(lambda: episode.steps == 40)
        episode.rewind(35)
        episode.play()
    return folder


def of_type(entries, kind):
    return [entry for entry in entries if entry["type"] == kind]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("env_id", "start", "steps"),
    [
        ("PokegymPracticeGBA-v0", "get-starter", 100),
        pytest.param("PokemonRed-v0", "bedroom", 4000, marks=pytest.mark.games),
        pytest.param("PokemonFireRed-v0", "bedroom", 4000, marks=pytest.mark.games),
        pytest.param("PokemonRed-v0", "viridian-forest", 400, marks=pytest.mark.games),
        pytest.param("PokemonFireRed-v0", "viridian-forest", 400, marks=pytest.mark.games),
    ],
)
def test_runs_verify_in_a_new_process_with_no_start_cache(
    player, share, tmp_path, env_id, start, steps
):
    guide = player("guide", env_id, start=start, max_steps=steps)
    with Runner(tmp_path / "guide", guide) as episode:
        episode.play(lambda: episode.steps == steps // 5)
        episode.rewind(steps // 7)
        episode.play()
    random = player("random", env_id, start=start, max_steps=steps, obs_type="ram")
    branch(Run(tmp_path / "guide"), steps // 3, tmp_path / "branch", profile=random.profile)
    rules = Rules(supervisor=Supervision(stall_steps=min(steps // 20, 30)))
    for name in ("branch", "random"):
        with Runner(tmp_path / name, random, seed=0, rules=rules) as episode:
            episode.play(lambda: len(episode.recorder.restores) == 3)
            assert episode.recorder.restores[-1]["reason"] == "stall"
    for name in ("guide", "branch", "random"):
        shared = share(tmp_path / name).parent
    rom = guide.env.unwrapped.session.rom.path
    command = [
        sys.executable,
        "-m",
        "pokegym",
        "replay",
        shared,
        "--verify",
        "--json",
        "--rom",
        rom,
    ]
    home = {"POKEGYM_HOME": new_home(tmp_path / "home")}
    done = subprocess.run(command, env=os.environ | home, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert [run["start"] for run in json.loads(done.stdout)["runs"]] == ["standard"] * 3

    def change(_, entries):
        press = of_type(entries, "press")[9]
        press["buttons"] = "SELECT" if press["buttons"] == "B" else "B"

    assert verify_run(Run(share(tmp_path / "random", change))).differs_at == 10


EDITS = {
    "button": (lambda _, log: of_type(log, "press")[11].update(buttons="SELECT"), 12),
    "timing": (lambda _, log: of_type(log, "press")[4].update(frames=25), 5),
    "dropped press": (lambda _, log: log.remove(of_type(log, "press")[20]), 21),
    "seed": (lambda manifest, _: manifest.update(seed=4), 0),
    "start": (lambda manifest, _: manifest["start"].update(presses="A/8/24"), 0),
    "other start": (lambda manifest, _: manifest["start"].update(milestones=["get-starter"]), 0),
    "restore": (lambda _, log: of_type(log, "restore")[0].update(to=3), 41),
    "refund": (lambda _, log: of_type(log, "restore")[0].update(frames=3), 41),
    "hidden aid": (lambda manifest, _: manifest.update(aids=[]), 70),
    "success": (lambda _, log: log[-1]["result"].update(success=True), 70),
    "score": (lambda _, log: log[-1]["result"].update(score=8), 70),
    "speed": (lambda _, log: log[-1]["result"]["reached"]["exit-house"].update(steps=1), 70),
    "other fidelity": (
        lambda manifest, _: manifest["track"]["settings"].update(fidelity="exact"),
        0,
    ),
    "shorter limit": (lambda manifest, _: manifest["track"]["settings"].update(max_steps=30), 31),
}


@pytest.mark.parametrize("name", EDITS)
def test_an_edit_is_caught_at_its_step(recorded, share, name):
    edit, step = EDITS[name]
    assert verify_run(Run(share(recorded, edit))).differs_at == step


@pytest.mark.parametrize(
    ("machine", "error", "words"),
    [
        ({"rom_sha1": "0" * 40}, RomError, "another ROM"),
        ({"fast_path": 99}, SetupError, "fast path 99"),
        ({"core": "mgba 0.1.0"}, SetupError, "mgba 0.1.0"),
        ({"core": "./core.so"}, StateError, "machine.core"),
    ],
)
def test_another_machine_is_refused(recorded, share, machine, error, words):
    with pytest.raises(error, match=words):
        verify_run(Run(share(recorded, lambda manifest, _: manifest["machine"].update(machine))))


@pytest.fixture
def forged(player, session, tmp_path):
    """A run whose `get-starter` is the standard one after some more presses, which gain nothing."""
    game = session("PracticeGBA")
    start = StartFinder(game).find("get-starter")
    game.load(start.emulator_state)
    presses = *start.presses, *(game.step(Button.NONE) for _ in range(3))
    state, ram_hash = game.emulator.save_state(), game.emulator.memory.digest()
    start = replace(start, emulator_state=state, ram_hash=ram_hash, presses=presses)
    with Runner(tmp_path / "forged", player("random", start=start, max_steps=5)) as runner:
        runner.play()
    return runner.folder


def test_a_named_start_is_the_one_that_pokegym_makes(forged):
    verdict = verify_run(Run(forged))
    assert (verdict.differs_at, "not the get-starter that" in verdict.message) == (0, True)


@pytest.mark.parametrize(
    ("version", "error", "words"),
    [
        (FIRST_STARTS_VERSION - 1, StateError, "start.version"),
        (STARTS_VERSION + 1, SetupError, "newer"),
    ],
)
def test_a_start_cannot_hide_behind_another_version(forged, share, version, error, words):
    with pytest.raises(error, match=words):
        verify_run(
            Run(share(forged, lambda manifest, _: manifest["start"].update(version=version)))
        )


def test_a_later_guide_verifies_an_earlier_start_and_says_so(forged, recorded, monkeypatch):
    monkeypatch.setattr(describe, "STARTS_VERSION", STARTS_VERSION + 1)
    verdict = verify_run(Run(forged))
    assert (verdict.ok, verdict.start) == (True, "unconfirmed")
    assert "cannot be confirmed" in verdict.message
    assert verify_run(Run(recorded)).start == "standard"  # one that did not change


def test_an_earlier_start_has_no_milestone_that_todays_lacks(
    player, session, tmp_path, monkeypatch
):
    start = replace(StartFinder(session("PracticeGBA")).find("route-1"), name="get-starter")
    with Runner(tmp_path / "run", player("random", start=start, max_steps=1)) as runner:
        runner.play()
    monkeypatch.setattr(describe, "STARTS_VERSION", STARTS_VERSION + 1)
    assert "not get-starter, for it is past route-1" in verify_run(runner.folder).message


def test_another_rom_is_refused(recorded, rom):
    with pytest.raises(RomError, match="needs PracticeGBA"):
        verify_run(Run(recorded), rom=rom("Practice").path)


def test_another_revision_is_refused(player, rom, tmp_path):
    policy = player("random", "PokemonFireRed-v0", rom=rom("FireRed", 1).path, max_steps=5)
    with Runner(tmp_path, policy) as episode:
        episode.play()
    assert verify_run(Run(tmp_path)).ok
    with pytest.raises(RomError, match="recorded on FireRed rev 1"):
        verify_run(Run(tmp_path), rom=rom("FireRed", 0).path)


def test_a_shared_manifest_names_no_code_that_is_run(recorded, share):
    def name_code(manifest, _):
        manifest["env_args"]["rewards"] = "missing:Term"
        manifest["track"]["settings"]["observations"] = "missing:Part"

    assert verify_run(Run(share(recorded, name_code))).ok


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda manifest, _: manifest.update(format=2), "newer pokegym"),
        (lambda manifest, _: manifest.pop("seed"), "seed: Field required"),
        (lambda _, log: of_type(log, "press")[0].update(frames=10**9), "is no press"),
        (lambda _, log: of_type(log, "press")[0].update(buttons="X"), "is no press"),
        (lambda _, log: of_type(log, "restore")[0].update(to=60), "restore at step 41"),
        (lambda _, log: log.insert(5, [1]), "Line 6"),
    ],
)
def test_damage_is_named(recorded, share, edit, words):
    with pytest.raises(StateError, match=words):
        verify_run(Run(share(recorded, edit)))


def test_a_log_that_went_through_windows_verifies(recorded, share):
    path = share(recorded) / LOG
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert verify_run(Run(path.parent)).ok
