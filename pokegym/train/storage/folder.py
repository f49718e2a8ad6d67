"""A training's folder: what it holds, and when it may be begun or resumed."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pokegym import trust
from pokegym.config.record import check_format
from pokegym.config.yaml_files import read_yaml, yaml_text
from pokegym.emulators.cores import full_core
from pokegym.errors import UsageError
from pokegym.evaluation.history import HISTORY, TEST
from pokegym.files import StrPath, refuse_links, user_path, write_file
from pokegym.games.catalog import RELEASES
from pokegym.recording.lock import own_folder
from pokegym.tasks.table import find_id
from pokegym.train.config import CONFIG_FORMAT, Training
from pokegym.train.sweep import overridden

CONFIG, GRID, CHECKPOINT = "config.yaml", "grid.yaml", "checkpoint.pt"
PROGRESS, VISITS, WANDB = "progress.csv", "visits.npz", "wandb"
TENSORBOARD, CURRICULUM, IMITATION, DATASET = "tensorboard", "curriculum", "imitation", "lessons"
RANDOM, BLIND = "random", "blind"
UNSCORED = ".unscored"  # exists while the evaluations are of the network as it was before a resume

_MAY_CHANGE = (
    "steps",
    "minutes",
    "test_episodes",
    "blind_replay",
    "ray",
    "device",
    "wandb",
    "env_args.rom",
)


def read_config(path: Path, given: dict[str, Any] | None = None) -> dict[str, Any]:
    """Returns the values in a config file, unless it is from a newer pokegym.

    A saved config may be another person's, so what `given` does not override must be trusted.
    """
    values = read_values(path)
    is_saved = path.name in (CONFIG, GRID) and "format" in values
    return _checked(values, path, given) if is_saved else values


def saved_values(folder: StrPath, given: dict[str, Any] | None = None) -> dict[str, Any]:
    """Returns the values in the config of the training or grid in a folder."""
    if not (path := user_path(folder) / GRID).is_file():
        path = path.with_name(CONFIG)
    if not path.is_file() or "policies" in (values := read_values(path)):
        raise UsageError(f"{folder} holds no training to resume.")
    values = _checked(values, path, given)
    if "observations" in str([values.get("env_args"), values.get("grid")]):
        values.setdefault("scale_inputs", False)  # release 1.0 saved no such key, and did not scale
    return values


def saved_config(folder: StrPath, given: dict[str, Any] | None = None) -> Training:
    """Returns the config of the training in a folder."""
    path = user_path(folder) / CONFIG
    config = Training.with_defaults(saved_values(folder, given), path)
    if path.is_file() and "scale_inputs" not in read_values(path):  # release 1.0 had no native core
        title = find_id(config.env)[0]
        return _with_core(config, full_core(next(r.console for r in RELEASES if r.title == title)))
    return config


def on_saved_core(config: Training, folder: Path) -> Training:
    """Returns a config with the core that the folder's training began on, unless it names one."""
    if not (folder / CONFIG).is_file():
        return config
    return _with_core(config, saved_config(folder, config.model_dump()).env_args.get("core"))


def _with_core(config: Training, core: str | None) -> Training:
    if core is None or config.env_args.get("core"):
        return config
    return config.model_copy(update={"env_args": config.env_args | {"core": core}})


def read_values(path: Path) -> dict[str, Any]:
    """Returns the values in a config file, none of which may be acted on unchecked."""
    values = read_yaml(path)
    check_format(values, CONFIG_FORMAT, path)
    return values


def _checked(values: dict[str, Any], path: Path, given: dict[str, Any] | None) -> dict[str, Any]:
    env_args = values.get("env_args")
    if isinstance(env_args, dict) and trust.untrusted({"rom": env_args.get("rom")}):
        del env_args["rom"]  # the imported ROM serves
    trust.check(overridden(values, given or {}), path, given)
    return values


@contextmanager
def claimed(folder: Path, config: Training, resume: bool) -> Iterator[None]:
    """Holds a folder for a training, and keeps the config in it."""
    with own_folder(folder, CONFIG):
        trust.remember(config.model_dump() | {"env_args": config.all_env_args})
        if resume:
            _check_resumable(folder, config)
            if (folder / TEST).exists() and config != saved_config(folder):
                write_file(folder / UNSCORED, b"")
        elif _learned_nothing(folder):
            shutil.rmtree(folder / TENSORBOARD, ignore_errors=True)
            (folder / PROGRESS).unlink(missing_ok=True)
        elif (folder / CONFIG).exists():
            raise _in_use(folder)
        refuse_links(folder, PROGRESS, WANDB)
        for name in ("", CURRICULUM, IMITATION, DATASET):
            for left_by_a_kill in (folder / name).glob(".*.partial"):
                left_by_a_kill.unlink()
        write_file(folder / CONFIG, config.to_yaml().encode())
        yield


def claim_grid(
    folder: Path, values: dict[str, Any], trainings: dict[str, Training], resume: bool
) -> None:
    """Keeps a grid's config in its folder, from which it can be resumed."""
    with own_folder(folder, GRID):
        trust.remember(values)
        begun = [path.parent for path in folder.glob(f"*/{CONFIG}")]
        if resume:
            for each in begun:
                if each.name in trainings:
                    _check_resumable(each, trainings[each.name])
        elif (folder / GRID).exists():
            is_ours = "format" in read_yaml(folder / GRID)
            if not is_ours or not all(map(_learned_nothing, begun)):
                raise _in_use(folder)
        head = {"format": CONFIG_FORMAT, "scale_inputs": True}
        write_file(folder / GRID, yaml_text(head | values).encode())


def _in_use(folder: Path) -> UsageError:
    return UsageError(f"{folder} is in use already. Add --resume, or use another folder.")


def _learned_nothing(folder: Path) -> bool:
    """Returns whether a training failed there before its first checkpoint."""
    names = {path.name for path in folder.glob("[!.]*")}
    return names - {PROGRESS, WANDB} == {CONFIG, TENSORBOARD}


def _check_resumable(folder: Path, config: Training) -> None:
    saved, config = saved_config(folder, config.model_dump()), on_saved_core(config, folder)
    old, new = (_dotted(each.model_dump(mode="json")) for each in (saved, config))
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
