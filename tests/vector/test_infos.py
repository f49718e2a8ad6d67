import numpy as np
from gymnasium.vector import VectorEnv

from pokegym.vector.infos import batch_infos
from tests.vector.gadgets import assert_same


def test_uneven_infos_are_batched_as_gymnasium_does():
    infos = [
        {"count": 1, "text": "a", "pair": (1, 2), "episode": {"r": 0.5, "l": 3}},
        {},
        {"count": 2, "grid": np.eye(2, dtype=np.uint8), "small": np.float32(1), "pair": (3, 4)},
        {"final_obs": {"x": np.ones(2)}, "final_info": {"won": True, "why": None}},
    ]
    reference, expected = VectorEnv(), {}
    reference.num_envs = len(infos)
    for index, info in enumerate(infos):
        expected = reference._add_info(expected, info, index)
    assert_same(batch_infos(infos), expected)


def test_a_fraction_survives_an_integer_in_the_first_env():
    assert batch_infos([{"x": 0}, {"x": 0.5}])["x"].tolist() == [0, 0.5]
