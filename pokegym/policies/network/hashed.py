"""A network that can memorise a long route: hashed embeddings, and a score for each option."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from pokegym.policies.network.hashing import FIELDS, Crosses, Fields
from pokegym.policies.network.shape import NUMERIC_PARTS, Shape
from pokegym.wrappers.option_details import DETAILS, HASH_BITS, NUMBERS, OPTIONS

_OF_STORY = ("map", "story", "story map", "story level")
_OF_PLACE = (
    *("map x", "map y", "map x y", "story map column row", "story map x y"),
    *("story map people", "map people x y"),
)
_OF_OPTION = (
    *("id", "subject", "subject story", "id map", "id story map", "id story map people"),
    *("id map x y", "id story map column row"),
)
_NOT_IN_BATTLE = ("events", "people", "place", "tiles", "visited")  # they would only be overfitted
_EMBEDDING, _OPTION_WIDTH, _BLOCKS = 16, 64, 2
_GAIN = 4.0  # of the embeddings: a row is seldom drawn, so it must learn faster than the layers
_FIRST_GAIN = 0.25  # of the first layer, where hundreds of inputs are 1 at a time
_DROPOUT = 0.1  # of whole embeddings, so that a combination never seen falls back on the others
_EMPTY_LOGIT = -1e4


def _not_zero(values: Tensor) -> Tensor:
    """Returns the indexes that are worth computing. An exported graph has fixed sizes, so all."""
    return torch.arange(len(values)) if torch.compiler.is_exporting() else values.nonzero()[:, 0]


class _Slots(NamedTuple):
    """The slots of a batch of observations."""

    held: Tensor  # for each observation and slot, 1 if it holds an option
    picked: Tensor  # those that are computed, as indexes into the flattened `held`
    owners: Tensor  # the observation of each of those

    def spread(self, rows: Tensor) -> Tensor:
        """Returns rows for the picked slots by observation and slot, with zeros for the others."""
        whole = rows.new_zeros(self.held.numel(), rows.shape[1]).index_copy(0, self.picked, rows)
        return whole.view(*self.held.shape, -1)


class _GatedBlock(nn.Module):
    """A residual layer whose units are products, as of a tile and of whether the party is hurt."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm, self.up = nn.LayerNorm(width), nn.Linear(width, 2 * width)
        self.down = nn.Linear(width, width)

    def forward(self, features: Tensor) -> Tensor:
        gate, value = self.up(self.norm(features)).chunk(2, 1)
        change: Tensor = self.down(functional.silu(gate) * value)
        return features + change


class _OptionScorer(nn.Module):
    """Embeds each option on offer, and scores it against the state's features."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self._slots = shape.choices[0]
        self.crosses = Crosses((*FIELDS, "id", "subject"), _OF_OPTION, shape.hash_size)
        self._kinds = shape.inputs[OPTIONS][0] // self._slots - 8  # before the bits of a short hash
        inputs = len(_OF_OPTION) * _EMBEDDING + self._kinds + NUMBERS
        self.embed = nn.Linear(inputs, _OPTION_WIDTH)
        self.summary = nn.Linear(_OPTION_WIDTH, shape.width, bias=False)
        self.query = nn.Linear(shape.width, 2 * _OPTION_WIDTH)
        self.block, self.score = _GatedBlock(_OPTION_WIDTH), nn.Linear(_OPTION_WIDTH, 1)
        self.register_buffer("_powers", 2 ** torch.arange(HASH_BITS), persistent=False)

    def read(self, parts: Mapping[str, Tensor], fields: Tensor) -> tuple[_Slots, Tensor, Tensor]:
        """Returns the slots to score, and for each its rows of the table and its numbers."""
        kinds = parts[OPTIONS].reshape(len(fields) * self._slots, -1)[:, : self._kinds]
        held = kinds.amax(1)
        picked = _not_zero(held)
        slots = _Slots(held.view(-1, self._slots), picked, picked // self._slots)
        details = parts[DETAILS].reshape(len(held), -1).index_select(0, picked)
        bits = details[:, :-NUMBERS].reshape(-1, 2, HASH_BITS).long()
        hashes = (bits * self.get_buffer("_powers")).sum(2)
        rows = self.crosses(torch.cat([fields.index_select(0, slots.owners), hashes], 1))
        numbers = kinds.index_select(0, picked), _GAIN * details[:, -NUMBERS:]
        return slots, rows, torch.cat(numbers, 1)

    def summarise(self, slots: _Slots, options: Tensor) -> Tensor:
        """Returns features of what is on offer."""
        sums = (slots.spread(options) * slots.held[..., None]).sum(1)
        summary: Tensor = self.summary(sums / slots.held.sum(1, keepdim=True).clamp(min=1))
        return summary

    def forward(self, features: Tensor, slots: _Slots, options: Tensor) -> Tensor:
        query, shift = self.query(features).index_select(0, slots.owners).chunk(2, 1)
        scores = (query * options).sum(1, keepdim=True) / math.sqrt(_OPTION_WIDTH)
        scores = scores + self.score(self.block(options + shift))
        return torch.where(slots.held > 0, slots.spread(scores)[..., 0], _EMPTY_LOGIT)


class HashedNetwork(nn.Module):
    """Returns the logits and then the value, from parts that lie between 0 and 1.

    One linear layer reads the parts. Embeddings of crosses such as (story, map, tile) are added,
    and gated residual layers follow. In the options view each option is scored on its own, so that
    its slot does not matter. The first layer and the table begin at zero: what was never seen has
    no effect.
    """

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        width, sizes = shape.width, {name: size for name, (size,) in shape.inputs.items()}
        self.options = _OptionScorer(shape) if DETAILS in sizes else None
        if self.options:
            del sizes[OPTIONS], sizes[DETAILS]
        self._of_place = [name for name in _NOT_IN_BATTLE if name in sizes]
        self._others = sorted(sizes.keys() - self._of_place)
        self._place_size = sum(sizes[name] for name in self._of_place)
        self._binned = [name for name in NUMERIC_PARTS if name in sizes]
        inputs = sum(sizes.values()) + shape.bins * sum(sizes[name] for name in self._binned)
        self.first = nn.Parameter(torch.zeros(inputs, width))
        self.table = nn.Parameter(torch.zeros(shape.hash_size, _EMBEDDING))
        self.fields = Fields(shape.inputs)
        self.crosses = Crosses(FIELDS, (*_OF_STORY, *_OF_PLACE), shape.hash_size)
        self.mix = nn.Linear(_EMBEDDING * len((*_OF_STORY, *_OF_PLACE)), width)
        self.trunk = nn.Sequential(
            *(_GatedBlock(width) for _ in range(_BLOCKS)), nn.LayerNorm(width)
        )
        self.actor = None if self.options else nn.Linear(width, sum(shape.choices))
        self.critic = nn.Linear(width, 1)
        nn.init.zeros_(self.critic.weight)
        self.register_buffer("_bins", torch.arange(shape.bins), persistent=False)

    def forward(self, parts: Mapping[str, Tensor]) -> Tensor:
        fields, is_free = self.fields(parts), 1 - parts["battle"][:, :1]
        rows = self.crosses(fields)
        if self.options:
            slots, option_rows, numbers = self.options.read(parts, fields)
            own, of_options = self._look_up(rows, option_rows)
            options = self.options.embed(torch.cat([of_options, numbers], 1))
        else:
            (own,) = self._look_up(rows)
        split = len(_OF_STORY) * _EMBEDDING
        features = self._first_layer(parts, is_free)
        features = features + self.mix(torch.cat([own[:, :split], own[:, split:] * is_free], 1))
        if self.options:
            features = self.trunk(features + self.options.summarise(slots, options))
            logits = self.options(features, slots, options)
        elif self.actor:
            logits = self.actor(features := self.trunk(features))
        return torch.cat([logits, self.critic(features)], 1)

    def _look_up(self, *rows: Tensor) -> list[Tensor]:
        """Returns the joined embeddings for each matrix of rows. One lookup fills one gradient."""
        found = _GAIN * self.table.index_select(0, torch.cat([each.flatten() for each in rows]))
        if self.training:
            found = found * (torch.rand_like(found[:, :1]) >= _DROPOUT)
        pieces = zip(torch.split(found, [each.numel() for each in rows]), rows, strict=True)
        return [piece.view(len(each), each.shape[1] * _EMBEDDING) for piece, each in pieces]

    def _first_layer(self, parts: Mapping[str, Tensor], is_free: Tensor) -> Tensor:
        """Multiplies only the inputs that are not zero throughout the batch, which most are."""
        bins = self.get_buffer("_bins")
        numbers = torch.cat([parts[name] for name in self._binned], 1)
        binned = (numbers.sqrt()[..., None] * len(bins) - bins).clamp(0, 1).flatten(1)
        inputs = torch.cat([*(parts[name] for name in (*self._of_place, *self._others)), binned], 1)
        inputs[:, : self._place_size] *= is_free
        used = _not_zero(inputs.amax(0))
        return _FIRST_GAIN * (inputs.index_select(1, used) @ self.first.index_select(0, used))
