"""A training that takes a few seconds."""

from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from pokegym.train.config import Training

TINY = {
    "env": "PokegymPractice-v0",
    "env_args": {"max_steps": 12},
    "steps": 64,
    "num_envs": 2,
    "width": 16,
    "ppo": {"n_steps": 16, "batch_size": 16},
    "validation": {"episodes": 2, "every": 32},
    "test_episodes": 2,
}


def tiny(**changes):
    return Training.with_defaults(TINY | changes)


def curves(folder):
    events = EventAccumulator(str(folder / "tensorboard")).Reload()
    return {tag: [point.step for point in events.Scalars(tag)] for tag in events.Tags()["scalars"]}
