"""The description of a trained network. It needs no torch."""

from typing import Any, ClassVar

from pydantic import Field

from pokegym.config.record import FORMAT_VERSION, Record
from pokegym.policies.network.shape import Shape
from pokegym.wrappers.chain import Chain

METADATA_FILE = "policy.json"


class Metadata(Record):
    """The content of `policy.json`."""

    MAX_BYTES: ClassVar[int] = 1 << 20

    format: int = FORMAT_VERSION
    env: str  # the id that it was trained on
    other_envs: tuple[str, ...] = ()  # and any further ones
    env_args: dict[str, Any]
    name: str  # its row in a table, such as "ppo"
    training_seed: int
    steps: int  # trained for so far
    total_steps: int  # the training's limit
    recipe: str  # a hash of its config without the seed, which keeps ablations apart
    masked: bool = False  # whether it acts under the env's action masks
    aids: tuple[str, ...] = ()  # what it learned from besides its own play
    chain: Chain = Chain()  # the wrappers that it plays under
    shape: Shape
    weights: str = Field(default="weights-0.npz", pattern=r"^weights-[0-9a-f]{1,64}\.npz$")
