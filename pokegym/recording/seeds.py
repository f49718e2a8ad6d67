"""Three ranges of episode seeds that never overlap.

A training env is seeded once, and draws the seeds of its later episodes from 2**32 up.
"""

from pokegym.errors import UsageError

TEST = range(2**30)
VALIDATION = range(2**30, 2**31)
TRAINING = range(2**31, 2**32)
SPLITS = {"test": TEST, "validation": VALIDATION}

MAX_ENVS = 2**12  # of one training


def evaluation_seeds(episodes: int, first: int = 0, split: str = "test") -> range:
    """Returns the seeds of an evaluation, from the split's `first`. Test seeds are 0, 1, 2..."""
    if split not in SPLITS:
        raise UsageError.unknown("split", split, SPLITS)
    seeds = SPLITS[split]
    if first < 0 or first + episodes > len(seeds):
        raise UsageError(f"Seeds run from 0 to {len(seeds) - 1:,}; {first:,} does not fit.")
    return seeds[first : first + episodes]


def training_seed(seed: int, env_index: int = 0) -> int:
    """Returns the first seed of one env of a training.

    The envs of a training get consecutive seeds, so a vector env can be given that of env 0.
    """
    limit = len(TRAINING) // MAX_ENVS
    if not 0 <= seed < limit:
        raise UsageError(f"A training seed is from 0 to {limit - 1:,}, not {seed}.")
    if not 0 <= env_index < MAX_ENVS:
        raise UsageError(f"A training has at most {MAX_ENVS:,} envs.")
    return TRAINING[seed * MAX_ENVS + env_index]


def resumed_seed(seed: int, steps: int) -> int:
    """Returns env 0's seed after so many steps, so that new episodes do not repeat the first."""
    return TRAINING.stop * steps + training_seed(seed)
