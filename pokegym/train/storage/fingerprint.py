"""A hash of what a training config refers to: the user's code, start files and cloned runs."""

import ast
import hashlib
import importlib.util
import site
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from pokegym import plugins, specs, trust
from pokegym.files import user_path
from pokegym.train.config import Training
from pokegym.train.curriculum import weighted_starts
from pokegym.train.imitation.demonstrations import recorded_runs

_NAME_CODE = {"task", "wrappers", "training_wrappers", "features_extractor", "network", "optimizer"}
_FRAMEWORKS = "pokegym", "gymnasium", "torch", "stable_baselines3", "sb3_contrib"
_LIBRARIES = (
    sysconfig.get_path("stdlib"),
    *site.getsitepackages(),
    site.getusersitepackages(),
    Path(plugins.__file__).parent,
)


def fingerprint(config: Training) -> str:
    """Returns the hash, or `""` if the config names nothing of the user's."""
    env_args = config.all_env_args
    code = {key: env_args.get(key) for key in ("rewards", "observations", "goal")}
    code |= config.model_dump(include=_NAME_CODE)
    listed = config.curriculum.starts if config.curriculum else ()
    starts = [env_args.get("start"), *weighted_starts(() if isinstance(listed, str) else listed)]
    sources: dict[str, str] = {}
    for name in trust.references(_without_arguments(code)):
        plugins.resolve(name)
        module, _, attribute = name.partition(":")
        if module == "__main__":
            sources[name] = _script_part(attribute)
        elif module.partition(".")[0] not in _FRAMEWORKS:
            _collect(module, sources)
    contents = [
        *(sources[module].encode() for module in sorted(sources)),
        *(user_path(name).read_bytes() for name in trust.references({"starts": starts})),
        *(run.log.trajectory().encode() for run in recorded_runs(config)),
    ]
    digests = b"".join(hashlib.sha256(content).digest() for content in contents)
    return hashlib.sha256(digests).hexdigest()[:16] if contents else ""


def _without_arguments(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _without_arguments(item) for key, item in value.items() if key != specs.ARGS}
    return [*map(_without_arguments, value)] if isinstance(value, list | tuple) else value


def _script_part(name: str) -> str:
    """Returns the running script's statements that a name depends on, and so not its seeds."""
    file = getattr(sys.modules["__main__"], "__file__", None)
    body = ast.parse(Path(file).read_bytes()).body if file and Path(file).is_file() else []
    needed, parts = [name], []
    for wanted in needed:
        for node in body:
            targets = getattr(node, "targets", [getattr(node, "target", node)])
            if wanted in [getattr(each, "name", getattr(each, "id", None)) for each in targets]:
                parts.append(ast.unparse(node))
                used = (each.id for each in ast.walk(node) if isinstance(each, ast.Name))
                needed += [each for each in dict.fromkeys(used) if each not in needed]
    return "\n".join(parts)


def _collect(name: str, sources: dict[str, str]) -> None:
    """Adds a module's code without comments, and that of the user's modules that it imports."""
    module = sys.modules[name]
    if name in sources or not (file := getattr(module, "__file__", None) or "").endswith(".py"):
        return
    tree = ast.parse(Path(file).read_bytes())
    sources[name] = ast.unparse(tree)
    for imported in _imports(tree, module.__package__):
        path = getattr(sys.modules.get(imported), "__file__", None)
        same_package = imported.partition(".")[0] == name.partition(".")[0] != "pokegym"
        if path and (same_package or not any(map(Path(path).is_relative_to, map(str, _LIBRARIES)))):
            _collect(imported, sources)


def _imports(tree: ast.AST, package: str | None) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and (package or not node.level):
            base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (base, *(f"{base}.{alias.name}" for alias in node.names))
