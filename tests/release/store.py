"""Stores what users do, for later versions to open:  python -m tests.release.store

It is all of the practice game, and goes into a folder that is named after this version.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import gymnasium as gym
import numpy as np

import pokegym
from pokegym.runs import Runner, find_policy, seat
from pokegym.server import Client, serve
from pokegym.tasks import Guide

STORED = Path(__file__).with_name("stored")
IDS = "PokegymPractice-v0", "PokegymPracticeGBA-v0"
ACTIONS = [2, 4, 3, 1, 4, 5, 2, 2, 6, 4] * 3
TRAINING = """\
env: PokegymPractice-v0
env_args: {goal: leave-bedroom, max_steps: 40, rewards: {tiles: 0.05}}
steps: 4096
num_envs: 4
width: 8
ppo: {learning_rate: 1e-2, n_steps: 32, batch_size: 64}
validation: {every: 2048, episodes: 4}
test_episodes: 3
"""
EVALUATION = """\
env: PokegymPractice-v0
env_args: {goal: get-starter}
episodes: 1
max_turns: 4
supervisor: {rollbacks: 1}
policies:
  - policy: stand-in:uniform
    policy_args: {pick: sample}
"""
AGENTS = """\
agents:
  guide: guide
  model: {policy: "stand-in:uniform", budget: 0.5, max_turns: 3}
  mine: {command: [python, my_agent.py, "{prompt_file}"], timeout: 60}
"""


def sequel(env):
    """Returns what the env's episode holds now, and what it gives for some more steps."""
    steps = [env.step(action) for action in ACTIONS]
    return {
        "milestones": env.unwrapped.milestones,
        "rewards": [round(step[1], 6) for step in steps],
        "visited": float(np.sum(steps[-1][0]["visited"])),
        "frames": steps[-1][4]["frames"],
    }


def store_run(folder):
    """A run that is left in mid-episode, with a save, a rewind and an instruction."""
    policy = seat(find_policy("random", masks=True), IDS[0], max_steps=80)
    with policy.env, Runner(folder, policy, seed=3) as runner:
        runner.play(lambda: runner.steps >= 30)
        runner.checkpoint("kept")
        runner.instruct("Go downstairs.")
        runner.rewind(20)
        runner.play(lambda: runner.steps >= 50)


def store_snapshot(folder, env_id):
    """A moment with milestones behind it, and both new and known tiles around it."""
    with gym.make(env_id) as env:
        env.reset(seed=1)
        guide = Guide(env.unwrapped.session)
        while "exit-house" not in env.unwrapped.milestones:
            env.unwrapped.press(guide.next_button())
        env.unwrapped.snapshot().save(folder / f"{env_id}.snapshot")
        (folder / f"{env_id}.json").write_text(json.dumps(sequel(env)) + "\n")


def store_playthrough(folder):
    with serve(game="Practice", playthroughs=folder, port=0, pace=0) as url:
        client = Client(url)
        client.reset(name="My game", agent="me")
        client.call("goto_map", {"name": "Fernwick"}, reasoning="Out of the house.")
        client.call("set_objectives", {"objectives": ["Find the lab"]})
        client.save("outside")
        client.call("goto_map", {"name": "Lab"})


def command(folder, *words):
    subprocess.run([sys.executable, "-m", "pokegym", *words], cwd=folder, check=True)


def main():
    (folder := STORED / pokegym.__version__).mkdir(parents=True)  # a release's files never change
    for name, text in {"training": TRAINING, "evaluation": EVALUATION, "agents": AGENTS}.items():
        (folder / f"{name}.yaml").write_text(text)
    store_run(folder / "run")
    for env_id in IDS:
        store_snapshot(folder, env_id)
    store_playthrough(folder / "playthroughs")
    command(folder, "train", "training.yaml", "--out", "training")
    command(folder, "eval", "evaluation.yaml", "--out", "evaluation", "--no-tensorboard")
    # Events name the machine, and random play adds nothing to what is kept.
    for unwanted in (*folder.rglob("tensorboard"), folder / "training/random"):
        shutil.rmtree(unwanted)
    for lock in folder.rglob("*.lock"):
        lock.unlink()


if __name__ == "__main__":
    main()
