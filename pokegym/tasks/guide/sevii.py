"""The way home from FireRed's Sevii Islands, which the guide never visits by choice.

A player who has sailed with Bill can leave only after finding a lost girl.
"""

from dataclasses import dataclass

from pokegym.games.fixtures import Requirement, never
from pokegym.games.gen3.scripts import variable
from pokegym.games.state import GameState
from pokegym.skills.routes import targets
from pokegym.skills.routes.map_graph import MapGraph
from pokegym.skills.routes.targets import Spots
from pokegym.tasks.guide.actions import Action
from pokegym.tasks.guide.chapters import Detour
from pokegym.tasks.guide.context import GuideContext
from pokegym.tasks.guide.subgoals import Subgoal, Talk, Visit
from pokegym.tasks.guide.walks import Choose

_CINNABAR, _CENTER, _GAME_CORNER, _BIKERS = 0x4071, 0x4076, 0x4079, 0x407B  # variables of scenes
_FOUND_THE_GIRL = 0x2A3


@dataclass(frozen=True, slots=True)
class _Sail:
    """Takes the ferry from this island's harbour."""

    destination: str
    until: Requirement = never

    def action(self, context: GuideContext, state: GameState) -> Action | None:
        route = None if self.until(state) else context.router.facing(state, self, None, _by_sailor)
        return Choose(route, self.destination.upper()) if route else None


def _by_sailor(graph: MapGraph) -> Spots:
    people = graph.map.people if graph.map.name.endswith("Harbor") else ()
    return targets.beside_any(graph, (each for each in people if each.name == "sailor"))


def _scene(number: int, value: int) -> Requirement:
    return lambda state: variable(state.world_flags, number) >= value


def _on(island: str, subgoal: Talk | Visit) -> tuple[Subgoal, Subgoal]:
    return subgoal, _Sail(island, subgoal.until)


def _is_away(state: GameState) -> bool:
    return "Volcano" in state.badges and "Pallet Town" not in state.towns


DETOUR = Detour(
    _is_away,
    (
        Visit("One Island Pokémon Center", until=_scene(_CENTER, 1)),
        *_on("Two Island", Visit("Two Island Game Corner", until=_scene(_GAME_CORNER, 1))),
        *_on("Three Island", Talk("Three Island", 3, until=_scene(_BIKERS, 4))),
        *_on("Three Island", Talk("Berry Forest", 1, until=lambda s: s.flag(_FOUND_THE_GIRL))),
        *_on("Two Island", Talk("Two Island Game Corner", 1, until=_scene(_CENTER, 2))),
        *_on("One Island", Talk("One Island Pokémon Center", 2, until=_scene(_CINNABAR, 3))),
        _Sail("Vermilion"),
    ),
    agrees_on="Three Island",
)
