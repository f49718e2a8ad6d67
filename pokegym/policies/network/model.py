"""The network: one encoder over the observation, an actor and a critic."""

import math
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Self, cast

import gymnasium as gym
import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, model_validator
from torch import Tensor, nn

LstmState = tuple[Tensor, ...]  # an LSTM's

_MAP_BITS, _TILE_BITS = 16, 32  # the first entries of `place`: the map, then x and y too
_MAP_SLOTS, _TILE_SLOTS = 251, 4093  # primes, which ids are hashed to
_PIXEL_RANGE = 255
_UNBOUNDED = 1e9  # a bound beyond this, such as the largest float, stands for none
_MAX_BOUNDS = 4096  # entries of a part that may each have their own
_PIXELS_A_FEATURE = 32  # at most, in what the convolutions make of a screen
_NUMERIC_PARTS = ("bag", "battle", "party")  # the parts that `bins` splits

_Sizes = Annotated[tuple[Annotated[int, Field(ge=1, le=1 << 24)], ...], Field(max_length=32)]
_Limits = Annotated[tuple[Annotated[float, Field(allow_inf_nan=False)], ...], Field(min_length=1)]
Bounds = tuple[_Limits, _Limits]  # low and high: one for all entries of a part, or one for each


class Shape(BaseModel):
    """The sizes from which a network is built.

    Each part in `bounds` is scaled from that range to between 0 and 1. Without an entry, the screen
    is divided by 255 and any other part is left as it is.
    """

    model_config = ConfigDict(frozen=True, extra="forbid")

    inputs: dict[str, _Sizes]  # the shape of each part of the observation
    choices: _Sizes  # in each part of the action
    width: int = Field(128, ge=1, le=4096)  # units in a hidden layer
    bins: int = Field(0, ge=0, le=64)  # of the piecewise-linear encoding; see `Encoder`
    recurrent: bool = False  # whether an LSTM follows the encoder
    bounds: dict[str, Bounds] = {}

    @model_validator(mode="after")
    def _check_bounds(self) -> Self:
        for name, (low, high) in self.bounds.items():
            fits = name in self.inputs and len(low) in (1, math.prod(self.inputs[name]))
            if not fits or len(low) != len(high) or not np.less(low, high).all():
                raise ValueError(f"the bounds of {name!r:.60} do not fit it")
        return self

    @classmethod
    def of(cls, observations: gym.Space[Any], actions: gym.Space[Any], **settings: Any) -> Self:
        """Returns the shape that fits an env's spaces."""
        parts = cast(gym.spaces.Dict, observations).spaces
        choices = actions.nvec if isinstance(actions, gym.spaces.MultiDiscrete) else [actions.n]  # type: ignore[attr-defined]
        inputs = {name: space.shape for name, space in parts.items()}
        found = {name: _bounds(cast(gym.spaces.Box, space)) for name, space in parts.items()}
        bounds = {name: each for name, each in found.items() if each != _usual_bounds(name)}
        return cls.model_validate(
            {"inputs": inputs, "choices": list(map(int, choices)), "bounds": bounds, **settings}
        )

    @property
    def least_weights(self) -> int:
        """A lower bound on the weights of its network, which is known without building that."""
        sizes = {name: math.prod(sizes) for name, sizes in self.inputs.items()}
        screen = sizes.pop("screen", 0) // _PIXELS_A_FEATURE
        binned = self.bins * sum(sizes.get(name, 0) for name in _NUMERIC_PARTS)
        return self.width * (sum(sizes.values()) + screen + binned + self.width + sum(self.choices))


def _bounds(space: gym.spaces.Box) -> Bounds:
    """Returns a space's range. An entry without one gets 0 and 1, which leaves it unscaled."""
    low, high = (each.ravel().astype(np.float64) for each in (space.low, space.high))
    bounded = (low > -_UNBOUNDED) & (high < _UNBOUNDED) & (low < high)
    low, high = np.where(bounded, low, 0), np.where(bounded, high, 1)
    if low.size > _MAX_BOUNDS or not (np.ptp(low) or np.ptp(high)):
        return (float(low.min()),), (float(high.max()),)
    return tuple(low.tolist()), tuple(high.tolist())


def _usual_bounds(name: str) -> Bounds:
    return (0,), (_PIXEL_RANGE if name == "screen" else 1,)


class _Scale(nn.Module):
    """Maps a part from its bounds to the range that the encoder expects of it."""

    def __init__(self, name: str, bounds: Bounds) -> None:
        super().__init__()
        self.name = name
        (low, high), (top,) = map(torch.tensor, bounds), _usual_bounds(name)[1]
        self.register_buffer("low", low, persistent=False)
        self.register_buffer("factor", top / (high - low), persistent=False)

    def forward(self, part: Tensor) -> Tensor:
        scaled = (part.flatten(1).float() - self.get_buffer("low")) * self.get_buffer("factor")
        return scaled.view(part.shape)


class Encoder(nn.Module):
    """Turns a batch of observations into `width` features.

    One linear layer reads all flat parts, the tile grid included. Embeddings of the map and the
    tile are added to its output, and so is a small CNN over the screen, if there is one.

    `bins` adds a piecewise-linear encoding of the party, bag and battle values. The bins are
    narrowest near 0, which makes level 8 and level 9 easy to tell apart.
    """

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.scales = nn.ModuleList(_Scale(*each) for each in shape.bounds.items())
        self._flat_names = sorted(name for name in shape.inputs if name != "screen")
        size = sum(math.prod(shape.inputs[name]) for name in self._flat_names)
        self._binned_names = [
            name for name in _NUMERIC_PARTS if shape.bins and name in shape.inputs
        ]
        size += shape.bins * sum(math.prod(shape.inputs[name]) for name in self._binned_names)
        self.flat = nn.Linear(size, shape.width) if size else None
        self.places = None
        if "place" in shape.inputs:
            self.places = nn.Embedding(_MAP_SLOTS + _TILE_SLOTS, shape.width)
            nn.init.zeros_(self.places.weight)
        self.screen = _convolutions(shape) if "screen" in shape.inputs else None
        self.out = nn.Sequential(nn.LayerNorm(shape.width), nn.ReLU())
        self.register_buffer("_powers", 2 ** torch.arange(_TILE_BITS), persistent=False)
        self.register_buffer("_bins", torch.arange(shape.bins), persistent=False)

    def forward(self, observation: Mapping[str, Tensor]) -> Tensor:
        scaled = {str(scale.name): scale(observation[str(scale.name)]) for scale in self.scales}
        observation, terms = {**observation, **scaled}, []
        if self.flat is not None:
            parts = [observation[name].flatten(1).float() for name in self._flat_names]
            parts += (self._binned(observation[name]) for name in self._binned_names)
            terms.append(self.flat(torch.cat(parts, dim=1)))
        if self.places is not None:
            tile = (observation["place"][:, :_TILE_BITS].long() * self.get_buffer("_powers")).sum(1)
            terms.append(self.places(tile % (1 << _MAP_BITS) % _MAP_SLOTS))
            terms.append(self.places(tile % _TILE_SLOTS + _MAP_SLOTS))
        if self.screen is not None:
            terms.append(self.screen(observation["screen"].permute(0, 3, 1, 2) / _PIXEL_RANGE))
        features: Tensor = self.out(sum(terms))
        return features

    def _binned(self, metrics: Tensor) -> Tensor:
        bins = self.get_buffer("_bins")
        return (metrics.float().sqrt()[..., None] * len(bins) - bins).clamp(0, 1).flatten(1)


def _convolutions(shape: Shape) -> nn.Module:
    height, width, channels = shape.inputs["screen"]
    return nn.Sequential(
        *(nn.Conv2d(channels, 16, 4, stride=4), nn.ReLU()),
        *(nn.Conv2d(16, 16, 2, stride=2), nn.ReLU()),  # now one position for each tile of the map
        *(nn.Flatten(), nn.Linear(16 * (height // 8) * (width // 8), shape.width)),
    )


class Network(nn.Module):
    """The whole policy, free of any training library."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.encoder = Encoder(shape)
        self.lstm = nn.LSTM(shape.width, shape.width) if shape.recurrent else None
        self.actor = _head(shape.width, sum(shape.choices))
        self.critic = _head(shape.width, 1)

    def forward(
        self, observation: Mapping[str, Tensor], memory: LstmState | None = None
    ) -> tuple[Tensor, LstmState | None]:
        """Returns the logits of a batch of observations, and the memory for the next one."""
        features = self.encoder(observation)
        if self.lstm is not None:
            sequence, memory = self.lstm(features[None], memory)
            features = sequence[0]
        return self.actor(features), memory


def _head(width: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(width, width), nn.ReLU(), nn.Linear(width, outputs))


def choose(
    logits: Tensor,
    shape: Shape,
    masks: NDArray[np.bool_] | None,
    rngs: Sequence[np.random.Generator] | None,
) -> NDArray[np.int64]:
    """Returns an action for each row: sampled with that row's generator, or greedy without."""
    scores = logits.detach().cpu().numpy().astype(np.float64)
    if rngs is not None:
        scores += [rng.gumbel(size=scores.shape[1]) for rng in rngs]
    if masks is not None:
        scores[~masks] = -np.inf
    parts = np.split(scores, np.cumsum(shape.choices)[:-1], axis=1)
    actions: NDArray[np.int64] = np.stack([part.argmax(axis=1) for part in parts], axis=1)
    return actions[:, 0] if len(parts) == 1 else actions
