"""A scripted player in a model's seat: it gets only the prompt's text, and only calls tools."""

import re

from pokegym.policies.llm import Answer, Provider, Usage
from pokegym.wrappers.heads import Call

STARTER = "SQUIRTLE"
LEVEL = 12  # at which it enters the gym


class Reader(Provider):
    """It knows the way to the Boulder Badge, as a model might, and remembers nothing."""

    free = stand_in = True

    def answer(self, request):
        if request.purpose == "summary":
            return Answer("On the way.", usage=Usage())
        name, arguments = decide(request.text[request.text.index("Goal: ") :])
        return Answer(calls=(Call(name, arguments),), usage=Usage())


def line(text, label):
    found = re.search(rf"^{label}(.*)", text, re.MULTILINE)
    return found[1] if found else ""


def decide(text):
    menu = line(text, r"Menu \(")
    if menu.startswith("battle"):
        return fight(text)
    if menu.startswith("keyboard") or (menu and "nickname" in line(text, "Text on screen: ")):
        return "nickname", {}
    if menu.startswith("yes-no"):
        if "make room" in line(text, "Text on screen: "):
            return "learn_move", {"forget": "TAIL WHIP"}
        return "choose", {"entry": "NO"}
    if menu:
        return "go_back", {}
    if line(text, "Text on screen: ") or line(text, "Battle: ") or "takes no input" in text:
        return "advance_dialog", {}
    if "cannot walk now" in line(text, "Last turn: "):
        return "advance_dialog", {}
    return walk(text)


def fight(text):
    hp, most = map(int, re.search(r"HP (\d+)/(\d+)", line(text, "Ours: ")).groups())
    if line(text, "Battle: ") == "wild" and hp < most / 3:
        return "run_away", {}
    moves = re.findall(r"(\w[^;]*?) PP (\d+)/\d+ \((\w+), power (\d+)\)", line(text, "Moves: "))

    def worth(move):
        _, pp, kind, power = move
        foe = line(text, "Foe: ")
        bonus = 1 if kind != "water" else 6 if "rock" in foe or "ground" in foe else 1.5
        return int(pp) > 0, int(power) * bonus

    return "battle_move", {"slot": max(moves, key=worth)[0]}


def walk(text):
    goal, place = line(text, "Goal: "), line(text, "Place: ").partition(", at")[0]
    people, member = line(text, "People: "), line(text, f"0 {STARTER}") or line(text, "0 WARTORTLE")

    def go(name):
        return "goto_map", {"name": name}

    def talk(where, whom):
        return ("talk_to", {"person": whom}) if place == where else go(where)

    if not member:
        is_offered = place == "Oak's Lab" and "Professor Oak" in people
        return ("take_starter", {"starter": STARTER}) if is_offered else go("Route 1")
    level, hp, most = map(int, re.search(r"L(\d+) .* HP (\d+)/(\d+)", member).groups())
    if goal.startswith("Reach Route 1"):
        return go("Route 1")
    spent = any(int(pp) < 5 for pp in re.findall(r"PP (\d+)/", member))
    if hp < most * (0.9 if place.startswith("Pewter") else 0.5) or "poisoned" in member or spent:
        return "heal", {}
    if goal.startswith(("Reach Viridian City", "Deliver")):
        has_parcel = "PARCEL" in line(text, "Bag: ")
        return talk("Oak's Lab", "Professor Oak") if has_parcel else go("Viridian Mart")
    if level < (9 if goal.startswith("Reach") else LEVEL):
        return ("find_battle", {}) if place == "Route 2" else go("Route 2")
    if goal.startswith("Reach"):
        return go("Pewter City")
    return talk("Pewter Gym", "1")
