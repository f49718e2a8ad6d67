"""A reader who types in a page from top to bottom:  python -m tests.docs.reader PAGE [--as-written]

The practice game stands in for the real ones, unless the page is taken as written. Trainings and
evaluations are cut short.
"""

import glob
import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from contextlib import ExitStack, redirect_stdout
from functools import partial
from pathlib import Path

import gymnasium as gym
import typer

import pokegym.train
from pokegym import find_rom
from pokegym.cli import app, main
from pokegym.config.flags import merged, parse_pairs
from tests.docs.pages import ROOT, blocks
from tests.server.helpers import command

STAND_INS = {
    r"Pokemon(Red|Blue|FireRed|LeafGreen)(-\w+)?-v\d": "PokegymPractice-v0",
    r"(?<=--game )\w+|(?<=pokegym compile )Red": "Practice",
    "pewter-gym|mt-moon": "route-1",
    "ss-anne": "win-battle",
    "cascade-badge|earth-badge": "ready-for-gym",
    "help-bill": "get-starter",
    "pidgey": "pipwing",
    "eval(?= --policy baseline:)": "eval PokegymPractice-v0",
    "squirtle": "dribbit",
}
TINY = "num_envs=2", "ppo.n_steps=16", "ppo.batch_size=16", "validation.episodes=1"
TINY += "test_episodes=1", "env_args.max_steps=8"
TINY_IMITATION = "imitation.guide_steps=16", "imitation.dagger_steps=16", "imitation.epochs=1"
# These need a key, a download, a cluster, or a person at the keyboard. Their flags are checked.
NOT_RUN = re.compile(
    r"eval .*--policy (anthropic|openai|gemini|openrouter|compatible|hf|blind):"
    r"|--ray |^play |^mcp(?! --skill)|^finetune |runs/tuned|^openenv "
)
OTHER_PROGRAMS = {".", "apt", "cd", "export", "git", "inspect", "llama-server"}


def with_stand_ins(text):
    for pattern, stand_in in STAND_INS.items():
        text = re.sub(pattern, stand_in, text)
    return text


def shortened_train(train, config, *arguments, **keywords):
    return train(merged(config, parse_pairs(["steps=64", *TINY])), *arguments, **keywords)


class Reader:
    def __init__(self, as_written):
        self.as_written, self.names, self.server = as_written, {"__name__": "page"}, ExitStack()
        self.address = "localhost:8765"

    def read(self, page):
        with self.server:
            for language, text in blocks(page, "python", "sh"):
                text = text if self.as_written else with_stand_ins(text)
                if language == "sh":
                    for line in re.split(r"\n| && ", text.replace("\\\n", "")):
                        self.type(line)
                else:
                    self.run_python(page, text)

    def run_python(self, page, text):
        if named := re.match(r"# (\w+\.py)\n", text):  # the block is a file to save
            Path(named[1]).write_text(text)
        if "Client(" in text and "POKEGYM_URL" not in os.environ:
            self.serve([])
        if "pokegym.train" in text and not isinstance(pokegym.train.train, partial):
            pokegym.train.train = partial(shortened_train, pokegym.train.train)
        exec(compile(text, page, "exec"), self.names)

    def type(self, line):
        print("$", line, flush=True)
        line = line.removeprefix("sudo ").removesuffix("&")
        program, *words = shlex.split(line, comments=True) or ["."]
        if program not in OTHER_PROGRAMS:
            getattr(self, program)([os.path.expanduser(word) for word in words])  # noqa: PTH111

    def pokegym(self, words):
        words = [found for word in words for found in glob.glob(word) or [word]]  # noqa: PTH207
        words = [word for word in words if word != "&"]
        name, *rest = words
        if NOT_RUN.search(" ".join(words)):
            typer.main.get_command(app).commands[name].make_context(name, rest).close()
        elif name == "serve":
            self.serve(rest)
        else:
            with ExitStack() as cleanup:
                if ">" in words:
                    *words, _, file = words
                    cleanup.enter_context(
                        redirect_stdout(cleanup.enter_context(Path(file).open("w")))
                    )
                try:
                    main(words + self.shortened(name, rest))
                except SystemExit as ended:
                    assert ended.code == 0

    def shortened(self, name, words):
        if name == "eval":
            return ["--episodes", "1", "--max-steps", "20", "--workers", "1"]
        if name != "train":
            return []
        if "--resume" in words:
            return ["--steps", "96"]
        config = Path(words[0]).read_text() if words[0].endswith(".yaml") else ""
        is_sweep = "grid:" in config and "variants:" not in config
        settings = [*TINY, *(TINY_IMITATION if "imitation" in config else ())]
        if "test_episodes: 0" in config:
            settings.remove("test_episodes=1")
        settings += ["exploration.steps=16"] * ("exploration:" in config)
        settings += ["env_args.spaces=1"] * ("view: options" in config)  # as on `Champion-v1`
        settings += ["validation.episodes=2"] * ("other_envs:" in config)
        settings += ["grid.seed=[0]"] * (is_sweep and "--seed" not in words)
        return ["--steps", "64", *(word for each in settings for word in ("--set", each))]

    def serve(self, words):
        self.server.close()
        _, url = self.server.enter_context(command(*words, cwd=Path.cwd()))
        os.environ["POKEGYM_URL"] = url.removesuffix("/dashboard")
        self.address = os.environ["POKEGYM_URL"].removeprefix("http://")

    def curl(self, words):
        assert any("localhost:8765" in word for word in words)
        words = [word.replace("localhost:8765", self.address) for word in words]
        subprocess.run(["curl", "-sS", "--noproxy", "*", "--fail-with-body", *words], check=True)

    def mkdir(self, words):
        subprocess.run(["mkdir", *words], check=True)

    def make(self, words):
        subprocess.run(["make", "--dry-run", *words], cwd=ROOT, check=True)

    def pip(self, words):
        project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
        for extras in re.findall(r"\[(.+?)\]", " ".join(words)):
            assert set(extras.split(",")) <= project["optional-dependencies"].keys()

    def pytest(self, words):
        assert all((ROOT / word).exists() for word in words if word.startswith("tests"))

    def python(self, words):
        if words[0].startswith("benchmarks/"):  # they take minutes
            helped = [sys.executable, words[0], "--help"]
            text = subprocess.run(helped, cwd=ROOT, check=True, capture_output=True, text=True)
            assert all(word in text.stdout for word in words if word.startswith("--"))
        else:
            short = ["--steps", "64", "--num-envs", "2"] * ("--steps" in words)
            subprocess.run([sys.executable, *words, *short], check=True)

    def tensorboard(self, words):
        assert any(Path(words[words.index("--logdir") + 1]).rglob("events.out.tfevents.*"))


def furnish(as_written):
    """Supplies the files that the pages expect a reader to have."""
    for folder in ("configs", "examples"):
        shutil.copytree(ROOT / folder, folder)
    for path in () if as_written else Path("configs/train").iterdir():
        path.write_text(with_stand_ins(path.read_text()))
    rom = find_rom("Red" if as_written else "Practice")
    for name in ("~/roms/firered.gba", "~/Downloads/red.zip", "red.gb"):
        Path(name).expanduser().parent.mkdir(exist_ok=True)
        shutil.copy(rom.path, Path(name).expanduser())
    with gym.make("PokemonRed-v0" if as_written else "PokegymPractice-v0") as env:
        env.reset(seed=0)
        for name in ("here.snapshot", "their.state"):
            env.unwrapped.snapshot().save(name)


if __name__ == "__main__":
    page, *flags = sys.argv[1:]
    furnish(bool(flags))
    Reader(bool(flags)).read(page)
