"""The same env with larger actions. They only generate presses, so runs stay lists of presses."""

import operator
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, cast

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from pokegym.envs.env import NO_PRESS, PokemonEnv
from pokegym.envs.episode import Info, Observation, StepResult
from pokegym.errors import UsageError
from pokegym.files import StrPath
from pokegym.games.parts import MenuKind, Mode
from pokegym.games.snapshot import Snapshot
from pokegym.games.state import SIGHT_X, SIGHT_Y, GameState
from pokegym.games.world import World
from pokegym.skills import SKILLS, Option, OptionKind, Outcome, Result, Skills
from pokegym.skills import legal_options as find_options
from pokegym.skills.options import MAX_OPTIONS
from pokegym.skills.outcome import Skill, refusal


class View(gym.Wrapper[Any, Any, Any, Any]):
    """An env whose step runs a skill.

    Limits count presses, and a step that presses nothing counts as one. The reward and its terms
    are summed over the presses, and `info` gains `presses`, `result`, `reason` and `text`.

    Attributes:
        base: The env under it.
        skills: The player's skills.
    """

    def __init__(self, env: gym.Env[Any, Any]) -> None:
        super().__init__(env)
        self.base = cast(PokemonEnv, env.unwrapped)
        self.world = self.base.session.game.world
        self.skills = self.base.episode.attachments["skills"] = Skills(self.base.session)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        with self._forgetting():
            observation, info = self.env.reset(seed=seed, options=options)
        return self.observation(observation), info | _report(0, Outcome(Result.DONE))

    def snapshot(self) -> Snapshot:
        """Returns the game and the episode as they are now."""
        return self.base.snapshot()

    def restore(self, snapshot: Snapshot | StrPath) -> tuple[Observation, Info]:
        """Goes back to a snapshot, and returns this view of that moment."""
        with self._forgetting():
            observation, info = self.base.restore(snapshot)
        return self.observation(observation), info | _report(0, Outcome(Result.DONE))

    def observation(self, observation: Observation) -> Observation:
        """Returns this view of the base env's observation."""
        return observation

    def run(self, skill: Skill) -> StepResult:
        """Takes one step that lasts until a skill or the episode ends."""
        steps: list[StepResult] = []
        try:
            button = next(skill)
            while not steps or self.base.episode.end_reason is None:
                steps.append(self.base.press(button))
                button = next(skill)
            outcome = Outcome(Result.INTERRUPTED, "The episode ended.")
        except StopIteration as end:
            outcome = end.value
        report = _report(len(steps), outcome)
        steps = steps or [self.base.press(NO_PRESS)]
        observation, _, terminated, truncated, info = steps[-1]
        sums = {key: sum(step[4][key] for step in steps) for key in self.base.episode.reward_keys}
        reward = sum(step[1] for step in steps)
        return self.observation(observation), reward, terminated, truncated, info | sums | report

    @contextmanager
    def _forgetting(self) -> Iterator[None]:
        """Drops an interrupted walk, unless the block fails and so the episode goes on."""
        memory = self.skills.get_state()
        self.skills.set_state({})
        try:
            yield
        except Exception:
            self.skills.set_state(memory)
            raise


def _report(presses: int, outcome: Outcome) -> Info:
    result = outcome.result.value
    return {"presses": presses, "result": result, "reason": outcome.reason, "text": outcome.text}


class OptionsView(View):
    """`view="options"`: an action is an index into `legal_options()`.

    The observation gains `options`: for each slot its `OptionKind`, one-hot, and eight bits of
    a hash of its id, by which a network can know an option in whichever slot it comes.
    """

    _KINDS = tuple(OptionKind)
    _HASH_BITS = 8

    def __init__(self, env: gym.Env[Any, Any]) -> None:
        super().__init__(env)
        if "options" in self.base.episode.parts:
            self.close()
            raise UsageError("The name 'options' is taken; give your class another `name`.")
        self._options: tuple[GameState, list[Option]] | None = None
        self._slot_size = len(self._KINDS) + self._HASH_BITS
        slots = gym.spaces.Box(0, 1, (MAX_OPTIONS * self._slot_size,), np.uint8)
        self.action_space = gym.spaces.Discrete(MAX_OPTIONS)
        self.observation_space = gym.spaces.Dict(
            {**cast(gym.spaces.Dict, env.observation_space), "options": slots}
        )

    def legal_options(self) -> list[Option]:
        """Returns what can be done now."""
        state = self.base.game_state()
        if self._options is None or self._options[0] is not state:
            self._options = state, find_options(self.world, state)
        return self._options[1]

    def step(self, action: int) -> StepResult:
        if not self.action_space.contains(action):
            raise UsageError(f"An action is an integer below {MAX_OPTIONS}, not {action!r}.")
        options = self.legal_options()
        if action >= len(options):
            return self.run(refusal(f"There are only {len(options)} options now."))
        option = options[operator.index(action)]
        return self.run(self.skills.call(option.skill, **option.arguments))

    def action_masks(self) -> NDArray[np.bool_]:
        """Returns which slots hold an option."""
        return np.arange(MAX_OPTIONS) < len(self.legal_options())

    def observation(self, observation: Observation) -> Observation:
        slots = np.zeros((MAX_OPTIONS, self._slot_size), np.uint8)
        for slot, option in zip(slots, self.legal_options(), strict=False):
            slot[self._KINDS.index(option.kind)] = 1
            name = zlib.crc32(option.id.encode())
            slot[len(self._KINDS) :] = [name >> bit & 1 for bit in range(self._HASH_BITS)]
        return observation | {"options": slots.ravel()}


class SkillsView(View):
    """`view="skills"`: an action calls a skill.

    It is either a mapping such as `{"skill": "goto", "x": 3, "y": 5}`, or, for a network, three
    numbers: the skill's index in `SKILLS`, and two that stand for its arguments.
    """

    ARGUMENT_VALUES = 16

    def __init__(self, env: gym.Env[Any, Any]) -> None:
        super().__init__(env)
        self.action_space = gym.spaces.MultiDiscrete([len(SKILLS), *[self.ARGUMENT_VALUES] * 2])

    def step(self, action: Mapping[str, Any] | NDArray[np.integer]) -> StepResult:
        if isinstance(action, Mapping):
            arguments = {str(key): value for key, value in action.items() if key != "skill"}
            return self.run(self.skills.call(action.get("skill"), **arguments))
        if not self.action_space.contains(action):
            raise UsageError(f"An action is a mapping or in {self.action_space}, not {action!r}.")
        index, first, second = map(int, action)
        spec = list(SKILLS.values())[index]
        values: tuple[Any, ...] = first, second
        try:
            if read := _ARGUMENTS.get(spec.name):
                values = read(self.world, self.base.game_state(), first, second)
        except LookupError:
            return self.run(refusal(f"{spec.name} has nothing numbered {first} now."))
        arguments = dict(zip((p.name for p in spec.parameters), values, strict=False))
        return self.run(self.skills.call(spec.name, **arguments))

    def action_masks(self) -> NDArray[np.bool_]:
        """Returns the three numbers' masks end to end; only the skill's rules anything out."""
        state = self.base.game_state()
        usable = {option.skill for option in find_options(self.world, state)}
        if state.mode is Mode.OVERWORLD:
            usable |= {"goto", "goto_map", "talk_to", "resume", "use_item"}
        return np.array([name in usable for name in SKILLS] + [True] * 2 * self.ARGUMENT_VALUES)


def _neighbours(world: World, state: GameState) -> list[int]:
    here = world.map(state.map_id)
    return sorted({way.to_map for way in here.warps} | {way.to_map for way in here.connections})


def _wares(state: GameState) -> list[str]:
    menu = state.menu
    return [entry.label for entry in menu.entries] if menu and menu.kind is MenuKind.WARES else []


# How two numbers become a skill's arguments, where they are not those arguments themselves.
_ARGUMENTS: dict[str, Callable[[World, GameState, int, int], tuple[Any, ...]]] = {
    "goto": lambda _, state, a, b: (state.x + a - SIGHT_X, state.y + b - SIGHT_Y),
    "goto_map": lambda world, state, a, _: (_neighbours(world, state)[a],),
    "talk_to": lambda _, state, a, __: (state.people[a].id,),
    "buy": lambda _, state, a, b: (_wares(state)[a], b + 1),
    "use_item": lambda _, state, a, b: (state.bag[a].name, b - 1 if b else None),
    "learn_move": lambda _, __, a, ___: (a - 1 if a else None,),
    "nickname": lambda *_: (),
}
