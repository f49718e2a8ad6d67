"""Choosing actions from logits. It needs no torch."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokegym.policies.network.shape import Shape


def choose(
    logits: ArrayLike,
    shape: Shape,
    masks: NDArray[np.bool_] | None,
    rngs: Sequence[np.random.Generator] | None,
) -> NDArray[np.int64]:
    """Returns an action for each row: sampled with that row's generator, or greedy without."""
    scores = np.asarray(logits).astype(np.float64)
    if rngs is not None:
        scores += [rng.gumbel(size=scores.shape[1]) for rng in rngs]
    if masks is not None:
        scores[~masks] = -np.inf
    parts = np.split(scores, np.cumsum(shape.choices)[:-1], axis=1)
    actions: NDArray[np.int64] = np.stack([part.argmax(axis=1) for part in parts], axis=1)
    return actions[:, 0] if len(parts) == 1 else actions
