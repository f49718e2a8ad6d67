"""Each game's way to its first badge. No other part of pokegym knows a route."""

from dataclasses import dataclass

from pokegym.tasks.guide.subgoals import Deliver, Duel, GetStarter, Subgoal, Train, Visit


@dataclass(frozen=True, slots=True)
class Itinerary:
    """A journey.

    Attributes:
        lab: The map where the first Pokémon are offered.
        errands: What to do; the first that is not done is the one in hand.
        havens: Maps so near a healer that even a little damage is worth mending, unless the
            guide is training there.
        fights_below: The level below which every wild Pokémon is fought, on whatever errand.
    """

    lab: str
    errands: tuple[Subgoal, ...]
    havens: frozenset[str]
    fights_below: int


def _kanto(oak: int, camper_flag: int, levels: dict[str, int]) -> Itinerary:
    lab, gym = "Oak's Lab", "Pewter Gym"
    towns = [f"{t} {place}" for t in ("Viridian", "Pewter") for place in ("City", "Pokémon Center")]
    return Itinerary(
        lab,
        (
            GetStarter(lab, host=oak, lure="Route 1"),
            Deliver("Viridian Mart", lab, oak, "deliver-parcel"),
            # One level short of `ready-for-gym`, with room for the forest's one sure trainer.
            Train("Route 2", 9, {}),
            Visit("Pewter City", "pewter-city"),
            Train("Route 2", 16, levels),
            Duel(gym, person_id=2, won=camper_flag),
            Duel(gym, person_id=1, won="boulder-badge"),
        ),
        frozenset((*towns, "Route 2", gym)),
        fights_below=9,
    )


_RED = _kanto(oak=5, camper_flag=114, levels={"water": 11, "grass": 13, "fire": 13})
_FIRERED = _kanto(oak=4, camper_flag=0x58E, levels={"water": 10, "grass": 10, "fire": 16})
_PRACTICE = Itinerary(
    "Lab",
    (
        GetStarter("Lab", host=1, lure="Lab"),
        Train("Route 1", 10, {}),
        Duel("Gym", person_id=0, won="cairn-badge"),
    ),
    frozenset(("Fernwick", "Clinic", "Route 1")),
    fights_below=10,
)

ITINERARIES = {
    "Red": _RED,
    "Blue": _RED,
    "FireRed": _FIRERED,
    "LeafGreen": _FIRERED,
    "Practice": _PRACTICE,
    "PracticeGBA": _PRACTICE,
}
