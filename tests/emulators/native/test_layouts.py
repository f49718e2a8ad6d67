"""The ctypes structs against those in the engine's headers."""

import ctypes
import importlib
import re
from pathlib import Path

import pokegym
from pokegym.emulators.native import memo, tracing
from tests.emulators.native.builds import gcc

MIRROR = re.compile(r"`(\w+)` in engine/(\S+\.h)")
NAMES_IN_C = {("GbState", "save"): "sram", ("GbaState", "save"): "flash"}


def mirrors():
    """Yields each struct whose docstring names one in C, with that name and its header."""
    package = Path(pokegym.__file__).parent
    for file in package.rglob("*.py"):
        if MIRROR.search(file.read_text()):
            name = ".".join(file.relative_to(package.parent).with_suffix("").parts)
            for kind in vars(importlib.import_module(name)).values():
                is_struct = isinstance(kind, type) and issubclass(kind, ctypes.Structure)
                if is_struct and (match := MIRROR.match(kind.__doc__ or "")):
                    yield kind, *match.groups()


def test_each_struct_has_the_size_and_the_offsets_of_the_engines(tmp_path):
    claims = {"env/memo.h": [f"sizeof(Read) == {memo._READ.size}"]}
    claims["env/memo.h"] += [f"{n} == {getattr(memo, n)}" for n in ("MISSING", "MOST_QUERIES")]
    claims["env/memo.h"] += [f"{n} == {getattr(tracing, n)}" for n in ("READ_RAM", "READ_QUERY")]
    names = set()
    for kind, name, header in mirrors():
        names.add(name)
        claims.setdefault(header, []).append(f"sizeof({name}) == {ctypes.sizeof(kind)}")
        for field_name, *_ in kind._fields_:
            field, member = (
                getattr(kind, field_name),
                NAMES_IN_C.get((name, field_name), field_name),
            )
            claims[header].append(f"offsetof({name}, {member}) == {field.offset}")
            claims[header].append(f"sizeof((({name} *)0)->{member}) == {field.size}")
    assert names >= {"Machine", "Rom", "GbState", "GbaState", "Reader", "Step", "Env", "Counts"}
    files = [tmp_path / f"{number}.c" for number in range(len(claims))]
    for file, (header, each) in zip(files, claims.items(), strict=True):
        lines = (f'_Static_assert({claim}, "{claim}");' for claim in each)
        file.write_text("\n".join([f'#include "{header}"', *lines]))
    assert gcc(files, tmp_path / "layouts.so").exists()
