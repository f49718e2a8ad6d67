"""Storing a training's best network as its policy."""

from pathlib import Path

from pokegym.policies.network.files import load_network, save_network
from pokegym.policies.network.metadata import Metadata
from pokegym.policies.network.model import Network
from pokegym.train.config import Training
from pokegym.train.storage.folder import IMITATION


def save_best(
    folder: Path, network: Network, config: Training, recipe: str, steps: int, *, imitation: bool
) -> None:
    """Makes a network the folder's policy. One from before PPO is also kept in `imitation/`."""
    metadata = Metadata(
        env=config.env,
        other_envs=config.other_envs,
        env_args=config.all_env_args,
        name=config.imitation_method if imitation else config.method,
        training_seed=config.seed,
        steps=steps,
        total_steps=config.steps,
        recipe=recipe,
        masked=config.masked,
        aids=config.aids,
        chain=config.chain,
        shape=network.shape,
    )
    save_network(folder, network, metadata)
    if imitation:
        save_network(folder / IMITATION, network, metadata)


def update_recipe(folder: Path, config: Training, recipe: str) -> None:
    """Relabels the stored policy as the best of a training that has been extended."""
    network, metadata = load_network(folder)
    if metadata.recipe != recipe:
        longer = {"total_steps": config.steps, "recipe": recipe}
        save_network(folder, network, metadata.model_copy(update=longer))
