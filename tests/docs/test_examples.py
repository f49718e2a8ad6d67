"""The README's commands and the manual's examples work."""

import json
import os
import re
import subprocess
import sys

import pytest

from pokegym.config.yaml_files import read_yaml
from pokegym.evaluation.config import Evaluation
from pokegym.files import home
from pokegym.server.agents.config import read_agents
from pokegym.train import sweep
from pokegym.train.finetune.config import Finetuning
from tests.docs.pages import PAGES, ROOT, blocks
from tests.homes import new_home

# Their blocks are parts of the package, and no programs.
EXCERPTS = "docs/develop/add-a-core.md", "docs/develop/add-a-game.md"
TYPED = [page for page in PAGES if page not in EXCERPTS and blocks(page, "python", "sh")]
ON_REAL_GAMES = [
    p for p in TYPED if re.search("Pokemon|configs/train", str(blocks(p, "python", "sh")))
]
FILES = [(page, *block) for page in PAGES for block in blocks(page, "yaml", "json")]
# What a page must leave behind: a file, and some of its content.
RESULTS = {
    "docs/how-to/ablation.md": {
        "curves.pdf": rb"^%PDF",
        "table.tex": rb"without tile reward & .* 3 seeds",
        "walked.png": rb"^.PNG",
    },
    "docs/how-to/own-method.md": {"runs/mine/policy.json": rb"my_network:Residual"},
    "docs/how-to/curriculum.md": {
        "runs/catch/progress.csv": rb"start_success/",
        "runs/catch/test/report.json": rb'"goal": "catch"',
    },
    "docs/how-to/own-loop.md": {"runs/cleanrl/videos/*.mp4": rb"ftyp"},
}


def follow(page, folder, data, *flags):
    variables = {"HOME": str(folder), "POKEGYM_HOME": new_home(data), "PYTHONPATH": str(ROOT)}
    kept = {k: v for k, v in os.environ.items() if k not in ("POKEGYM_URL", "POKEGYM_TOKEN")}
    done = subprocess.run(
        [sys.executable, "-m", "tests.docs.reader", page, *flags],
        cwd=folder,
        env=kept | variables,
        input="up\n",
        capture_output=True,
        text=True,
        errors="replace",
        timeout=850,
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    for pattern, content in RESULTS.get(page, {}).items():
        assert any(re.search(content, path.read_bytes()) for path in folder.glob(pattern)), pattern


@pytest.mark.slow
@pytest.mark.parametrize("page", TYPED)
def test_a_page_can_be_typed_in_with_no_rom(page, tmp_path):
    follow(page, tmp_path, tmp_path / "data")


@pytest.mark.games
@pytest.mark.parametrize("page", ON_REAL_GAMES)
def test_a_page_can_be_typed_in_as_it_is_written(page, rom, tmp_path):
    for game in ("Red", "Blue", "FireRed"):
        rom(game)
    (tmp_path / "data").mkdir()
    for folder in ("roms", "starts"):
        (tmp_path / "data" / folder).symlink_to(home() / folder)
    follow(page, tmp_path, tmp_path / "data", "--as-written")


@pytest.mark.parametrize(("page", "language", "text"), FILES, ids=[each[0] for each in FILES])
def test_a_file_that_is_shown_is_accepted(page, language, text, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    (path := tmp_path / "shown.yaml").write_text(text)
    if language == "json":
        assert json.loads(text)
    elif "agents" in (values := read_yaml(path)):
        assert read_agents(path).keys() == values["agents"].keys()
    elif "policies" in values:
        assert len(Evaluation.read(path).policies) == len(values["policies"])
    elif "model" in values:
        assert Finetuning.with_defaults(values).stages
    else:
        assert sweep.expand({"env": "PokegymPractice-v0"} | values)


@pytest.mark.parametrize("page", EXCERPTS)
def test_the_excerpts_are_python(page):
    assert all(compile(text, page, "exec") for _, text in blocks(page, "python"))
