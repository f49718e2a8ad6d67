"""`World.damage` and `World.speed` against what happens in staged battles on the real games."""

import random
from collections import Counter
from dataclasses import replace
from itertools import chain

import pytest

from pokegym.games.damage import NO_DAMAGE
from pokegym.games.parts import Stats, Status
from pokegym.games.tables import MoveEffect
from tests.games.staged_battles import MAX_HP, OURS, SPLASH, STATUS_BITS, THEIRS, Arena

pytestmark = pytest.mark.games

# For each stat, two moves of which a battle has one
STAGE_MOVES = (
    ("SWORDS DANCE", "GROWL"),
    ("HARDEN", "SCREECH"),
    ("AGILITY", "STRING SHOT"),
    ("GROWTH", "AMNESIA"),
    ("DOUBLE TEAM", "SAND-ATTACK"),
)
OTHER_PREPARATIONS = ("REFLECT", "LIGHT SCREEN", "FOCUS ENERGY")
# These bring weather, lose turns or change types.
UNRULY_ABILITIES = {"DRIZZLE", "DROUGHT", "SAND STREAM", "TRUANT", "COLOR CHANGE"}
DISOBEDIENT = ("MEW", "DEOXYS")  # unless they come from an event
MODELLED_CONDITIONALS = {"LOW KICK", "RETURN", "FRUSTRATION", "FALSE SWIPE", "FURY CUTTER", "SNORE"}
BURNS = (Status.OK, Status.OK, Status.OK, Status.BURNED)
SEVERAL_STRIKES = (MoveEffect.TWO_HITS, MoveEffect.MANY_HITS)
TWO_TURNS = (MoveEffect.CHARGES, MoveEffect.HIDES)


def move_ids(world, count):
    return {world.move(n).name: n for n in range(1, count + 1)}


def predict(me, sides, side, move):
    badges = {"defender_badges" if side else "attacker_badges": me.state.badges}
    return me.world.damage(sides[side], sides[not side], move, **badges)


def attack(me, side, move):
    """Returns the HP that one use of a move takes from a side that only splashes."""
    data, hp = me.world.move(move), me.sides()[not side].hp
    moves = (SPLASH, move) if side else (move, SPLASH)
    turns = [me.turn(*moves) for _ in range(2 if side and data.effect in TWO_TURNS else 1)]
    loss = 0
    for battle, text in chain(*turns):
        if "fainted" in text:  # the winner may now gain a level, and HP
            break
        loss = hp - (battle.player if side else battle.enemy).hp
        # Poison, burns and traps hurt later in the turn.
        if loss == hp or (loss and (data.effect not in SEVERAL_STRIKES or "Hit " in text)):
            break
    return max(loss, 0)  # an ability that absorbs the move heals


def is_possible(me, damage, loss, hp):
    if not loss:
        return damage.accuracy < 1 or not damage.low
    ranges = [(damage.low, damage.high), (damage.critical_low, damage.critical_high)]
    if not me.is_red and damage.strikes != (1,):
        ranges = [(damage.low, damage.critical_high)]
    return any(min(low, hp) <= loss <= high for low, high in ranges)


def random_battle(session, rng, species, moves):
    """Returns a battle in which each side has changed some stages and conditions."""
    ours, theirs = ((rng.choice(species), rng.randint(3, 65)) for _ in range(2))
    me = Arena(session, ours, theirs, rng.getrandbits(8), rng.choice(BURNS))
    # A stat only rises or only falls, since the state cannot show changes that cancel out.
    names = [*map(rng.choice, STAGE_MOVES), *OTHER_PREPARATIONS]
    for _ in range(rng.randrange(4)):
        list(me.turn(moves[rng.choice(names)], moves[rng.choice(names)]))
    return me


@pytest.mark.parametrize(("title", "move_count"), [("Red", 165), ("FireRed", 354)])
def test_every_loss_of_hp_is_predicted(session, title, move_count):
    game, rng, tally = session(title), random.Random(0), Counter()
    world = game.game.world
    moves = move_ids(world, move_count)
    species = [
        name
        for number, name in world.species_names.items()
        if name.isalpha() and name.isascii() and name not in DISOBEDIENT
        if UNRULY_ABILITIES.isdisjoint(world.species(number).abilities)
    ]
    attacks = [
        data
        for data in map(world.move, moves.values())
        if data.power or data.effect is MoveEffect.LEVEL_DAMAGE
        if data.effect is not MoveEffect.CONDITIONAL or data.name in MODELLED_CONDITIONALS
    ]
    hit_with = set()
    for _ in range(80):
        me = random_battle(game, rng, species, moves)
        prepared = game.emulator.save_state()
        for move in rng.sample(attacks, 20):
            me.go_back_to(prepared, rng)
            side = rng.randrange(2)
            me.set_hp(side, rng.choice((MAX_HP, rng.randint(200, MAX_HP))))
            if not me.is_red:
                me.write(side, "status", bytes([STATUS_BITS[rng.choice(BURNS)]]))
            burned = me.sides()[not side].status is Status.BURNED  # which would hurt it too
            if burned or rng.random() < 0.3 or move.effect is MoveEffect.NEEDS_SLEEP:
                me.write(not side, "status", bytes([STATUS_BITS[Status.ASLEEP]]))
            sides = me.sides()
            damage, hp = predict(me, sides, side, move.id), sides[not side].hp
            loss = attack(me, side, move.id)
            assert is_possible(me, damage, loss, hp), (move, side, me.state.badges, sides)
            tally["immune"] += damage is NO_DAMAGE
            if loss:
                hit_with.add(move)
            if move.effect is not MoveEffect.RAMPAGES:  # these try again after a miss
                count(tally, damage, loss, hp)
    assert len(hit_with) > 0.9 * len(attacks)
    assert tally["immune"] > 20
    for event in "miss", "critical", "above the middle":
        assert abs(tally[event] - tally[event, "mean"]) < 4 * tally[event, "variance"] ** 0.5, event


def count(tally, damage, loss, hp):
    """Adds what happened, and how likely the model holds it."""
    events = {"miss": (not loss, 1 - damage.knockout_chance(1))}
    if loss and damage.high < min(damage.critical_low, hp) and damage.strikes == (1,):
        events["critical"] = loss > damage.high, damage.critical_chance
    if 0 < (middle := (damage.low + damage.high + 1) // 2) <= hp:
        events["above the middle"] = loss >= middle, damage.knockout_chance(middle)
    for event, (happened, chance) in events.items():
        tally[event] += happened
        tally[event, "mean"] += chance
        tally[event, "variance"] += chance * (1 - chance)


@pytest.mark.parametrize("side", [OURS, THEIRS])
@pytest.mark.parametrize(
    ("ability", "attacks", "move", "factor"),
    [
        ("LEVITATE", False, "EARTHQUAKE", 0),
        ("VOLT ABSORB", False, "THUNDERBOLT", 0),
        ("WATER ABSORB", False, "SURF", 0),
        ("FLASH FIRE", False, "FLAMETHROWER", 0),
        ("WONDER GUARD", False, "SEISMIC TOSS", 1),
        ("WONDER GUARD", False, "DRAGON RAGE", 0),
        ("WONDER GUARD", False, "STRUGGLE", 1),
        ("SOUNDPROOF", False, "HYPER VOICE", 0),
        ("STURDY", False, "FISSURE", 0),
        ("DAMP", False, "EXPLOSION", 0),
        ("DAMP", True, "EXPLOSION", 0),
        ("THICK FAT", False, "ICE BEAM", 0.5),
        ("MARVEL SCALE", False, "STRENGTH", 2 / 3),
        ("SHELL ARMOR", False, "SLASH", 0.89),
        ("HUGE POWER", True, "STRENGTH", 2),
        ("GUTS", True, "STRENGTH", 3),
        ("HUSTLE", True, "STRENGTH", 1.2),
        ("COMPOUNDEYES", True, "THUNDER", 1.3),
        ("TORRENT", True, "SURF", 1.5),
        ("SWARM", True, "SIGNAL BEAM", 1.5),
    ],
)
def test_an_ability_changes_the_damage(session, side, ability, attacks, move, factor):
    """The attacker is burned and weak, and its target paralyzed."""
    me = Arena(session("FireRed"), ("RATICATE", 60), ("RATICATE", 60))
    move = move_ids(me.world, 354)[move]
    me.set_hp(side, MAX_HP // 3)
    for each, status in (side, Status.BURNED), (not side, Status.PARALYZED):
        me.write(each, "status", bytes([STATUS_BITS[status]]))
        me.set_ability(each, "RUN AWAY")
    without = predict(me, me.sides(), side, move)
    me.set_ability(side if attacks else not side, ability)
    damage = predict(me, me.sides(), side, move)
    assert damage.mean / without.mean == pytest.approx(factor, rel=0.1)
    assert max(attempts(me, side, move, damage)) > 0 or not factor


def attempts(me, side, move, damage):
    prepared, rng = me.session.emulator.save_state(), random.Random(0)
    for _ in range(6):
        me.go_back_to(prepared, rng)
        loss = attack(me, side, move)
        assert is_possible(me, damage, loss, MAX_HP), (loss, damage[:6])
        yield loss


def test_a_foe_is_given_the_worse_of_its_abilities(session):
    me = Arena(session("FireRed"), ("PIKACHU", 30), ("LANTURN", 30))
    moves, (ours, _), foe = move_ids(me.world, 354), me.sides(), me.state.battle.enemy
    assert me.world.species(foe.dex_number).abilities == ("VOLT ABSORB", "ILLUMINATE")
    assert me.world.damage(ours, foe, moves["THUNDER"]) is NO_DAMAGE
    azumarill, tackle = replace(foe, dex_number=184), moves["TACKLE"]
    strong = me.world.damage(replace(azumarill, ability="HUGE POWER"), ours, tackle)
    assert me.world.damage(azumarill, ours, tackle) == strong != me.world.damage(foe, ours, tackle)


@pytest.mark.parametrize("title", ["Red", "FireRed"])
def test_priority_and_then_speed_decide_who_goes_first(session, title):
    game, rng, orders = session(title), random.Random(1), Counter()
    moves = move_ids(game.game.world, 165)
    for _ in range(60):
        status = rng.choice((Status.OK, Status.OK, Status.PARALYZED))
        ours, theirs = ("EEVEE", rng.randint(28, 34)), ("PIDGEY", rng.choice((9, 30, 33, 36)))
        me = Arena(game, ours, theirs, rng.getrandbits(8), status)
        list(me.turn(*(moves[rng.choice(("SPLASH", "AGILITY", "STRING SHOT"))] for _ in range(2))))
        chosen = [moves[rng.choice(("SPLASH",) * 6 + ("QUICK ATTACK", "COUNTER"))] for _ in "12"]
        ranks = [
            (me.world.move(move).priority, me.world.speed(it, badges))
            for move, it, badges in zip(chosen, me.sides(), (me.state.badges, ()), strict=True)
        ]
        first = next(t for _, t in me.turn(*chosen) if " used" in t or "paralyzed" in t)
        if ranks[0] != ranks[1]:
            assert first.startswith("EEVEE") == (ranks[0] > ranks[1]), (ranks, first)
            orders[ranks[0] > ranks[1]] += 1
    assert min(orders[True], orders[False]) > 10


@pytest.mark.parametrize("title", ["Red", "Blue", "FireRed", "LeafGreen"])
def test_any_move_and_any_species_give_a_result(session, title):
    me = Arena(session(title), ("EEVEE", 30), ("PIDGEY", 30))
    benched, foe = me.state.party[0], me.state.battle.enemy
    odd = replace(foe, dex_number=9999, hp=0, max_hp=0, level=0, stats=Stats(0, 0, 0, 0, 0))
    for move in range(-1, 400):
        for pair in (benched, foe), (odd, benched), (benched, odd):
            damage = me.world.damage(*pair, move)
            assert 0 <= damage.low <= damage.high and 0 <= damage.knockout_chance(9) <= 1
    assert me.world.damage(benched, foe, 33).low > 0
    assert me.world.damage(benched, foe, 399) is NO_DAMAGE
