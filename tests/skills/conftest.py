import pytest

from tests.skills.late_game import LatePlayer
from tests.skills.players import Player


@pytest.fixture
def player(session):
    """Returns `player(start, title)`, who stands free just after a milestone, or in the bedroom."""
    return lambda start=None, title="Practice", **options: Player(session(title), start, **options)


@pytest.fixture
def battler(player):
    """A player of the practice game at the first turn of a wild battle, with nets and potions."""
    me = player("get-starter", starter="Spriglet")
    me.travel("goto_map", name="Clinic")
    me.do("buy", name="net", quantity=5)
    me.do("buy", name="potion", quantity=2)
    me.travel("goto_map", name="Route 1")
    me.do("find_battle")
    return me


@pytest.fixture(params=["Red", "FireRed"])
def late(request, session):
    """Returns `late(**staging)`, a `LatePlayer` of each family in turn."""
    return lambda **staging: LatePlayer(session(request.param), **staging)
