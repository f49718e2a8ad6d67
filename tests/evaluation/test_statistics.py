"""Intervals against SciPy's, and the ranges of seeds."""

import numpy as np
import pytest
from scipy import stats

from pokegym import UsageError
from pokegym.evaluation.statistics import bootstrap, student, welch, wilson
from pokegym.recording import seeds


@pytest.mark.parametrize(("wins", "trials"), [(0, 1), (0, 10), (3, 10), (50, 50), (81, 263)])
def test_wilson(wins, trials):
    assert wilson(wins, trials) == pytest.approx(
        stats.binomtest(wins, trials).proportion_ci(method="wilson")
    )


def test_bootstrap():
    rng = np.random.default_rng(1)
    a, b = rng.integers(13, size=60), rng.integers(9, size=40)
    one = stats.bootstrap([a], np.mean, method="percentile", rng=rng)
    two = stats.bootstrap([a, b], lambda x, y: x.mean() - y.mean(), method="percentile", rng=rng)
    assert bootstrap(a) == pytest.approx(one.confidence_interval, abs=0.06)
    assert bootstrap(a, b) == pytest.approx(two.confidence_interval, abs=0.06)
    assert bootstrap([3]) is None


def test_t_intervals():
    a, b = [7.1, 8.4, 6.0], [2, 3, 3, 5, 1]
    assert student(a) == pytest.approx(stats.ttest_1samp(a, 0).confidence_interval())
    assert welch(a, b) == pytest.approx(
        stats.ttest_ind(a, b, equal_var=False).confidence_interval()
    )


def test_seeds_never_overlap():
    last = len(seeds.TRAINING) // seeds.MAX_ENVS - 1
    assert seeds.evaluation_seeds(2, 5) == range(5, 7)
    assert (
        seeds.evaluation_seeds(1, len(seeds.TEST) - 1)[0]
        < seeds.evaluation_seeds(1, 0, "validation")[0]
    )
    assert (
        seeds.VALIDATION[-1] < seeds.training_seed(0) < seeds.training_seed(0, seeds.MAX_ENVS - 1)
    )
    assert seeds.training_seed(0, seeds.MAX_ENVS - 1) < seeds.training_seed(1)
    assert seeds.training_seed(last, seeds.MAX_ENVS - 1) < 2**32
    for bad in (
        lambda: seeds.evaluation_seeds(2, len(seeds.TEST) - 1),
        lambda: seeds.training_seed(-1),
    ):
        with pytest.raises(UsageError):
            bad()
