"""A scripted player of the whole game that gets only the prompt's text, and only calls tools.

    pokegym eval PokemonRed-Champion-v0 --policy custom:tests.policies.llm.champion:Champion

It keeps nothing between turns: its place in the walkthrough is a note.
"""

import re

from pokegym.policies.llm import Answer, Provider, Usage
from pokegym.wrappers.heads import Call
from pokegym.wrappers.heads.context import estimate_tokens
from tests.policies.llm import reader
from tests.policies.llm.reader import line
from tests.policies.llm.walkthrough import CUTTERS, MOVES, amount, leader, walkthrough, worst

EFFECTS = {
    "water": {"fire": 2, "ground": 2, "rock": 2, "water": 0.5, "grass": 0.5, "dragon": 0.5},
    "ice": {"grass": 2, "ground": 2, "flying": 2, "dragon": 2, "water": 0.5, "ice": 0.5},
    "normal": {"rock": 0.5, "steel": 0.5, "ghost": 0},
    "dark": {"psychic": 2, "ghost": 2, "fighting": 0.5},
}
POTIONS = "FULL RESTORE", "HYPER POTION", "SUPER POTION"
SPARE = r"TM\d\d|NUGGET|POKé BALL|SUPER POTION|MOON STONE"
DECLINED = "(?i)nickname|change POK|coming with me"


class Champion(Provider):
    free = stand_in = is_hosted = True

    def answer(self, request):
        usage = Usage(estimate_tokens(request.system, request.text, request.tools))
        if request.purpose == "summary":
            return Answer("On the way.", usage=usage)
        return Answer(calls=tuple(Call(*each) for each in decide(request.text)), usage=usage)


def decide(prompt):
    text = prompt[prompt.index("Goal: ") :]
    if not line(text, "Badges: "):
        return [reader.decide(text)]
    noted = re.search(r"\[step\] (\w+) (\d+)", line(text, "Notes: "))
    if noted is None:  # only FireRed has abilities
        return [note("firered" if "TORRENT" in text else "red", 0)]
    game, number = noted[1], int(noted[2])
    step, onward = walkthrough(game == "red")[number], note(game, number + 1)
    if call := react(text, step):
        return [call]
    if step.until and (step.until(text) if callable(step.until) else re.search(step.until, text)):
        return [onward]
    if call := recover(text):
        return [call]
    if step.place and not line(text, "Place: ").startswith(f"{step.place}, at"):
        return [("goto_map", {"name": step.place})]
    call = step.call(prompt) if callable(step.call) else step.call
    return [call] if step.until else [call, onward]  # a call that is interrupted stops the rest


def note(game, number):
    return "write_note", {"name": "step", "text": f"{game} {number}"}


def react(text, step):
    """Returns what a battle, a menu or a text calls for; `None` if the player is free."""
    menu, said = line(text, r"Menu \("), line(text, "Text on screen: ")
    if menu.startswith(("battle", "target")) or (menu and "Battle: safari" in text):
        return fight(text)
    if menu.startswith("party") and line(text, "Battle: "):
        return "switch", {
            "slot": "1" if "fainted" in line(text, "0 ") + line(text, "Ours: ") else "0"
        }
    if menu.startswith("keyboard") or (menu and "nickname" in said):
        return "nickname", {}
    if menu.startswith("yes-no") and (new := re.search(r"make room for ([\w -]+)\?", said)):
        moves = re.findall(
            r"(\w[\w -]*) PP ", line(text, "Moves: ") or line(text, "0 ").partition("; ")[2]
        )
        old = worst(moves)
        return "learn_move", {"forget": old} if worst([new[1], old]) == old != new[1] and new[
            1
        ] in MOVES else {}
    if menu.startswith("yes-no"):
        return "choose", {"entry": "NO" if re.search(DECLINED, said) else "YES"}
    if menu:
        return ("choose", {"entry": step.answer}) if f" {step.answer}" in menu else ("go_back", {})
    if said or line(text, "Battle: ") or re.search("takes no input|cannot walk now", text):
        return "advance_dialog", {}
    return None


def fight(text):
    kind, foe, ours = line(text, "Battle: "), line(text, "Foe: "), line(text, "Ours: ")
    if kind.startswith(("safari", "ghost")):
        return "run_away", {}
    if (
        kind == "wild"
        and re.search(CUTTERS, foe)
        and not line(text, "1 ")
        and amount(text, "POKé BALL")
    ):
        return "catch", {}
    hp, most = map(int, re.search(r"HP (\d+)/(\d+)", ours).groups())
    potions = [name for name in POTIONS if amount(text, name)]
    is_stuck = re.search("asleep|frozen", ours) and "FULL RESTORE" in potions
    if kind != "wild" and potions and "TO" in ours and (hp < 0.4 * most or is_stuck):
        return "use_item", {"name": potions[0], "target": "0"}
    moves = re.findall(
        r"(\w[^;]*?) PP (\d+)/\d+( disabled)? \((\w+), power (\d+)\)", line(text, "Moves: ")
    )

    def worth(move):
        _, pp, disabled, kind, power = move
        damage = int(power) * (1.5 if kind == "water" else 0.7 if kind == "ice" else 1)
        for other, effect in EFFECTS.get(kind, {}).items():
            damage *= effect if re.search(rf"\b{other}\b", foe) else 1
        return int(pp) > 0 and not disabled, damage

    return "battle_move", {"slot": max(moves, key=worth)[0]}


def recover(text):
    """Returns what the party or a full bag calls for."""
    _, hp, pp = leader(text)
    place, bag = line(text, "Place: "), line(text, "Bag: ")
    is_ailing = re.search(r"\d (poisoned|paralyzed|burned|asleep|frozen)", line(text, "0 "))
    if "'s Room, at" in place and "Anne" not in place:
        needs_it = (hp < 0.8 or is_ailing) and hp and amount(text, "FULL RESTORE")
        return ("use_item", {"name": "FULL RESTORE", "target": "0"}) if needs_it else None
    attacks = sum(left for name, left in pp.items() if name in MOVES[2:]) or pp.get("BUBBLE", 0)
    is_at_league = place.startswith("Indigo Plateau") and re.search(
        r"PP (\d+)/(?!\1\b)", line(text, "0 ")
    )
    if (hp < 0.5 or is_ailing or attacks < 8 or is_at_league) and "Safari" not in place:
        return "heal", {}
    spare = re.search(rf"\b({SPARE}) x", bag)
    return ("toss", {"name": spare[1]}) if bag.count(" x") > 18 and "TM CASE" not in bag else None
