"""The decoder on captures from Red. The expected values are what the screen showed.

A sentence in a capture is overwritten with words of our own.
"""

import pytest

from pokegym.games import kanto
from pokegym.games.gen1.red import addresses as at
from pokegym.games.gen1.red.milestones import MILESTONES, STORY_FLAGS
from pokegym.games.parts import Item, ItemKind, Mode, Move, Role, Stats, Status
from tests.games.red.standin import CAPTURES, GAME, captured, memory
from tests.games.validity import assert_valid, reached

START = "POKéMON:party ITEM:bag RED SAVE:harmful OPTION:harmful EXIT:cancel"
FIGHT = "FIGHT:fight PKMN:party ITEM:bag RUN:run"
YES_NO, HARMFUL = "YES:yes NO:no", "YES:harmful NO:no"
MENUS = {
    "start-early": ("start", 0, START),
    "start": ("start", 1, f"POKéDEX {START}"),
    "starter": ("yes-no", 0, YES_NO),
    "heal": ("yes-no", 0, "HEAL:yes CANCEL:no"),
    "save": ("yes-no", 0, HARMFUL),
    "toss": ("yes-no", 0, HARMFUL),
    "release": ("yes-no", 0, HARMFUL),
    "rival": ("battle", 0, FIGHT),
    "wild": ("battle", 3, FIGHT),
    "safari": ("battle", 1, "BALL\N{MULTIPLICATION SIGN}20:ball BAIT:bait THROW ROCK:rock RUN:run"),
    "moves": ("moves", 1, "TACKLE TAIL WHIP"),
    "forget": ("forget", 1, "BODY SLAM DIG BUBBLEBEAM ICE BEAM"),
    "party": ("party", 4, "BLASTOISE PIKACHU PIDGEY ODDISH EKANS MANKEY"),
    "party-actions": ("actions", 0, "CUT STATS SWITCH:switch CANCEL:cancel"),
    "battle-actions": ("actions", 0, "SWITCH:switch STATS CANCEL:cancel"),
    "item-actions": ("actions", 0, "USE:use TOSS:harmful"),
    "shop": ("shop", 0, "BUY:buy SELL:sell QUIT:cancel"),
    "quantity": ("quantity", 0, "5"),
    "keyboard": ("keyboard", 0, "AB"),
    "dex-page": ("page", 0, ""),
    "summary": ("page", 0, ""),
    "box-list": ("other", 0, "SPEAROW DROWZEE DIGLETT PIKACHU CANCEL:cancel"),
    "boxes": (
        "other",
        0,
        "WITHDRAW PKMN:withdraw DEPOSIT PKMN:deposit RELEASE PKMN:harmful CHANGE BOX:harmful "
        "SEE YA!:cancel",
    ),
    "options": (
        "other",
        1,
        "TEXT SPEED:harmful BATTLE ANIMATION:harmful BATTLE STYLE:harmful CANCEL:cancel",
    ),
}


def test_bedroom():
    state = captured("bedroom")
    assert (state.mode, state.map_name) == (Mode.OVERWORLD, "Red's House 2F")
    assert (state.x, state.y, state.facing) == (3, 6, "up")
    assert (state.player_name, state.rival_name, state.money) == ("RED", "BLUE", 3000)
    assert (state.party, state.bag, state.badges, state.event_flags) == ((), (), (), 0)
    assert (state.menu, state.dialog, state.battle) == (None, None, None)
    assert not state.blacking_out
    assert reached(GAME, state) == []


def test_dialog():
    state = captured("sign")
    assert (state.mode, state.dialog, state.menu) == (Mode.DIALOG, "PALLET TOWN", None)


@pytest.mark.parametrize("name", MENUS)
def test_menu(name):
    state = captured(name)
    menu = state.menu
    entries = (e.label if e.role is Role.OTHER else f"{e.label}:{e.role}" for e in menu.entries)
    assert (menu.kind, menu.cursor, " ".join(entries)) == MENUS[name]
    assert menu.columns == (2 if menu.kind == "battle" else 1)
    assert state.mode is (Mode.BATTLE if state.battle else Mode.MENU)


@pytest.mark.parametrize(
    ("name", "question"),
    [
        *((name, name) for name in ("starter", "nickname", "heal", "purchase", "switch")),
        *((name, name) for name in ("stop-learning", "next-pokemon")),
        ("learn", "learn-move"),
        ("save", "other"),
    ],
)
def test_question(name, question):
    assert captured(name).menu.question == question


def test_a_scrolled_list_has_every_entry():
    bag, dex = captured("bag").menu, captured("pokedex").menu
    assert (bag.kind, len(bag.entries), bag.cursor) == ("bag", 21, 6)
    assert (bag.entries[6].label, bag.entries[-1].role) == ("POKé BALL", Role.CANCEL)
    assert [entry.label for entry in dex.entries[4:7]] == ["-", "-", "SQUIRTLE"]
    assert dex.entries[dex.cursor].label == "BLASTOISE"


def test_items_on_sale_have_prices():
    menu = captured("wares").menu
    assert (menu.kind, menu.cursor, len(menu.entries)) == ("wares", 1, 5)
    assert [(e.label, e.price) for e in menu.entries[:2]] == [("POKé BALL", 200), ("ANTIDOTE", 100)]


@pytest.mark.parametrize("name", CAPTURES)
def test_takes_input_wherever_the_game_waited(name):
    assert captured(name).takes_input == (name != "mid-warp")


def test_trainer_battle():
    before = captured("trainer-text").battle
    assert (before.trainer, before.player, before.enemy) == (True, None, None)
    assert before.enemies_left == 2

    between = captured("switch").battle
    assert (between.enemy.species, between.enemy.level, between.enemies_left) == ("EKANS", 11, 1)

    state = captured("rival")
    ours, theirs = state.battle.player, state.battle.enemy
    assert ours == state.party[0]
    assert (ours.species, ours.nickname, ours.level, ours.hp) == ("SQUIRTLE", "AB", 5, 20)
    assert ours.moves == (Move(33, "TACKLE", 35, 35), Move(39, "TAIL WHIP", 30, 30))
    assert (theirs.species, theirs.level, theirs.types) == ("BULBASAUR", 5, ("grass", "poison"))
    assert state.dialog is None


def test_wild_battle():
    state = captured("wild-text")
    assert (state.mode, state.dialog) == (Mode.BATTLE, "Some ZUBAT turns up!")
    assert state.battle.player is None

    battle = captured("wild").battle
    assert (battle.trainer, battle.slot, battle.enemies_left) == (False, 0, 1)
    assert (battle.player.level, battle.player.hp, battle.player.max_hp) == (40, 125, 125)
    assert (battle.enemy.dex_number, battle.enemy.level) == (41, 9)


def test_a_fainted_member_is_no_blackout():
    state = captured("next-pokemon")
    assert (state.battle.slot, state.party[1].status) == (1, Status.FAINTED)
    assert not state.blacking_out


def test_blackout_by_poison_but_not_in_the_lab():
    assert captured("poison").blacking_out
    assert not captured("poison", MAP=[40]).blacking_out


def test_a_member_that_is_being_named_is_not_yet_in_the_party():
    state = captured("nickname")
    assert state.ram[at.PARTY_COUNT] == 1
    assert (state.party, state.blacking_out) == ((), False)


def test_disabled_move():
    moves = captured("rival", FIGHTER_DISABLED=[0x23]).battle.player.moves
    assert [move.disabled for move in moves] == [False, True]


def test_late_game():
    state = captured("late")
    assert (state.map_name, state.money, state.badges) == ("Route 23", 97307, kanto.BADGES)
    assert [member.level for member in state.party] == [56, 5, 16, 15, 12, 11]
    assert state.party[2].stats == Stats(24, 23, 16, 31, 31)
    assert state.party[2].experience == 2873
    assert state.bag[2] == Item(6, "BICYCLE", 1, ItemKind.KEY)
    assert (len(state.pokedex.seen), len(state.pokedex.owned)) == (95, 14)
    assert reached(GAME, state)[-1] == "earth-badge"
    assert set(list(kanto.GOALS)[: len(reached(GAME, state)) + 1]) - set(reached(GAME, state)) == {
        "beat-rival"
    }


def test_the_fullest_game():
    lead = bytearray(captured("late").ram[at.PARTY : at.PARTY + 44])
    lead[29:34] = 0xC0 | 24, 0, 0, 0, 100  # a move with three PP Ups, and the level
    state = captured(
        "late",
        PARTY_SPECIES=lead[:1] * 6,
        PARTY=lead * 6,
        BAG=[20, *[4, 99] * 20, 0xFF],
        MONEY=[0x99] * 3,
        EVENT_FLAGS=[0xFF] * 320,
        TOWNS_VISITED=[0xFF] * 2,
    )
    assert_valid(GAME, state)
    assert [member.level for member in state.party] == [100] * 6
    assert state.party[5].moves[0] == Move(34, "BODY SLAM", 24, 24)
    assert (len(state.bag), state.money) == (20, 999_999)
    assert set(kanto.GOALS) - set(reached(GAME, state)) == {"beat-rival"}


def test_power_on():
    state = captured(None)
    assert_valid(GAME, state)
    assert (state.mode, state.takes_input, reached(GAME, state)) == (Mode.INTRO, False, [])


def test_mid_warp():
    state = captured("mid-warp")
    assert_valid(GAME, state)
    assert (state.mode, state.people, reached(GAME, state)) == (Mode.BUSY, (), ["leave-bedroom"])


@pytest.mark.parametrize("map_id", [11, 105, 248, 255])
def test_unknown_map(map_id):
    state = captured("bedroom", MAP=[map_id])
    assert_valid(GAME, state)
    assert (state.map_name, reached(GAME, state)) == ("Unknown", [])


@pytest.mark.parametrize("real", [False, True], ids=["stand-in", "Red"])
def test_far_down_route_23(rom, real):
    game = rom("Red").game if real else GAME
    state = game.decode(memory("route-23"))
    assert_valid(game, state)
    assert (state.map_id, state.x, state.y) == (34, 8, 139)
    assert reached(game, captured("bedroom", MAP=[34], X=[8], Y=[139])) == []


def test_milestones_are_the_designs():
    assert len(MILESTONES) <= 48
    assert [milestone.name for milestone in MILESTONES if milestone.scored] == [
        *("leave-bedroom", "exit-house", "get-starter", "route-1", "viridian-city"),
        *("deliver-parcel", "route-2", "viridian-forest", "pewter-city", "ready-for-gym"),
        *("pewter-gym", "boulder-badge"),
    ]


def test_a_switch_is_no_story_flag():
    mansion_switch, beat_brock = 632, 119
    assert (STORY_FLAGS >> mansion_switch & 1, STORY_FLAGS >> beat_brock & 1) == (0, 1)
