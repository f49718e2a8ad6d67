"""The damage formulas on figures worked out from the games' rules. `test_damage.py` plays them."""

from dataclasses import replace

import pytest

from pokegym.games.damage import NO_DAMAGE, matchups, rolled
from pokegym.games.gen1 import damage as gen1
from pokegym.games.gen3 import damage as gen3
from pokegym.games.parts import Condition, Pokemon, Stages, Stats, Status
from pokegym.games.tables import MoveData, MoveEffect

CHART = matchups({("ground", "fire"): 2.0, ("ground", "flying"): 0.0})
STATS = Stats(100, 100, 100, 100, 100)
USER = Pokemon("A", 1, "A", 50, 150, 150, Status.OK, ("ground",), (), STATS, 0)
TARGET = replace(USER, dex_number=2, types=("fire",))
FLIER = replace(TARGET, types=("fire", "flying"))
QUAKE = MoveData(89, "QUAKE", "ground", 100, 1.0, 10)


def first(user=USER, target=TARGET, move=QUAKE, badges=()):
    return gen1.damage(CHART, user, target, move, STATS, (badges, ()))


def third(user=USER, target=TARGET, move=QUAKE, badges=(), abilities=None):
    return gen3.damage(CHART, abilities or {}, user, target, move, (badges, ()))


def test_an_ordinary_hit():
    # 22 * 100 * 100 // 100 // 50 + 2 = 46, and 69 for the user's type, and 138 for the target's
    assert first()[:6] == (117, 138, 219, 258, 50 / 256, 255 / 256)
    assert third()[:6] == (117, 138, 234, 276, 1 / 16, 1.0)


@pytest.mark.parametrize("damage", [first, third])
def test_a_screen_does_not_weaken_a_critical_hit(damage):
    screened = damage(target=replace(TARGET, conditions=(Condition.REFLECT,)))
    assert (screened.high, screened.critical_high) == (72, damage().critical_high)


@pytest.mark.parametrize("damage", [first, third])
def test_no_damage(damage):
    assert damage(target=FLIER) is NO_DAMAGE
    assert damage(move=replace(QUAKE, power=0)) is NO_DAMAGE
    assert damage(move=replace(QUAKE, effect=MoveEffect.NEEDS_SLEEP)) is NO_DAMAGE
    assert damage(target=replace(TARGET, types=())) is NO_DAMAGE  # an unidentified ghost
    assert NO_DAMAGE.mean == NO_DAMAGE.knockout_chance(1) == 0


def test_only_the_first_generation_s_set_damage_ignores_immunities():
    toss = replace(QUAKE, effect=MoveEffect.LEVEL_DAMAGE)
    assert first(target=FLIER, move=toss)[:5] == (50, 50, 50, 50, 0)
    assert third(target=FLIER, move=toss) is NO_DAMAGE


def test_stages_and_badges():
    raised = replace(USER, stages=Stages(attack=2, accuracy=-1))
    old = first(replace(raised, stats=replace(STATS, attack=200)))
    assert (old.high, old.critical_high, old.accuracy) == (270, 258, 168 / 256)
    new = third(raised, badges=("Boulder",))  # an attack of 220
    assert (new.high, new.critical_high, new.accuracy) == (294, 588, 0.75)
    slowed = replace(USER, stages=Stages(speed=-1), status=Status.PARALYZED)
    assert gen3.speed(slowed, ("Thunder",)) == 18


def test_a_hidden_ability_is_the_worst_for_the_player():
    assert third(abilities={2: ("STURDY", "LEVITATE")}) is NO_DAMAGE
    assert third(abilities={1: ("THICK FAT", "HUGE POWER")}).high == 270
    assert third(replace(USER, ability="THICK FAT"), abilities={1: ("HUGE POWER",)}).high == 138


def test_the_mean_and_the_chance_of_a_knockout():
    once = rolled(QUAKE, 0.8, (9, 9, 9, 10), (20,), 0.25)
    assert once.mean == pytest.approx(0.8 * (0.75 * 9.25 + 0.25 * 20))
    chances = [once.knockout_chance(hp) for hp in (9, 10, 11, 21)]
    assert chances == pytest.approx([0.8, 0.35, 0.2, 0])
    many = rolled(replace(QUAKE, effect=MoveEffect.MANY_HITS), 1.0, (10,))
    assert (many.low, many.high, many.mean, many.knockout_chance(31)) == (20, 50, 30, 0.25)
