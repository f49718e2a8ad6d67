"""The ranges of seeds."""

import pytest

from pokegym import UsageError
from pokegym.recording import seeds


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
