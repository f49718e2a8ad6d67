"""Publishing a training's network as `baseline:NAME`.

    python benchmarks/pretrained.py NAME runs/red-badge-imitation/seed=0

The file is ONNX, so that a plain install can play it. Each row of weights is rounded to 8 bits,
which changes the episodes: score the baseline itself afterwards.
"""

import argparse
import gzip
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper

from pokegym.policies.network.files import load_network
from pokegym.policies.network.model import Network
from pokegym.policies.pretrained import policy

_LEAST_ROUNDED = 4096  # weights in a matrix
_LIMITS = "max_steps", "stall_steps"  # a baseline plays with those of its id


class _Logits(torch.nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, *parts: torch.Tensor) -> torch.Tensor:
        return self.network(dict(zip(self.network.shape.inputs, parts, strict=True)))[0]


def as_onnx(network: Network) -> onnx.ModelProto:
    """Returns a model from each observation part, as floats in a batch of one, to the logits."""
    inputs = network.shape.inputs
    example = tuple(torch.ones(1, *sizes) for sizes in inputs.values())
    program = torch.onnx.export(
        _Logits(network).eval(), example, input_names=[*inputs], verbose=False
    )
    model = program.model_proto
    graph = model.graph
    for each in (
        graph,
        *graph.node,
        *graph.value_info,
        *graph.initializer,
        *graph.input,
        *graph.output,
    ):
        each.ClearField("metadata_props")  # they hold this machine's paths
    return model


def round_weights(graph: onnx.GraphProto) -> None:
    """Stores each large matrix as bytes and a scale for each row, which loading multiplies."""
    for tensor in list(graph.initializer):
        weights, name = numpy_helper.to_array(tensor), tensor.name
        if weights.ndim == 2 and weights.size >= _LEAST_ROUNDED and weights.dtype == np.float32:
            largest = np.abs(weights).max(1, keepdims=True)
            scales = np.exp2(np.ceil(np.log2(np.maximum(largest, 1e-30) / 127)))  # these pack well
            graph.initializer.remove(tensor)
            graph.initializer.extend(
                [
                    numpy_helper.from_array(
                        (weights / scales).round().astype(np.int8), f"{name}.bytes"
                    ),
                    numpy_helper.from_array(scales, f"{name}.scales"),
                ]
            )
            graph.node.insert(
                0, helper.make_node("Mul", [f"{name}.whole", f"{name}.scales"], [name])
            )
            cast = helper.make_node(
                "Cast", [f"{name}.bytes"], [f"{name}.whole"], to=onnx.TensorProto.FLOAT
            )
            graph.node.insert(0, cast)


def publish(name: str, training: Path) -> None:
    """Writes a baseline's two files."""
    network, metadata = load_network(training)
    if network.shape.recurrent:
        raise SystemExit("A baseline cannot have an LSTM.")
    round_weights((model := as_onnx(network)).graph)
    policy.FOLDER.mkdir(exist_ok=True)
    packed = gzip.compress(model.SerializeToString(), mtime=0)
    (policy.FOLDER / f"{name}.onnx.gz").write_bytes(packed)
    env_args = {key: value for key, value in metadata.env_args.items() if key not in _LIMITS}
    metadata = metadata.model_copy(update={"env_args": env_args})
    text = metadata.model_dump_json(exclude_defaults=True, exclude={"weights"})
    (policy.FOLDER / f"{name}.json").write_text(f"{text}\n")


def main() -> None:
    """Publishes one network."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("name")
    parser.add_argument("training", type=Path)
    publish(**vars(parser.parse_args()))


if __name__ == "__main__":
    main()
