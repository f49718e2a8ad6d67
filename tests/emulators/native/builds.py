"""Builds of the engine and of recompiled code by gcc."""

import shutil
import subprocess

import pytest

from pokegym.emulators.native import compiler
from pokegym.emulators.native.recompiler.gba.discovery import find_functions
from pokegym.emulators.native.recompiler.gba.graph import Code
from pokegym.emulators.native.recompiler.gba.translation import translate

# Without the forced inlining, gcc takes a tenth of the time.
NO_INLINING = "-Dalways_inline=unused"


def gcc(files, library, *flags):
    if not shutil.which("gcc"):
        pytest.skip("needs gcc")
    command = ["gcc", *compiler.FLAGS, *flags, f"-I{compiler.ENGINE}", *files, "-o", library]
    subprocess.run(command, check=True)
    return library


def write_translation(program, folder, parts=1):
    """Returns the C files of a program's functions, and the functions."""
    code = Code(program.seen, program.unseen)
    functions = find_functions(code)
    files = [folder / f"part-{part}.c" for part in range(parts)]
    for part, file in enumerate(files):
        share = range(len(functions) * part // parts, len(functions) * (part + 1) // parts)
        file.write_text(translate(code, functions, share))
    return files, functions
