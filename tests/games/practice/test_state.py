import numpy as np
import pytest

from pokegym.emulators import Button
from pokegym.games.parts import (
    Entry,
    Item,
    ItemKind,
    MenuKind,
    Mode,
    Pokedex,
    Question,
    Role,
    Stats,
)
from pokegym.games.practice.layout import MapId
from pokegym.games.session import Press
from pokegym.games.state import VIEW_RADIUS_X, VIEW_RADIUS_Y
from pokegym.games.world import Direction, Job, Tile
from tests.games.validity import assert_valid, reached


@pytest.mark.parametrize("title", ["Practice", "PracticeGBA"])
def test_the_intro_shows_no_milestone(session, title):
    game = session(title)
    for button in game.game.new_game(game.state):
        state = game.state()
        assert state.mode is Mode.INTRO
        assert reached(game.game, state) == []
        assert_valid(game.game, state)
        game.step(button)
    assert game.state().map_name == "Bedroom"


def test_the_bedroom(player):
    state = player.state
    assert (state.mode, state.facing) == (Mode.OVERWORLD, Direction.DOWN)
    assert player.place == (MapId.BEDROOM, 2, 3)
    assert (state.money, state.party, state.bag, state.badges) == (300, (), (), ())
    assert (state.battle, state.dialog, state.menu, state.blacking_out) == (None, None, None, False)
    assert state.surroundings[VIEW_RADIUS_Y - 2, VIEW_RADIUS_X + 3] == Tile.DOOR
    assert state.surroundings[VIEW_RADIUS_Y, VIEW_RADIUS_X - 2] == Tile.WALL


def test_a_state_outlives_its_step(player):
    before = player.state
    player.session.press(Press(Button.RIGHT, 8, 61 * 60))
    assert (before.x, before.play_time) == (2, 0)
    assert (player.state.x, player.state.play_time) == (3, 61)


@pytest.mark.parametrize("place", [(MapId.BEDROOM, 4, 3), (MapId.TOWN, 7, 6), (MapId.TOWN, 13, 10)])
def test_the_player_is_drawn_at_player_pixel(player, place):
    """Only the player wears orange, which begins two pixels into the tile and two above it."""
    player.go(*place)
    red, green, blue = np.moveaxis(player.session.emulator.screen() >> 3, -1, 0)
    rows, columns = np.nonzero((red == 30) & (green == 14) & (blue == 7))
    assert (columns.min() - 2, rows.min() + 2) == player.state.player_pixel


def test_a_warp_is_busy(player):
    player.go(MapId.BEDROOM, 4, 1)
    player.session.step(Button.RIGHT, wait_for_input=False)
    assert player.state.mode is Mode.BUSY
    assert not player.state.takes_input
    assert_valid(player.session.game, player.state)
    assert player.press(Button.NONE).takes_input


def test_a_dialog_of_two_pages(player):
    player.go(MapId.HOUSE, 1, 4)
    assert player.press(Button.UP, Button.A).mode is Mode.DIALOG
    pages = player.read_on()
    assert pages == ["MUM: Up at last! Take this POTION.", "The LAB has the purple roof."]
    assert player.state.mode is Mode.OVERWORLD
    assert player.state.bag == (Item(1, "POTION", 1, ItemKind.POTION),)


def test_the_start_menu(player):
    state = player.press(Button.START, Button.DOWN)
    assert (state.mode, state.menu.kind, state.menu.cursor) == (Mode.MENU, MenuKind.START, 1)
    roles = [entry.role for entry in state.menu.entries]
    assert roles == [Role.PARTY, Role.BAG, Role.HARMFUL, Role.CANCEL]
    assert player.choose("SAVE") == ["You doodle in your diary."]
    player.choose("EXIT")
    assert player.state.mode is Mode.OVERWORLD


def test_the_choice_of_a_starter(player):
    player.talk(MapId.LAB, 3, 3)
    state = player.state
    eggs = [person.name for person in state.people if person.job is Job.STARTER]
    assert eggs == ["SPRIGLET", "CINDLE", "DRIBBIT"]
    assert state.dialog == "Take CINDLE, the FLAME type?"
    assert (state.menu.kind, state.menu.question) == (MenuKind.YES_NO, Question.STARTER)
    assert state.menu.entries == (Entry("YES", Role.YES), Entry("NO", Role.NO))
    player.choose("NO")
    assert player.state.party == ()

    player.take_starter(1)
    (cindle,) = player.state.party
    assert (cindle.species, cindle.types, cindle.level) == ("CINDLE", ("flame",), 5)
    assert (cindle.hp, cindle.max_hp, cindle.stats) == (20, 20, Stats(11, 10, 11, 11, 10))
    assert [(m.name, m.pp) for m in cindle.moves] == [
        ("BUMP", 30),
        ("POUT", 20),
        ("SPARK PUFF", 20),
    ]
    assert player.state.pokedex == Pokedex(seen=(2,), owned=(2,))
    assert [person.name for person in player.state.people] == ["botanist"]


def test_a_wild_battle(battler):
    state = battler.state
    battle = state.battle
    assert (state.mode, state.menu.kind, state.menu.columns) == (Mode.BATTLE, MenuKind.BATTLE, 2)
    assert [entry.role for entry in state.menu.entries] == [
        Role.FIGHT,
        Role.BAG,
        Role.PARTY,
        Role.RUN,
    ]
    assert (battle.trainer, battle.player, battle.enemies_left) == (False, state.party[0], 1)
    assert battle.enemy.species in ("NIBBIT", "PIPWING")
    assert battle.enemy.dex_number in state.pokedex.seen

    battler.choose("FIGHT")
    assert battler.state.menu.kind is MenuKind.MOVES
    assert "SPRIGLET uses SEED SHOT!" in battler.choose("SEED SHOT")
    after = battler.state.battle
    assert after.player.moves[2].pp == 19
    assert 0 < after.enemy.hp < battle.enemy.hp


def test_the_shop(player):
    player.talk(MapId.CLINIC, 5, 3)
    assert player.state.menu.kind is MenuKind.SHOP
    player.choose("BUY")
    assert player.state.menu.kind is MenuKind.WARES
    assert [entry.price for entry in player.state.menu.entries] == [50, 40, None]
    player.choose("NET")
    player.press(*[Button.UP] * 9, Button.DOWN)
    assert (player.state.menu.kind, player.labels) == (MenuKind.QUANTITY, ["6"])
    state = player.press(Button.A)
    assert (state.dialog, state.menu.question) == ("NET x6 for $240. A deal?", Question.PURCHASE)
    player.choose("YES")
    assert (player.state.money, player.state.bag) == (60, (Item(2, "NET", 6, ItemKind.BALL),))
