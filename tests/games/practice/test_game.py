import random

import pytest

from pokegym.emulators import Button, Memory
from pokegym.errors import StateError
from pokegym.games.practice.layout import MapId


def reached(player):
    return [m.name for m in player.session.game.milestones if m.reached(player.state)]


@pytest.mark.parametrize("starter", range(3))
def test_each_starter_wins_the_badge_at_level_10(new_player, starter):
    player = new_player("Practice")
    player.take_starter(starter)
    assert reached(player) == ["leave-bedroom", "exit-house", "get-starter"]
    player.train(10)
    player.go(MapId.GYM, 3, 2)
    before_the_match = player.session.emulator.save_state()
    for seed in range(5):
        player.session.load(before_the_match)
        player.seed(seed)
        player.talk(MapId.GYM, 3, 2)
        player.fight()
        assert player.state.badges == ("Cairn",)
    assert reached(player) == [milestone.name for milestone in player.session.game.milestones]


def test_both_consoles_agree_after_every_press(new_player):
    rng = random.Random(0)
    script = new_player("Practice")
    script.take_starter()
    script.talk(MapId.CLINIC, 5, 3)
    script.press(*[Button.A] * 5, *[Button.B] * 3)
    script.train(10)
    script.talk(MapId.GYM, 3, 2)
    script.fight()
    assert script.state.badges
    script.find_battle()
    script.press(*rng.choices(list(Button), k=300))

    game_boy, gba = new_player("Practice"), new_player("PracticeGBA")
    for press in script.presses:
        game_boy.session.press(press)
        gba.session.press(press)
        assert game_boy.ram() == gba.ram()
    assert gba.ram() == script.ram()


@pytest.mark.parametrize("core", ["system", "stable-retro", "bindings"])
def test_the_game_boy_keeps_pace_through_the_fullest_screens(new_player, core):
    """A frame of too much work would put it behind the GBA, on any of its cores."""
    players = new_player("Practice"), new_player("PracticeGBA", core=core)
    for player in players:
        player.take_starter()
        with player.editing() as ram:
            ram.party[0].level, ram.party[0].experience = 29, 115
            ram.party[0].hp = ram.party[0].max_hp = 80
            ram.party[1] = ram.party[2] = ram.party[3] = ram.party[0]
            ram.party_count, ram.money, ram.bag[:] = 4, 9999, (0, 90, 90)
        player.find_battle()
        player.fight()
        player.find_battle()
        player.choose("PARTY")
        player.press(Button.DOWN, Button.A)
        player.fight()
        player.press(Button.START, *[Button.A] * 3, *[Button.B] * 3)
        player.talk(MapId.CLINIC, 5, 3)
        player.press(Button.A, Button.A, *[Button.UP] * 9, Button.A, Button.A)
        assert (player.state.party[0].level, player.state.bag[0].quantity) == (30, 99)
    assert players[0].ram() == players[1].ram()


def test_the_seed_decides_the_encounters(player):
    player.take_starter()
    player.go(MapId.ROUTE, 9, 13)
    start = player.session.emulator.save_state()

    def encounter(seed):
        player.session.load(start)
        player.seed(seed)
        player.find_battle()
        return player.state.battle.enemy, player.state.play_time

    assert encounter(1) == encounter(1)
    assert len({encounter(seed) for seed in range(6)}) > 2


def test_memory_of_another_game_is_a_misfit(player):
    game = player.session.game
    assert game.mismatch(player.session.emulator.memory) is None
    assert "signature" in game.mismatch(Memory({}))


def test_there_is_no_battery_save(player):
    with pytest.raises(StateError, match="no battery save"):
        player.session.play(player.session.game.continue_game(player.session.state))
