"""A player who is staged far into a real game: every badge, a strong party and a full bag."""

from struct import pack

import numpy as np

from pokegym.emulators import Button
from pokegym.games.gen1 import flags as red_flags
from pokegym.games.gen1.red import addresses as at
from pokegym.games.gen3.firered import save
from pokegym.games.parts import BattleKind, MenuKind, Question
from pokegym.games.world import Place
from pokegym.skills import Result
from pokegym.skills.battle.damage import expected_damage, usable
from pokegym.skills.battle.turns import TURN_MENUS, must_switch, switch_refusal
from pokegym.skills.menus.navigation import at_choice, plain
from pokegym.skills.routes.obstacles import Graphs
from tests.games.firered import staging as firered
from tests.games.red import staging as red
from tests.skills.players import Player

PARTY = (
    ("BLASTOISE", 100, ("SURF", "STRENGTH", "ICE BEAM", "DIG")),
    ("CHARIZARD", 100, ("FLAMETHROWER", "CUT", "FLY", "FLASH")),
    ("EEVEE", 26, ("TACKLE", "GROWL", "SAND-ATTACK", "SWIFT")),
    ("CATERPIE", 6, ("TACKLE",)),
)
KEY_ITEMS = ("BICYCLE", "CARD KEY", "LIFT KEY", "SILPH SCOPE", "POKé FLUTE", "SUPER ROD", "HM03")
SUPPLIES = (
    *("ULTRA BALL", "HYPER POTION", "FULL HEAL", "REVIVE", "ETHER", "RARE CANDY", "WATER STONE"),
    *("REPEL", "ESCAPE ROPE", "X ATTACK", "TM06"),
)
# FireRed's names for Red's maps, where they differ
IN_FIRERED = {
    "Game Corner": "Celadon Game Corner",
    "Safari Zone Gate": "Safari Zone Entrance",
    "Route 16 Gate 1F": "Route 16 North Gate 1F",
    "Route 18 Gate 1F": "Route 18 East Gate 1F",
    "Route 5 Gate": "Route 5 South Gate",
    "Route 21": "Route 21 North",
    "Bill's House": "Sea Cottage",
    "Indigo Plateau Lobby": "Indigo Plateau Pokémon Center",
    "S.S. Anne 1F": "S.S. Anne 1F Corridor",
    "Warden's House": "Fuchsia Warden's House",
}
# Maps whose way in sets something up: where a lift's door leads, or the bicycle
ENTERED_FROM = (
    ("Dept. Store Elevator", ("Celadon Dept. Store 1F",)),
    ("Hideout Elevator", ("Rocket Hideout B2F", 25, 17)),
    ("Silph Co. Elevator", ("Silph Co. 1F",)),
    ("Route 17", ("Route 18 Gate 1F", 7, 5)),
)
_RED_CURVES = {0: (1, 0, 0, 0), 3: (1.2, -15, 100, -140), 4: (0.8, 0, 0, 0), 5: (1.25, 0, 0, 0)}
_FIRERED_KEYS = {"BICYCLE": 0x271, "CARD KEY": 0x192, "LIFT KEY": 0x2A5, "POKé FLUTE": 0x23D}
_FIRERED_KEYS |= {"TEA": 0x2A6, "S.S. TICKET": 0x234, "SECRET KEY": 0x1A8}

_staged = {}


class LatePlayer(Player):
    """Stands in Pewter's gym. `party` and `items` replace the usual ones."""

    def __init__(self, session, party=PARTY, items=KEY_ITEMS + SUPPLIES):
        super().__init__(session, "boulder-badge", "Squirtle")
        self.is_red = session.rom.release.title in ("Red", "Blue")
        self.declines = False
        key = session.rom.release, session.emulator.core, party, items
        if key not in _staged:
            self._stage_red(party) if self.is_red else self._stage_firered(party)
            self.give(*items)
            _staged[key] = session.emulator.save_state()
        session.load(_staged[key])

    def map_id(self, name):
        name = name if self.is_red else IN_FIRERED.get(name, name)
        return next(number for number, each in self.world.map_names.items() if each == name)

    def item_id(self, name):
        return next(n for n in range(1, 375) if plain(self.world.item(n).name) == plain(name))

    def count(self, name):
        return sum(item.quantity for item in self.state.bag if item.name == name)

    def give(self, *names, count=5):
        for name in names:
            number = self.item_id(name)
            quantity = count if self.world.item(number).price else 1
            if self.is_red:
                stacks = len(self.state.bag)
                red.write(self.session, at.BAG + 1 + 2 * stacks, number, quantity, 0xFF)
                red.write(self.session, at.BAG, stacks + 1)
                self.press(Button.NONE)
            else:
                flag = firered.set_flag(_FIRERED_KEYS[name]) if name in _FIRERED_KEYS else b""
                firered.stage(self.session, firered.give_item(number, quantity), flag)

    def set_flags(self, *flags):
        """Sets bits of `world_flags`."""
        if not self.is_red:
            firered.stage(self.session, *map(firered.set_flag, flags))
        for flag in flags if self.is_red else ():
            start, bit = (at.EVENT_FLAGS, flag)
            if flag >= red_flags.HIDDEN:
                start, bit = at.HIDDEN_FLAGS, flag - red_flags.HIDDEN
            address = at.WORK_RAM + start + bit // 8
            red.write(
                self.session, address, self.session.emulator.memory.u8(address) | 1 << bit % 8
            )
        self.press(Button.NONE)

    def entrance(self, map_id):
        """Returns where the first door or edge that leads to a map puts the player."""
        areas = [self.world.map(other) for other in self.world.map_names if other != map_id]
        outdoors_first = sorted(areas, key=lambda area: not area.allows_fly)
        warps = (w for area in outdoors_first for w in area.warps if w.to_map == map_id)
        if warp := next(warps, None):
            return Place(map_id, warp.to_x, warp.to_y)
        graphs = Graphs(self.world, self.state)
        neighbours = (self.world.map(link.to_map) for link in self.world.map(map_id).connections)
        ways = (way.to for area in neighbours for way in graphs.elsewhere(area).exits)
        ways = [place for place in ways if place.map_id == map_id]
        graph = graphs.elsewhere(self.world.map(map_id))
        ways.sort(key=lambda place: graph.tiles[place.y, place.x])
        return max(ways, key=lambda place: np.isfinite(graph.costs_from(place[1:])).sum())

    def teleport(self, name, x=None, y=None):
        """Puts the player on a tile of a map, or at its entrance."""
        map_id = self.map_id(name) if isinstance(name, str) else name
        area = self.world.map(map_id)
        if x is None and (before := next((n for w, n in ENTERED_FROM if w in area.name), None)):
            self.teleport(*before).go(area.name)
            return self
        x, y = self.entrance(map_id)[1:] if x is None else (x, y)
        if self.is_red:
            red.teleport(self.session, area.name, x, y)
            red.write(self.session, red.LAST_OUTDOOR_MAP, self._outside(area))
        else:
            firered.stage(self.session, firered.warp(area.name, x, y))
        self.press(Button.NONE)
        self.settle()
        return self

    def set_boulders(self):
        """Visits the routes whose scripts put the caves' boulders in their places."""
        return self.teleport("Route 20").teleport("Route 23").teleport("Pallet Town")

    def refresh(self):
        """Heals the party and its PP."""
        if not self.is_red:
            firered.stage(self.session, firered.heal())
            return
        for slot, member in enumerate(self.state.party):
            start = at.PARTY + 44 * slot
            red.write(self.session, start + 1, *member.max_hp.to_bytes(2), member.level, 0)
            red.write(self.session, start + 29, *(move.max_pp for move in member.moves))
        self.press(Button.NONE)

    def keep_wild_ones_away(self):
        if self.is_red:
            red.write(self.session, at.REPEL_STEPS, 255)
        else:
            firered.stage(self.session, pack("<BHH", 0x16, 0x4020, 60_000))

    def wild_battle(self, species, level):
        if self.is_red:
            red.write(self.session, 0xD127, level)
            red.write(self.session, at.NEXT_OPPONENT, self._species(species))
            self.press(Button.NONE)
        else:
            firered.stage(self.session, firered.wild_battle(self._species(species), level))
        self.do("advance_dialog")

    def settle(self, patience=400):
        """Reads texts, wins against trainers, runs from the wild, and says yes unless told."""
        fought = False
        for _ in range(patience):
            if self.is_free:
                return self.refresh() if fought else None
            fought |= self.state.battle is not None
            name, arguments = self._next_skill(self.state)
            self.run(self.skills.call(name, **arguments))
        raise AssertionError(f"stuck: {self.state}, {self.state.menu}, {self.state.dialog}")

    def travel(self, name, /, **arguments):
        """Calls a skill until it is done."""
        for _ in range(100):
            outcome = self.run(self.skills.call(name, **arguments))
            if outcome.result is not Result.INTERRUPTED:
                break
            assert "limit" not in outcome.reason or name == "goto_map", outcome
            self.settle()
            if self.skills.get_state()["walk"]:
                name, arguments = "resume", {}
        assert outcome.result is Result.DONE, outcome
        return outcome

    def go(self, name):
        self.travel("goto_map", name=self.map_id(name))
        self.settle()
        assert self.state.map_id == self.map_id(name)

    def _outside(self, area):
        """Returns the id of the outdoor map that is the fewest doors away."""
        areas = [area]
        for each in areas:
            if each.allows_fly:
                return each.id
            areas += {self.world.map(warp.to_map) for warp in each.warps} - set(areas)
        return 0

    def _next_skill(self, state):
        menu, battle = state.menu, state.battle
        if not state.takes_input:
            return "wait", {}
        if not at_choice(state):
            return "advance_dialog", {}
        if menu.kind is MenuKind.KEYBOARD or menu.question is Question.NICKNAME:
            return "nickname", {}
        if menu.kind is MenuKind.FORGET or "learn" in menu.question:
            return "learn_move", {}
        if menu.kind is MenuKind.YES_NO:
            return "choose", {"entry": int(self.declines or menu.question is Question.SWITCH)}
        if battle is None or menu.kind not in TURN_MENUS:
            return "go_back", {}
        if must_switch(state):
            fit = [slot for slot in range(len(state.party)) if not switch_refusal(state, slot)]
            return "switch", {"slot": fit[0]}
        is_blocker = battle.kind is BattleKind.WILD and battle.enemy.species == "MAROWAK"
        if not (battle.trainer or is_blocker or battle.enemy.species in ("DIGLETT", "DUGTRIO")):
            return "run_away", {}
        player, moves = battle.player, battle.player.moves
        worth = [(usable(m), expected_damage(self.world, player, battle.enemy, m)) for m in moves]
        return "battle_move", {"slot": worth.index(max(worth))}

    def _species(self, name):
        tables = self.world.tables if self.is_red else self.state.bus.cartridge
        return next(number for number, each in tables.species.items() if each.name == name)

    def _move(self, name):
        return next(n for n in range(1, 355) if self.world.move(n).name == name)

    def _stage_red(self, party):
        session, rom = self.session, self.session.rom.data
        owner = session.emulator.memory.read(0xD359, 2)
        for slot, (name, level, moves) in enumerate(party):
            number = self._species(name)
            species = self.world.species(self.world.tables.species[number].dex_number)
            base = rom[at.BASE_STATS + 28 * (species.dex_number - 1) :][:28]
            hp, *stats = (2 * (each + 15) * level // 100 + 5 for each in base[1:6])
            a, b, c, d = _RED_CURVES[base[19]]
            experience = round(a * level**3 + b * level**2 + c * level + d + 1).to_bytes(3)
            ids = bytes(map(self._move, moves))
            pp, hp = bytes(self.world.move(n).pp for n in ids), hp + level + 5
            fields = (
                number,
                hp,
                level,
                base[6:9],
                ids,
                owner,
                experience,
                b"\xff\xff",
                pp,
                level,
                hp,
            )
            red.write(
                session, at.PARTY + 44 * slot, *pack(">BHBx3s4s2s3s10x2s4sB5H", *fields, *stats)
            )
            red.write(session, at.PARTY_SPECIES + slot, number, 0xFF)
            letters = (0x80 + ord(letter) - ord("A") for letter in name)
            red.write(session, at.PARTY_NICKNAMES + 11 * slot, *letters, 0x50)
            red.write(session, 0xD273 + 11 * slot, 0x80, 0x50)  # its first trainer's name
        red.write(session, at.PARTY_COUNT, len(party))
        red.write(session, at.BADGES, 0xFF)
        red.write(session, at.MONEY, 0x05, 0, 0)
        red.write(session, at.TOWNS_VISITED, 0xFF, 0x07)
        red.write(session, at.BAG, 0, 0xFF)
        self.set_flags(0x28)  # Viridian's gym is open, as the badges imply

    def _stage_firered(self, party):
        self.session.emulator.write(firered.Ram.gPlayerParty, bytes(600))
        for slot, (name, level, moves) in enumerate(party):
            commands = [firered.give(self._species(name), level)]
            ids = [*map(self._move, moves), 0, 0, 0][:4]
            commands += [firered.set_move(slot, index, move) for index, move in enumerate(ids)]
            firered.stage(self.session, *commands)
        self.session.emulator.write(self.state.blocks.first + save.POCKETS[0][0], bytes(2))
        firered.stage(self.session, firered.give_money(50_000))
        self.set_flags(*range(0x820, 0x828), *range(0x890, 0x89B))
