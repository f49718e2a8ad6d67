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
from tests.train.finetune.tiny_model import save_tiny_model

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
EXPLORATION = """\
env: PokegymPractice-v0
env_args: {goal: exit-house, max_steps: 60}
algorithm: masked-ppo
actions: [up, down, left, right, a, b]
exploration: {steps: 3000}
steps: 4096
num_envs: 4
width: 8
hash_size: 256
ppo: {n_steps: 32, batch_size: 64}
validation: {every: 2048, episodes: 2}
test_episodes: 3
"""
FINETUNING = """\
env: PokegymPractice-v0
env_args: {goal: get-starter}
model: ./model
policy_args: {template: short.jinja, history: 0}
sft: {guide_episodes: 2, epochs: 20, learning_rate: 0.02}
grpo: {updates: 1, group_size: 2}
lora: {r: 2}
test_episodes: 3
test_turns: 3
"""
TEMPLATE = """\
{% block instructions %}Go.{% endblock %}
{% block observation %}{{ state.map_name }}{% endblock %}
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


def store_finetuning(folder):
    save_tiny_model(folder / "model")
    (folder / "short.jinja").write_text(TEMPLATE)
    (folder / "finetuning.yaml").write_text(FINETUNING)
    command(folder, "finetune", "finetuning.yaml", "--out", "finetuning")


def main():
    (folder := STORED / pokegym.__version__).mkdir(parents=True)  # a release's files never change
    trainings = {"training": TRAINING, "exploration": EXPLORATION}
    for name, text in {**trainings, "evaluation": EVALUATION, "agents": AGENTS}.items():
        (folder / f"{name}.yaml").write_text(text)
    store_run(folder / "run")
    for env_id in IDS:
        store_snapshot(folder, env_id)
    store_playthrough(folder / "playthroughs")
    store_finetuning(folder)
    for name in trainings:
        command(folder, "train", f"{name}.yaml", "--out", name)
    command(folder, "eval", "evaluation.yaml", "--out", "evaluation", "--no-tensorboard")
    # Events name the machine, and random play adds nothing to what is kept.
    for unwanted in (*folder.rglob("tensorboard"), *folder.glob("*/random")):
        shutil.rmtree(unwanted)
    for unwanted in (*folder.rglob("*.lock"), *folder.rglob("README.md")):  # PEFT's empty form
        unwanted.unlink()


if __name__ == "__main__":
    main()
