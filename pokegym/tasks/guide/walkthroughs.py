"""Each game's walkthrough. Only this package knows the story's route."""

from pokegym.tasks.guide import kanto
from pokegym.tasks.guide.chapters import Chapter, Walkthrough
from pokegym.tasks.guide.subgoals import GetStarter, Talk, Train

_PRACTICE = Walkthrough(
    GetStarter("Lab", professor=1, trigger_map="Lab"),
    (Chapter("cairn-badge", Train("Route 1", 10), Talk("Gym", 0), level=10),),
)

WALKTHROUGHS = {
    "Red": kanto.RED,
    "Blue": kanto.RED,
    "FireRed": kanto.FIRERED,
    "LeafGreen": kanto.FIRERED,
    "Practice": _PRACTICE,
    "PracticeGBA": _PRACTICE,
}
