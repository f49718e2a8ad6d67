"""The story that Red, Blue, FireRed and LeafGreen share."""

from collections.abc import Callable, Mapping
from functools import partial

from pokegym.games.fixtures import has_badge
from pokegym.games.game import Milestone, has_level
from pokegym.games.state import GameState

Test = Callable[[GameState], bool]

BADGES = ("Boulder", "Cascade", "Thunder", "Rainbow", "Soul", "Marsh", "Volcano", "Earth")
BADGES_BY_BITS = tuple(
    tuple(name for bit, name in enumerate(BADGES) if bits >> bit & 1) for bits in range(256)
)
FIELD_MOVES = {  # each with the badge that it takes
    "CUT": "Cascade",
    "FLY": "Thunder",
    "SURF": "Soul",
    "STRENGTH": "Rainbow",
    "FLASH": "Boulder",
    "DIG": None,
    "TELEPORT": None,
}
GYM_LEVEL = 10  # the level of a party member that `ready-for-gym` asks for

GOALS = {
    "leave-bedroom": "Leave the bedroom.",
    "exit-house": "Leave the house.",
    "get-starter": "Get a first Pokémon from Professor Oak.",
    "beat-rival": "Win the first battle against the rival.",
    "route-1": "Reach Route 1.",
    "viridian-city": "Reach Viridian City.",
    "deliver-parcel": "Deliver the parcel to Professor Oak.",
    "route-2": "Reach Route 2.",
    "viridian-forest": "Reach Viridian Forest.",
    "pewter-city": "Reach Pewter City.",
    "ready-for-gym": f"Raise a Pokémon to level {GYM_LEVEL}.",
    "pewter-gym": "Enter the Pewter Gym.",
    "boulder-badge": "Win the Boulder Badge from Brock.",
    "mt-moon": "Enter Mt. Moon.",
    "cerulean-city": "Reach Cerulean City.",
    "cascade-badge": "Win the Cascade Badge from Misty.",
    "help-bill": "Help Bill and get the S.S. Ticket.",
    "ss-anne": "Get HM01 from the captain of the S.S. Anne.",
    "thunder-badge": "Win the Thunder Badge from Lt. Surge.",
    "rock-tunnel": "Get through Rock Tunnel to Lavender Town.",
    "rainbow-badge": "Win the Rainbow Badge from Erika.",
    "rocket-hideout": "Beat Giovanni in the Rocket Hideout.",
    "poke-flute": "Get the Poké Flute from Mr. Fuji.",
    "soul-badge": "Win the Soul Badge from Koga.",
    "silph-co": "Beat Giovanni at Silph Co.",
    "marsh-badge": "Win the Marsh Badge from Sabrina.",
    "volcano-badge": "Win the Volcano Badge from Blaine.",
    "earth-badge": "Win the Earth Badge from Giovanni.",
    "victory-road": "Get through Victory Road to Indigo Plateau.",
    "beat-lorelei": "Beat Lorelei of the Elite Four.",
    "beat-bruno": "Beat Bruno of the Elite Four.",
    "beat-agatha": "Beat Agatha of the Elite Four.",
    "beat-lance": "Beat Lance of the Elite Four.",
    "champion": "Become the Champion.",
}
_OPTIONAL = {"beat-rival"}
_SCORED = set(list(GOALS)[: list(GOALS).index("boulder-badge") + 1]) - _OPTIONAL


def milestones(tests: Mapping[str, Test]) -> tuple[Milestone, ...]:
    """Returns the milestones in the order of the story.

    Args:
        tests: A family's `reached` test for each name in `GOALS`. Those of the badges and of
            `ready-for-gym` read the same in every family, and may be left out.
    """
    ready: Test = partial(has_level, GYM_LEVEL)
    shared = {f"{badge.lower()}-badge": has_badge(badge) for badge in BADGES}
    reached = {"ready-for-gym": ready, **shared, **tests}
    return tuple(
        Milestone(
            name,
            goal,
            reached[name],
            optional=name in _OPTIONAL,
            scored=name in _SCORED,
            in_order=name != "ready-for-gym",
        )
        for name, goal in GOALS.items()
    )
