"""The description from which a network is built. It needs no torch."""

import math
from typing import Annotated, Any, Literal, Self, cast

import gymnasium as gym
import numpy as np
from pydantic import BaseModel, ConfigDict, Field, model_validator

from pokegym.errors import UsageError
from pokegym.wrappers.option_details import DETAILS, OPTIONS

SCREEN, PIXEL_RANGE = "screen", 255
NUMERIC_PARTS = ("bag", "battle", "party")  # the parts that `bins` splits

MAX_HASH_SIZE = 1 << 22

_CROSSED_PARTS = ("battle", "milestones", "party", "place")  # which `HashedNetwork` needs
_UNBOUNDED = 1e9  # a bound beyond this, such as the largest float, stands for none
_MAX_BOUNDS = 4096  # entries of a part that may each have their own
_LEAST_SIDE, _MOST_ASPECT = 8, 4  # of an image
_PIXELS_A_FEATURE = 8  # at most, in what the convolutions make of an image

Activation = Literal["ReLU", "Tanh", "ELU", "GELU", "LeakyReLU", "SiLU"]  # classes of `torch.nn`
Width = Annotated[int, Field(ge=1, le=4096)]
Layers = Annotated[tuple[Width, ...], Field(max_length=16)]
_Sizes = Annotated[tuple[Annotated[int, Field(ge=1, le=1 << 24)], ...], Field(max_length=32)]
_Limits = Annotated[tuple[Annotated[float, Field(allow_inf_nan=False)], ...], Field(min_length=1)]
Bounds = tuple[_Limits, _Limits]  # low and high: one for all entries of a part, or one for each


class Shape(BaseModel):
    """The sizes from which a network is built, and any class of the user's in it.

    Each part in `bounds` is scaled from that range to between 0 and 1. Without an entry, the screen
    is divided by 255 and any other part is left as it is.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    inputs: dict[str, _Sizes]  # the shape of each part of the observation
    choices: _Sizes  # in each part of the action
    width: Width = 128  # features of the built-in encoder, and the default of every other size
    bins: int = Field(0, ge=0, le=64)  # of the piecewise-linear encoding; see `Encoder`
    recurrent: bool = False  # whether an LSTM follows the encoder
    bounds: dict[str, Bounds] = {}
    images: tuple[str, ...] = (SCREEN,)  # the parts that are images, if they are among the inputs
    actor_layers: Layers | None = None
    critic_layers: Layers | None = None
    activation: Activation = "ReLU"
    lstm_width: Width | None = None
    lstm_layers: int = Field(1, ge=1, le=8)
    features_extractor: str | dict[str, Any] | None = None  # a spec, in place of the encoder
    network: str | dict[str, Any] | None = None  # a spec, in place of all
    hash_size: int = Field(0, ge=0, le=MAX_HASH_SIZE)  # rows in the table of `HashedNetwork`

    @model_validator(mode="after")
    def _check_parts(self) -> Self:
        for name, (low, high) in self.bounds.items():
            fits = name in self.inputs and len(low) in (1, math.prod(self.inputs[name]))
            if not fits or len(low) != len(high) or not np.less(low, high).all():
                raise ValueError(f"the bounds of {name!r:.60} do not fit it")
        for name in self.image_names:
            if image_axes(self.inputs[name]) is None:
                raise ValueError(f"{name!r:.60} is no image")
        if self.hash_size and (lack := _lack_for_hashing(self.inputs)):
            raise ValueError(lack)
        return self

    @classmethod
    def of(cls, observations: gym.Space[Any], actions: gym.Space[Any], **settings: Any) -> Self:
        """Returns the shape that fits an env's spaces."""
        if not isinstance(actions, gym.spaces.Discrete | gym.spaces.MultiDiscrete):
            raise UsageError(f"A network needs discrete actions, and the env has {actions}.")
        parts = cast(dict[str, gym.spaces.Box], cast(gym.spaces.Dict, observations).spaces)
        choices = actions.nvec if isinstance(actions, gym.spaces.MultiDiscrete) else [actions.n]
        found = {name: _bounds(space) for name, space in parts.items()}
        images = {name for name, space in parts.items() if image_axes(space.shape)}
        values: dict[str, Any] = {
            "inputs": {name: space.shape for name, space in parts.items()},
            "choices": list(map(int, choices)),
            "bounds": {name: each for name, each in found.items() if each != usual_bounds(name)},
            "images": sorted(images if SCREEN in parts else {SCREEN, *images}),
        }
        if settings.get("hash_size") and (lack := _lack_for_hashing(values["inputs"])):
            raise UsageError(f"{lack}.")
        return cls.model_validate(values | settings)

    @property
    def is_whole(self) -> bool:
        """Whether the encoder is the whole network, and gives the logits and the value."""
        return bool(self.network or self.hash_size)

    @property
    def image_names(self) -> list[str]:
        """The inputs that are images."""
        return sorted(self.inputs.keys() & set(self.images))

    @property
    def flat_names(self) -> list[str]:
        """The other inputs."""
        return sorted(self.inputs.keys() - set(self.images))

    def image_size(self, name: str) -> tuple[int, int, int]:
        """Returns an image's channels, height and width."""
        sizes, axis = self.inputs[name], cast(tuple[int, int], image_axes(self.inputs[name]))[0]
        height, width = sizes[axis : axis + 2]
        return math.prod(sizes) // (height * width), height, width

    @property
    def least_weights(self) -> int:
        """A lower bound on the weights of its network, which is known without building that."""
        if self.network:
            return 0
        sizes = {name: math.prod(self.inputs[name]) for name in self.flat_names}
        if self.hash_size:
            read = sum(size for name, size in sizes.items() if name not in (OPTIONS, DETAILS))
            binned = self.bins * sum(sizes.get(name, 0) for name in NUMERIC_PARTS)
            return self.hash_size + self.width * (self.width + read + binned)
        pixels = sum(math.prod(self.image_size(name)[1:]) for name in self.image_names)
        channels = sum(self.image_size(name)[0] for name in self.image_names)
        binned = self.bins * sum(sizes.get(name, 0) for name in NUMERIC_PARTS)
        inputs = sum(sizes.values()) + pixels // _PIXELS_A_FEATURE + binned
        encoder = 0 if self.features_extractor else self.width * inputs + channels
        actor = (self.width,) if self.actor_layers is None else self.actor_layers
        pairs = zip((*actor, sum(self.choices)), (1, *actor), strict=True)
        return encoder + sum(a * b for a, b in pairs)


def image_axes(sizes: tuple[int, ...]) -> tuple[int, int] | None:
    """Returns the axes of an image's rows and columns, or `None` if that shape is of no image.

    An image has two neighbouring axes of at least 8, neither over four times the other. One more
    axis may stand on either side of them, for channels or frames.
    """
    pairs = [(axis, sizes[axis : axis + 2]) for axis in (0, 1) if 2 <= len(sizes) - axis <= 3]
    if len(sizes) == 3 and sizes[0] == sizes[1]:  # a square, whatever its channels
        del pairs[1]
    fitting = [
        (-min(pair), axis)
        for axis, pair in pairs
        if min(pair) >= _LEAST_SIDE and max(pair) <= _MOST_ASPECT * min(pair)
    ]
    return (min(fitting)[1], min(fitting)[1] + 1) if fitting else None


def _lack_for_hashing(inputs: dict[str, tuple[int, ...]]) -> str | None:
    if missing := [name for name in _CROSSED_PARTS if name not in inputs]:
        return f"hash_size needs the observation part {missing[0]!r}, which obs_type=ram has"
    if other := [name for name, sizes in inputs.items() if len(sizes) != 1]:
        return f"hash_size needs flat parts, and {other[0]!r:.60} is none. Use obs_type=ram"
    if OPTIONS in inputs and DETAILS not in inputs:
        return "hash_size needs env_args.spaces=1 in the options view"
    return None


def usual_bounds(name: str) -> Bounds:
    """Returns the range that a part is taken to have if `Shape.bounds` lacks it."""
    return (0,), (PIXEL_RANGE if name == SCREEN else 1,)


def _bounds(space: gym.spaces.Box) -> Bounds:
    """Returns a space's range. An entry without one gets 0 and 1, which leaves it unscaled."""
    low, high = (each.ravel().astype(np.float64) for each in (space.low, space.high))
    bounded = (low > -_UNBOUNDED) & (high < _UNBOUNDED) & (low < high)
    low, high = np.where(bounded, low, 0), np.where(bounded, high, 1)
    if low.size > _MAX_BOUNDS or not (np.ptp(low) or np.ptp(high)):
        return (float(low.min()),), (float(high.max()),)
    return tuple(low.tolist()), tuple(high.tolist())
