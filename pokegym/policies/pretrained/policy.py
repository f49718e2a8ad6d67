"""`baseline:NAME`: a published network as a policy, on ONNX Runtime."""

import gzip
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from pokegym.envs.episode import Observation
from pokegym.errors import UsageError
from pokegym.policies.network.base import NetworkPolicy
from pokegym.policies.network.metadata import Metadata

FOLDER = Path(__file__).with_name("networks")  # has NAME.json and NAME.onnx.gz for each


def names() -> list[str]:
    """Returns the names of the published networks."""
    return sorted(path.stem for path in FOLDER.glob("*.json"))


def check_name(name: str) -> None:
    """Rejects a name that no published network has."""
    if name not in names():
        raise UsageError.unknown("baseline", name, names())


class PretrainedPolicy(NetworkPolicy):
    """A published network. It samples unless `greedy`."""

    def __init__(self, name: str, /, *, greedy: bool = False, temperature: float = 1) -> None:
        import onnxruntime

        check_name(name)
        super().__init__(
            Metadata.read(FOLDER / f"{name}.json"), greedy=greedy, temperature=temperature
        )
        self.profile = replace(self.profile, name=f"baseline:{name}")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # one observation at a time is too little to share out
        model = gzip.decompress((FOLDER / f"{name}.onnx.gz").read_bytes())
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]

    def _logits(self, observation: Observation) -> ArrayLike:
        batch = {name: np.asarray(observation[name], np.float32)[None] for name in self._inputs}
        logits: ArrayLike = self._session.run(None, batch)[0]
        return logits
