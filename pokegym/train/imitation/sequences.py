"""Cloning with an LSTM, which learns from stretches of episodes."""

from typing import cast

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_sequence, unpack_sequence

from pokegym.policies.network.model import Network
from pokegym.train.imitation.dataset import Dataset

SEQUENCE_STEPS = 16  # through which the gradient flows


class SequenceBatches:
    """Draws stretches of a dataset, and runs a network over them.

    A stretch begins with the state in which the LSTM last left the row before it. So the network
    meets states that have built up over a long time, as it does in play.
    """

    def __init__(self, dataset: Dataset, network: Network) -> None:
        self._dataset, self._network, self._lstm = dataset, network, cast(nn.LSTM, network.lstm)
        size = 2, self._lstm.num_layers, self._lstm.hidden_size
        # The last stays zero, for row -1. NumPy's zeros take no memory until they are written.
        self._states = np.zeros((dataset.capacity + 1, *size), np.float16)

    def draw(self, size: int, rng: np.random.Generator) -> tuple[Tensor, Tensor]:
        """Returns the logits and the actions of about `size` rows."""
        dataset, device = self._dataset, next(self._lstm.parameters()).device
        ends = dataset.draw(max(size // SEQUENCE_STEPS, 1), rng)
        stretches = [dataset.leading_to(end, SEQUENCE_STEPS) for end in ends.tolist()]
        observations, actions = dataset.take(np.concatenate([rows[1:] for rows in stretches]))
        batch = {name: torch.as_tensor(part, device=device) for name, part in observations.items()}
        features = self._network.encoder(batch).split([len(rows) - 1 for rows in stretches])
        before = torch.as_tensor(self._states[[rows[0] for rows in stretches]], device=device)
        memory = tuple(before.float().permute(1, 2, 0, 3).contiguous())
        outputs, after = self._lstm(pack_sequence(features, enforce_sorted=False), memory)
        self._states[ends] = torch.stack(after).detach().permute(2, 0, 1, 3).cpu().numpy()
        logits = self._network.actor(torch.cat(unpack_sequence(outputs)))
        return logits, torch.as_tensor(actions, device=device)
