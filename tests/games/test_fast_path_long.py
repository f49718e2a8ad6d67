"""The long checks of the fast path.

`POKEGYM_FREEZE_STEPS` sets the random steps of each family, and `POKEGYM_RED_STATES` names a folder
of late-game PyBoy states of Red.
"""

import os
import random
from collections import Counter
from pathlib import Path
from struct import pack

import numpy as np
import pytest
from scipy import stats

from pokegym.emulators import Button
from pokegym.games.gen3.firered.symbols import Ram
from pokegym.games.parts import Mode
from pokegym.games.session import Press, Session
from pokegym.games.world import Tile
from pokegym.tasks.named_starts import start_names
from pokegym.tasks.starts import StartFinder
from tests.games.firered import staging
from tests.games.test_fast_path import (
    BUTTONS,
    FAMILIES,
    RELEASES,
    at_battle_menu,
    guide_until,
    play_across,
    start,
)

pytestmark = pytest.mark.games

FREEZE_STEPS = int(os.environ.get("POKEGYM_FREEZE_STEPS", 200_000))
EPISODE_STEPS = 1000
PATIENCE = 200  # random steps that change nothing, after which the game counts as frozen
TRIALS = {"Red": 1000, "FireRed": 150}
SIGNIFICANCE = 0.001

BADGES = range(0x820, 0x828)  # flags
GOT_POKEDEX, GOT_SHOES = 0x829, 0x82F
# Species and level. The first four evolve at their next level.
LATE_PARTY = ((5, 45), (8, 45), (17, 45), (19, 45), (150, 70))
# Item and count: balls, potions, stones, candy, a TM, an HM, the flute and the bicycle.
LATE_BAG = ((1, 9), (2, 30), (19, 20), (96, 2), (68, 30), (314, 1), (341, 1), (350, 1), (360, 1))
MIDDLE = -1, -1  # of a map, to the game's warp
LATE_MAPS = (
    *("Cerulean Gym", "Diglett's Cave B1F", "Pokémon Tower 3F", "Celadon Game Corner"),
    *("Celadon Dept. Store Elevator", "Silph Co. 7F", "Safari Zone Entrance", "Saffron Gym"),
    *("Route 16 North Gate 1F", "Seafoam Islands B3F", "Cinnabar Pokémon Center", "Viridian Gym"),
    *("Victory Road 1F", "Lorelei's Room", "Champion's Room", "Hall of Fame", "Icefall Cave 1F"),
    "Rock Tunnel 1F",
)


@pytest.mark.parametrize(("title", "revision"), RELEASES)
def test_every_release_plays_through_its_first_battle(session, title, revision):
    game = session(title, revision)
    guide_until(game, lambda state: state.map_name == "Route 1")
    assert game.state().party


@pytest.mark.parametrize("title", FAMILIES)
def test_states_move_between_the_fidelities_through_scenes_and_a_battle(session, title):
    exact = start(session(title, fidelity="exact"), "exit-house")
    assert any(state.map_name == "Route 1" for state in play_across(exact, session(title), 600))


@pytest.mark.parametrize("title", FAMILIES)
def test_unseen_patches_can_go_in_and_out_every_few_frames(session, title):
    game = start(session(title), "exit-house")
    frames = game.fast_path.seen_frames + 1

    def step_in_short_presses(button):
        for _ in range(game.game.hold_frames // frames):
            game.press(Press(button, frames, frames))
        for waited in range(1000):
            game.press(Press(Button.NONE, 0, frames))
            if waited >= 4 and game.state().takes_input:
                break

    game.step = step_in_short_presses
    guide_until(game, lambda state: state.map_name == "Viridian City")


@pytest.mark.parametrize("core", ["native", "system", "stable-retro", "bindings"])
def test_a_game_saved_on_the_fast_path_continues_after_a_soft_reset(session, core):
    game = start(session("FireRed", core=core), "bedroom")
    saved = staging.press(game, Button.LEFT, Button.START)
    staging.choose(game, "SAVE")
    staging.press_until(game, staging.free)
    game.press(Press(Button.A | Button.B | Button.START | Button.SELECT, 3, 30))
    assert game.state().mode is Mode.INTRO
    game.play(game.game.continue_game(game.state))
    assert (game.state().x, game.state().y) == (saved.x, saved.y)


def in_grass(state):
    return state.surroundings[4, 5] == Tile.GRASS


def pace_until_battle(game):
    """Returns the steps taken between two tiles of grass."""
    for steps in range(1, 500):
        grass_above = game.state().surroundings[3, 5] == Tile.GRASS
        game.step(Button.UP if steps % 2 and grass_above else Button.DOWN)
        if game.state().battle is not None:
            return steps
        assert in_grass(game.state())
    raise AssertionError("no encounter")


def trials(game, machine, trial):
    """Returns a trial's results. Each fidelity has its own seeds, as the statistics assume."""
    game.draws = False
    rng = np.random.default_rng(game.fidelity == "fast")
    results = []
    for _ in range(TRIALS[game.rom.release.title]):
        game.load(machine)
        game.seed(rng)
        game.press(Press(Button.NONE, 0, int(rng.integers(1, 17))))  # Red's also follows a clock
        results.append(trial(game))
    return results


def assert_same_shares(fast, exact):
    counts = Counter(fast), Counter(exact)
    common = [kind for kind, count in (counts[0] + counts[1]).items() if count >= 10]
    table = [[side[kind] for kind in common] for side in counts]
    if min(rest := [len(fast) - sum(row) for row in table]) > 0:
        table = [[*row, rare] for row, rare in zip(table, rest, strict=True)]
    print(f"fast {sorted(counts[0].items())}\nexact {sorted(counts[1].items())}")
    assert len(common) > 1
    assert stats.chi2_contingency(table).pvalue > SIGNIFICANCE


@pytest.mark.parametrize("title", FAMILIES)
def test_encounter_rates_agree(session, title):
    def encounter(game):
        steps = pace_until_battle(game)
        staging.press_until(game, lambda state: state.battle.enemy is not None)
        foe = game.state().battle.enemy
        return steps, (foe.species, foe.level)

    fast, exact = start(session(title), "route-1"), session(title, fidelity="exact")
    guide_until(
        fast, lambda s: s.mode is Mode.OVERWORLD and (s.surroundings[3:5, 5] == Tile.GRASS).all()
    )
    machine = fast.emulator.save_state()
    steps, foes = zip(
        *(zip(*trials(g, machine, encounter), strict=True) for g in (fast, exact)), strict=True
    )
    print(f"steps to an encounter: fast {np.mean(steps[0]):.2f}, exact {np.mean(steps[1]):.2f}")
    assert stats.mannwhitneyu(*steps).pvalue > SIGNIFICANCE
    assert_same_shares(*foes)


@pytest.mark.parametrize("title", FAMILIES)
def test_damage_rates_agree(session, title):
    def turn(game):
        before = game.state().battle
        game.step(Button.A)
        after = staging.press_until(game, at_battle_menu).battle
        return before.enemy.hp - after.enemy.hp, before.player.hp - after.player.hp

    fast, exact = start(session(title), "get-starter"), session(title, fidelity="exact")
    guide_until(fast, at_battle_menu)
    machine = fast.emulator.save_state()
    while not turn(fast)[1]:  # FireRed's foe has chosen already, so find a turn where it attacks
        machine = fast.emulator.save_state()
    dealt, taken = zip(
        *(zip(*trials(g, machine, turn), strict=True) for g in (fast, exact)), strict=True
    )
    assert_same_shares(*dealt)
    assert_same_shares(*taken)


PAIRS = 120
NICKNAME, LEVEL = slice(8, 18), 84  # in a Pokémon; a wild one's name is that of its species


def assert_same_in_pairs(fast, exact, trial):
    """Runs each trial on both fidelities with the same seeds, and returns the results.

    A lag frame draws one more number, so two pairs may differ. A fault that changes one trial in
    ten is still caught with probability 0.999, and one that changes one in twenty with 0.94.
    """
    machine, results = fast.emulator.save_state(), []
    for game in (fast, exact):
        game.draws = False
        results.append([])
        for seed in range(PAIRS):
            game.load(machine)
            results[-1].append(trial(game, np.random.default_rng(seed)))
    different = [pair for pair in zip(*results, strict=True) if pair[0] != pair[1]]
    print(f"{len(different)} of {PAIRS} pairs differ; {Counter(results[0]).most_common(8)}")
    assert len(different) <= 2, different
    return results[0]


def test_firered_meets_the_same_pokemon_after_the_same_steps_as_exact(session):
    """A rate that is 10% off moves about one encounter in ten to another step.

    One of Route 1's two species being 10% more common changes one in twenty.
    """

    def encounter(game, rng):
        game.emulator.write(Ram.gEnemyParty, bytes(100))
        for steps in range(1, 200):
            game.seed(rng)
            game.step(Button.UP if steps % 2 else Button.DOWN, wait_for_input=False)
            if any(game.emulator.read(Ram.gEnemyParty, 100)):
                game.press(Press(Button.NONE, 0, 8))  # it can take some frames to make
                foe = game.emulator.read(Ram.gEnemyParty, 100)
                return steps, foe[NICKNAME].partition(b"\xff")[0], foe[LEVEL]
        raise AssertionError("no encounter")

    fast, exact = start(session("FireRed"), "route-1"), session("FireRed", fidelity="exact")
    guide_until(
        fast, lambda s: s.mode is Mode.OVERWORLD and (s.surroundings[3:5, 5] == Tile.GRASS).all()
    )
    steps, species, levels = zip(*assert_same_in_pairs(fast, exact, encounter), strict=True)
    assert len(set(steps)) > 8 and len(set(species)) == 2 and len(set(levels)) > 2


def test_firered_deals_the_same_damage_as_exact(session):
    """The damage is near 100, so a change of 10% shows in every hit.

    Text takes longer on `"exact"`, and every frame draws numbers. So each frame is seeded alike.
    """

    def attack(game, rng):
        full, seed = game.state().battle.enemy.hp, rng.integers(1 << 32)
        game.emulator.set_unseen(game.fidelity == "fast")
        for frame in range(1000):
            game.seed(np.random.default_rng(seed))
            game.emulator.run(1, Button.A if frame < 3 else Button.NONE)
            game.moved(drawn=False)
            if frame % 10 == 0 and (hp := game.state().battle.enemy.hp) != full:
                return full - hp
        raise AssertionError("no hit")

    chansey, scratch = 113, 10
    fast, exact = start(session("FireRed"), "bedroom"), session("FireRed", fidelity="exact")
    staging.stage(fast, staging.give(staging.CHARMANDER, 70), staging.set_move(0, 0, scratch))
    staging.stage(fast, staging.wild_battle(chansey, 60))
    staging.press_until(fast, at_battle_menu)
    staging.press(fast, Button.A)
    damage = assert_same_in_pairs(fast, exact, attack)
    assert len(set(damage)) > 10 and min(damage) > 50


def public_red_states():
    if not (folder := os.environ.get("POKEGYM_RED_STATES")):
        return {}
    return {path.name: path.read_bytes() for path in sorted(Path(folder).glob("*.state"))}


def late_red_states(game):
    """Returns the public states after a frame on PyBoy, since old versions ended one elsewhere."""
    states = {}
    with Session(game.rom, core="pyboy") as pyboy:
        for name, machine in public_red_states().items():
            pyboy.load(machine)
            pyboy.press(Press(Button.NONE, 0, 1))
            states[name] = pyboy.emulator.save_state()
    return states


def test_states_of_an_old_pyboy_play_with_sound(session):
    game = session("Red", fidelity="exact")
    if not (states := public_red_states()):
        pytest.skip("needs PyBoy states of Red in POKEGYM_RED_STATES")
    for machine in states.values():
        game.load(machine)
        game.press(Press(Button.NONE, 0, 120))
        assert game.state().map_name != "Unknown"


def late_firered_states(game):
    """Returns states made by giving a new player a party, badges and items, and then a warp."""
    start(game, "route-2")
    staging.stage(
        game,
        *(staging.give(*member) for member in LATE_PARTY),
        *(staging.give_item(*stack) for stack in LATE_BAG),
        *map(staging.set_flag, (*BADGES, GOT_POKEDEX, GOT_SHOES)),
        staging.give_money(500_000),
        # Where an elevator's door leads. Left unset, that is a room for linked play.
        pack("<BBBBhh", 0x3F, *divmod(staging.MAP_IDS["Celadon Dept. Store 1F"], 256), 0, -1, -1),
    )
    equipped, states = game.emulator.save_state(), {}
    for name in LATE_MAPS:
        game.load(equipped)
        doors = game.game.world.map(staging.MAP_IDS[name]).warps
        tile = (doors[0].x, doors[0].y) if doors else MIDDLE
        staging.begin(game, staging.warp(name, *tile))
        game.step(Button.NONE)
        assert game.state().map_name == name
        states[name] = game.emulator.save_state()
    return states


def scene(state):
    place = state.map_id, state.x, state.y, state.facing
    return place, state.mode, state.dialog, state.menu, state.battle


@pytest.mark.parametrize(
    ("title", "late_states"), [("Red", late_red_states), ("FireRed", late_firered_states)]
)
def test_random_steps_never_freeze_the_game(session, title, late_states):
    game = session(title)
    game.draws = False
    finder = StartFinder(game)
    states = {name: finder.find(name).emulator_state for name in start_names(game.game)}
    states |= late_states(game)
    share = -(-FREEZE_STEPS // len(states))
    modes = Counter()
    for name, machine in states.items():
        for episode, done in enumerate(range(0, share, EPISODE_STEPS)):
            game.load(machine)
            game.seed(np.random.default_rng(episode))
            rng = random.Random(f"{name} {episode}")
            # About every other episode is without START, which keeps random play in menus.
            buttons = [b for b in BUTTONS if b is not Button.START or rng.random() < 0.5]
            left, unchanged = min(EPISODE_STEPS, share - done), 0
            while left > 0 or unchanged:
                before = scene(game.state())
                game.step(rng.choice(buttons))
                unchanged = unchanged + 1 if scene(game.state()) == before else 0
                assert unchanged < PATIENCE, f"{name}, episode {episode}: {game.state()}"
                modes[game.state().mode.value] += 1
                left -= 1
    print(f"{len(states)} states, {modes.total()} steps: {dict(modes)}")


def symbol(symbols, name):
    rows = (line.split() for line in symbols("pokefirered.sym").splitlines())
    return next(int(row[0], 16) for row in rows if row[-1:] == [name])


def play_at_random(game, steps, buttons=BUTTONS):
    """Returns how many pictures it saw, and fails if the picture stops changing."""
    pictures = []
    for button in random.Random(0).choices(buttons, k=steps):
        game.step(button)
        pictures.append(hash(game.screen().tobytes()))
        assert len(pictures) < PATIENCE or len(set(pictures[-PATIENCE:])) > 1, game.state()
    return len(set(pictures))


@pytest.fixture
def late_game(session):
    game = session("FireRed", 0)
    game.load(late_firered_states(game)["Cinnabar Pokémon Center"])
    return game


def test_random_steps_in_the_pc_never_freeze_the_game(late_game, symbols):
    staging.stage(late_game, pack("<BI", 0x05, symbol(symbols, "EventScript_PC")))  # goto
    storage = symbol(symbols, "CB2_PokeStorage") + 1
    callback = symbol(symbols, "gMain") + 4
    staging.press_until(late_game, lambda state: state.menu is not None)
    staging.press(late_game, Button.A)
    staging.press_until(late_game, lambda state: state.menu is not None)
    staging.press(late_game, Button.DOWN, Button.DOWN)  # to moving Pokémon
    staging.press_until(late_game, lambda _: late_game.emulator.memory.u32(callback) == storage)
    assert play_at_random(late_game, 3000, (*BUTTONS, Button.A, Button.A)) > 300


def test_random_steps_in_the_help_menu_never_freeze_the_game(late_game, symbols):
    """The pad has no L or R, so this does what the game does on those."""
    emulator, video = late_game.emulator, symbol(symbols, "sVideoState")
    callbacks, is_open = symbol(symbols, "gMain") + 12, symbol(symbols, "sInHelpSystem")
    emulator.write(video, emulator.read(callbacks, 8))
    emulator.write(callbacks, bytes(8))
    emulator.write(is_open, b"\1")
    emulator.write(video + 0x15, b"\1")
    assert play_at_random(late_game, 60, (Button.A, Button.DOWN)) > 5
    assert emulator.memory.u8(is_open)
    staging.press_until(late_game, lambda _: not emulator.memory.u8(is_open), Button.B)
    assert play_at_random(late_game, 100) > 10


def test_the_hall_of_fame_and_the_credits_end_in_a_game_that_continues(session):
    game = session("FireRed")
    game.load(late_firered_states(game)["Hall of Fame"])
    rng = random.Random(0)
    for _ in range(5000):
        if game.state().mode is Mode.INTRO:
            break
        game.step(rng.choice(BUTTONS))
    game.play(game.game.continue_game(game.state))
    assert game.state().map_name == "Pallet Town" and len(game.state().party) == 6
