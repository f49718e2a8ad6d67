"""The network: one encoder over the observation, an actor and a critic."""

from collections.abc import Sequence
from itertools import pairwise

from torch import Tensor, nn

from pokegym.policies.network.encoders import Batch, make_encoder
from pokegym.policies.network.shape import Shape

LstmState = tuple[Tensor, ...]  # an LSTM's

MASKED_LOGIT = -1e8  # of a masked action in training; with -inf the entropy would be no number


class Columns(nn.Module):
    """Picks the logits or the value out of what the user's network gives."""

    def __init__(self, columns: slice) -> None:
        super().__init__()
        self._columns = columns

    def forward(self, outputs: Tensor) -> Tensor:
        return outputs[..., self._columns]


LOGITS, VALUE = slice(None, -1), slice(-1, None)


class Network(nn.Module):
    """The whole policy, free of any training library."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.encoder = make_encoder(shape)
        size, self.lstm = self.encoder.size, None
        if shape.recurrent:
            self.lstm = nn.LSTM(size, size := shape.lstm_width or shape.width, shape.lstm_layers)
        if shape.is_whole:
            self.actor, self.critic = (nn.Sequential(Columns(each)) for each in (LOGITS, VALUE))
        else:
            self.actor = _head(shape, size, shape.actor_layers, sum(shape.choices))
            self.critic = _head(shape, size, shape.critic_layers, 1)

    def forward(
        self, observation: Batch, memory: LstmState | None = None
    ) -> tuple[Tensor, LstmState | None]:
        """Returns the logits of a batch of observations, and the memory for the next one."""
        features = self.encoder(observation)
        if self.lstm is not None:
            sequence, memory = self.lstm(features[None], memory)
            features = sequence[0]
        return self.actor(features), memory


def _head(shape: Shape, inputs: int, layers: Sequence[int] | None, outputs: int) -> nn.Sequential:
    sizes = inputs, *([shape.width] if layers is None else layers)
    hidden = ((nn.Linear(*pair), getattr(nn, shape.activation)()) for pair in pairwise(sizes))
    return nn.Sequential(*(each for pair in hidden for each in pair), nn.Linear(sizes[-1], outputs))
