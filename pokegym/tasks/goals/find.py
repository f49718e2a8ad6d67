"""Finding a goal from what the user gives."""

import copy
import difflib
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from functools import lru_cache, partial
from operator import methodcaller
from typing import Any, cast

from pokegym import plugins
from pokegym.errors import UsageError
from pokegym.games.decoding import set_bits
from pokegym.games.game import Game, has_level
from pokegym.games.state import GameState
from pokegym.tasks.goals.kinds import (
    AnyGoal,
    CatchGoal,
    CombinedGoal,
    FunctionGoal,
    OwnGoal,
    is_users,
)

MAX_LEVEL, MAX_PARTY, MAX_BADGES, MAX_CATCHES = 100, 6, 8, 100
MAX_NAME = 500  # characters
FORMS = (
    *("reach-MAP", "level-N", "party-N", "own-SPECIES", "beat-SPECIES", "catch", "catch-N"),
    *("pokedex-N", "item-NAME", "badges-N", "flag-N", "any(A,B)", "all(A,B)"),
)

GoalSpec = str | Mapping[str, Any] | Callable[..., object] | OwnGoal

_ITEM_IDS = range(512)
_SPELLING = str.maketrans({"é": "e", "♀": "-f", "♂": "-m", "'": None, "\u2019": None})


def find_goal(game: Game, spec: object) -> AnyGoal:
    """Returns the game's milestone of that name, or else a goal with a state of its own."""
    if isinstance(spec, OwnGoal):
        return spec
    if isinstance(spec, Mapping) and len(spec) == 1 and spec.keys() <= {"any", "all"}:
        ((word, parts),) = spec.items()
        if not isinstance(parts, list | tuple) or not parts:
            raise UsageError(f"The goal {word} takes a list of goals, not {parts!r:.100}.")
        return CombinedGoal(word, [find_goal(game, part) for part in parts])
    if callable(spec) and not isinstance(spec, type):
        return FunctionGoal(spec)
    if isinstance(spec, str) and len(spec) <= MAX_NAME:
        return _named(game, spec)
    raise _unknown(game, spec)


def _named(game: Game, name: str) -> AnyGoal:
    if milestone := next((each for each in game.milestones if each.name == name), None):
        return milestone
    if is_users(name):
        raise UsageError(f"The goal {name} was a function of the user's. Give it as goal=.")
    if match := re.fullmatch(r"(any|all)\(([^:]*)\)", name):
        return find_goal(game, {match[1]: list(_arguments(match[2]))})
    if ":" in name:
        if not callable(found := plugins.resolve(name)):
            raise UsageError(f"The goal {name!r} is not a function.")
        return find_goal(game, found)
    if name in (goals := _other_goals(cast(Hashable, game))):
        return copy.deepcopy(goals[name])
    names = [*goals, *(each.name for each in game.milestones)]
    if near := difflib.get_close_matches(_word(name[:100]), names, n=1, cutoff=0.75):
        raise UsageError(f"Unknown goal {name!r:.100}. Did you mean {near[0]!r}?")
    raise _unknown(game, name)


def _unknown(game: Game, spec: object) -> UsageError:
    names = ", ".join([*(each.name for each in game.milestones), *FORMS])
    return UsageError(f"Unknown goal {spec!r:.100}. Choose from: {names}.")


def _arguments(text: str) -> Iterator[str]:
    """Splits at the commas that are in no brackets."""
    part = ""
    for piece in text.split(","):
        part += piece
        if part.count("(") > part.count(")"):
            part += ","
        else:
            yield part.strip()
            part = ""
    if part:
        yield part


@lru_cache(8)
def _other_goals(game: Any) -> dict[str, OwnGoal]:
    return {goal.name: goal for goal in _list_goals(game)}


def _list_goals(game: Game) -> Iterator[OwnGoal]:
    world, maps = game.world, defaultdict(set)
    for map_id, name in world.map_names.items():
        maps[name].add(map_id)
    for name, ids in maps.items():
        yield OwnGoal(f"reach-{_word(name)}", f"Reach {name}.", partial(_is_on, ids))
    for n in range(1, MAX_LEVEL + 1):
        yield OwnGoal(f"level-{n}", f"Raise a Pokémon to level {n}.", partial(has_level, n))
    for n in range(1, MAX_PARTY + 1):
        yield OwnGoal(f"party-{n}", f"Have {n} Pokémon in the party.", partial(_has_party, n))
    for n in range(1, MAX_BADGES + 1):
        text = f"Have {n} badge{'s' * (n > 1)}."
        yield OwnGoal(f"badges-{n}", text, partial(_has_badges, n))
    yield CatchGoal("catch", 1)
    yield from (CatchGoal(f"catch-{n}", n) for n in range(1, MAX_CATCHES + 1))
    for count, (n, name) in enumerate(world.species_names.items(), 1):
        yield OwnGoal(f"own-{_word(name)}", f"Own a {name}.", partial(_owns, n))
        yield OwnGoal(f"beat-{_word(name)}", f"Make a {name} faint.", partial(_beats, n))
        yield OwnGoal(f"pokedex-{count}", f"Own {count} species.", partial(_owns_so_many, count))
    for name in filter(_word, dict.fromkeys(world.item(n).name for n in _ITEM_IDS)):
        test = partial(_carries, name)
        yield OwnGoal(f"item-{_word(name)}", f"Get the item {name}.", test, every_step=True)
    for n in set_bits(game.story_flags):
        yield OwnGoal(f"flag-{n}", f"Bring about story event {n}.", methodcaller("flag", n))


def _word(name: str) -> str:
    """Returns "oaks-lab" for "Oak's Lab"."""
    return "-".join(re.findall(r"[a-z0-9]+", name.lower().translate(_SPELLING)))


def _is_on(map_ids: Collection[int], state: GameState) -> bool:
    return state.map_id in map_ids


def _has_party(size: int, state: GameState) -> bool:
    return len(state.party) >= size


def _has_badges(count: int, state: GameState) -> bool:
    return len(state.badges) >= count


def _owns(dex_number: int, state: GameState) -> bool:
    return dex_number in state.pokedex.owned


def _owns_so_many(count: int, state: GameState) -> bool:
    return len(state.pokedex.owned) >= count


def _carries(name: str, state: GameState) -> bool:
    return any(item.name == name for item in state.bag)


def _beats(dex_number: int, state: GameState) -> bool:
    foe = state.battle.enemy if state.battle else None
    return foe is not None and foe.dex_number == dex_number and foe.hp == 0 < foe.max_hp
