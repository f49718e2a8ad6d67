"""A task's possible goals: a milestone, or a name such as `level-8`.

A goal is a name and not code, so anyone can verify a run safely.
"""

import difflib
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import partial
from operator import methodcaller

from pokegym.errors import UsageError
from pokegym.games.decoding import set_bits
from pokegym.games.game import Game, Milestone, has_level
from pokegym.games.state import GameState

MAX_LEVEL = 100
MAX_PARTY = 6
FORMS = ("reach-MAP", "level-N", "party-N", "own-SPECIES", "beat-SPECIES", "flag-N")

_SPELLING = str.maketrans({"é": "e", "♀": "-f", "♂": "-m", "'": None, "\u2019": None})


def find_goal(game: Game, name: object) -> Milestone:
    """Returns the milestone of that name, or else the goal in one of the `FORMS`."""
    story = {milestone.name: milestone for milestone in game.milestones}
    if isinstance(name, str):
        if name in story:
            return story[name]
        goals = {goal.name: goal for goal in _other_goals(game)} | story
        if name in goals:
            return goals[name]
        if near := difflib.get_close_matches(_word(name[:100]), goals, n=1, cutoff=0.75):
            raise UsageError(f"Unknown goal {name!r:.100}. Did you mean {near[0]!r}?")
    cause = f"Unknown goal {name!r:.100}."
    if callable(name):
        cause = "A goal is a name and never code; pay for any other aim with a RewardTerm."
    raise UsageError(f"{cause} Choose from: {', '.join([*story, *FORMS])}.")


def _other_goals(game: Game) -> Iterator[Milestone]:
    maps = defaultdict(set)
    for map_id, name in game.world.map_names.items():
        maps[name].add(map_id)
    for name, ids in maps.items():
        yield Milestone(f"reach-{_word(name)}", f"Reach {name}.", partial(_is_on, ids))
    for n in range(1, MAX_LEVEL + 1):
        yield Milestone(f"level-{n}", f"Raise a Pokémon to level {n}.", partial(has_level, n))
    for n in range(1, MAX_PARTY + 1):
        yield Milestone(f"party-{n}", f"Have {n} Pokémon in the party.", partial(_has_party, n))
    for n, name in game.world.species_names.items():
        yield Milestone(f"own-{_word(name)}", f"Own a {name}.", partial(_owns, n))
        yield Milestone(f"beat-{_word(name)}", f"Make a {name} faint.", partial(_beats, n))
    for n in set_bits(game.story_flags):
        yield Milestone(f"flag-{n}", f"Bring about story event {n}.", methodcaller("flag", n))


def _word(name: str) -> str:
    """Returns "oaks-lab" for "Oak's Lab"."""
    return "-".join(re.findall(r"[a-z0-9]+", name.lower().translate(_SPELLING)))


def _is_on(map_ids: Collection[int], state: GameState) -> bool:
    return state.map_id in map_ids


def _has_party(size: int, state: GameState) -> bool:
    return len(state.party) >= size


def _owns(dex_number: int, state: GameState) -> bool:
    return dex_number in state.pokedex.owned


def _beats(dex_number: int, state: GameState) -> bool:
    foe = state.battle.enemy if state.battle else None
    return foe is not None and foe.dex_number == dex_number and foe.hp == 0 < foe.max_hp
