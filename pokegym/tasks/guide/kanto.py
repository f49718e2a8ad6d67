"""The walkthrough of Red, Blue, FireRed and LeafGreen.

`per(a, b)` is `a` in Red and Blue, and `b` in FireRed and LeafGreen. A number after a map's name
is a person's id on that map.
"""

from dataclasses import dataclass
from typing import TypeVar

from pokegym.games.fixtures import Requirement, either, has_flag, has_item, never
from pokegym.games.gen1.flags import GAVE_DRINK, GOT_LAPRAS
from pokegym.games.state import GameState
from pokegym.skills.menus.party import move_user
from pokegym.tasks.guide import sevii
from pokegym.tasks.guide.chapters import Chapter, Detour, Walkthrough
from pokegym.tasks.guide.field_moves import Learn
from pokegym.tasks.guide.subgoals import (
    Carry,
    Cross,
    GetStarter,
    Operate,
    Shop,
    Subgoal,
    Talk,
    Train,
    Visit,
)

_MEGA_PUNCH, _BODY_SLAM, _BLIZZARD, _EARTHQUAKE = 5, 34, 59, 89  # moves
_BRICK_BREAK, _BULLET_SEED, _DRAGON_CLAW = 280, 331, 337
_SAFARI_FEE, _DRINK_PRICE = 500, 200
_DRINK, _FLUTE = "FRESH WATER", "POKé FLUTE"

_EARLY = {"POTION": 8, "ANTIDOTE": 3, "AWAKENING": 1, "PARLYZ HEAL": 1}
_MIDDLE = {"SUPER POTION": 8, "ANTIDOTE": 2, "PARLYZ HEAL": 2, "AWAKENING": 2}
_LATE = {"HYPER POTION": 8, "FULL HEAL": 6, "REVIVE": 2}
_AGAINST_SAND = "GUARD SPEC.", "X ACCURACY"
_LEAGUE = {"FULL RESTORE": 30, "REVIVE": 10, "FULL HEAL": 8}


_Red = TypeVar("_Red")
_FireRed = TypeVar("_FireRed")


@dataclass(frozen=True)
class _Family:
    is_red: bool

    def __call__(self, red: _Red, firered: _FireRed) -> _Red | _FireRed:
        return red if self.is_red else firered


def _flag(*numbers: int) -> Requirement:
    """Returns the requirement that one of some event flags is set."""
    mask = sum(1 << number for number in numbers)
    return lambda state: state.event_flags & mask != 0


def _visited(town: str) -> Requirement:
    return lambda state: town in state.towns


def _has_set_out(state: GameState) -> bool:
    return state.map_name.startswith(("Route 22", "Route 23", "Victory Road"))


def _cannot_fly(state: GameState) -> bool:
    return move_user(state, "FLY") is None


def _leads_with_grass(state: GameState) -> bool:
    return "grass" in state.party[0].types


def _walkthrough(per: _Family) -> Walkthrough:
    return Walkthrough(
        GetStarter("Oak's Lab", professor=per(5, 4), trigger_map="Route 1"),
        (*_to_brock(per), *_to_surge(per), *_to_koga(per), *_to_giovanni(per), *_league(per)),
        reserved=frozenset(per([_DRINK], ())),
        safari_gate=per("Safari Zone Gate", "Safari Zone Entrance"),
        detour=per(Detour(), sevii.DETOUR),
        fallbacks=(Learn("CUT"), *_snorlax(per, until=never), *_surf_and_strength(per)),
    )


def _to_brock(per: _Family) -> tuple[Chapter, ...]:
    oak, parcel = per(5, 4), per("OAK's PARCEL", "OAK'S PARCEL")
    levels = per({"water": 12, "grass": 13, "fire": 15}, {"water": 10, "grass": 10, "fire": 16})
    return (
        Chapter(
            "deliver-parcel",
            Carry(parcel),
            Visit("Viridian Mart", until=has_item(parcel)),
            Talk("Oak's Lab", oak),
            level=9,
        ),
        # One level short of `ready-for-gym`, with room for the forest's one sure trainer.
        Chapter("pewter-city", Train("Route 2", 9), Visit("Pewter City"), level=9),
        Chapter(
            "boulder-badge",
            Train("Route 2", 16, levels),
            Talk("Pewter Gym", 2, until=_flag(per(114, 0x58E))),
            Talk("Pewter Gym", 1),
        ),
    )


def _to_surge(per: _Family) -> tuple[Chapter, ...]:
    bills_house, helped_bill = per("Bill's House", "Sea Cottage"), _flag(per(1371, 0x233))
    got_fossil, beat_rival = per(_flag(1406, 1407), _flag(0x232)), _flag(per(152, 0x29B))
    return (
        Chapter(
            "cerulean-city",
            Train("Route 3", 19, until=got_fossil),
            per(
                Talk("Mt. Moon B2F", 9, teaches=_MEGA_PUNCH, until=got_fossil),
                Talk("Mt. Moon 1F", 9, teaches=_BULLET_SEED, until=got_fossil),
            ),
            Talk("Mt. Moon B2F", per(6, 1), until=got_fossil),
            Visit("Cerulean City"),
            level=24,
            supplies=_EARLY,
        ),
        Chapter(
            "cascade-badge",
            Train("Route 4", 28, until=beat_rival),
            Visit("Route 24", until=beat_rival),
            Train("Route 25", 30, {"grass": 28, "fire": per(33, 36)}),
            Talk("Cerulean Gym", per(1, 3)),
            level=32,
            supplies=_EARLY | {"SUPER POTION": 4},
        ),
        Chapter(
            "help-bill",
            Talk(bills_house, per(1, 2), until=either(helped_bill, _flag(per(1374, 2)))),
            Operate(bills_house, per((1, 4), (4, 5)), until=helped_bill),
            Talk(bills_house, per(2, 1)),
            level=32,
        ),
        Chapter(
            "ss-anne",
            per(Carry("S.S.TICKET"), None),
            Talk("Cerulean City", 2),  # the thief behind the house
            per(
                Talk("S.S. Anne 1F Rooms", 10, teaches=_BODY_SLAM),
                Talk("S.S. Anne 1F Room 2", 4, teaches=_BRICK_BREAK),
            ),
            Talk(per("S.S. Anne Captain's Room", "S.S. Anne Captain's Office"), 1),
            level=35,
            supplies=_MIDDLE,
        ),
        Chapter(
            "thunder-badge",
            Learn("CUT"),
            Train("Route 11", 32, {"water": 34}),
            Operate("Vermilion Gym", until=_flag(per(352, 0x264))),
            Talk("Vermilion Gym", 1),
            level=36,
            supplies=_MIDDLE,
        ),
    )


def _to_koga(per: _Family) -> tuple[Chapter, ...]:
    game_corner, hideout = per("Game Corner", "Celadon Game Corner"), "Rocket Hideout B4F"
    found_hideout, saved_fuji = _flag(per(441, 0x26D)), _flag(per(1231, 0x23C))
    has_lift_key = per(has_item("LIFT KEY"), _flag(0x2A5))
    return (
        Chapter("rock-tunnel", Learn("CUT"), Visit("Lavender Town"), level=42, supplies=_MIDDLE),
        Chapter(
            "rainbow-badge",
            Learn("CUT"),
            Train("Route 8", 38),
            Talk("Celadon Gym", per(1, 7)),
            level=45,
            supplies=_MIDDLE,
        ),
        Chapter(
            "rocket-hideout",
            Talk(game_corner, 11),  # he guards the poster
            Operate(game_corner, per((9, 4), (11, 1)), until=found_hideout),
            per(Carry("LIFT KEY"), None),
            Talk(hideout, per(4, 3), until=_flag(per(1702, 0x670))),  # he drops the key
            Talk(hideout, per(9, 4), until=has_lift_key),
            Talk(hideout, per(2, 6), until=_flag(per(1698, 0x66E))),
            Talk(hideout, per(3, 5), until=_flag(per(1699, 0x66F))),
            Talk(hideout, 1),
            level=48,
            supplies=_MIDDLE,
        ),
        Chapter(
            "poke-flute",
            per(Carry("LIFT KEY", until=either(saved_fuji, has_item("SILPH SCOPE"))), None),
            Talk(hideout, per(8, 2)),  # the Silph Scope
            Carry("SILPH SCOPE", until=saved_fuji),
            Learn("CUT"),
            _saffron_pass(per),
            Talk(per("Route 16 Fly House", "Route 16 House"), 1, until=_flag(per(1230, 0x238))),
            Learn("FLY"),
            Talk("Pokémon Tower 4F", 4, until=saved_fuji),  # an Elixir for the league
            Talk("Pokémon Tower 7F", per(4, 1), until=saved_fuji),
            Talk(per("Mr. Fuji's House", "Lavender Volunteer Pokémon House"), per(5, 1)),
            level=52,
            supplies=_MIDDLE | {"FULL HEAL": 2, "REVIVE": 2},
        ),
        Chapter(
            "soul-badge",
            *_snorlax(per, until=_visited("Fuchsia City")),
            *_safari(per),
            Train("Route 15", 52),
            Talk("Fuchsia Gym", per(1, 7)),
            level=58,
            supplies=_LATE | {"SUPER POTION": 8},
        ),
    )


def _snorlax(per: _Family, until: Requirement) -> tuple[Subgoal, ...]:
    """Returns how to wake the one on Route 12. FireRed offers the flute in a talk."""
    has_flute = has_item(_FLUTE)
    cannot = either(until, lambda state: not has_flute(state))
    return Carry(_FLUTE, until=until), Talk("Route 12", per(1, 5), per(_FLUTE, ""), until=cannot)


def _saffron_pass(per: _Family) -> Subgoal:
    """Returns how to get the drink for Saffron's guards."""
    has_drink = either(has_flag(GAVE_DRINK), has_item(_DRINK))
    return per(
        Operate("Celadon Dept. Store Roof", (10, 1), _DRINK, until=has_drink, fee=_DRINK_PRICE),
        Talk("Celadon Condominiums 1F", 4, until=_flag(0x2A6)),
    )


def _safari(per: _Family) -> tuple[Subgoal, ...]:
    """Returns how to get the HMs of Surf and Strength."""
    got_strength = _flag(per(568, 0x23A))
    return (
        Talk("Safari Zone West", per(4, 1), fee=_SAFARI_FEE),  # the warden's teeth
        Talk("Safari Zone Secret House", 1, until=_flag(per(2176, 0x239)), fee=_SAFARI_FEE),
        Carry("GOLD TEETH"),
        Talk(per("Warden's House", "Fuchsia Warden's House"), 1, until=got_strength),
    )


def _surf_and_strength(per: _Family) -> tuple[Subgoal, ...]:
    lapras = Talk("Silph Co. 7F", per(1, 2), until=has_flag(per(GOT_LAPRAS, 0x246)))
    return *_safari(per), Learn("SURF", lapras), Learn("STRENGTH", lapras)


def _to_giovanni(per: _Family) -> tuple[Chapter, ...]:
    quizzes = per(
        zip(((15, 7), (10, 1), (9, 7), (9, 13), (1, 13), (1, 7)), range(681, 687), strict=True),
        zip(
            ((22, 10), (15, 2), (13, 10), (13, 17), (1, 18), (1, 10)),
            (0x265, *range(0x267, 0x26C)),
            strict=True,
        ),
    )
    against_fire_blast = Shop(
        "Cinnabar Mart", "HYPER POTION", 24, until=lambda state: not _leads_with_grass(state)
    )
    return (
        Chapter(
            "silph-co",
            _saffron_pass(per),
            per(Carry("CARD KEY"), None),
            Talk("Silph Co. 5F", 8),  # the Card Key
            per(Talk("Silph Co. 10F", 4, teaches=_EARTHQUAKE), None),
            *_surf_and_strength(per),
            Talk("Silph Co. 11F", 3),
            level=62,
            supplies=_LATE,
        ),
        Chapter("marsh-badge", Talk("Saffron Gym", per(1, 7)), level=64, supplies=_LATE),
        Chapter(
            "volcano-badge",
            Learn("CUT"),
            *_surf_and_strength(per),
            Visit("Cinnabar Island", until=_visited("Cinnabar Island")),
            Talk("Pokémon Mansion B1F", per(5, 4), teaches=_BLIZZARD),
            Talk("Pokémon Mansion B1F", per(8, 6)),  # the Secret Key
            Carry("SECRET KEY"),
            *(Operate("Cinnabar Gym", tile, until=_flag(number)) for tile, number in quizzes),
            per(None, against_fire_blast),
            Talk("Cinnabar Gym", per(1, 8)),
            level=68,
            supplies=_LATE,
            stalls=per(never, _leads_with_grass),  # Red's trainers never run out of PP
        ),
        Chapter(
            "earth-badge",
            *_surf_and_strength(per),
            Talk("Viridian Gym", per(1, 8)),
            level=70,
            supplies=_LATE,
        ),
    )


def _league(per: _Family) -> tuple[Chapter, ...]:
    flags = per((2273, 2281, 2289, 2302), range(0x4B8, 0x4BC))
    with_trainers = (
        *(f"Route {number}" for number in (8, 9, 10, 11, 12, 13, 14, 15, 19, 20)),
        *per(["Route 21"], ["Route 21 North", "Route 21 South"]),
    )
    store = "Celadon Dept. Store 5F"
    boosts = [Shop(store, name, 30, until=_cannot_fly) for name in ("X SPECIAL", "X ATTACK")]
    # FireRed's Champion opens with Sand-Attack.
    boosts += per([], [Shop(store, name, 12, until=_cannot_fly) for name in _AGAINST_SAND])
    rooms = zip(("Lorelei", "Bruno", "Agatha", "Lance"), flags, strict=True)
    return (
        Chapter(
            "victory-road",
            *_surf_and_strength(per),
            Train(with_trainers, per(72, 74), {"grass": per(78, 83)}, until=_has_set_out),
            *boosts,
            per(None, Talk("Victory Road 1F", 4, teaches=_DRAGON_CLAW)),
            Cross(("Route 23", *(f"Victory Road {n}F" for n in (1, 2, 3)), "Indigo Plateau")),
            Visit("Route 23"),
            level=75,
            supplies=_LATE,
        ),
        Chapter(
            "champion",
            Train("Victory Road 2F", per(74, 76), {"grass": per(80, 85)}),
            *boosts,
            *(Talk(f"{name}'s Room", 1, until=_flag(number)) for name, number in rooms),
            Visit("Champion's Room"),
            supplies=_LEAGUE,
        ),
    )


RED, FIRERED = _walkthrough(_Family(is_red=True)), _walkthrough(_Family(is_red=False))
