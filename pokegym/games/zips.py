"""Reads zips safely, including damaged ones and zip bombs."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.typing import NDArray

MAX_ZIP_FILES = 20_000

_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")  # of the first file; of the end, if there is none
_LISTED_FILE = b"PK\x01\x02"
_ENCRYPTED = 1  # a bit of a file's flags
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # zipfile unpacks the others whole


class ZipError(Exception):
    """A zip is refused. The message goes on from its name: "is damaged or cut short"."""


def is_zip(data: bytes) -> bool:
    """Returns whether a file begins as a zip does."""
    return data.startswith(_SIGNATURES)


def unzip(data: bytes, limit: int) -> Iterator[tuple[str, bytes]]:
    """Yields the name and bytes of each file in a zip, the largest first.

    Raises:
        ZipError: It is damaged or locked, or holds too many files or over `limit` bytes in all.
    """
    # zipfile parses the whole list on opening, whatever length the zip claims for it.
    if data.count(_LISTED_FILE) > MAX_ZIP_FILES:
        raise ZipError(f"holds over {MAX_ZIP_FILES:,} files")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not member.filename.endswith("/")]
            _check(members, limit)
            for member in sorted(members, key=lambda member: -member.file_size):
                with archive.open(member) as file:
                    yield member.filename, file.read(member.file_size)  # no more than it claims
    except _DAMAGE as error:
        raise ZipError("is damaged or cut short") from error


_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, NotImplementedError)


def _check(members: list[zipfile.ZipInfo], limit: int) -> None:
    # Packed sizes count too, since any number of files can claim the same bytes.
    if sum(max(member.file_size, member.compress_size) for member in members) > limit:
        raise ZipError(f"unpacks to more than {limit:,} bytes")
    if any(member.flag_bits & _ENCRYPTED for member in members):
        raise ZipError("needs a password")
    if any(member.compress_type not in _BOUNDED_METHODS for member in members):
        raise ZipError("is packed by another method than Deflate")


def read_arrays(data: bytes, limit: int) -> dict[str, NDArray[Any]]:
    """Returns an .npz's arrays by name. Damage, a pickle or over `limit` bytes is `ValueError`."""
    try:
        return {
            name.removesuffix(".npy"): np.lib.format.read_array(
                io.BytesIO(file), allow_pickle=False
            )
            for name, file in unzip(data, limit)
        }
    except ZipError as error:
        raise ValueError(f"it {error}") from None
    except (ValueError, TypeError, OverflowError, MemoryError, SyntaxError, TokenError):
        raise ValueError("it holds what are no plain arrays") from None
