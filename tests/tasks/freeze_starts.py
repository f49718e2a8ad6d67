"""Adds the missing press lists of the named starts. It never changes one that exists.

    python -m tests.tasks.freeze_starts RELEASE ... [--core CORE] [--fidelity exact] [--starter N]
        [--until START]

RELEASE is a name such as Red or "FireRed rev 1". The guide plays each start that has no list.
"""

import argparse
import hashlib
import json
import os
import tempfile
from pathlib import Path

from pokegym import Session
from pokegym.games.roms.find import available_roms
from pokegym.tasks.frozen_starts import machine_name, presses_file, spell
from pokegym.tasks.named_starts import start_key, start_names
from pokegym.tasks.starts import StartFinder
from tests.homes import new_home


def freeze(session, starter, starts):
    """Writes a starter's starts, which are in story order. Equal lists are stored once."""
    path, done = presses_file(session.rom.release), 0
    table = json.loads(path.read_bytes()) if path.exists() else {"starts": {}, "presses": {}}
    entries = table["starts"].setdefault(machine_name(session), {})
    for start in starts:
        presses, done = start.presses[done:], len(start.presses)
        assert not any(press.held for press in presses)
        words = spell(presses, session.game.hold_frames)
        digest = hashlib.sha256(words.encode()).hexdigest()[:8]
        milestones = " ".join(start.milestones)
        entry = {"presses": digest, "ram_hash": start.ram_hash, "milestones": milestones}
        assert entries.setdefault(start_key(session.game, start.name, starter), entry) == entry
        assert table["presses"].setdefault(digest, words) == words
    path.write_text(json.dumps(table, indent=1) + "\n")


if __name__ == "__main__":
    roms = {str(rom.release): rom for rom in available_roms()}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("releases", nargs="+", choices=roms)
    parser.add_argument("--core")
    parser.add_argument("--fidelity", default="fast")
    parser.add_argument("--starter", type=int, action="append")
    parser.add_argument("--until")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["POKEGYM_HOME"] = new_home(Path(home))  # without an older guide's starts
        for name in given.releases:
            with Session(roms[name], core=given.core, fidelity=given.fidelity) as game:
                names = start_names(game.game)
                names = names[: names.index(given.until or names[-1]) + 1]
                for index in given.starter or range(3):
                    freeze(game, index, map(StartFinder(game, index).find, names))
                    print(f"{name} on {machine_name(game)}: starter {index}")
