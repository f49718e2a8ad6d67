"""Wrappers with macro actions. They only generate presses, so a run is still a list of presses."""

import operator
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, cast

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from pokegym.emulators import Button
from pokegym.envs.env import NO_PRESS, PokemonEnv
from pokegym.envs.episode import Info, Observation, StepResult
from pokegym.envs.observations import PARTY_SLOTS
from pokegym.errors import UsageError
from pokegym.files import StrPath
from pokegym.games.fixtures import FixtureKind
from pokegym.games.parts import MenuKind, Mode
from pokegym.games.session import Press
from pokegym.games.snapshot import Snapshot
from pokegym.games.state import VIEW_RADIUS_X, VIEW_RADIUS_Y, GameState
from pokegym.games.world import World
from pokegym.skills import SKILLS, Option, Outcome, Result, Skills
from pokegym.skills import legal_options as find_options
from pokegym.skills.options import MAX_OPTIONS, MORE, WAIT, page_of
from pokegym.skills.outcome import Skill, done, refusal
from pokegym.wrappers.option_details import DETAILS, OPTIONS, details_space, option_details
from pokegym.wrappers.stack import PressAction, SkillAction, as_parts, layers, restore_through


class View(gym.Wrapper[Any, Any, Any, Any]):
    """The base of wrappers in which one step runs a whole skill.

    The reward and its terms are summed over the presses. Step limits count presses, and a step that
    presses nothing counts as one. `info` gains `presses`, `result`, `reason` and `text`.

    A wrapper between this view and the env sees one step per press. A wrapper between two views
    sees one step per step of the outer view.

    Attributes:
        base: The unwrapped env.
        skills: The player's skills.
    """

    def __init__(self, env: gym.Env[Any, Any]) -> None:
        super().__init__(env)
        self.base = cast(PokemonEnv, env.unwrapped)
        self.world = self.base.session.game.world
        below = list(layers(env))
        self._is_direct = all(type(layer) in (OptionsView, SkillsView) for layer in below)
        self._is_over_view = not self._is_direct and self._check_layers(below)
        self._options: tuple[GameState, list[Option]] | None = None
        self.skills = self.base.episode.attachments["skills"] = Skills(self.base.session)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        with self._clearing_skills():
            observation, info = self.env.reset(seed=seed, options=options)
        return self.observation(observation), info | _report(0, Outcome(Result.DONE))

    def snapshot(self) -> Snapshot:
        """Returns a snapshot of the game and the episode."""
        return self.base.snapshot()

    def restore(self, snapshot: Snapshot | StrPath) -> tuple[Observation, Info]:
        """Restores a snapshot, and returns its observation and `info`."""
        with self._clearing_skills():
            observation, info = restore_through(self.env, snapshot)
        return self.observation(observation), info | _report(0, Outcome(Result.DONE))

    def observation(self, observation: Observation) -> Observation:
        """Returns this view of the observation of the env under it."""
        return observation

    def run(self, skill: Skill) -> StepResult:
        """Takes one step that lasts until a skill or the episode ends."""
        if self._is_over_view:
            observation, reward, terminated, truncated, info = self.env.step(SkillAction(skill))
            return self.observation(observation), float(reward), terminated, truncated, info
        steps: list[StepResult] = []
        try:
            button = next(skill)
            while not (steps and self._is_last(steps[-1])):
                steps.append(self._press(button))
                button = next(skill)
            outcome = Outcome(Result.INTERRUPTED, "The episode ended.")
        except StopIteration as end:
            outcome = end.value or Outcome(Result.DONE)  # a wrapper may repeat a finished skill
        report = _report(len(steps), outcome)
        steps = steps or [self._press(NO_PRESS)]
        observation, _, terminated, truncated, info = steps[-1]
        keys = self.base.episode.reward_keys
        sums = {key: sum(step[4].get(key, 0.0) for step in steps) for key in keys}
        reward = sum(float(step[1]) for step in steps)
        return self.observation(observation), reward, terminated, truncated, info | sums | report

    def all_options(self) -> list[Option]:
        """Returns the legal options of every page."""
        return list(self._all_options())

    def _press(self, press: Button | Press) -> StepResult:
        if self._is_direct:
            return self.base.press(press)
        return cast(StepResult, self.env.step(PressAction.of(press)))

    def _is_last(self, step: StepResult) -> bool:
        """Returns whether a step ended the episode, or a wrapper began another in it."""
        return step[2] or step[3] or not self.base.episode.progress.steps

    def _check_layers(self, below: list[gym.Wrapper[Any, Any, Any, Any]]) -> bool:
        """Refuses wrappers that cannot take this view's actions. Returns whether one is a view."""
        view = next((layer for layer in below if isinstance(layer, View)), None)
        for layer in below[: below.index(view) if view else None]:
            changes_space = layer.action_space != layer.env.action_space
            if changes_space or (view and isinstance(layer, gym.ActionWrapper)):
                raise UsageError(
                    f"{layer.class_name()} changes the actions that {self.class_name()} replaces. "
                    "Leave it out, or put it on the outside."
                )
        if view and not isinstance(view, OptionsView | SkillsView):
            raise UsageError(f"{self.class_name()} cannot wrap the head {view.class_name()}.")
        return view is not None

    def _page(self) -> list[Option]:
        """Returns the options that are on offer now."""
        return page_of(self._all_options(), self.skills.page)

    def _all_options(self) -> list[Option]:
        """Returns the legal options, less those that the id holds back."""
        state = self.base.game_state()
        if self._options is None or self._options[0] is not state:
            withheld = () if state.badges else self.base.tables.withheld
            offered = [o for o in find_options(self.world, state) if o.kind not in withheld]
            self._options = state, offered or [WAIT]
        return self._options[1]

    def _take(self, option: Option) -> Skill:
        self._announce(self._page().index(option))
        if option.id != MORE:
            return (yield from self.skills.call(option.skill, **option.arguments))
        self.skills.page += 1
        return done("Other options are listed.")

    def _announce(self, slot: int) -> None:
        for listener in self.base.option_listeners:
            listener(slot, self.skills.page)

    @contextmanager
    def _clearing_skills(self) -> Iterator[None]:
        """Clears the skills' state, and puts it back if the block fails."""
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
    """The wrapper for `view="options"`: an action is an index into `legal_options()`.

    The observation gains the key `options`. For each slot it holds the one-hot `OptionKind` and
    eight bits of a hash of the option's id. The hash lets a network recognise an option in any
    slot. With `spaces=1` it also gains `option_details`. An inner observation that is not
    a dict goes under the key `observation`.
    """

    _HASH_BITS = 8

    def __init__(self, env: gym.Env[Any, Any]) -> None:
        super().__init__(env)
        self._has_details = self.base.tables.has_option_details
        for name in {OPTIONS, *[DETAILS] * self._has_details} & self.base.episode.parts.keys():
            self.close()
            raise UsageError(f"The name {name!r} is taken; give your class another `name`.")
        self._kinds = self.base.tables.option_kinds
        self._slot_size = self._kinds.size + self._HASH_BITS
        slots = gym.spaces.Box(0, 1, (MAX_OPTIONS * self._slot_size,), np.uint8)
        self.action_space = gym.spaces.Discrete(MAX_OPTIONS)
        own = {OPTIONS: slots} | ({DETAILS: details_space()} if self._has_details else {})
        self.observation_space = gym.spaces.Dict(as_parts(env.observation_space) | own)

    def legal_options(self) -> list[Option]:
        """Returns what can be done now."""
        return self._page()

    def action_for(self, option: Option) -> int:
        """Returns the action that takes one of `all_options()`, or else turns the page."""
        if option not in self._all_options():
            raise UsageError(f"{option.id!r} is not among the options now.")
        page = self._page()
        return page.index(option) if option in page else len(page) - 1

    def step(self, action: int | SkillAction) -> StepResult:
        if isinstance(action, SkillAction):
            return self.run(action.skill)
        if not self.action_space.contains(action):
            raise UsageError(f"An action is an integer below {MAX_OPTIONS}, not {action!r}.")
        options = self.legal_options()
        if action >= len(options):
            self._announce(int(action))
            return self.run(refusal(f"There are only {len(options)} options now."))
        return self.run(self._take(options[operator.index(action)]))

    def action_masks(self) -> NDArray[np.bool_]:
        """Returns which slots hold an option."""
        return np.arange(MAX_OPTIONS) < len(self.legal_options())

    def observation(self, observation: Observation) -> Observation:
        slots = np.zeros((MAX_OPTIONS, self._slot_size), np.uint8)
        for slot, option in zip(slots, self.legal_options(), strict=False):
            slot[self._kinds.slot(option.kind)] = 1
            name = zlib.crc32(option.id.encode())
            slot[self._kinds.size :] = [name >> bit & 1 for bit in range(self._HASH_BITS)]
        parts = as_parts(observation) | {OPTIONS: slots.ravel()}
        if self._has_details:
            parts[DETAILS] = option_details(self.world, self.base.game_state(), self._page())
        return parts


class SkillsView(View):
    """The wrapper for `view="skills"`: an action calls a skill.

    An action is a mapping such as `{"skill": "goto", "x": 3, "y": 5}`. A network instead gives
    three integers: the skill's index, and two that encode its arguments.
    """

    def __init__(self, env: gym.Env[Any, Any]) -> None:
        super().__init__(env)
        self._names = self.base.tables.skills
        self._values = self.base.tables.argument_values
        sizes = [len(self._names), self._values, self._values]
        self.action_space = gym.spaces.MultiDiscrete(sizes)

    def step(self, action: Mapping[str, Any] | NDArray[np.integer] | SkillAction) -> StepResult:
        if isinstance(action, SkillAction):
            return self.run(action.skill)
        if isinstance(action, Mapping):
            arguments = {str(key): value for key, value in action.items() if key != "skill"}
            return self.run(self.skills.call(action.get("skill"), **arguments))
        if not self.action_space.contains(action):
            raise UsageError(f"An action is a mapping or in {self.action_space}, not {action!r}.")
        index, first, second = map(int, action)
        spec = SKILLS[self._names[index]]
        values: tuple[Any, ...] = first, second
        try:
            if read := _ARGUMENTS.get(spec.name):
                values = read(self.world, self.base.game_state(), first, second)
        except LookupError:
            return self.run(refusal(f"{spec.name} has nothing numbered {first} now."))
        arguments = dict(zip(spec.arguments.model_fields, values, strict=False))
        return self.run(self.skills.call(spec.name, **arguments))

    def action_masks(self) -> NDArray[np.bool_]:
        """Returns the concatenated masks of the three integers. Only skills are masked."""
        state = self.base.game_state()
        usable = {option.skill for option in self._all_options()}
        if state.mode is Mode.OVERWORLD:
            usable |= {"goto", "goto_map", "talk_to", "resume", "use_item"}
        skills = [name in usable for name in self._names]
        return np.array(skills + [True] * 2 * self._values)


def _neighbours(world: World, state: GameState) -> list[int]:
    here = world.map(state.map_id)
    return sorted({way.to_map for way in here.warps} | {way.to_map for way in here.connections})


def _stock(state: GameState) -> list[str]:
    menu = state.menu
    return [entry.label for entry in menu.entries] if menu and menu.kind is MenuKind.WARES else []


def _tile(_: World, state: GameState, a: int, b: int) -> tuple[int, int]:
    return state.x + a - VIEW_RADIUS_X, state.y + b - VIEW_RADIUS_Y


def _stack(_: World, state: GameState, a: int, b: int) -> tuple[str, int | None]:
    return state.bag[a].name, b or None


def _floors(world: World, state: GameState) -> list[Any]:
    fixtures = world.map(state.map_id).fixtures
    return [each.floor for each in fixtures if each.kind is FixtureKind.LIFT]


def _teach(world: World, state: GameState, a: int, b: int) -> tuple[str, int, int | None]:
    machines = [item.name for item in state.bag if world.item(item.id).move]
    forget, member = divmod(b, PARTY_SLOTS)
    return machines[a], member, forget - 1 if forget else None


# How two numbers become a skill's arguments, where they are not those arguments themselves.
_ARGUMENTS: dict[str, Callable[[World, GameState, int, int], tuple[Any, ...]]] = {
    "goto": _tile,
    "goto_map": lambda world, state, a, _: (_neighbours(world, state)[a],),
    "talk_to": lambda _, state, a, __: (state.people[a].id,),
    "buy": lambda _, state, a, b: (_stock(state)[a], b + 1),
    "use_item": lambda _, state, a, b: (
        state.bag[a + b // 8 * 16].name,
        b % 8 - 1 if b % 8 else None,
    ),
    "learn_move": lambda _, __, a, ___: (a - 1 if a else None,),
    "nickname": lambda *_: (),
    "use_move": lambda world, _, a, __: (list(world.field_moves)[a],),
    "interact": _tile,
    "push_boulder": _tile,
    "ride_lift": lambda world, state, a, _: (_floors(world, state)[a],),
    "teach": _teach,
    "give_item": lambda _, state, a, b: (state.bag[a].name, b),
    "sell": _stack,
    "toss": _stack,
    "deposit_item": _stack,
    "withdraw_item": lambda _, state, a, b: (state.stored_items[a].name, b or None),
    "catch": lambda _, state, a, __: (state.bag[a - 1].name if a else None,),
    "safari_turn": lambda _, __, a, ___: (("ball", "bait", "rock")[a],),
}
