"""The press lists that define the named starts, so that no change to the guide can move them.

`start_presses/` has a JSON file for each release. Its `starts` gives, by core and fidelity, each
start's RAM hash, its milestones and the key of its list in `presses`. A list leads on from the
start before. `python -m tests.tasks.freeze_starts` adds lists.
"""

import json
import re
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from pokegym.emulators import Button, Console
from pokegym.games.game import Release
from pokegym.games.session import Press, Session

# A press is a letter and its frames, such as `A24`. `U24x3` is three of `U24`, and `U24h5`
# is held for 5 frames instead of the usual time.
LETTERS = {".": Button.NONE, "E": Button.SELECT} | {
    name[0]: Button[name] for name in ("UP", "DOWN", "LEFT", "RIGHT", "A", "B", "START")
}
_MATCHED_PYBOY = "pyboy 2.7.0"  # the native Game Boy equals it, and so shares its lists
_WORD = re.compile(r"([.A-Z])(\d+)(?:h(\d+))?(?:x(\d+))?")


class FrozenStart(NamedTuple):
    """The presses from the previous start, and the RAM hash and milestones that they reach."""

    words: str
    ram_hash: str
    milestones: tuple[str, ...]

    def presses(self, hold: int) -> list[Press]:
        """Returns the presses, given the usual frames for which one is held."""
        return read_presses(self.words, hold)


def read_presses(words: str, hold: int) -> list[Press]:
    """Returns the presses that `spell` wrote."""
    return [press for word in _WORD.findall(words) for press in _read_word(hold, *word)]


@cache
def _read_word(hold: int, letter: str, frames: str, own_hold: str, count: str) -> list[Press]:
    return [Press(LETTERS[letter], int(own_hold or hold), int(frames))] * int(count or 1)


def spell(presses: Iterable[Press], hold: int) -> str:
    """Returns presses of one button each as words, given the usual frames for which one is held."""
    letters = {button: letter for letter, button in LETTERS.items()}
    runs = ((press, len(list(same))) for press, same in groupby(presses))
    return "".join(
        f"{letters[p.buttons]}{p.frames}" + f"h{p.hold}" * (p.hold != hold) + f"x{n}" * (n > 1)
        for p, n in runs
    )


def find_frozen(session: Session, key: str) -> FrozenStart | None:
    """Returns a start such as `"route-1-0"`, if the session's core and fidelity have a list."""
    table = _read(presses_file(session.rom.release))
    entry = table["starts"].get(machine_name(session), {}).get(key)
    if entry is None:
        return None
    words = table["presses"][entry["presses"]]
    return FrozenStart(words, entry["ram_hash"], tuple(entry["milestones"].split()))


def machine_name(session: Session) -> str:
    """Returns the key of a session's lists, such as `"mgba 0.10.1, fast"`."""
    return f"{reference_core(session)}, {session.fidelity}"


def reference_core(session: Session) -> str:
    """Returns the core whose results a session must give: its own, or the one that it equals."""
    is_like_pyboy = session.stepper and session.emulator.console is Console.GAME_BOY
    return _MATCHED_PYBOY if is_like_pyboy else session.emulator.core


def presses_file(release: Release) -> Path:
    """Returns the path of a release's lists."""
    return Path(__file__).with_name("start_presses") / f"{release}.json".lower().replace(" ", "-")


@cache
def _read(path: Path) -> Any:
    return json.loads(path.read_bytes()) if path.exists() else {"starts": {}}
