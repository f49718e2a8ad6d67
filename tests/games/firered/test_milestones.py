"""The later milestones, each won by buttons from a staged start beside the person who grants it."""

import pytest

from pokegym.emulators import Button
from pokegym.games.gen3.firered.symbols import Ram
from pokegym.games.gen3.pokemon import FIGHTER
from pokegym.games.parts import MenuKind, Question
from pokegym.games.world import Direction, Tile
from tests.games.firered.staging import (
    MAP_IDS,
    MEWTWO,
    clear_flag,
    free,
    give,
    heal,
    press,
    press_until,
    reached,
    set_flag,
    set_move,
    stage,
    warp,
)

pytestmark = pytest.mark.games

FAINT_ATTACK = 185  # hits every type, and never misses
ENEMY_HP = Ram.gBattleMons + FIGHTER.size + 0x28


def play_on(session, name):
    """Presses A through texts and battles, without switching, until a milestone is reached."""
    for _ in range(400):
        state = session.state()
        if name in reached(session.game, state):
            return
        if state.menu and state.menu.kind is MenuKind.MOVES:
            session.emulator.write(ENEMY_HP, b"\1\0")  # so that no luck decides the battle
        switch = state.menu and state.menu.question is Question.SWITCH
        session.step(Button.B if switch else Button.A)
    raise AssertionError(f"{name} is not reached at {session.state().to_dict()}")


def face(session, place, who):
    person = next(person for person in place.people if person.name == who)
    way = next(
        way
        for way in Direction
        if place.tiles[person.y - way.dy, person.x - way.dx] in (Tile.FLOOR, Tile.GRASS)
    )
    stage(session, warp(place.name, person.x - way.dx, person.y - way.dy))
    press_until(session, free)
    press(session, way.button)


@pytest.mark.parametrize(
    ("name", "place", "who"),
    [
        ("boulder-badge", "Pewter Gym", "Brock"),
        ("cascade-badge", "Cerulean Gym", "Misty"),
        ("ss-anne", "S.S. Anne Captain's Office", "captain"),
        ("thunder-badge", "Vermilion Gym", "Lt. Surge"),
        ("rainbow-badge", "Celadon Gym", "Erika"),
        ("rocket-hideout", "Rocket Hideout B4F", "Giovanni"),
        ("soul-badge", "Fuchsia Gym", "Koga"),
        ("marsh-badge", "Saffron Gym", "Sabrina"),
        ("volcano-badge", "Cinnabar Gym", "Blaine"),
        ("earth-badge", "Viridian Gym", "Giovanni"),
    ],
)
def test_a_person_grants_their_milestone(bedroom, name, place, who):
    stage(bedroom, give(MEWTWO, 100), set_move(0, 0, FAINT_ATTACK))
    face(bedroom, bedroom.game.world.map(MAP_IDS[place]), who)
    assert name not in reached(bedroom.game, bedroom.state())
    play_on(bedroom, name)


@pytest.mark.parametrize(
    ("name", "place", "who", "hidden_by", "needs"),
    [
        ("help-bill", "Sea Cottage", "Bill", 0x33, 0x233),
        ("poke-flute", "Lavender Volunteer Pokémon House", "Mr. Fuji", 0x35, 0x23C),
    ],
)
def test_a_rescued_person_grants_their_milestone(bedroom, name, place, who, hidden_by, needs):
    stage(bedroom, give(MEWTWO, 100), clear_flag(hidden_by), set_flag(needs))
    face(bedroom, bedroom.game.world.map(MAP_IDS[place]), who)
    assert name not in reached(bedroom.game, bedroom.state())
    play_on(bedroom, name)


@pytest.mark.parametrize(
    ("name", "place", "x", "y"),
    [
        ("mt-moon", "Mt. Moon 1F", 18, 36),
        ("cerulean-city", "Cerulean City", 22, 20),
        ("rock-tunnel", "Lavender Town", 6, 6),
        ("victory-road", "Indigo Plateau", 11, 7),
    ],
)
def test_arriving_is_a_milestone(bedroom, name, place, x, y):
    assert reached(bedroom.game, stage(bedroom, warp(place, x, y))) == {name}


def test_giovanni_at_silph(bedroom):
    stage(bedroom, give(MEWTWO, 100), set_move(0, 0, FAINT_ATTACK), warp("Silph Co. 11F", 6, 14))
    assert "silph-co" not in reached(bedroom.game, press(bedroom, Button.DOWN))
    play_on(bedroom, "silph-co")


def test_the_league_from_its_door_to_the_hall_of_fame(bedroom):
    stage(bedroom, give(MEWTWO, 100), warp("Indigo Plateau Pokémon Center", 4, 2))
    for name in ("beat-lorelei", "beat-bruno", "beat-agatha", "beat-lance", "champion"):
        stage(bedroom, set_move(0, 0, FAINT_ATTACK), heal())
        room = bedroom.state().map_id
        if name != "beat-lorelei":  # around the beaten trainer
            press(bedroom, Button.LEFT, Button.UP, Button.UP, Button.RIGHT)
        press_until(bedroom, lambda state, room=room: state.map_id != room, Button.UP)
        assert name not in reached(bedroom.game, press(bedroom, *[Button.UP] * 6))
        play_on(bedroom, name)
        if name != "champion":
            press_until(bedroom, free)
    state = press_until(bedroom, lambda state: state.bus.screen == "CB2_HofIdle")
    assert {"beat-lorelei", "beat-lance", "champion"} <= reached(bedroom.game, state)
