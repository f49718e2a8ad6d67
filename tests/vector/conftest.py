import os
import subprocess
import sys
import textwrap
from pathlib import Path

import gymnasium as gym
import pytest

import pokegym


@pytest.fixture(scope="module", params=["threads", "processes"])
def backend(request):
    return request.param


@pytest.fixture
def make():
    """Returns `make(num_envs, **keywords)`, a vector env on two processes, closed afterwards."""
    made = []

    def make_vec(num_envs, env_id="PokegymPractice-v0", **keywords):
        keywords = {"workers": 2, "backend": "processes"} | keywords
        made.append(gym.make_vec(env_id, num_envs, **keywords))
        return made[-1]

    yield make_vec
    for envs in made:
        envs.close()


@pytest.fixture
def python(tmp_path):
    """Returns `python(source, as_file=True, **variables)`, a process that runs a user's program."""
    started = []

    def start(source, as_file=True, **variables):
        source, script = textwrap.dedent(source), tmp_path / "script.py"
        script.write_text(source)
        paths = str(Path(pokegym.__file__).parents[1]), os.environ.get("PYTHONPATH")
        process = subprocess.Popen(
            [sys.executable, *([script] if as_file else ["-c", source])],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, paths))} | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        started.append(process)
        return process

    yield start
    for process in started:
        with process:
            process.kill()
