"""What the guide's parts share: the game, the starter, and routes to places and people."""

from functools import partial

from pokegym.games.fixtures import FixtureKind
from pokegym.games.game import Game
from pokegym.games.parts import Item, Pokemon
from pokegym.games.state import GameState
from pokegym.games.world import Job, Map
from pokegym.skills.routes import targets
from pokegym.skills.routes.map_graph import MapGraph
from pokegym.skills.routes.planner import Route
from pokegym.skills.routes.targets import Spots
from pokegym.tasks.guide.movesets import move_data
from pokegym.tasks.guide.routes import Router
from pokegym.tasks.guide.trash_cans import CanSearch


class GuideContext:
    """The game as one guide sees it.

    Attributes:
        starter: The species of the first Pokémon to take.
        reserved: The names of items that the story needs, which are not to be used up or sold.
        map_ids: The id of every map, by name.
        buys_singly: Whether a purchase is of one item, so that it takes many to fill up.
        can_search: How it finds hidden switches, unless it reads where they are.
    """

    can_search: CanSearch | None = None
    buys_singly = False

    def __init__(self, game: Game, starter: str, reserved: frozenset[str]) -> None:
        self.world, self.starter, self.reserved = game.world, starter, reserved
        self.map_ids = {name: map_id for map_id, name in game.world.map_names.items()}
        self.router = Router(game.world)
        self._party: tuple[Pokemon, ...] = ()
        self._strongest = 0

    def strongest_slot(self, state: GameState) -> int:
        """Returns the slot of the member that does the fighting.

        It is the first of the highest level, among those that know an attack.
        """
        if state.party is not self._party:
            ranks = [(self._can_attack(member), member.level) for member in state.party]
            self._party, self._strongest = state.party, ranks.index(max(ranks))
        return self._strongest

    def strongest(self, state: GameState) -> Pokemon:
        """Returns that member."""
        return state.party[self.strongest_slot(state)]

    def _can_attack(self, member: Pokemon) -> bool:
        powers = (move_data(self.world, move.id).power for move in member.moves)
        return bool(member.dex_number) and any(powers)

    def map(self, state: GameState, name: str) -> Map:
        """Returns a map with the people who are on it now."""
        return self.world.map_with(self.map_ids[name], state.world_flags)

    def to_map(self, state: GameState, name: str) -> Route | None:
        """Returns the route to a map."""
        return self.router.to(state, name, targets.to_map(self.map_ids[name]))

    def to_person(self, state: GameState, map_name: str, person_id: int) -> Route | None:
        """Returns the route to a talk with somebody; `None` also if they are not there."""
        people = state.people if state.map_name == map_name else self.map(state, map_name).people
        if (person := next((each for each in people if each.id == person_id), None)) is None:
            return None
        key, spots = (map_name, person.x, person.y), partial(targets.beside, thing=person)
        return self.router.facing(state, key, self.map_ids[map_name], spots)

    def to_healer(self, state: GameState) -> Route | None:
        """Returns the route to a talk with the nearest healer."""
        spots = partial(targets.by_worker, job=Job.HEALER)
        return self.router.facing(state, Job.HEALER, None, spots)

    def to_pc(self, state: GameState) -> Route | None:
        """Returns the route to the nearest PC beside a healer. Others may have no boxes."""
        return self.router.facing(state, FixtureKind.PC, None, _by_pc)

    def to_trainer(self, state: GameState, map_names: tuple[str, ...] = ()) -> Route | None:
        """Returns the route to the nearest unbeaten trainer on some maps, or on any."""

        def spots(graph: MapGraph) -> Spots:
            is_listed = not map_names or graph.map.name in map_names
            return _by_unbeaten(state, graph) if is_listed else {}

        return self.router.facing(state, (Job.TRAINER, map_names), None, spots)

    def to_trainer_here(self, state: GameState) -> Route | None:
        """Returns the route to the nearest unbeaten trainer, without leaving this map."""
        return self.router.facing_here(state, partial(_by_unbeaten, state))


def _by_pc(graph: MapGraph) -> Spots:
    heals = any(person.job is Job.HEALER for person in graph.map.people)
    return targets.by_fixture(graph, FixtureKind.PC) if heals else {}


def _by_unbeaten(state: GameState, graph: MapGraph) -> Spots:
    flags = graph.map.trainers
    listed = (each for each in graph.map.people if each.id in flags and not each.wanders)
    return targets.beside_any(graph, (each for each in listed if not state.flag(flags[each.id])))


def named(items: tuple[Item, ...], name: str) -> Item | None:
    """Returns the first stack of an item."""
    return next((item for item in items if item.name == name), None)
