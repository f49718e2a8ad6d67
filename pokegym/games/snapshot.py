"""A saved moment of a game, and its file."""

import hashlib
import io
import json
import zipfile
import zlib
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from pokegym.emulators import Pixels
from pokegym.errors import StateError
from pokegym.files import StrPath, read_file, user_path, write_file
from pokegym.games.catalog import releases
from pokegym.games.game import Release
from pokegym.games.session import Session

FORMAT_VERSION = 1
MAX_SNAPSHOT_BYTES = 64 << 20  # of the file, and of each part unpacked from it

_HEADER = "snapshot.json"
_SIGNATURE = b"PK"  # a snapshot is a zip


@dataclass(frozen=True, eq=False)
class Snapshot:
    """The emulator and the episode at one moment. It holds game data, so it is not for sharing.

    Attributes:
        release: The ROM that it belongs to.
        core: The emulator that made it, as `Emulator.core` names it.
        machine: The emulator's state.
        picture: The screen, if it had been drawn.
        episode: The env's own state, as JSON values.
    """

    release: Release
    core: str
    machine: bytes = field(repr=False)
    picture: Pixels | None = field(repr=False)
    episode: dict[str, Any] = field(repr=False)

    @classmethod
    def take(cls, session: Session, episode: dict[str, Any] | None = None) -> Self:
        """Returns the present of a session."""
        emulator = session.emulator
        picture = session.screen() if session.has_picture else None
        return cls(
            session.rom.release, emulator.core, emulator.save_state(), picture, episode or {}
        )

    def save(self, path: StrPath) -> None:
        """Writes the file, whole or not at all."""
        write_file(user_path(path), self.to_bytes())

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """Reads a file.

        Raises:
            StateError: It is no snapshot, is damaged, or is from a newer pokegym.
        """
        path = user_path(path)
        return cls.from_bytes(read_file(path, MAX_SNAPSHOT_BYTES, StateError), str(path))

    def to_bytes(self) -> bytes:
        """Returns the content of the file."""
        parts = {"machine.bin": self.machine, "episode.json": json.dumps(self.episode).encode()}
        if self.picture is not None:
            parts["picture.rgb"] = self.picture.tobytes()
        header = {
            "format": FORMAT_VERSION,
            "game": str(self.release),
            "rom_sha1": self.release.sha1,
            "core": self.core,
            "sha256": {name: hashlib.sha256(data).hexdigest() for name, data in parts.items()},
        }
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, data in {_HEADER: json.dumps(header, indent=1).encode(), **parts}.items():
                archive.writestr(name, data)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes, name: str = "The snapshot") -> Self:
        """Checks and reads the content of a file; `name` is what errors call it."""
        if not is_snapshot(data):
            raise StateError(f"{name} is not a snapshot. Other tools' states load with start=PATH.")
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if _HEADER not in archive.namelist():
                    raise StateError(f"{name} is a zip, but no snapshot. Unzip the state in it.")
                header = json.loads(_part(archive, _HEADER))
                if header["format"] > FORMAT_VERSION:
                    raise StateError(f"{name} is from a newer pokegym; upgrade to open it.")
                parts = {part: _part(archive, part) for part in header["sha256"]}
            for part, checksum in header["sha256"].items():
                if hashlib.sha256(parts[part]).hexdigest() != checksum:
                    raise ValueError(f"{part} fails its checksum")
            release = next((r for r in releases() if r.sha1 == header["rom_sha1"]), None)
            if release is None:
                raise StateError(f"{name} is of {header['game']!r}, a ROM that is not supported.")
            picture = None
            if "picture.rgb" in parts:
                shape = release.console.height, release.console.width, 3
                picture = np.frombuffer(parts["picture.rgb"], np.uint8).reshape(shape)
            episode = dict(json.loads(parts["episode.json"]))
            return cls(release, str(header["core"]), parts["machine.bin"], picture, episode)
        except _DAMAGE as error:
            raise StateError(f"{name} is damaged or cut short ({error}).") from error


_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),  # of the zip
    *(KeyError, TypeError, ValueError, AttributeError),  # of its content
)


def is_snapshot(data: bytes) -> bool:
    """Returns whether a file's bytes claim to be a snapshot."""
    return data.startswith(_SIGNATURE)


def _part(archive: zipfile.ZipFile, name: str) -> bytes:
    if archive.getinfo(name).file_size > MAX_SNAPSHOT_BYTES:
        raise ValueError(f"{name} unpacks to more than {MAX_SNAPSHOT_BYTES:,} bytes")
    with archive.open(name) as file:
        return file.read(MAX_SNAPSHOT_BYTES)
