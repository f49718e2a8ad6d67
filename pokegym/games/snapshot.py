"""Snapshots of a game, and their file format."""

import hashlib
import io
import json
import re
import zipfile
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from pokegym.emulators import Pixels
from pokegym.errors import StateError, UsageError
from pokegym.files import StrPath, read_file, user_path, write_file
from pokegym.games.catalog import RELEASES
from pokegym.games.game import Release
from pokegym.games.session import Session
from pokegym.games.zips import ZipError, is_zip, unzip

FORMAT_VERSION = 1
MAX_SNAPSHOT_BYTES = 64 << 20  # of the file, and of all that is unpacked from it

_HEADER = "snapshot.json"


@dataclass(frozen=True, eq=False)
class Snapshot:
    """The state of the emulator and the episode at one step.

    ```python
    env.unwrapped.snapshot().save("before-brock.snapshot")
    env.unwrapped.restore("before-brock.snapshot")
    ```

    It contains game data, so do not share it.

    Attributes:
        release: The ROM that it belongs to.
        core: The emulator that made it, as in `Emulator.core`.
        emulator_state: What `Emulator.save_state` returned.
        picture: The screen, if it had been drawn.
        episode: The env's state, as JSON values.
    """

    release: Release
    core: str
    emulator_state: bytes = field(repr=False)
    picture: Pixels | None = field(repr=False)
    episode: dict[str, Any] = field(repr=False)

    @classmethod
    def take(cls, session: Session, *, episode: dict[str, Any] | None = None) -> Self:
        """Returns a snapshot of a session. An env's `snapshot()` also fills in `episode`."""
        emulator = session.emulator
        picture = session.screen() if session.has_picture else None
        return cls(
            session.rom.release, emulator.core, emulator.save_state(), picture, episode or {}
        )

    def save(self, path: StrPath) -> None:
        """Writes the snapshot to a file, atomically."""
        write_file(user_path(path), self.to_bytes())

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """Reads a file.

        Raises:
            StateError: It is no snapshot, is damaged, or is from a newer pokegym.
        """
        path = user_path(path)
        return cls.from_bytes(read_file(path, MAX_SNAPSHOT_BYTES, StateError), name=str(path))

    def to_bytes(self) -> bytes:
        """Returns the content of the file."""
        parts = {
            "emulator.bin": self.emulator_state,
            "episode.json": json.dumps(self.episode).encode(),
        }
        if self.picture is not None:
            parts["picture.rgb"] = self.picture.tobytes()
        header = {
            "format": FORMAT_VERSION,
            "game": self.release.title,
            "revision": self.release.revision,
            "rom_sha1": self.release.sha1,
            "core": self.core,
            "sha256": {name: hashlib.sha256(data).hexdigest() for name, data in parts.items()},
        }
        parts = {_HEADER: json.dumps(header, indent=1).encode(), **parts}
        if sum(map(len, parts.values())) > MAX_SNAPSHOT_BYTES:  # it could never be loaded
            raise UsageError(
                f"The snapshot holds over {MAX_SNAPSHOT_BYTES:,} bytes. Let your reward terms and "
                "observation parts keep less."
            )
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, data in parts.items():
                archive.writestr(name, data)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes, *, name: str = "The snapshot") -> Self:
        """Checks and reads the content of a file; `name` is what errors call it.

        Raises:
            StateError: It is no snapshot, is damaged, or is from a newer pokegym.
        """
        if not is_zip(data):
            raise StateError(f"{name} is not a snapshot. Other tools' states load with start=PATH.")
        try:
            return cls._from_parts(dict(unzip(data, MAX_SNAPSHOT_BYTES)), name)
        except ZipError as error:
            raise StateError(f"{name} {error}.") from error
        except (KeyError, TypeError, ValueError, AttributeError, RecursionError) as error:
            raise StateError(f"{name} is damaged ({error}).") from error

    @classmethod
    def _from_parts(cls, files: dict[str, bytes], name: str) -> Self:
        if _HEADER not in files:
            raise StateError(f"{name} is a zip, but no snapshot. Unzip the state in it.")
        header = json.loads(files[_HEADER])
        if header["format"] > FORMAT_VERSION:
            raise StateError(f"{name} is from a newer pokegym; upgrade to open it.")
        parts = {part: files[part] for part in header["sha256"]}
        for part, checksum in header["sha256"].items():
            if hashlib.sha256(parts[part]).hexdigest() != checksum:
                raise ValueError(f"{part} fails its checksum")
        release = next((r for r in RELEASES if r.sha1 == header["rom_sha1"]), None)
        if release is None:
            raise StateError(f"{name} is of {header['game']!r}, a ROM that is not supported.")
        picture = None
        if "picture.rgb" in parts:
            shape = release.console.height, release.console.width, 3
            picture = np.frombuffer(parts["picture.rgb"], np.uint8).reshape(shape)
        episode = dict(json.loads(parts["episode.json"]))
        if not re.fullmatch(r"[ -~]{1,100}", header["core"]):  # messages print it
            raise ValueError("the name of its core is not text")
        behind = episode.get("behind", [])
        if not isinstance(behind, list) or not all(isinstance(each, str) for each in behind):
            raise ValueError("its milestones are not a list of names")
        return cls(release, header["core"], parts["emulator.bin"], picture, episode)
