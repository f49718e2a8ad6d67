"""The way from the bedroom to the badge."""

from collections.abc import Callable
from functools import partial

from pokegym.games.game import Milestone, has_level
from pokegym.games.practice.layout import VISITED_FLAGS, Event, MapId
from pokegym.games.state import GameState

GYM_LEVEL = 10  # at which every starter beats the leader
_ANY_TIME = {"win-battle", "ready-for-gym"}  # one can run from every battle on the way to the gym


def _flag(number: int) -> Callable[[GameState], bool]:
    return lambda state: state.flag(number)


MILESTONES = tuple(
    Milestone(name, goal, reached, scored=True, in_order=name not in _ANY_TIME)
    for name, goal, reached in (
        ("leave-bedroom", "Leave the bedroom.", _flag(VISITED_FLAGS + MapId.HOUSE)),
        ("exit-house", "Leave the house.", _flag(VISITED_FLAGS + MapId.TOWN)),
        ("get-starter", "Get a first critter from the lab.", _flag(Event.GOT_STARTER)),
        ("route-1", "Reach Route 1.", _flag(VISITED_FLAGS + MapId.ROUTE)),
        ("win-battle", "Win a battle.", _flag(Event.WON_BATTLE)),
        ("ready-for-gym", f"Raise a critter to level {GYM_LEVEL}.", partial(has_level, GYM_LEVEL)),
        ("hilltop-gym", "Enter the Hilltop Gym.", _flag(VISITED_FLAGS + MapId.GYM)),
        ("cairn-badge", "Win the Cairn Badge from Marl.", _flag(Event.GOT_BADGE)),
    )
)
