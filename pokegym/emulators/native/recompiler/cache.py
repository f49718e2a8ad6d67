"""A ROM's compiled code in the data folder: building it once, and loading it as it appears."""

import pickle
import subprocess
import sys
import threading
import time
import warnings
from functools import cache
from pathlib import Path

from filelock import FileLock, Timeout
from rich.console import Console
from rich.progress import Progress

from pokegym.cpus import usable_cpus
from pokegym.emulators.native import compiler
from pokegym.emulators.native.library import load, native_folder
from pokegym.emulators.native.program import Program
from pokegym.errors import SetupError
from pokegym.files import HOME_VARIABLE, make_folder

_POLL_SECONDS = 0.1
# `python -m` would not find a package that its parent imported from a folder on `sys.path`.
_BUILDER = (
    f"import sys; sys.path.append(sys.argv[1]); from {__package__} import build; build.main()"
)


class CompiledCode:
    """The libraries of one program. Machines run meanwhile, and interpret what is missing.

    Attributes:
        folder: Where they are kept, named for the ROM, the recompiler and the compiler.
        error: Why the rest cannot be built, once that is known.
    """

    def __init__(self, program: Program) -> None:
        self.folder = native_folder() / compiler.digest([program.seen, program.unseen, *_tools()])
        self.error: str | None = None
        self._program = program
        self._installed: set[Path] = set()
        self._installing = threading.Lock()
        self._builder: threading.Thread | None = None
        self._install()

    @property
    def share(self) -> float:
        """How much is installed, from 0 to 1."""
        names = [path.stem for path in tuple(self._installed)]
        return len(names) / int(names[0].rpartition("-")[2]) if names else 0

    def build(self, seconds: float) -> None:
        """Builds the rest in the background, and waits so long for it with a progress bar."""
        if self.share == 1:
            return
        if self._builder is None:
            self._builder = threading.Thread(target=self._build, name="recompiler", daemon=True)
            self._builder.start()
        console, deadline = Console(stderr=True), time.monotonic() + seconds
        with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
            task = progress.add_task("Compiling the ROM, once", total=1)
            while self._builder.is_alive() and time.monotonic() < deadline:
                progress.update(task, completed=self.share)
                self._builder.join(_POLL_SECONDS)

    def _install(self) -> None:
        with self._installing:
            for path in set(self.folder.glob("*.so")) - self._installed:
                self._program.install(load(path))
                self._installed.add(path)

    def _build(self) -> None:
        """Runs the builder, or waits for that of another process and takes over if it ends."""
        try:
            make_folder(self.folder)
            while self.share < 1:
                try:
                    with FileLock(self.folder / ".lock", timeout=_POLL_SECONDS):
                        self._install()
                        if self.share < 1:
                            self._run_builder()
                except Timeout:
                    self._install()
        except (OSError, SetupError) as error:
            self.error = (
                f"Cannot compile the ROM in {self.folder}, so it runs several times slower: {error}"
                f" Free some space there, or set {HOME_VARIABLE}."
            )
            warnings.warn(self.error, RuntimeWarning, stacklevel=1)

    def _run_builder(self) -> None:
        command = [sys.executable, "-P", "-c", _BUILDER, str(Path(__file__).parents[4])]
        program = self._program
        request = program.console, program.seen, program.unseen, self.folder, usable_cpus()
        with (
            (log := self.folder / "build.log").open("wb") as output,
            subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=output, stderr=output, start_new_session=True
            ) as builder,
        ):
            assert builder.stdin is not None
            pickle.dump(request, builder.stdin)
            builder.stdin.flush()
            while builder.poll() is None:
                time.sleep(_POLL_SECONDS)
                self._install()
        self._install()
        if self.share < 1:
            raise SetupError(f"see {log}.")


@cache
def _tools() -> list[bytes]:
    """Returns all that decides what a ROM is compiled to."""
    modules = sorted(Path(__file__).parent.glob("*/*.py"))
    headers = compiler.sources("*.h", "gb/*.h", "gba/*.h")
    return [path.read_bytes() for path in (*modules, *headers)]
