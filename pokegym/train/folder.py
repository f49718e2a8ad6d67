"""A training's folder: what it holds, and when it may be begun or resumed."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pokegym.errors import UsageError
from pokegym.files import StrPath, user_path, write_file
from pokegym.runs.folders import check_empty
from pokegym.runs.record import check_format
from pokegym.runs.recorder import sole_writer
from pokegym.runs.yaml_files import read_yaml, yaml_text
from pokegym.train.config import CONFIG_FORMAT, Training

CONFIG, GRID, CHECKPOINT, HISTORY = "config.yaml", "grid.yaml", "checkpoint.pt", "history.json"
TENSORBOARD, CURRICULUM, IMITATION, LESSONS = "tensorboard", "curriculum", "imitation", "lessons"
TEST, RANDOM, BLIND = EVALUATIONS = "test", "random", "blind"

_MAY_CHANGE = ("steps", "minutes", "test_episodes", "blind_replay", "ray", "env_args.rom")


def read_config(path: Path) -> dict[str, Any]:
    """Returns the values in a config file, unless it is from a newer pokegym."""
    values = read_yaml(path)
    check_format(values, CONFIG_FORMAT, path)
    return values


def saved_config(folder: StrPath) -> Training:
    """Returns the config of the training in a folder."""
    path = user_path(folder) / CONFIG
    if not path.is_file() or "policies" in (values := read_config(path)):
        raise UsageError(f"{folder} holds no training to resume.")
    return Training.with_defaults(values, path)


@contextmanager
def claimed(folder: Path, config: Training, resume: bool) -> Iterator[None]:
    """Holds a folder for a training, and keeps the config in it."""
    if folder.is_dir() and not (folder / CONFIG).exists():
        check_empty(folder)
    with sole_writer(folder):
        if resume:
            _check_resumable(folder, config)
            if config != saved_config(folder):
                remove_evaluations(folder)
        elif _learned_nothing(folder):
            shutil.rmtree(folder / TENSORBOARD)
        elif (folder / CONFIG).exists():
            raise _in_use(folder)
        for name in ("", CURRICULUM, IMITATION, LESSONS):
            for left_by_a_kill in (folder / name).glob(".*.partial"):
                left_by_a_kill.unlink()
        write_file(folder / CONFIG, config.to_yaml().encode())
        yield


def claim_grid(
    folder: Path, values: dict[str, Any], trainings: dict[str, Training], resume: bool
) -> None:
    """Keeps a grid's config in its folder, from which it can be resumed."""
    if folder.is_dir() and not (folder / GRID).exists():
        check_empty(folder)
    with sole_writer(folder):
        begun = [path.parent for path in folder.glob(f"*/{CONFIG}")]
        if resume:
            for each in begun:
                if each.name in trainings:
                    _check_resumable(each, trainings[each.name])
        elif (folder / GRID).exists():
            is_ours = "format" in read_yaml(folder / GRID)
            if not is_ours or not all(map(_learned_nothing, begun)):
                raise _in_use(folder)
        write_file(folder / GRID, yaml_text({"format": CONFIG_FORMAT} | values).encode())


def remove_evaluations(folder: Path) -> None:
    """Removes the scores, which are of the network as it was."""
    for name in EVALUATIONS:
        shutil.rmtree(folder / name, ignore_errors=True)


def _in_use(folder: Path) -> UsageError:
    return UsageError(f"{folder} is in use already. Add --resume, or use another folder.")


def _learned_nothing(folder: Path) -> bool:
    """Returns whether a training failed there before its first checkpoint."""
    return {path.name for path in folder.glob("[!.]*")} == {CONFIG, TENSORBOARD}


def _check_resumable(folder: Path, config: Training) -> None:
    old, new = (_dotted(each.model_dump(mode="json")) for each in (saved_config(folder), config))
    for key in old | new:
        if old.get(key) != new.get(key) and not {key, key.partition(".")[0]} & set(_MAY_CHANGE):
            raise UsageError(
                f"{folder} has {key} = {old.get(key)}; it cannot resume as {new.get(key)}."
            )
    if (folder / HISTORY).exists() and not (folder / CHECKPOINT).exists():
        raise UsageError(f"{folder} has lost its {CHECKPOINT}; resuming needs it.")


def _dotted(values: dict[str, Any]) -> dict[str, Any]:
    """Returns the keys of the sections as `--set` spells them."""
    dotted: dict[str, Any] = {}
    for key, value in values.items():
        is_section = isinstance(value, dict)
        dotted |= {f"{key}.{k}": v for k, v in value.items()} if is_section else {key: value}
    return dotted
