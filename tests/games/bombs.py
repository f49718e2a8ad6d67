"""Files that cost far more to open than to send, and a way to see that they are not opened."""

import io
import struct
import tracemalloc
import zipfile
from contextlib import contextmanager


@contextmanager
def allocates_under(limit):
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < limit
    finally:
        tracemalloc.stop()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method, compresslevel=1) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def relisted(data, *, times=1, size=None, locked=False):
    """Returns a zip of one file with its entry repeated or changed. It still claims one entry."""
    start, end = data.rindex(b"PK\1\2"), data.rindex(b"PK\5\6")
    entry, tail = bytearray(data[start:end]), bytearray(data[end:])
    entry[8] |= locked
    if size is not None:
        struct.pack_into("<I", entry, 24, size)
    struct.pack_into("<I", tail, 12, len(entry) * times)
    return data[:start] + bytes(entry) * times + tail


# Each with what its refusal says.
ZIP_BOMBS = {
    "many files": (lambda: relisted(zipped({"a": b""}), times=100_000), "holds over 20,000 files"),
    "a large file": (lambda: relisted(zipped({"a": b"a"}), size=1 << 31), "unpacks to more than"),
    "one file many times": (
        lambda: relisted(zipped({"a": bytes(1 << 20)}), times=1000),
        "unpacks to more than",
    ),
    "a false size": (lambda: relisted(zipped({"a": bytes(32 << 20)}), size=9), "damaged"),
    "bzip2": (lambda: zipped({"a": b"a"}, zipfile.ZIP_BZIP2), "another method than Deflate"),
}
