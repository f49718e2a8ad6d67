"""The first part of a network: the built-in encoder, or a module of the user's."""

import math
from collections.abc import Mapping
from typing import Any, cast

import gymnasium as gym
import numpy as np
import torch
from torch import Tensor, nn

from pokegym import specs
from pokegym.errors import UsageError
from pokegym.policies.network.hashed import HashedNetwork
from pokegym.policies.network.shape import (
    NUMERIC_PARTS,
    PIXEL_RANGE,
    SCREEN,
    Bounds,
    Shape,
    image_axes,
    usual_bounds,
)

Batch = Mapping[str, Tensor]

_MAP_BITS, _TILE_BITS = 16, 32  # the first entries of `place`: the map, then x and y too
_PLACE_SIZE = 36
_MAP_SLOTS, _TILE_SLOTS = 251, 4093  # primes, which ids are hashed to
_SMALL_SIDE = 32  # pixels, below which an image is not made smaller


class _Scale(nn.Module):
    """Maps a part from its bounds to its usual ones."""

    def __init__(self, name: str, bounds: Bounds) -> None:
        super().__init__()
        self.name = name
        (low, high), (top,) = map(torch.tensor, bounds), usual_bounds(name)[1]
        self.register_buffer("low", low, persistent=False)
        self.register_buffer("factor", top / (high - low), persistent=False)

    def forward(self, part: Tensor) -> Tensor:
        scaled = (part.flatten(1).float() - self.get_buffer("low")) * self.get_buffer("factor")
        return scaled.view(part.shape)


class BaseEncoder(nn.Module):
    """Turns a batch of observations into `size` features."""

    size: int

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.scales = nn.ModuleList(_Scale(*each) for each in shape.bounds.items())
        self._images = {name: shape.image_size(name) for name in shape.image_names}

    def prepared(self, observation: Batch) -> dict[str, Tensor]:
        """Returns each input as floats from 0 to 1, and an image with its channels first."""
        parts = {name: observation[name].float() for name in self.shape.inputs}
        parts |= {str(scale.name): scale(parts[str(scale.name)]) for scale in self.scales}
        if SCREEN in parts:
            parts[SCREEN] = parts[SCREEN] / PIXEL_RANGE
        for name, size in self._images.items():
            rows, columns = cast(tuple[int, int], image_axes(self.shape.inputs[name]))
            parts[name] = parts[name].movedim((rows + 1, columns + 1), (-2, -1)).reshape(-1, *size)
        return parts


class Encoder(BaseEncoder):
    """The built-in encoder.

    One linear layer reads all flat parts, the tile grid included. Embeddings of the map and the
    tile are added to its output, and so is a small CNN over each image.

    `bins` adds a piecewise-linear encoding of the party, bag and battle values. The bins are
    narrowest near 0, which makes level 8 and level 9 easy to tell apart.
    """

    def __init__(self, shape: Shape) -> None:
        super().__init__(shape)
        self.size, self._flat_names = shape.width, shape.flat_names
        sizes = {name: math.prod(shape.inputs[name]) for name in self._flat_names}
        self._binned_names = [name for name in NUMERIC_PARTS if shape.bins and name in sizes]
        size = sum(sizes.values()) + shape.bins * sum(sizes[name] for name in self._binned_names)
        self.flat = nn.Linear(size, shape.width) if size else None
        self.places = None
        if sizes.get("place", 1) % _PLACE_SIZE == 0:  # a stack of them begins with the newest
            self.places = nn.Embedding(_MAP_SLOTS + _TILE_SLOTS, shape.width)
            nn.init.zeros_(self.places.weight)
        cnns = {name: _convolutions(*size, shape.width) for name, size in self._images.items()}
        self.screen, self._other_images = cnns.pop(SCREEN, None), list(cnns)
        self.images = nn.ModuleList(cnns.values())
        self.out = nn.Sequential(nn.LayerNorm(shape.width), nn.ReLU())
        self.register_buffer("_powers", 2 ** torch.arange(_TILE_BITS), persistent=False)
        self.register_buffer("_bins", torch.arange(shape.bins), persistent=False)

    def forward(self, observation: Batch) -> Tensor:
        parts, terms = self.prepared(observation), []
        if self.flat is not None:
            flat = [parts[name].flatten(1) for name in self._flat_names]
            flat += (self._binned(parts[name]) for name in self._binned_names)
            terms.append(self.flat(torch.cat(flat, dim=1)))
        if self.places is not None:
            bits = parts["place"].flatten(1)[:, :_TILE_BITS].long()
            tile = (bits * self.get_buffer("_powers")).sum(1)
            slots = tile % (1 << _MAP_BITS) % _MAP_SLOTS, tile % _TILE_SLOTS + _MAP_SLOTS
            terms += self.places(torch.stack(slots))  # one lookup has one gradient to fill
        if self.screen is not None:
            terms.append(self.screen(parts[SCREEN]))
        terms += (cnn(parts[n]) for n, cnn in zip(self._other_images, self.images, strict=True))
        features: Tensor = self.out(sum(terms))
        return features

    def _binned(self, metrics: Tensor) -> Tensor:
        bins = self.get_buffer("_bins")
        return (metrics.sqrt()[..., None] * len(bins) - bins).clamp(0, 1).flatten(1)


def _convolutions(channels: int, height: int, width: int, features: int) -> nn.Module:
    if min(height, width) < _SMALL_SIDE:
        first, second = nn.Conv2d(channels, 16, 3, padding=1), nn.Conv2d(16, 16, 3, padding=1)
    else:  # of the screen, this leaves one position for each tile of the map
        first, second = nn.Conv2d(channels, 16, 4, stride=4), nn.Conv2d(16, 16, 2, stride=2)
        height, width = height // 8, width // 8
    last = nn.Linear(16 * height * width, features)
    return nn.Sequential(first, nn.ReLU(), second, nn.ReLU(), nn.Flatten(), last)


class OwnEncoder(BaseEncoder):
    """Runs the user's features extractor, or the user's network, whose outputs it joins."""

    def __init__(self, shape: Shape) -> None:
        super().__init__(shape)
        # SB3 knows an image by this space, though it too hands over floats from 0 to 1.
        images = {n: gym.spaces.Box(0, PIXEL_RANGE, s, np.uint8) for n, s in self._images.items()}
        flat = {name: gym.spaces.Box(0, 1, shape.inputs[name]) for name in shape.flat_names}
        spaces: list[gym.Space[Any]] = [gym.spaces.Dict(dict(flat | images))]
        if shape.network:
            first, *more = shape.choices
            spaces.append(
                gym.spaces.MultiDiscrete([first, *more]) if more else gym.spaces.Discrete(first)
            )
        self.module = specs.build(shape.network or shape.features_extractor, *spaces)
        self._name = type(self.module).__name__
        if not isinstance(self.module, nn.Module):
            raise UsageError(f"{self._name} is not a torch.nn.Module; make it a subclass.")
        with torch.no_grad():
            self.eval()
            self.size = self(
                {name: torch.zeros(2, *each) for name, each in shape.inputs.items()}
            ).shape[1]
            self.train()

    def forward(self, observation: Batch) -> Tensor:
        parts = self.prepared(observation)
        try:
            output = self.module(parts)
        except Exception as error:
            raise UsageError(f"{self._name} raised {type(error).__name__}: {error}") from error
        count, actions = len(next(iter(parts.values()))), sum(self.shape.choices)
        outputs = output if isinstance(output, tuple | list) else [output]
        found = [tuple(getattr(each, "shape", ())) for each in outputs]
        if not self.shape.network:
            if len(found) == 1 and len(found[0]) == 2 and found[0][0] == count:
                return cast(Tensor, outputs[0])
            wanted = f"features of the shape ({count}, N)"
        elif found in ([(count, actions), (count,)], [(count, actions), (count, 1)]):
            return torch.cat([outputs[0], outputs[1].reshape(count, 1)], dim=1)
        else:
            wanted = f"logits of the shape ({count}, {actions}) and values of the shape ({count},)"
        raise UsageError(f"{self._name} must return {wanted}, not {', '.join(map(str, found))}.")


class HashedEncoder(BaseEncoder):
    """Runs `HashedNetwork`, which like a user's network gives the logits and the value."""

    def __init__(self, shape: Shape) -> None:
        super().__init__(shape)
        self.module, self.size = HashedNetwork(shape), sum(shape.choices) + 1

    def forward(self, observation: Batch) -> Tensor:
        outputs: Tensor = self.module(self.prepared(observation))
        return outputs


def make_encoder(shape: Shape) -> BaseEncoder:
    """Returns the encoder that a shape describes."""
    if shape.hash_size:
        return HashedEncoder(shape)
    return (OwnEncoder if shape.network or shape.features_extractor else Encoder)(shape)
