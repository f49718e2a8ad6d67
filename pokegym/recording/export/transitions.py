"""A run as transitions, for imitation and offline RL. Replay rebuilds the observations."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokegym import trust
from pokegym.envs.env import ACTIONS
from pokegym.envs.episode import Observation
from pokegym.errors import UsageError
from pokegym.files import StrPath
from pokegym.recording.format.run import Run, as_run
from pokegym.recording.replay.player import Replay
from pokegym.wrappers.views import OptionsView

_OWN_KEYWORDS = ("obs_type", "observations", "spaces", "rewards", "tile_maps")  # seen and paid
_VIEWS = "buttons", "options"


@dataclass(frozen=True)
class Transition:
    """One action of a run: a button press, or an option with all its presses.

    Attributes:
        observation: The observation before the action.
        action: The action in its view; -1 for several buttons at once.
        reward: The reward for the action.
        terminated: As `env.step` returns it.
        truncated: As `env.step` returns it.
        first: Whether it directly follows a reset or a restore.
        undone: Whether a later restore undid it.
        seed: The episode's seed.
        step: The run's step after it.
        hold: Frames for which buttons were held.
        frames: Frames that the action took in all.
        presses: Its steps of the run, which is 1 for a button.
        mask: The action mask before the action.
        rewards: Each weighted reward term, by name.
        next_observation: The observation after the action.
        next_mask: The action mask after it.
    """

    observation: Observation
    action: int
    reward: float
    terminated: bool
    truncated: bool
    first: bool
    undone: bool
    seed: int
    step: int
    hold: int
    frames: int
    presses: int
    mask: NDArray[np.bool_]
    rewards: dict[str, float]
    next_observation: Observation
    next_mask: NDArray[np.bool_]


def transitions(
    run: Run | StrPath, *, rom: StrPath | None = None, view: str = "buttons", **env_args: Any
) -> Iterator[Transition]:
    """Replays a run of any view, and yields a `Transition` for each button press.

    Example:
        ```python
        pairs = [(t.observation, t.action) for t in transitions("runs/one", obs_type="ram")]
        ```

    Args:
        run: The run, or its folder.
        rom: The path of the ROM, if it is not imported.
        view: `"options"` yields one for each option instead, of a run that was played by options.
        **env_args: Env keywords that select another observation or reward.

    Raises:
        UsageError: The run names a custom observation part or reward term that is not trusted.
    """
    run = as_run(run)
    if view not in _VIEWS:
        raise UsageError.unknown("view to export", view, _VIEWS)
    if view == "options" and not run.log.count("option"):
        raise UsageError(
            f"{run.folder} records no options: it was played in another view, or by pokegym 1.0. "
            "Leave view out to export its presses."
        )
    with open_replay(run, rom, env_args) as replay:
        yield from _options(replay) if view == "options" else _presses(replay)


def open_replay(run: Run, rom: StrPath | None, env_args: dict[str, Any]) -> Replay:
    """Returns a replay that observes and rewards as the run did, but for `env_args`."""
    stored = run.manifest.env_args
    own = {key: stored[key] for key in _OWN_KEYWORDS if key in stored and key not in env_args}
    trust.check(own, run.folder, env_args)
    usual: dict[str, Any] = {"obs_type": "both", "render_mode": None}
    return Replay(run, rom, **usual | own | env_args)


def kept_steps(run: Run) -> NDArray[np.bool_]:
    """Returns which steps lie on the way from the start to the last."""
    kept, end = np.zeros(run.steps + 1, np.bool_), run.steps
    for restore in reversed(list(run.log.entries("restore"))):
        if restore["step"] <= end:
            kept[restore["step"] : end + 1] = True
            end = -1 if restore["to"] is None else restore["to"]
    kept[: end + 1] = True
    return kept


def _presses(replay: Replay) -> Iterator[Transition]:
    """Leaves out the steps that pressed nothing. If one ends the episode, the row before does."""
    last: Transition | None = None
    for row in _steps(replay):
        if row.frames:
            yield from [last] if last and last.frames else ()
            last = replace(row, first=True) if last and last.first and not last.frames else row
        elif last and not row.first:
            last = _joined(last, row, presses=1, step=last.step)
        else:
            yield from [last] if last and last.frames else ()
            last = row
    yield from [last] if last and last.frames else ()


def _options(replay: Replay) -> Iterator[Transition]:
    """Joins the presses of each option. Those before the first, or just after a restore, go."""
    run, view = replay.run, OptionsView(replay.env)
    choices = {entry["step"]: entry for entry in run.log.entries("option")}
    looks: dict[int, tuple[Observation, NDArray[np.bool_]]] = {}

    def look(step: int) -> None:
        ends = step in choices or step == run.steps or run.log.move(step + 1)["type"] != "press"
        if not ends:  # listing the options takes far longer than a press
            return
        view.skills.page = choices[step]["page"] if step in choices else 0
        looks[step] = view.observation(replay.outcome[0]), view.action_masks()

    option: Transition | None = None
    first = True
    for row in _steps(replay, look):
        first |= row.first
        choice = choices.get(row.step - 1)
        if option and (choice or row.first):
            yield option
            option = None
        if seen := looks.get(row.step):
            row = replace(row, next_observation=seen[0], next_mask=seen[1])
        if choice:
            before, mask = looks.pop(row.step - 1)
            option = replace(row, observation=before, mask=mask, action=choice["slot"], first=first)
            first = False
        elif option:
            option = _joined(option, row)
    yield from [option] if option else ()


def _steps(replay: Replay, on_step: Callable[[int], None] = lambda _: None) -> Iterator[Transition]:
    """Yields a row for each press, even one of no frames. `on_step` sees the env at each step."""
    run, env = replay.run, replay.env
    kept, first = kept_steps(run), True
    replay.advance()
    on_step(0)
    mask = env.action_masks()
    for step in range(1, run.steps + 1):
        before, move = replay.outcome[0], replay.advance()
        on_step(step)
        after, reward, terminated, truncated, info = replay.outcome
        next_mask = env.action_masks()
        if move["type"] == "press":
            press = run.log.press(move)
            action = ACTIONS.index(press.buttons) if press.buttons in ACTIONS else -1
            terms = {name: info[f"reward_{name}"] for name in env.episode.terms}
            yield Transition(
                *(before, action, reward, terminated, truncated, first, not kept[step]),
                *(run.manifest.seed, step, press.hold, press.frames, 1),
                *(mask, terms, after, next_mask),
            )
        first, mask = move["type"] != "press", next_mask


def _joined(row: Transition, more: Transition, **changes: Any) -> Transition:
    """Returns a transition that goes on through another."""
    sums = {key: getattr(row, key) + getattr(more, key) for key in _SUMMED}
    ends = {key: getattr(more, key) for key in _FROM_THE_LAST}
    terms = {name: value + more.rewards[name] for name, value in row.rewards.items()}
    return replace(row, rewards=terms, **sums | ends | changes)


_SUMMED = "reward", "hold", "frames", "presses"
_FROM_THE_LAST = "terminated", "truncated", "undone", "step", "next_observation", "next_mask"
