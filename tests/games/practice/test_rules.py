from pokegym.emulators import Button
from pokegym.games.parts import MenuKind, Mode, Status
from pokegym.games.practice.layout import MapId
from pokegym.games.session import Press

POTION, NET = 1, 2


def test_a_step_takes_16_frames_whichever_way_the_player_faced(player):
    session = player.session
    session.press(Press(Button.UP, 1, 16))
    assert not session.game.takes_input(session.emulator.memory)
    session.press(Press(Button.NONE, 0, 1))
    assert session.game.takes_input(session.emulator.memory)
    session.press(Press(Button.RIGHT, 32, 48))
    assert player.place == (MapId.BEDROOM, 4, 2)


def test_a_mat_needs_a_press_outwards(player):
    player.go(MapId.HOUSE, 2, 4)
    assert player.press(Button.DOWN, Button.NONE).map_id == MapId.HOUSE
    assert player.press(Button.DOWN).map_id == MapId.TOWN


def test_the_ranger_bars_the_road_until_there_is_a_starter(player):
    assert player.talk(MapId.TOWN, 7, 2)[-1] == "Come back with one of your own."
    player.take_starter()
    player.go(MapId.TOWN, 7, 2)
    player.press(Button.UP, Button.UP, Button.UP)
    assert player.place == (MapId.ROUTE, 7, 15)


def test_a_ledge_is_one_way(player):
    player.take_starter()
    player.go(MapId.ROUTE, 8, 10)
    assert player.press(Button.DOWN).y == 12
    assert player.press(Button.UP).y == 12


def test_battles_come_only_in_tall_grass(player):
    player.take_starter()
    player.go(MapId.ROUTE, 7, 13)
    assert not any(player.press(b).battle for b in [Button.LEFT, Button.RIGHT] * 30)
    assert "jumps out!" in player.find_battle()[0]


def test_running_away_gains_nothing(battler):
    experience = battler.state.party[0].experience
    assert battler.choose("RUN") == ["You slip away."]
    assert (battler.state.mode, battler.state.party[0].experience) == (Mode.OVERWORLD, experience)


def test_winning_gains_experience_and_the_nurse_restores_all(battler):
    fresh, foe = battler.state.party[0], battler.state.battle.enemy
    battler.fight()
    worn = battler.state.party[0]
    assert worn.experience == fresh.experience + 5 * foe.level
    assert worn.hp < worn.max_hp
    assert worn.moves != fresh.moves
    battler.heal()
    assert (battler.state.party[0].hp, battler.state.party[0].moves) == (worn.max_hp, fresh.moves)


def test_a_move_needs_pp_and_without_any_there_is_fumble(battler):
    with battler.editing() as ram:
        ram.party[0].pp[:] = 0, 1, 0, 0
    battler.choose("FIGHT")
    assert battler.choose("BUMP") == ["That move has no PP left."]
    battler.choose("FIGHT")
    battler.choose("POUT")
    assert "SPRIGLET uses FUMBLE!" in battler.choose("FIGHT")


def test_a_potion_heals_only_the_hurt(battler):
    def give_potion():
        battler.choose("BAG")
        battler.choose("POTION")
        return battler.choose("SPRIGLET")[0]

    with battler.editing() as ram:
        ram.bag[POTION] = 1
    assert give_potion() == "It would not help."
    with battler.editing() as ram:
        ram.party[0].hp = 1
    assert give_potion() == "SPRIGLET gets 20 HP back."
    assert battler.state.bag == ()


def test_catching_switching_and_a_forced_switch(battler):
    caught = battler.state.battle.enemy.species
    with battler.editing() as ram:
        ram.bag[NET], ram.foe.hp = 9, 1
    while battler.state.battle:
        battler.choose("BAG")
        battler.choose("NET")
    assert [member.species for member in battler.state.party] == ["SPRIGLET", caught]

    battler.find_battle()
    battler.choose("PARTY")
    assert battler.choose(caught)[0] == f"Your turn, {caught}!"
    while battler.state.menu.kind is MenuKind.BATTLE:
        assert battler.state.battle.slot == 1
        battler.choose("FIGHT")
        battler.choose("POUT")
    assert battler.state.party[1].status is Status.FAINTED
    assert battler.press(Button.B).menu.kind is MenuKind.PARTY
    assert battler.choose(caught) == [f"{caught} is too tired to fight."]
    battler.choose("SPRIGLET")
    assert (battler.state.battle.slot, battler.state.blacking_out) == (0, False)


def test_a_blackout_sends_the_player_home_rested_and_poorer(battler):
    with battler.editing() as ram:
        ram.party[0].hp = ram.party[0].attack = 1
        ram.foe.hp = ram.foe.max_hp = 200
    for _ in range(100):
        if battler.press(Button.A).blacking_out:
            break
    assert "You hurry home." in battler.read_on()
    state = battler.state
    assert (state.map_id, state.money, state.blacking_out) == (MapId.HOUSE, 150, False)
    assert state.party[0].hp == state.party[0].max_hp


def test_the_leader_allows_no_running_and_no_nets(player):
    player.take_starter()
    player.talk(MapId.GYM, 3, 2)
    with player.editing() as ram:
        ram.bag[NET] = 1
    assert (player.state.battle.trainer, player.state.battle.enemies_left) == (True, 2)
    assert player.choose("RUN") == ["You cannot walk out on a match!"]
    player.choose("BAG")
    assert player.choose("NET") == ["That one has a friend already!"]
    assert player.state.bag[0].quantity == 1


def test_the_world_predicts_every_amount_of_damage(battler):
    with battler.editing() as ram:
        ram.party[0].attack, ram.foe.hp, ram.foe.max_hp = 120, 250, 250
    saved, battle = battler.session.emulator.save_state(), battler.state.battle
    for move in battle.player.moves:
        losses = set()
        for seed in range(16):
            battler.session.load(saved)
            battler.seed(seed)
            battler.choose("FIGHT")
            battler.choose(move.name)
            losses.add(250 - battler.state.battle.enemy.hp)
        damage = battler.world.damage(battle.player, battle.enemy, move.id)
        assert losses - {0} == set(damage.rolls) - {0}, move
    assert damage.low < damage.high
