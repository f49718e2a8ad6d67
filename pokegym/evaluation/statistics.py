"""95% intervals. Each is a function of its numbers alone, so a report can be made again."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import scipy  # loads scipy.special on first use; scipy.stats would take seconds
from numpy.typing import NDArray

Interval = tuple[float, float]

LEVEL = 0.95
_RESAMPLES = 10_000


def wilson(successes: int, trials: int) -> Interval | None:
    """Returns the Wilson score interval of a rate; `None` without trials."""
    if not trials:
        return None
    z = float(scipy.special.ndtri((1 + LEVEL) / 2))
    rate, divisor = successes / trials, 2 * (trials + z**2)
    centre = (2 * trials * rate + z**2) / divisor
    half = z / divisor * math.sqrt(4 * trials * rate * (1 - rate) + z**2)
    return centre - half if successes else 0.0, centre + half if successes < trials else 1.0


def score_interval(scores: Sequence[float], most: float) -> Interval | None:
    """Returns the interval of the mean of episodes' scores, which lie between 0 and `most`.

    Equal scores resample to one point. Wilson's interval then limits the share of episodes that
    would score otherwise, and those may score anything.
    """
    if not are_equal(scores):
        return bootstrap(scores)
    same, _ = wilson(len(scores), len(scores)) or (0, 1)
    score = scores[0]
    return same * score, score + (1 - same) * max(most - score, 0)


def are_equal(values: Sequence[float]) -> bool:
    """Returns whether several values have no spread to estimate an interval from."""
    return len(values) > 1 and math.isclose(min(values), max(values))


def difference(a: float, of_a: Interval, b: float, of_b: Interval) -> Interval:
    """Returns Newcombe's interval of `a - b`, from the interval of each."""
    below, above = math.hypot(a - of_a[0], of_b[1] - b), math.hypot(of_a[1] - a, b - of_b[0])
    return a - b - below, a - b + above


def bootstrap(values: Sequence[float], minus: Sequence[float] | None = None) -> Interval | None:
    """Returns the percentile interval of a mean, or of its lead over that of other values.

    One value has no spread to resample, and gives `None`. `scipy.stats.bootstrap` is not used:
    it draws other samples than those behind the published intervals.
    """
    if len(values) < 2 or (minus is not None and len(minus) < 2):
        return None
    means = _resampled_means(tuple(values), 0)
    if minus is not None:
        means = means - _resampled_means(tuple(minus), 1)
    low, high = np.quantile(means, [(1 - LEVEL) / 2, (1 + LEVEL) / 2])
    return float(low), float(high)


def student(values: Sequence[float], minus: Sequence[float] | None = None) -> Interval | None:
    """Returns the t interval of a mean, or Welch's interval of a difference of means.

    It is for training seeds, which are too few to resample.
    """
    if len(values) < 2 or (minus is not None and len(minus) < 2):
        return None
    mean = float(np.mean(values) - np.mean(minus or [0]))
    varied = [each for each in (values, minus) if each and np.ptp(each)]
    if not varied:
        return mean, mean
    sizes = np.array([len(each) for each in varied])
    errors = np.array([np.var(each, ddof=1) for each in varied]) / sizes  # squared, of each mean
    freedom = errors.sum() ** 2 / (errors**2 / (sizes - 1)).sum()
    half = float(scipy.special.stdtrit(freedom, (1 + LEVEL) / 2) * np.sqrt(errors.sum()))
    return mean - half, mean + half


def interquartile_mean(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    """Returns the mean along the last axis without its lowest and highest quarter."""
    cut = scores.shape[-1] // 4
    return np.asarray(np.sort(scores)[..., cut : scores.shape[-1] - cut].mean(-1))


def stratified_iqm(tasks: Sequence[Sequence[Sequence[float]]]) -> tuple[float, Interval]:
    """Returns the interquartile mean of all runs' mean scores, and its interval.

    The interval is the stratified bootstrap of Agarwal et al. (2021), which resamples the runs
    within each task. That has no width if the runs agree, so it is widened to hold the interval
    that the runs' episodes alone give.

    Args:
        tasks: For each task its runs, and for each run its episodes' scores, from 0 to 1.
    """
    rng = np.random.default_rng(0)
    means = [np.array([np.mean(run) for run in runs]) for runs in tasks]
    estimate = float(interquartile_mean(np.concatenate(means)))
    by_runs = np.hstack([rng.choice(each, (_RESAMPLES, len(each))) for each in means])
    by_episodes = np.stack([_likely_means(run, rng) for runs in tasks for run in runs], axis=1)
    ends = [(1 - LEVEL) / 2, (1 + LEVEL) / 2]
    bounds = [np.quantile(interquartile_mean(each), ends) for each in (by_runs, by_episodes)]
    return estimate, (min(estimate, float(np.min(bounds))), max(estimate, float(np.max(bounds))))


def _likely_means(scores: Sequence[float], rng: np.random.Generator) -> NDArray[np.float64]:
    """Draws from the Bayesian bootstrap of a mean, with Jeffreys' half a score at 0 and at 1."""
    distinct, counts = np.unique(np.asarray(scores, np.float64), return_counts=True)
    shares = rng.dirichlet([*counts, 0.5, 0.5], _RESAMPLES)
    return np.asarray(shares @ np.array([*distinct, 0, 1]))


@lru_cache(512)  # a comparison uses each row's for every pair
def _resampled_means(values: tuple[float, ...], seed: int) -> NDArray[np.float64]:
    rng = np.random.default_rng(seed)
    # Scores take few values, so drawing how often each comes up is cheap at any sample size.
    distinct, counts = np.unique(np.asarray(values, np.float64), return_counts=True)
    return rng.multinomial(len(values), counts / len(values), _RESAMPLES) @ distinct / len(values)
