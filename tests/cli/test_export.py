"""`export`."""

import base64
import io
import json
import re
import shutil
from html.parser import HTMLParser
from itertools import groupby
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from pokegym.emulators import Button
from pokegym.evaluation.find_policy import find_policy
from pokegym.recording.attach import seat
from pokegym.recording.export.frames import after_checkpoints
from pokegym.recording.format.run import Run
from pokegym.recording.rules import Rules, Storage
from pokegym.recording.runner import Runner
from tests.homes import new_home
from tests.recording.players import HOSTILE

ENV = "PokegymPracticeGBA-v0"


@pytest.fixture(scope="module")
def talked(tmp_path_factory):
    """A run with turns and a rollback, in which no frame was stored."""
    folder = tmp_path_factory.mktemp("talked")
    talker = find_policy("tests.recording.players:Talker", words=HOSTILE)
    with seat(talker, ENV, obs_type="ram", max_steps=40).env, Runner(folder, talker) as run:
        run.play(lambda: run.steps > 20)
        run.rewind(3, reason=HOSTILE)
        run.play()
    return folder


def film(html):
    return json.loads(re.search(r'<script id="film"[^>]*>(.*?)</script>', html, re.S)[1])


def shown(page, index):
    data = base64.b64decode(page["pictures"][index].partition(",")[2])
    return Image.open(io.BytesIO(data)).convert("RGB")


def test_a_page_holds_everything_and_text_stays_text(cli, talked, tmp_path):
    assert cli("export", talked, "-o", tmp_path / "run.html")[0] == 0
    html, tags, texts = (tmp_path / "run.html").read_text(), [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = texts.append
    parser.feed(html)
    assert sum(tag == "script" for tag, _ in tags) == 2
    assert all(a.get("src", "data:").startswith("data:") and "href" not in a for _, a in tags)
    assert sum(text.strip() == HOSTILE for text in texts) >= 3 * Run(talked).result.turns
    for words in (
        "Turn 1",
        "Rolled back to step 3",
        "Reached leave-bedroom",
        "100 + 7 tokens",
        "$0.0010",
    ):
        assert words in html
    assert [frame[0] for frame in film(html)["frames"]] == list(range(41))


def test_videos_and_pictures_are_rebuilt_from_the_buttons(cli, talked, tmp_path):
    assert (
        cli("export", talked, "-o", tmp_path / "pictures", "--every", 15, "--overlay", "--grid")[0]
        == 0
    )
    names = sorted(path.name for path in (tmp_path / "pictures").iterdir())
    assert names == [f"{step:07d}.png" for step in (0, 15, 30, 40)]
    assert Image.open(tmp_path / "pictures" / names[0]).size == (3 * 240 + 320, 3 * 160)
    assert cli("export", talked, "-o", tmp_path / "run.gif", "--scale", 1)[0] == 0
    assert Image.open(tmp_path / "run.gif").n_frames > 10
    ffmpeg = pytest.importorskip("imageio_ffmpeg")
    assert cli("export", talked, "-o", tmp_path / "-a b.mp4", "--scale", 1, "--from", 11)[0] == 0
    assert ffmpeg.count_frames_and_secs(tmp_path / "-a b.mp4")[0] == 30


def test_a_text_only_run_is_shown_as_the_game_looked(cli, make, tmp_path):
    model = "--policy", "stand-in:uniform", "--head", "choice", "--show", "text"
    limits = "--episodes", 1, "--max-steps", 12, "--no-tensorboard"
    assert cli("eval", ENV, *model, *limits, "--out", tmp_path / "text")[0] == 0
    run = Run(tmp_path / "text" / "episodes" / "seed-0")
    shutil.rmtree(run.folder / "checkpoints")
    assert list(run.folder.rglob("*.png")) == []
    env = make(ENV, render_mode="rgb_array").unwrapped
    env.reset(seed=0)
    pictures = [env.render().copy()]
    for step in range(1, run.steps + 1):
        env.press(run.log.press(run.log.move(step)))
        pictures.append(env.render().copy())
    assert len({picture.tobytes() for picture in pictures}) > 5

    assert cli("export", run.folder)[0] == 0
    page = film((run.folder / "export.html").read_text())
    assert np.array_equal([shown(page, frame[1]) for frame in page["frames"]], pictures)

    ffmpeg = pytest.importorskip("imageio_ffmpeg")
    assert cli("export", run.folder, "--format", "mp4", "--scale", 1)[0] == 0
    _, *frames = ffmpeg.read_frames(str(run.folder / "export.mp4"))
    for frame, picture in zip(frames, pictures, strict=True):
        assert np.abs(np.frombuffer(frame, np.uint8) - picture.ravel().astype(int)).mean() < 8


@pytest.mark.parametrize("stored", [False, True])
def test_a_signs_picture_text_and_mode_come_from_one_frame(cli, tmp_path, stored):
    policy, live = seat(find_policy("random"), ENV, view="skills", start="exit-house"), {}
    rules = Rules(storage=Storage(frames=stored))
    with policy.env, Runner(tmp_path / "run", policy, seed=0, rules=rules) as episode:
        env = episode.base
        env.listeners.append(
            lambda _: live.update({episode.steps: (env.session.screen(), env.game_state())})
        )
        episode.apply({"skill": "goto", "x": 5, "y": 8})  # below the town's sign
        episode.press(Button.UP, Button.A, Button.B, Button.B, Button.B)
    is_open = [bool(state.dialog) for _, state in live.values()]
    assert [key for key, _ in groupby(is_open)] == [False, True, False]
    assert cli("export", tmp_path / "run")[0] == 0
    page = film((tmp_path / "run" / "export.html").read_text())
    for step, index, _, _, mode, text in page["frames"][1:]:
        picture, state = live[step]
        assert np.array_equal(shown(page, index), picture)
        assert (mode, text) == (state.mode.value, state.dialog or "")


def test_stored_frames_need_no_rom(rom, cli, tmp_path, monkeypatch):
    rom("Red")
    arguments = "--policy", "random", "--episodes", 1, "--max-steps", 5, "--no-tensorboard"
    assert cli("eval", "PokemonRed-v0", *arguments, "--frames", "--out", tmp_path / "run")[0] == 0
    monkeypatch.setenv("POKEGYM_HOME", new_home(tmp_path / "home"))
    monkeypatch.delenv("POKEGYM_ROM_DIR", raising=False)
    assert (
        cli("export", tmp_path / "run")[0]
        == cli("replay", tmp_path / "run", "--pace", 1000)[0]
        == 0
    )
    shutil.rmtree(tmp_path / "run" / "episodes" / "seed-0" / "frames")
    assert "No Red ROM" in cli("export", tmp_path / "run")[2]


def test_arrays_pair_each_action_with_what_was_seen_before_it(cli, tmp_path):
    policy, seen = seat(find_policy("guide"), ENV, goal="get-starter"), []
    with policy.env, Runner(tmp_path, policy) as episode:
        while episode.result is None:
            if episode.steps == 10:
                episode.rewind(6)
            action = policy.act(observation := episode.observation, episode.info)
            seen.append((observation, action, episode.apply(action)))
    assert cli("export", tmp_path, "--format", "npz")[0] == 0
    arrays = np.load(tmp_path / "export.npz")
    observations, actions, rewards = zip(*seen, strict=True)
    assert (tuple(arrays["action"]), tuple(arrays["reward"])) == (actions, rewards)
    for name in observations[0]:
        assert np.array_equal(arrays[f"obs.{name}"], [each[name] for each in observations]), name
    assert arrays["step"][arrays["undone"]].tolist() == [7, 8, 9, 10]
    assert arrays["step"][arrays["first"]].tolist() == [1, 12]
    assert np.flatnonzero(arrays["terminated"]).tolist() == [len(seen) - 1]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("-o a.avi", "Unknown format"),
        ("--to 41", "steps 0 to 40"),
        ("--from 9 --to 3", "after"),
        ("--seed 9", "seed 9"),
        ("-o a.npz --to 3", "--to does not apply to NPZ"),
        ("-o a.gif --env-arg obs_type=ram", "--env-arg does not apply"),
        ("-o a.npz --env-arg path=1", "Unknown keyword"),
        ("-o a.png", "into a folder"),
    ],
)
def test_a_bad_request(cli, talked, arguments, words):
    status, _, errors = cli("export", talked, *arguments.split())
    assert (status, words in errors) == (1, True)


def test_an_export_never_replaces_another_kind_of_file(cli, talked):
    before = (talked / "log.jsonl").read_bytes()
    status, _, errors = cli("export", talked, "--format", "gif", "-o", talked / "log.jsonl")
    assert (status, "is no .gif file" in errors) == (1, True)
    assert (talked / "log.jsonl").read_bytes() == before


@pytest.mark.parametrize("arguments", ["--json", "--verify --branch new", "--verify --at 3"])
def test_a_replay_ignores_no_flag(cli, talked, arguments):
    status, output, errors = cli("replay", talked, *arguments.split())
    assert (status, output, "--verify" in errors) == (1, "", True)


def test_of_playthroughs_the_one_that_got_furthest_is_exported(cli, tmp_path):
    guide = seat(find_policy("guide"), ENV)
    with guide.env:
        for name, steps in ("a", 0), ("b", 2), ("c", 4), ("d", 1):
            with Runner(tmp_path / name / "run", guide) as runner:
                runner.play(lambda: runner.steps >= steps)  # noqa: B023
        assert str(tmp_path / "c") in "".join(cli("export", tmp_path)[1].split())
        with Runner(tmp_path / "b" / "run", guide) as runner:
            runner.play(lambda: guide.env.unwrapped.milestones)
        with Runner(tmp_path / "d" / "run", guide) as runner:
            runner.press(*[Button.NONE] * 60)
            runner.finish()
        assert str(tmp_path / "b") in "".join(cli("export", tmp_path)[1].split())


def test_arrays_hold_the_users_parts_and_terms_and_say_whose_each_row_is(cli, tmp_path):
    own = {"observations": "tests.vector.gadgets:Where", "rewards": "tests.vector.gadgets:Pace"}
    seen = []
    for folder, name in ("random", "random"), ("test", "guide"):
        policy = seat(find_policy(name), ENV, obs_type="ram", max_steps=3, **own)
        with policy.env, Runner(tmp_path / folder / "seed-0", policy) as episode:
            while episode.result is None:
                action = policy.act(observation := episode.observation, episode.info)
                seen.append((observation, episode.apply(action)))
    assert cli("export", tmp_path, "--format", "npz")[0] == 0
    arrays = np.load(tmp_path / "export.npz")
    assert arrays["reward"].tolist() == [reward for _, reward in seen]
    for name in seen[0][0]:
        assert np.array_equal(arrays[f"obs.{name}"], [each[name] for each, _ in seen]), name
    assert arrays["policy"].tolist() == ["random"] * 3 + ["guide"] * 3
    assert arrays["run"].tolist() == ["random/seed-0"] * 3 + ["test/seed-0"] * 3

    policy = seat(find_policy("random"), ENV, obs_type="ram", max_steps=3)
    with policy.env, Runner(tmp_path / "plain", policy) as episode:
        episode.play()
    assert "Export it apart" in " ".join(cli("export", tmp_path, "--format", "npz")[2].split())
    assert cli("export", tmp_path / "test", "--format", "npz")[0] == 0


def test_a_long_runs_page_shows_a_clip_after_each_checkpoint():
    def run(count):
        checkpoints = [SimpleNamespace(step=n * 30_000 // count) for n in range(count)]
        return SimpleNamespace(checkpoints=checkpoints, has_frames=False)

    even = [*range(0, 30_000, 31), 30_000]
    steps = after_checkpoints(run(100), even)
    assert (steps[:10], steps[-1], len(steps)) == ([*range(0, 18, 2), 300], 30_000, 901)
    assert after_checkpoints(run(39), even) == even
    assert after_checkpoints(run(1_000), even[:100]) == even[:100]
    assert 400 < len(after_checkpoints(run(3_000), even)) <= len(even) + 1
