"""Each game's walkthrough to its first badge. No other module knows the story's route."""

from dataclasses import dataclass

from pokegym.tasks.guide.subgoals import BeatTrainer, Deliver, GetStarter, Subgoal, Train, Visit


@dataclass(frozen=True, slots=True)
class Walkthrough:
    """The guide's plan for one game."""

    lab: str  # the map where the starters are offered
    subgoals: tuple[Subgoal, ...]  # the guide works on the first that is not done
    near_healer: frozenset[str]  # maps where it heals even light damage, unless training there
    fights_below: int  # the level below which it always fights wild Pokémon


def _kanto(oak: int, camper_flag: int, levels: dict[str, int]) -> Walkthrough:
    lab, gym = "Oak's Lab", "Pewter Gym"
    towns = [f"{t} {place}" for t in ("Viridian", "Pewter") for place in ("City", "Pokémon Center")]
    return Walkthrough(
        lab,
        (
            GetStarter(lab, professor=oak, trigger_map="Route 1"),
            Deliver("Viridian Mart", lab, oak, until="deliver-parcel"),
            # One level short of `ready-for-gym`, with room for the forest's one sure trainer.
            Train("Route 2", 9, {}),
            Visit("Pewter City", until="pewter-city"),
            Train("Route 2", 16, levels),
            BeatTrainer(gym, person_id=2, until=camper_flag),
            BeatTrainer(gym, person_id=1, until="boulder-badge"),
        ),
        frozenset((*towns, "Route 2", gym)),
        fights_below=9,
    )


_RED = _kanto(oak=5, camper_flag=114, levels={"water": 11, "grass": 13, "fire": 13})
_FIRERED = _kanto(oak=4, camper_flag=0x58E, levels={"water": 10, "grass": 10, "fire": 16})
_PRACTICE = Walkthrough(
    "Lab",
    (
        GetStarter("Lab", professor=1, trigger_map="Lab"),
        Train("Route 1", 10, {}),
        BeatTrainer("Gym", person_id=0, until="cairn-badge"),
    ),
    frozenset(("Fernwick", "Clinic", "Route 1")),
    fights_below=10,
)

WALKTHROUGHS = {
    "Red": _RED,
    "Blue": _RED,
    "FireRed": _FIRERED,
    "LeafGreen": _FIRERED,
    "Practice": _PRACTICE,
    "PracticeGBA": _PRACTICE,
}
