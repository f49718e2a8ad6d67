"""Each game's walkthrough. No module but this and `kanto` knows the story's route."""

from pokegym.tasks.guide import kanto
from pokegym.tasks.guide.chapters import Chapter, Walkthrough
from pokegym.tasks.guide.subgoals import GetStarter, Talk, Train

_PRACTICE = Walkthrough(
    "Lab",
    (
        Chapter(
            "cairn-badge",
            GetStarter("Lab", professor=1, trigger_map="Lab"),
            Train("Route 1", 10),
            Talk("Gym", 0),
            level=10,
        ),
    ),
)
_RED, _FIRERED = kanto.walkthrough(lambda red, _: red), kanto.walkthrough(lambda _, other: other)

WALKTHROUGHS = {
    "Red": _RED,
    "Blue": _RED,
    "FireRed": _FIRERED,
    "LeafGreen": _FIRERED,
    "Practice": _PRACTICE,
    "PracticeGBA": _PRACTICE,
}
