"""How the dataset stores a part of the observation."""

import math
from typing import Any

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

_LEVELS = 255


class Packing:
    """Stores a part as it is; or, if `packed`, a flag in a bit and a fraction in a byte.

    Attributes:
        layout: The stored dtype and shape.
    """

    def __init__(self, space: gym.Space[Any], packed: bool) -> None:
        self._dtype, self._shape = np.dtype(space.dtype), space.shape or ()
        is_unit = isinstance(space, gym.spaces.Box) and (space.low.min(), space.high.max()) == (
            0,
            1,
        )
        fits = packed and is_unit and len(self._shape) == 1
        self._has_fractions = fits and self._dtype.kind == "f"
        self._has_flags = fits and not self._has_fractions
        shape = (math.ceil(self._shape[0] / 8),) if self._has_flags else self._shape
        self.layout = np.dtype(np.uint8) if fits else self._dtype, shape

    def pack(self, values: NDArray[Any]) -> NDArray[Any]:
        """Returns what to store for a part, or for a batch of it."""
        if self._has_flags:
            return np.packbits(values, axis=-1)
        return np.rint(values * _LEVELS) if self._has_fractions else values

    def unpack(self, stored: NDArray[Any]) -> NDArray[Any]:
        """Returns a batch of the part."""
        if self._has_flags:
            return np.unpackbits(stored, -1, self._shape[0]).astype(self._dtype, copy=False)
        if self._has_fractions:
            return np.asarray(np.divide(stored, _LEVELS, dtype=self._dtype))
        return stored.copy()
