"""The way from the Boulder Badge to the Champion, as tool calls and as words in the prompt.

`per(a, b)` is `a` in Red and Blue, and `b` in FireRed and LeafGreen.
"""

import random
import re
from typing import NamedTuple

from tests.policies.llm.reader import line

# The better a move, the later it stands. Any other is forgotten first, and never learnt.
MOVES = "TACKLE", "BUBBLE", "WATER GUN", "BITE", "WATER PULSE", "BUBBLEBEAM", "BLIZZARD"
MOVES += "STRENGTH", "SURF"
CUTTERS = "ODDISH|BELLSPROUT"


class Step(NamedTuple):
    """A call to make on a map. It is over once `until` is in the prompt, or else once it ends."""

    place: str | None
    call: object  # a name and arguments, or a function from the prompt to those
    until: object = None  # a pattern, or a function of the prompt
    answer: str = "YES"  # to its menus


def go(place):
    return "goto_map", {"name": place}


def visit(place, until=None):
    return Step(None, go(place), until or rf"Place: {re.escape(place)},")


def talk(place, person, until=None):
    return Step(place, ("talk_to", {"person": str(person)}), until)


def press(place, tile, until=None, answer="YES"):
    return Step(place, ("interact", dict(zip("xy", tile, strict=True))), until, answer)


def has(item):
    return rf"Bag: .*{re.escape(item)}"


def done(words):
    return rf"Done: .*{re.escape(words)}"


def leader(text):
    """Returns the first member's level, its share of its HP, and the PP of its moves."""
    member = line(text, "0 ")
    level, hp, most = map(int, re.search(r"L(\d+) .* HP (\d+)/(\d+)", member).groups())
    moves = re.findall(r"(\w[\w -]*) PP (\d+)/", member.partition("; ")[2])
    return level, hp / most, {name: int(pp) for name, pp in moves}


def worst(moves):
    return min(moves, key=lambda name: MOVES.index(name) if name in MOVES else -1)


def train(place, level):
    return Step(place, ("find_battle", {}), lambda text: leader(text)[0] >= level)


def shop(place, item, count):
    def call(text):
        prices = {"FULL RESTORE": 3000, "HYPER POTION": 1500, "SUPER POTION": 700}
        money = int(re.search(r"Money: (\d+)", text)[1])
        wanted = min(count - amount(text, item), money // prices.get(item, 300))
        return ("buy", {"name": item, "quantity": wanted}) if wanted > 0 else None

    return Step(place, call, lambda text: call(text) is None)


def amount(text, item):
    found = re.search(rf"(?:^|, ){re.escape(item)} x(\d+)", line(text, "Bag: "))
    return int(found[1]) if found else 0


def teach(machine, move, slot=0):
    def call(text):
        moves = re.findall(r"(\w[\w -]*) PP ", line(text, f"{slot} ").partition("; ")[2])
        forget = {"forget": worst(moves)} if len(moves) == 4 else {}
        return "teach", {"name": machine, "target": str(slot), **forget}

    return Step(None, call, rf"(?m)^{slot} .*\b{move} PP")


def search_cans(corner, spacing):
    """The second switch is beside the first, and a miss moves both."""
    cans = [(corner[0] + spacing * (n // 3), corner[1] + spacing * (n % 3)) for n in range(15)]

    def call(text):
        last, choices = re.match(r"interact\((\d+), (\d+)", line(text, "Last turn: ")), cans
        if last and "switch under" in line(text, "The game said: ").lower():
            x, y = map(int, last.groups())
            choices = [can for can in cans if abs(can[0] - x) + abs(can[1] - y) == spacing]
        return "interact", dict(zip("xy", random.Random(text).choice(choices), strict=True))

    return Step("Vermilion Gym", call, "(?i)motorized door")


def league(text):
    """A lost battle begins the league anew, so the room decides, and not the journal."""
    rooms = [f"{name}'s Room" for name in ("Lorelei", "Bruno", "Agatha", "Lance", "Champion")]
    place = line(text, "Place: ").partition(", at")[0]
    if place not in rooms:
        supplies = shop(None, "FULL RESTORE", 20).call(text)
        return supplies if supplies and "Indigo Plateau " in place else go(rooms[0])
    if place == rooms[-1] or "no way" in line(text, "Last turn: "):
        return "talk_to", {"person": "1"}
    return go(rooms[rooms.index(place) + 1])


def walkthrough(is_red):
    def per(red, firered):
        return red if is_red else firered

    bill, corner = per("Bill's House", "Sea Cottage"), per("Game Corner", "Celadon Game Corner")
    hideout, captain = "Rocket Hideout B4F", f"S.S. Anne Captain's {per('Room', 'Office')}"
    quizzes = per(
        ((15, 7), (10, 1), (9, 7), (9, 13), (1, 13), (1, 7)),
        ((22, 10), (15, 2), (13, 10), (13, 17), (1, 18), (1, 10)),
    )
    flute = "use_item", {"name": "POKé FLUTE"}
    return [
        shop("Pewter Mart", "POKé BALL", 8),
        train("Route 3", 20),
        talk("Mt. Moon B2F", per(6, 1), has("FOSSIL")),
        visit("Cerulean City"),
        train("Route 4", 28),
        Step("Route 24", ("find_battle", {}), rf"(?m)^1 .*({CUTTERS})"),
        talk(bill, per(1, 2)),
        press(bill, per((1, 4), (4, 5))),
        talk(bill, per(2, 1), has("TICKET")),
        talk("Cerulean Gym", per(1, 3), done("Cascade")),
        teach(per("TM11", "TM03"), per("BUBBLEBEAM", "WATER PULSE")),
        talk("Cerulean City", 2, has("TM28")),
        talk(captain, 1, has("HM01")),
        teach("HM01", "CUT", slot=1),
        train("Route 11", 36),
        search_cans(*per(((1, 7), 2), ((1, 10), 2))),
        talk("Vermilion Gym", 1, done("Thunder")),
        shop("Vermilion Mart", "SUPER POTION", 8),
        visit("Lavender Town"),
        train("Route 8", 45),
        talk("Celadon Gym", per(1, 7), done("Rainbow")),
        talk(corner, 11),
        press(corner, per((9, 4), (11, 1)), "(?i)a switch behind"),
        talk(hideout, per(4, 3)),
        talk(hideout, per(4, 3)),
        talk(hideout, per(9, 4), has("LIFT KEY")),
        talk(hideout, per(2, 6)),
        talk(hideout, per(3, 5)),
        talk(hideout, 1, done("Hideout")),
        talk(hideout, per(8, 2), has("SILPH SCOPE")),
        per(
            press("Celadon Dept. Store Roof", (10, 1), has("FRESH WATER"), "FRESH WATER"),
            talk("Celadon Condominiums 1F", 4, has("TEA x")),
        ),
        talk("Pokémon Tower 7F", per(4, 1), "Place: .*House,"),
        talk(per("Mr. Fuji's House", "Lavender Volunteer Pokémon House"), per(5, 1), has("FLUTE")),
        per(Step("Route 12", flute), talk("Route 12", 5)),
        visit("Fuchsia City"),
        talk("Safari Zone West", per(4, 1), has("GOLD TEETH")),
        talk("Safari Zone Secret House", 1, has("HM03")),
        talk(per("Warden's House", "Fuchsia Warden's House"), 1, has("HM04")),
        teach("HM03", "SURF"),
        teach("HM04", "STRENGTH"),
        talk("Fuchsia Gym", per(1, 7), done("Soul")),
        shop("Saffron Mart", "HYPER POTION", 10),
        talk("Silph Co. 5F", 8, has("CARD KEY")),
        talk("Silph Co. 11F", 3, done("Silph Co")),
        talk("Saffron Gym", per(1, 7), done("Marsh")),
        talk("Pokémon Mansion B1F", per(5, 4), has("TM14")),
        talk("Pokémon Mansion B1F", per(8, 6), has("SECRET KEY")),
        teach("TM14", "BLIZZARD"),
        *(press("Cinnabar Gym", tile) for tile in quizzes),
        talk("Cinnabar Gym", per(1, 8), done("Volcano")),
        talk("Viridian Gym", per(1, 8), done("Earth")),
        visit("Indigo Plateau"),
        train("Victory Road 2F", 78),
        Step(None, league, "(?!)"),
    ]
