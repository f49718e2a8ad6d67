"""A hash of what a training config refers to: the user's code, start files and cloned runs."""

import ast
import hashlib
import importlib.util
import site
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path

from pokegym import plugins, trust
from pokegym.files import user_path
from pokegym.train.config import Training
from pokegym.train.imitation.demonstrations import recorded_runs

_LIBRARIES = (
    sysconfig.get_path("stdlib"),
    *site.getsitepackages(),
    site.getusersitepackages(),
    Path(plugins.__file__).parent,
)


def fingerprint(config: Training) -> str:
    """Returns the hash, or `""` if the config names nothing of the user's."""
    env_args = config.all_env_args
    code = {key: env_args.get(key) for key in ("rewards", "observations")} | {"task": config.task}
    starts = {"starts": [env_args.get("start"), config.curriculum and config.curriculum.starts]}
    sources: dict[str, str] = {}
    for name in trust.references(code):
        plugins.resolve(name)
        _collect(name.partition(":")[0], sources)
    contents = [
        *(sources[module].encode() for module in sorted(sources)),
        *(user_path(name).read_bytes() for name in trust.references(starts)),
        *(run.log.trajectory().encode() for run in recorded_runs(config)),
    ]
    digests = b"".join(hashlib.sha256(content).digest() for content in contents)
    return hashlib.sha256(digests).hexdigest()[:16] if contents else ""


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
