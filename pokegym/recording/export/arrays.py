"""The transitions of runs as one `.npz` file."""

import io
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from pokegym.errors import UsageError
from pokegym.files import StrPath, write_file
from pokegym.recording.export.transitions import Transition, transitions
from pokegym.recording.format.run import Run

MAX_ARRAY_BYTES = 1 << 30  # before compression

_MAX_NAME = 200  # characters of a policy's name or an id in a row
_FIELDS = (
    *("action", "reward", "terminated", "truncated", "first", "undone", "seed", "step"),
    *("hold", "frames", "presses", "mask"),
)
_TEXTS = "policy", "env", "run"


def write_arrays(runs: Iterable[Run], path: Path, rom: StrPath | None, **env_args: Any) -> int:
    """Writes the arrays that the manual's page on file formats lists. Returns the row count."""
    runs = list(runs)
    if len({str(run.manifest.env_args.get("obs_type", "both")) for run in runs}) > 1:
        env_args = {"obs_type": "both"} | env_args
    texts = _texts(runs)
    by_option = env_args.get("view") == "options"
    most = sum(run.log.count("option") if by_option else run.steps for run in runs)
    columns: dict[str, list[Any]] = defaultdict(list)
    layout, terms, episode = None, [], -1
    for run in runs:
        for row in transitions(run, rom=rom, **env_args):
            parts = dict(_flat("obs", row.observation))
            if layout is None:
                _check_size(parts, np.array(list(texts.values())).itemsize, most)
            found = {name: np.shape(part) for name, part in parts.items()}
            if (layout := layout or found) != found:
                raise UsageError(
                    f"{run.folder} has other observation parts than the runs before it. Export it "
                    "apart, or choose the parts with --env-arg, such as obs_type=ram."
                )
            episode += row.first
            own = {key: getattr(row, key) for key in _FIELDS} | {"episode": episode}
            for name, value in (parts | own | dict(zip(_TEXTS, texts[run], strict=True))).items():
                columns[name].append(value)
            for name, value in _final(row):
                columns[name][episode:] = [value]
            terms.append(row.rewards)
    if not terms:
        raise UsageError("These runs hold no action to export.")
    for name in dict.fromkeys(name for each in terms for name in each):
        columns[f"reward.{name}"] = [each.get(name, 0.0) for each in terms]
    arrays: dict[str, Any] = {name: np.array(values) for name, values in columns.items()}
    file = io.BytesIO()
    np.savez_compressed(file, **arrays)
    write_file(path, file.getvalue())
    return len(terms)


def _texts(runs: list[Run]) -> dict[Run, tuple[str, str, str]]:
    root = Path(os.path.commonpath([run.folder.absolute().parent for run in runs]))
    return {
        run: (
            run.manifest.policy.name[:_MAX_NAME],
            run.manifest.track.env[:_MAX_NAME],
            run.folder.absolute().relative_to(root).as_posix(),
        )
        for run in runs
    }


def _final(row: Transition) -> Iterator[tuple[str, Any]]:
    yield from _flat("final_obs", row.next_observation)
    yield "final_mask", row.next_mask


def _flat(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Yields the arrays of an observation, each under its dotted name."""
    if isinstance(value, Mapping | tuple):
        for key, inner in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _flat(f"{name}.{key}", inner)
    else:
        yield name, value


def _check_size(parts: Mapping[str, Any], text_bytes: int, rows: int) -> None:
    total = rows * (sum(part.nbytes for part in parts.values()) + len(_TEXTS) * text_bytes)
    if total > MAX_ARRAY_BYTES:
        raise UsageError(
            f"The arrays would take {total >> 20:,} MiB; the limit is "
            f"{MAX_ARRAY_BYTES >> 20:,}. Pick one --seed, or --env-arg obs_type=ram."
        )
