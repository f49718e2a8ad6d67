"""Intervals against SciPy's."""

import numpy as np
import pytest
from scipy import stats

from pokegym.evaluation.statistics import bootstrap, student, wilson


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
    assert student(a, b) == pytest.approx(
        stats.ttest_ind(a, b, equal_var=False).confidence_interval()
    )


def test_equal_values_have_an_interval_of_one_point():
    assert student([3, 3]) == (3, 3)
    assert student([3, 3], [1, 1, 1]) == (2, 2)
