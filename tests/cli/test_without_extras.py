"""Training where `pip install` was given no extra."""

import subprocess
import sys

import pytest

# A process of its own, so that every module is imported anew.
PROGRAM = """
import sys
sys.modules.update(dict.fromkeys(sys.argv[1].split()))
from pokegym.cli import main
main(sys.argv[2:])
"""
ALL = "torch stable_baselines3 sb3_contrib tensorboard ray"
TRAIN = "train", "PokegymPractice-v0"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lacking", "arguments", "extra"),
    [
        (ALL, ["demo"], "train"),
        (ALL, TRAIN, "train"),
        (ALL, [*TRAIN, "--set", "grid.seed=[0,1]"], "train"),
        (ALL, [*TRAIN, "--backend", "rllib"], "rllib"),
        ("tensorboard", TRAIN, "train"),
    ],
)
def test_the_extra_is_named_and_no_folder_is_left(tmp_path, lacking, arguments, extra):
    command = [sys.executable, "-c", PROGRAM, lacking, *arguments]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    hint = f'{lacking.split()[0]} is not installed. Run: pip install "pokegym-suite[{extra}]"'
    assert (done.returncode, done.stderr) == (1, f"error: {hint}\n")
    assert not list(tmp_path.iterdir())
