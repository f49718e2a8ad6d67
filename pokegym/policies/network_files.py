"""A trained network on disk: plain arrays and JSON, so that loading one runs no stored code."""

import hashlib
import io
from pathlib import Path
from typing import Any

import numpy as np
import torch
from pydantic import BaseModel, Field, ValidationError

from pokegym.errors import UsageError
from pokegym.files import StrPath, read_file, write_file
from pokegym.policies.network_model import Network, Shape

FORMAT_VERSION = 1
CARD_FILE = "policy.json"

_MAX_CARD_BYTES, _MAX_WEIGHTS_BYTES = 1 << 20, 1 << 30


class Card(BaseModel):
    """The content of `policy.json`.

    Attributes:
        format: The version of this format.
        env_id: What it was trained on.
        env_args: The keywords of that env.
        method: How, such as `"ppo"`.
        seed: The training seed.
        steps: Steps that it had trained for.
        total_steps: Steps that its training was allowed.
        recipe: A hash of its training config without the seed, which keeps ablations apart.
        masked: Whether it acts under the env's action masks.
        aids: What it learned from besides its own play from the task's start.
        shape: The network's shape.
        weights: The name of the file with its arrays.
    """

    format: int = FORMAT_VERSION
    env_id: str
    env_args: dict[str, Any]
    method: str
    seed: int
    steps: int
    total_steps: int
    recipe: str = ""
    masked: bool = False
    aids: tuple[str, ...] = ()
    shape: Shape
    weights: str = Field(default="", pattern=r"^(weights-[0-9a-f]+\.npz)?$")


def save_network(folder: Path, network: Network, card: Card) -> None:
    """Replaces the folder's policy. The card is written last, so a kill leaves a whole one."""
    file = io.BytesIO()
    arrays: dict[str, Any] = {k: v.cpu().numpy() for k, v in network.state_dict().items()}
    np.savez(file, **arrays)
    name = _name(file.getvalue())
    write_file(folder / name, file.getvalue())
    text = card.model_copy(update={"weights": name}).model_dump_json(indent=2)
    write_file(folder / CARD_FILE, f"{text}\n".encode())
    for old in folder.glob("weights-*.npz"):
        if old.name != name:
            old.unlink()


def load_network(folder: StrPath) -> tuple[Network, Card]:
    """Returns the policy in a training folder.

    Raises:
        UsageError: The folder holds none, or a damaged or newer one.
    """
    path = Path(folder).expanduser() / CARD_FILE
    if not path.exists():
        raise UsageError(
            f"{folder} holds no {CARD_FILE}. Give a folder that `pokegym train` wrote."
        )
    text = read_file(path, _MAX_CARD_BYTES, UsageError).decode("utf-8-sig", "replace")
    try:
        if _Version.model_validate_json(text).format > FORMAT_VERSION:
            raise UsageError(f"{path} is from a newer pokegym; upgrade to open it.")
        card = Card.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise UsageError(f"{path} is damaged: {where} {first['msg']}.") from None
    weights = path.with_name(card.weights or "weights.npz")
    data = read_file(weights, _MAX_WEIGHTS_BYTES, UsageError)
    if _name(data) != card.weights:
        raise UsageError(f"{weights} is damaged: it does not match the checksum in its name.")
    network = Network(card.shape)
    try:
        with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
            network.load_state_dict({name: torch.from_numpy(arrays[name]) for name in arrays})
    except (RuntimeError, ValueError) as error:
        raise UsageError(f"{weights} does not fit the shape in {CARD_FILE}.") from error
    return network.eval(), card


class _Version(BaseModel):
    format: int


def _name(weights: bytes) -> str:
    return f"weights-{hashlib.sha256(weights).hexdigest()[:12]}.npz"
