"""95% intervals. Each is a function of its numbers alone, so a report can be made again."""

from collections.abc import Sequence
from functools import lru_cache
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

Interval = tuple[float, float]

LEVEL = 0.95
_RESAMPLES = 10_000
_Z = NormalDist().inv_cdf((1 + LEVEL) / 2)


def wilson(successes: int, trials: int) -> Interval | None:
    """Returns the Wilson score interval of a rate; `None` without trials.

    It is written out because importing `scipy.stats` takes longer than a short evaluation.
    """
    if not trials:
        return None
    middle = (successes + _Z**2 / 2) / (trials + _Z**2)
    half = _Z * (successes * (trials - successes) / trials + _Z**2 / 4) ** 0.5 / (trials + _Z**2)
    return middle - half if successes else 0.0, middle + half if successes < trials else 1.0


def bootstrap(values: Sequence[float], minus: Sequence[float] | None = None) -> Interval | None:
    """Returns the percentile interval of a mean, or of its lead over that of other values.

    One value has no spread to resample, and gives `None`.
    """
    if len(values) < 2 or (minus is not None and len(minus) < 2):
        return None
    means = _resampled_means(tuple(values), 0)
    if minus is not None:
        means = means - _resampled_means(tuple(minus), 1)
    low, high = np.quantile(means, [(1 - LEVEL) / 2, (1 + LEVEL) / 2])
    return float(low), float(high)


def student(values: Sequence[float]) -> Interval | None:
    """Returns the t interval of a mean, for a few training seeds: too few to resample."""
    from scipy import stats

    if len(values) < 2:
        return None
    mean, half = np.mean(values), stats.sem(values) * stats.t.ppf((1 + LEVEL) / 2, len(values) - 1)
    return float(mean - half), float(mean + half)


def welch(values: Sequence[float], minus: Sequence[float]) -> Interval | None:
    """Returns Welch's t interval of the lead of one mean over another."""
    from scipy import stats

    if min(len(values), len(minus)) < 2:
        return None
    lead = float(np.mean(values) - np.mean(minus))
    parts = [(np.var(each, ddof=1) / len(each), len(each) - 1) for each in (values, minus)]
    if not (variance := sum(part for part, _ in parts)):
        return lead, lead
    freedom = variance**2 / sum(part**2 / n for part, n in parts)
    half = float(variance**0.5 * stats.t.ppf((1 + LEVEL) / 2, freedom))
    return lead - half, lead + half


@lru_cache(512)  # a comparison uses each row's for every pair
def _resampled_means(values: tuple[float, ...], seed: int) -> NDArray[np.float64]:
    rng = np.random.default_rng(seed)
    # Scores take few values, so drawing how often each comes up is cheap at any sample size.
    distinct, counts = np.unique(np.asarray(values, np.float64), return_counts=True)
    return rng.multinomial(len(values), counts / len(values), _RESAMPLES) @ distinct / len(values)
