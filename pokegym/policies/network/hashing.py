"""Feature crosses: hashes of several whole numbers that are read from an observation."""

import zlib
from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn

_PRIME = (1 << 31) - 1
_CELL = 4  # tiles along the side of a coarse cell
_MAX_LEVEL = 100
_RECENT = 3  # milestones before the last one reached, which may have been skipped

FIELDS = ("map", "x", "y", "column", "row", "story", "level", "people")


def _code(*names: object) -> int:
    return zlib.crc32(" ".join(map(str, names)).encode())


class Fields(nn.Module):
    """Reads `FIELDS` from the parts `place`, `milestones`, `party` and any `people`."""

    def __init__(self, inputs: Mapping[str, Sequence[int]]) -> None:
        super().__init__()
        place = torch.zeros(inputs["place"][0], 3)
        for column, (first, bits) in enumerate(((0, 16), (16, 8), (24, 8))):
            place[first : first + bits, column] = 2.0 ** torch.arange(bits)
        people = [_code("person", n) % (1 << 16) for n in range(inputs.get("people", [0])[0])]
        powers = [2**back for back in range(_RECENT + 1)]
        self.register_buffer("_powers", torch.tensor([*powers, 0]), persistent=False)
        self.register_buffer("_place", place, persistent=False)
        self.register_buffer("_people", torch.tensor(people).float(), persistent=False)
        self.register_buffer("_order", torch.arange(inputs["milestones"][0]), persistent=False)

    def forward(self, parts: Mapping[str, Tensor]) -> Tensor:
        place = (parts["place"].float() @ self.get_buffer("_place")).long()
        reached, order = parts["milestones"].long(), self.get_buffer("_order")
        last = (reached * (order + 1)).amax(1, keepdim=True)
        back = (last - 1 - order).clamp(0, _RECENT + 1)
        recent = (reached * self.get_buffer("_powers")[back]).sum(1, keepdim=True)
        level = (parts["party"][:, 1:2] * _MAX_LEVEL).round().long()
        people = torch.zeros_like(level)
        if "people" in parts:
            people = (parts["people"].float() * self.get_buffer("_people")).sum(1, True).long()
        story = last * 2 ** (_RECENT + 1) + recent
        return torch.cat([place, place[:, 1:] // _CELL, story, level, people], 1)


class Crosses(nn.Module):
    """Hashes each of some combinations of fields to a row of a table.

    Args:
        fields: The names of the columns that it is given.
        crosses: The combinations, each as names with spaces between them.
        rows: The size of the table.
    """

    def __init__(self, fields: Sequence[str], crosses: Sequence[str], rows: int) -> None:
        super().__init__()
        self._rows = rows
        factors = [[_code(c, name) * (name in c.split()) for c in crosses] for name in fields]
        self.register_buffer("_factors", torch.tensor(factors), persistent=False)
        self.register_buffer("_offsets", torch.tensor([*map(_code, crosses)]), persistent=False)

    def forward(self, fields: Tensor) -> Tensor:
        sums = (fields[:, :, None] * self.get_buffer("_factors")).sum(1)
        return (sums + self.get_buffer("_offsets")) % _PRIME % self._rows
