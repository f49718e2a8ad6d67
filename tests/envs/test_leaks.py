"""Memory, descriptors, files and stderr over many resets and many envs, in a process of its own."""

import json
import os
import subprocess
import sys

import pytest

SCRIPT = """
import ctypes, gc, json, sys
import gymnasium as gym, psutil, pokegym

env_id, rom, resets, envs = sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4])
process = psutil.Process()

def use(resets, envs):
    with gym.make(env_id, rom=rom) as env:
        env.reset(seed=0)
        start = env.snapshot()
        for count in range(resets):  # most skip the walk to a random tile, which is only steps
            env.reset(options={"start": start} if count % 20 else None)
    for _ in range(envs):
        with gym.make(env_id, rom=rom) as env:
            env.reset()
            env.step(1)
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)  # glibc keeps freed blocks, and a ROM is one of 16 MB
    return process.memory_info().rss, process.num_fds(), len(process.memory_maps())

print(json.dumps([use(100, 10), use(resets, envs)]))
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("env_id", "title", "resets"),
    [
        ("PokegymPractice-v0", "Practice", 500),
        ("PokegymPracticeGBA-v0", "PracticeGBA", 10_000),
        pytest.param("PokemonRed-v0", "Red", 10_000, marks=pytest.mark.games),
        pytest.param("PokemonFireRed-v0", "FireRed", 10_000, marks=pytest.mark.games),
    ],
)
def test_nothing_piles_up(make, rom, tmp_path, env_id, title, resets):
    make(env_id)
    games, temporary = tmp_path / "games", tmp_path / "tmp"
    games.mkdir()
    temporary.mkdir()
    (games / "game.rom").write_bytes(rom(title).data)
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT, env_id, games / "game.rom", str(resets), "200"],
        capture_output=True,
        text=True,
        cwd=games,
        env=os.environ | {"TMPDIR": str(temporary)},
    )
    assert done.stderr == ""
    before, after = json.loads(done.stdout)
    assert after[0] - before[0] < 24 << 20
    assert after[1] == before[1]
    assert after[2] <= before[2] + 2
    assert [path.name for path in games.iterdir()] == ["game.rom"]
    assert list(temporary.iterdir()) == []
