"""A small player of the practice game, which relies on nothing above `games`."""

from collections import deque
from contextlib import contextmanager
from ctypes import sizeof

import numpy as np
import pytest

from pokegym.emulators import Button
from pokegym.games.parts import MenuKind, Mode
from pokegym.games.practice.layout import STATE_ADDRESS, MapId, State
from pokegym.games.world import Direction, Tile

PATIENCE = 400  # presses, for anything that a test waits for
WALKABLE = (Tile.FLOOR, Tile.GRASS, Tile.DOOR)


class Player:
    def __init__(self, session):
        self.session = session
        self.world = session.game.world
        self.address = STATE_ADDRESS[session.rom.release.console]
        self.presses = []
        session.play(session.game.new_game(session.state))
        self.seed(0)

    @property
    def state(self):
        return self.session.state()

    @property
    def place(self):
        return self.state.map_id, self.state.x, self.state.y

    @property
    def labels(self):
        return [entry.label for entry in self.state.menu.entries]

    def ram(self):
        return self.session.emulator.memory.read(self.address, sizeof(State))

    def seed(self, seed):
        self.session.seed(np.random.default_rng(seed))

    @contextmanager
    def editing(self):
        """Sets up a situation that would take long to play into."""
        ram = State.from_buffer_copy(self.ram())
        yield ram
        self.session.emulator.write(self.address, bytes(ram))
        self.press(Button.NONE)

    def press(self, *buttons):
        self.presses += [self.session.step(button) for button in buttons]
        return self.state

    def read_on(self):
        """Presses A until there is a menu or no text, and returns the pages."""
        pages = []
        while self.state.dialog and not self.state.menu:
            pages.append(self.state.dialog)
            self.press(Button.A)
            assert len(pages) < PATIENCE
        return pages

    def choose(self, label):
        index, columns = self.labels.index(label), self.state.menu.columns
        while (cursor := self.state.menu.cursor) != index:
            if cursor // columns == index // columns:
                moved = self.press(Button.RIGHT if cursor < index else Button.LEFT)
            else:
                moved = self.press(Button.DOWN if cursor < index else Button.UP)
            assert moved.menu.cursor != cursor
        self.press(Button.A)
        return self.read_on()

    def predict(self, place, way, people):
        """Returns where the `World` says that a step ends."""
        map_id, x, y = place
        here = self.world.map(map_id)
        warps = {(w.x, w.y, w.press): (w.to_map, w.to_x, w.to_y) for w in here.warps}
        if (x, y, way) in warps:
            return warps[x, y, way]
        x, y = x + way.dx, y + way.dy
        if not (0 <= x < here.width and 0 <= y < here.height):
            for edge in here.connections:
                if edge.direction is way:
                    last_row = self.world.map(edge.to_map).height - 1
                    return edge.to_map, x - edge.offset, last_row if y < 0 else 0
            return place
        if here.tiles[y, x] == Tile.LEDGE_DOWN and way is Direction.DOWN:
            y += 1
        if here.tiles[y, x] not in WALKABLE or (map_id, x, y) in people:
            return place
        return warps.get((x, y, None), (map_id, x, y))

    def people(self):
        return {(self.state.map_id, person.x, person.y) for person in self.state.people}

    def first_step(self, goal):
        queue, seen, people = deque([(self.place, None)]), {self.place}, self.people()
        while queue:
            place, first = queue.popleft()
            if place == goal:
                return first
            for way in Direction:
                if (reached := self.predict(place, way, people)) not in seen:
                    seen.add(reached)
                    queue.append((reached, first or way))
        return None

    def go(self, *goal):
        for _ in range(PATIENCE):
            if self.state.battle:
                self.fight()
            if self.place == goal:
                return
            way = self.first_step(goal)
            self.press(way.button if way else Button.NONE)
        pytest.fail(f"stuck at {self.place} on the way to {goal}")

    def talk(self, *place, towards=Button.UP):
        self.go(*place)
        self.press(towards, Button.A)
        return self.read_on()

    def take_starter(self, index=0):
        self.talk(MapId.LAB, 2 + index, 3)
        self.choose("YES")

    def heal(self):
        self.talk(MapId.CLINIC, 2, 3)
        self.choose("YES")

    def find_battle(self):
        self.go(MapId.ROUTE, 9, 13)
        for _ in range(PATIENCE):
            if self.press(Button.RIGHT if self.state.x < 11 else Button.LEFT).battle:
                return self.read_on()
        return pytest.fail("no wild battle")

    def fight(self):
        """Uses the strongest move to the end of the battle, and returns the pages."""
        pages = self.read_on()
        while self.state.mode is Mode.BATTLE:
            assert len(pages) < PATIENCE
            if self.state.menu.kind is MenuKind.BATTLE:
                pages += self.choose("FIGHT")
            elif self.state.menu.kind is MenuKind.MOVES:
                pages += self.choose(max(self.state.battle.player.moves, key=self.strength).name)
            else:
                pages += self.choose(next(m.species for m in self.state.party if m.hp))
        return pages

    def strength(self, move):
        data = self.world.move(move.id)
        effect = self.world.effectiveness(data.type, self.state.battle.enemy.types)
        return data.power * effect if move.pp else -1

    def train(self, level):
        while (first := self.state.party[0]).level < level:
            if first.hp < first.max_hp / 2:
                self.heal()
            self.find_battle()
            self.fight()
        self.heal()


@pytest.fixture
def new_player(session):
    """Returns `new_player(title, **options)`, who stands in the bedroom."""
    return lambda title, **options: Player(session(title, **options))


@pytest.fixture(params=["Practice", "PracticeGBA"])
def player(request, new_player):
    return new_player(request.param)


@pytest.fixture
def battler(player):
    """A player with SPRIGLET, at the first menu of a wild battle."""
    player.take_starter()
    player.find_battle()
    return player
