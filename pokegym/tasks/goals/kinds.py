"""The goals that are none of a game's milestones."""

import hashlib
import inspect
from collections.abc import Callable, Collection, Sequence
from functools import partial
from types import CodeType
from typing import TYPE_CHECKING, Any, ClassVar

from pokegym.errors import PokegymError, UsageError
from pokegym.games.game import Milestone
from pokegym.games.state import GameState
from pokegym.plugins import Stateful
from pokegym.tasks.catches import CatchDetector

if TYPE_CHECKING:
    from pokegym.tasks.progress import Progress

_USERS = "user("  # begins the name of a function


def is_users(name: str) -> bool:
    """Returns whether a goal's name stands for a function of the user's, or includes one."""
    return _USERS in name


class OwnGoal(Stateful):
    """A goal that is checked in each state until it is reached.

    Attributes:
        name: What tracks, runs and `info` call it.
        goal: One sentence that says what to achieve.
        every_step: False if it depends only on what the engine hands to Python when it changes.
    """

    optional = scored = False  # as a `Milestone` has them
    _SETTINGS: ClassVar[tuple[str, ...]] = ("name", "goal", "every_step", "_test")

    def __init__(self, name: str, goal: str, test: Any = None, *, every_step: bool = False) -> None:
        self.name, self.goal, self._test, self.every_step = name, goal, test, every_step

    def begin(self, state: GameState) -> None:
        """Takes an episode's first state."""

    def reached(self, state: GameState, progress: "Progress") -> bool:
        """Returns whether the episode has reached it with this state."""
        return bool(self._test(state))


AnyGoal = Milestone | OwnGoal


class CatchGoal(OwnGoal):
    """So many catches within the episode."""

    def __init__(self, name: str, count: int) -> None:
        super().__init__(name, f"Catch {'a' if count == 1 else count} wild Pokémon.", count)
        self._detector, self._caught = CatchDetector(), 0

    def begin(self, state: GameState) -> None:
        self._detector, self._caught = CatchDetector(), 0
        self._detector.update(state)

    def reached(self, state: GameState, progress: "Progress") -> bool:
        self._caught += self._detector.update(state)
        return bool(self._caught >= self._test)

    def get_state(self) -> Any:
        return [self._caught, self._detector.get_state()]

    def set_state(self, state: Any) -> None:
        self._caught = int(state[0])
        self._detector.set_state(state[1])


class CombinedGoal(OwnGoal):
    """Any or all of several goals. Each stays reached, so they may come in any order."""

    def __init__(self, word: str, goals: Sequence[AnyGoal]) -> None:
        self._own = [each for each in goals if isinstance(each, OwnGoal)]
        self._names, self._reached = [each.name for each in goals], set[str]()
        lead = "Do one of these" if word == "any" else "Do all of these"
        super().__init__(
            f"{word}({','.join(self._names)})",
            f"{lead}: {' '.join(each.goal for each in goals)}",
            any if word == "any" else all,
            every_step=any(each.every_step for each in self._own),
        )

    def begin(self, state: GameState) -> None:
        self._reached = set()
        for goal in self._own:
            goal.begin(state)

    def reached(self, state: GameState, progress: "Progress") -> bool:
        done = self._reached
        done.update(
            [g.name for g in self._own if g.name not in done and g.reached(state, progress)]
        )
        return bool(self._test(name in done or progress.has(name) for name in self._names))

    def get_state(self) -> Any:
        return [sorted(self._reached), [goal.get_state() for goal in self._own]]

    def set_state(self, state: Any) -> None:
        self._reached = set(state[0])
        for goal, saved in zip(self._own, state[1], strict=True):
            goal.set_state(saved)


class FunctionGoal(OwnGoal):
    """A function of the user's, of the state or of the state and the progress.

    Its name ends in a hash of its code, so that an edited goal is another track.
    """

    _SETTINGS = (*OwnGoal._SETTINGS, "_arguments")

    def __init__(self, function: Callable[..., object]) -> None:
        inner = getattr(function, "func", function)
        word = getattr(inner, "__name__", type(inner).__name__).strip("<>")
        digest = hashlib.sha256(repr(_content(function)).encode()).hexdigest()[:8]
        text = inspect.getdoc(inner) or "Reach the goal that the researcher has set."
        super().__init__(
            f"{_USERS}{word}#{digest})", text.splitlines()[0], function, every_step=True
        )
        needed = [
            each
            for each in inspect.signature(function).parameters.values()
            if each.default is each.empty and each.kind is not each.VAR_KEYWORD
        ]
        if len(needed) not in (1, 2):
            raise UsageError(f"The goal {word} must take (state), or (state, progress).")
        self._arguments = len(needed)

    def reached(self, state: GameState, progress: "Progress") -> bool:
        try:
            return bool(self._test(*(state, progress)[: self._arguments]))
        except PokegymError:
            raise
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise UsageError(f"The goal {self.name} raised {cause}") from error


class RecordedGoal(OwnGoal):
    """Stands in for a user's function in a replay: it is reached at the steps that the log says."""

    def __init__(self, name: str, steps: Collection[int]) -> None:
        super().__init__(name, "Reach the researcher's own goal.", steps, every_step=True)

    def reached(self, state: GameState, progress: "Progress") -> bool:
        return progress.steps in self._test


def _content(value: Any, depth: int = 6) -> object:
    """Returns a function's code and the plain values bound to it, free of any address."""
    if isinstance(value, str | bytes | int | float | None):
        return value
    if not depth:
        return None
    inner = partial(_content, depth=depth - 1)
    match value:
        case set() | frozenset():
            return sorted(repr(inner(each)) for each in value)
        case list() | tuple():
            return [*map(inner, value)]
        case dict():
            return [*map(inner, value.items())]
        case CodeType():
            return value.co_code, value.co_names, inner(value.co_consts)
        case partial():
            return inner([value.func, value.args, value.keywords])
    if inspect.isfunction(value):
        bound = inspect.getclosurevars(value)
        return inner([value.__code__, value.__defaults__, bound.nonlocals, bound.globals])
    if callable(value) and inspect.isfunction(call := type(value).__call__):
        return inner([call, getattr(value, "__dict__", {})])
    return type(value).__name__
