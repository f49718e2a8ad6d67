"""Battles on the real games in which a test chooses the moves of both sides."""

from dataclasses import replace
from struct import pack

import numpy as np

from pokegym.emulators import Button
from pokegym.games.gen1.red import addresses as at
from pokegym.games.gen3.firered.symbols import Ram
from pokegym.games.gen3.pokemon import FIGHTER
from pokegym.games.parts import MenuKind, Status
from tests.games.firered import staging as firered
from tests.games.red import staging as red
from tests.skills.late_game import LatePlayer

OURS, THEIRS = 0, 1
SPLASH = 150
MAX_HP = 999
STATUS_BITS = {Status.OK: 0, Status.ASLEEP: 5, Status.BURNED: 0x10, Status.PARALYZED: 0x40}
# Offsets in a side's structure
RED = {"hp": 1, "status": 4, "moves": 8, "max_hp": 15, "pp": 25}
FIRERED = {"moves": 12, "ability": 32, "pp": 36, "hp": 40, "max_hp": 44, "item": 46, "status": 76}


class Arena(LatePlayer):
    """A player with one Pokémon, at the first menu of a wild battle."""

    def __init__(self, session, ours, theirs, badges=0xFF, status=Status.OK):
        super().__init__(session, party=((*ours, ("SPLASH",)),), items=())
        if self.is_red:
            red.write(session, at.BADGES, badges)
            red.write(session, at.PARTY + RED["status"], STATUS_BITS[status])
        else:
            lacking = (firered.clear_flag(0x820 + n) for n in range(8) if not badges >> n & 1)
            firered.stage(session, *lacking)
        self.wild_battle(*theirs)
        self.wait = False
        self.set_hp(OURS, MAX_HP)
        self.set_hp(THEIRS, MAX_HP)
        if not self.is_red:
            self.write(THEIRS, "item", bytes(2))
            self.write(OURS, "status", bytes([STATUS_BITS[status]]))

    def go_back_to(self, saved, rng):
        """Loads a state, with other luck."""
        self.session.load(saved)
        self.session.seed(np.random.default_rng(rng.getrandbits(32)))

    def address(self, side, field):
        if self.is_red:
            return at.WORK_RAM + (at.FIGHTER, at.ENEMY)[side] + RED[field]
        return Ram.gBattleMons + side * FIGHTER.size + FIRERED[field]

    def write(self, side, field, data):
        self.session.emulator.write(self.address(side, field), data)

    def set_hp(self, side, hp):
        for field, value in ("hp", hp), ("max_hp", MAX_HP):
            self.write(side, field, value.to_bytes(2, "big" if self.is_red else "little"))

    def set_ability(self, side, name):
        cartridge = self.state.bus.cartridge
        self.write(side, "ability", bytes([[*map(cartridge.ability, range(78))].index(name)]))

    def sides(self):
        """Returns both sides, and reveals the foe's ability."""
        battle = self.press(Button.NONE).battle
        if self.is_red:
            return battle.player, battle.enemy
        number = self.session.emulator.memory.u8(self.address(THEIRS, "ability"))
        ability = self.state.bus.cartridge.ability(number)
        return battle.player, replace(battle.enemy, ability=ability)

    def turn(self, *moves):
        """Plays a turn with a move for each side, and yields the battle and its text on the way."""
        for side, move in enumerate(moves):
            self.write(side, "moves", pack("<4B" if self.is_red else "<4H", *[move] * 4))
            self.write(side, "pp", bytes([5] * 4))
        began = False
        for step in range(600):
            state = self.press(Button.NONE if step % 2 else Button.A)
            if state.battle is None:
                return
            yield state.battle, state.dialog or ""
            at_menu = state.menu is not None and state.menu.kind is MenuKind.BATTLE
            if at_menu and began:
                return
            began |= bool(state.dialog) and state.menu is None
        raise AssertionError(f"the turn does not end: {state.dialog}, {state.menu}")
