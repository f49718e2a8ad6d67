"""The environment: a game, a task, an observation and reward terms."""

import copy
import operator
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from pokegym.emulators import Button, Pixels
from pokegym.envs import arguments as check
from pokegym.envs.arguments import Default, Goal, Limit
from pokegym.envs.components import Components, ObsType, observation_parts, reward_terms
from pokegym.envs.episode import Episode, HasState, Info, Observation, StepResult
from pokegym.envs.native import NativeEpisode
from pokegym.envs.observations import ScreenPart
from pokegym.envs.visits import VisitCounter, Visits
from pokegym.errors import StateError, UsageError
from pokegym.files import StrPath
from pokegym.games.saves import external
from pokegym.games.session import Fidelity, Press, Session
from pokegym.games.snapshot import Snapshot
from pokegym.games.state import GameState
from pokegym.skills import useful_buttons
from pokegym.tasks.goals import AnyGoal, find_goal
from pokegym.tasks.seeding import begin_at, seeds_starter
from pokegym.tasks.starts import Start, StartFinder, rom_for
from pokegym.tasks.table import find_task

if TYPE_CHECKING:
    from pokegym.envs.window import Window

ACTIONS = tuple(
    Button[name] for name in ("NONE", "UP", "DOWN", "LEFT", "RIGHT", "A", "B", "START", "SELECT")
)
NO_PRESS = Press(Button.NONE, 0, 0)  # costs a step and runs no frame, as an invalid action does
RENDER_FPS = 8  # steps a second that a window or a video shows: about three times real speed

_MENU_BUTTONS = Button.START | Button.SELECT


@dataclass(frozen=True)
class Reset:
    """The event that listeners get on a reset. `reset(seed=seed)` at this start repeats it."""

    start: Start
    seed: int


class PokemonEnv(gym.Env[Any, Any]):
    """A Gymnasium env in which each step presses one button.

    ```python
    env = gym.make("PokemonRed-Route1-v0", obs_type="ram", max_steps=500)
    observation, info = env.reset(seed=0)
    print(env.unwrapped.game_state().map_name)
    ```

    Pass the arguments to `gym.make`. The id sets `game` and `task`, and the task sets the defaults.

    Args:
        game: The game's title, such as `"FireRed"`.
        task: The task's `key`, such as `"Route1"`.
        rom: A file, zip or folder that holds the ROM. The default is `$POKEGYM_ROM_DIR`, then the
            imported ROMs.
        start: Where episodes begin: `"bedroom"`, a milestone, or the path of a snapshot, an
            emulator state or a battery save.
        starter: The first Pokémon in a named start, by species or by index from 0.
        varied_start: If true, the seed picks that Pokémon unless `starter` is given, and the random
            walk in a named start may cross grass and cave floor.
        goal: What ends an episode in success: a milestone, a name such as `"level-8"`,
            `{"any": [...]}` or `{"all": [...]}` of several, or a function of the state. `None`
            sets no goal. A save of a finished game drops a default goal of finishing it.
        obs_type: `"ram"` for features read from RAM, `"screen"` for pixels, or `"both"`.
        rewards: Weights by term name, and custom `RewardTerm`s. The task's own weights apply only
            with its default start and goal.
        tile_maps: The maps on which new tiles are rewarded; an empty list means all. The task's
            own list applies only with its default start and goal.
        observations: Parts to add to the task's observation: custom `ObservationPart`s, and the
            names of built-in ones, such as `"key_items"`. `{"tiles": False}` drops a part.
        spaces: The version of the slots in the observation and action spaces: 0 or 1.
        start_menu: If false, START and SELECT act as NOOP.
        max_steps: Truncate the episode after this many steps; `None` for no limit.
        stall_steps: Truncate it after this many steps without progress; `None` for no limit.
        ends_on_blackout: If true, the episode terminates when the whole party faints.
        wait_for_input: If true, a step runs until the game takes input. If false, it is 24 frames.
        fidelity: `"fast"` skips work that cannot be observed; `"exact"` runs the unmodified game.
        core: The emulator core; see `pokegym.emulators.open_emulator`.
        render_mode: `"rgb_array"` or `"human"`.

    Attributes:
        session: The running game.
        episode: The current episode's progress, reward terms and observation parts.
        tables: The tables that define its spaces.
        start: The default start. If that varies, `start_for` gives each seed's.
        listeners: Callbacks that receive each `Reset`, `Press` and restored `Snapshot`.
        option_listeners: Callbacks that receive an option's slot and page, before its presses.
        action_buttons: The buttons that each action presses.
        is_running: Whether it has been reset or restored, and is open.
        env_index: The env's index in a vector env, or `None`.
    """

    env_index: int | None = None
    metadata = {"render_modes": ["rgb_array", "human"], "render_fps": RENDER_FPS}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        task: str = "",
        *,
        rom: StrPath | None = None,
        start: StrPath | None = None,
        starter: str | int | None = None,
        varied_start: bool | None = None,
        goal: Goal = Default.OF_TASK,
        obs_type: ObsType = "both",
        rewards: Components = None,
        tile_maps: Iterable[str] | None = None,
        observations: Components = None,
        spaces: int | None = None,
        start_menu: bool | None = None,
        max_steps: Limit = Default.OF_TASK,
        stall_steps: Limit = Default.OF_TASK,
        ends_on_blackout: bool | None = None,
        wait_for_input: bool = True,
        fidelity: Fidelity = "fast",
        core: str | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.task = defaults = find_task(game, task)
        self.tables = check.spaces(spaces, defaults.spaces or 0)
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise UsageError.unknown("render_mode", render_mode, self.metadata["render_modes"])
        self.render_mode = render_mode
        self.start_menu = check.switch("start_menu", start_menu, defaults.start_menu)
        self.varied_start = check.switch("varied_start", varied_start, bool(defaults.varied_start))
        self.wait_for_input = check.switch("wait_for_input", wait_for_input, True)
        self.listeners: list[Callable[[Reset | Press | Snapshot], None]] = []
        self.option_listeners: list[Callable[[int, int], None]] = []
        self._window: Window | None = None
        self._visits: VisitCounter | None = None
        self.is_running = False
        self.session = Session(rom_for(game, rom, start), fidelity=fidelity, core=core)
        try:
            self._has_tasks_goal = goal is Default.OF_TASK
            goal = defaults.goal if goal is Default.OF_TASK else goal
            same = start in (None, defaults.start) and goal == defaults.goal
            if tile_maps is None:
                tile_maps = defaults.tile_maps if same else ()
            paid_maps = check.map_ids(self.session.game.world, tile_maps)
            self.episode = Episode(
                self.session.game,
                reward_terms(rewards, defaults.rewards if same else None, paid_maps),
                observation_parts(
                    self.session, self.tables, obs_type, observations, defaults.observations
                ),
                goal=None if goal is None else find_goal(self.session.game, goal),
                max_steps=check.limit("max_steps", max_steps, defaults.max_steps),
                stall_steps=check.limit("stall_steps", stall_steps, defaults.stall_steps),
                ends_on_blackout=check.switch(
                    "ends_on_blackout", ends_on_blackout, defaults.ends_on_blackout
                ),
            )
            has_screen = any(isinstance(each, ScreenPart) for each in self.episode.parts.values())
            self.session.draws = has_screen or render_mode is not None
            self._finders: dict[int, StartFinder] = {}  # by the starter that a seed picks
            self._wanted = starter, defaults.start if start is None else start
            self._has_default_core = core is None
            self.start = self._find_start(self._wanted[1])
            self._check_goal(self.start, self.episode.default_goal)
            self.episode.start_milestones = self.start.milestones
            self._unused_starter = None if isinstance(start, Start) else starter
        except BaseException:
            self.session.close()
            raise
        self.action_space = gym.spaces.Discrete(len(ACTIONS))
        self.observation_space = gym.spaces.Dict(
            {name: copy.copy(part.space) for name, part in self.episode.parts.items()}
        )
        reaches_game = ~Button.NONE if self.start_menu else ~_MENU_BUTTONS
        self._buttons = {action: button & reaches_game for action, button in enumerate(ACTIONS)}
        self.action_buttons = np.array(list(self._buttons.values()), np.uint8)

    @cached_property
    def native(self) -> NativeEpisode | None:
        """The engine's part in the reward and the observation, on the native core."""
        stepper = self.session.stepper
        native = NativeEpisode(self.session, stepper, self.episode) if stepper else None
        if native and self.is_running:  # this env is a copy
            native.observe()
        return native

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Starts an episode.

        Args:
            seed: Seeds the game's random number generators. In a named start it also picks the
                player's tile and facing, and with `varied_start` the starter.
            options: `"start"` and `"goal"` set those for this episode only.
        """
        (wanted, given), goal = check.reset_options(options), self.episode.default_goal
        if given is not Default.OF_TASK:
            goal = None if given is None else find_goal(self.session.game, given)
        start = self.start if wanted is None else self._find_start(wanted)
        self._check_goal(start, goal)
        if self._unused_starter is not None and (wanted is None or start.has_starter):
            if not start.has_starter:  # no error, since a later reset may name a start that has one
                warnings.warn(
                    f"starter={self._unused_starter!r} does not change the start {start.name!r}. "
                    "It is for the named starts from 'get-starter' on.",
                    stacklevel=1,
                )
            self._unused_starter = None
        super().reset(seed=seed)
        if seed is None:
            seed = int(self.np_random.integers(2**32, 2**63))  # above every evaluation seed
        if not isinstance(wanted, Start):
            start = self.start_for(seed) if wanted is None else self._varied(start, seed)
            self._check_goal(start, goal)
        self.is_running = False  # if this is interrupted, game and episode no longer match
        begin_at(self.session, start, seed, varied=self.varied_start)
        state = self._state(goal)
        self.episode.begin(state, start.name, start.milestones, goal)
        own, progress = self.episode.own_goal, self.episode.progress
        if own and not state.in_demo and own.reached(state, progress):
            raise _past_goal(start, own, "another goal")
        self.is_running = True
        if self._visits:
            self._visits.follow(progress.visits)
        self._notify(Reset(start, seed))
        return self._observe(), self.episode.info()

    def start_for(self, seed: int) -> Start:
        """Returns the start at which `reset(seed=seed)` begins, making it on first use."""
        return self.start if isinstance(self._wanted[1], Start) else self._varied(self.start, seed)

    def step(self, action: int) -> StepResult:
        """Presses one button. `get_action_meanings` lists the actions."""
        if (press := getattr(action, "press", None)) is not None:  # from a view, through wrappers
            return self.press(press)
        try:
            buttons = self._buttons[operator.index(action)]
        except (KeyError, TypeError):
            last = len(ACTIONS) - 1
            raise UsageError(f"An action is an integer from 0 to {last}, not {action!r}.") from None
        return self.press(buttons)

    def press(self, press: Button | Press) -> StepResult:
        """Takes a step with any combination of buttons, and returns what `step` returns.

        It ignores `start_menu`. Pass a `Press` to set the timing too.
        """
        self.check_running()
        session, native = self.session, self.native
        if isinstance(press, Button):
            press = session.step(press, wait_for_input=self.wait_for_input)
        elif (press := check.timed_press(press)) != NO_PRESS:
            session.press(press)
        if native:
            observation, outcome = native.step(press.frames)
        else:
            outcome = self.episode.judge(session.state(), press.frames)
            observation = self.episode.observe(session.state())
        self._notify(press)
        return observation, *outcome

    def snapshot(self) -> Snapshot:
        """Returns a snapshot of the game and the episode, for `restore` or `Snapshot.save`."""
        self.check_running()
        generator = self.np_random.bit_generator.state
        return Snapshot.take(
            self.session, episode=self.episode.get_state() | {"generator": generator}
        )

    def restore(self, snapshot: Snapshot | StrPath) -> tuple[Observation, Info]:
        """Restores a snapshot taken from any env with the same ROM.

        Returns:
            The observation and `info` at the snapshot.

        Raises:
            StateError: The snapshot is damaged, is of another ROM, or holds state that a reward
                term, observation part or wrapper rejects. The running game is unchanged.
        """
        if not isinstance(snapshot, Snapshot):
            snapshot = Snapshot.load(snapshot)
        snapshot = external.adapt(self.session, snapshot)
        generator = _generator(snapshot)
        goal = self.episode.saved_goal(snapshot.episode)
        if self.is_running:
            self.episode.check_state(snapshot.episode)
        self.session.load(snapshot.emulator_state, picture=snapshot.picture)
        self.is_running = False  # until the episode matches the game again
        self.episode.set_state(snapshot.episode, self._state(goal))
        if generator:
            self.np_random.bit_generator.state = generator
        self.is_running = True
        self._notify(snapshot)
        return self._observe(), self.episode.info()

    def game_state(self) -> GameState:
        """Returns the current state, decoded from RAM."""
        return self.session.state()

    @property
    def milestones(self) -> dict[str, int]:
        """The step at which each milestone was reached in this episode, by name."""
        return dict(self.episode.progress.milestones) if self.is_running else {}

    @property
    def attachments(self) -> dict[str, HasState]:
        """Objects with `get_state` and `set_state`, by name, that snapshots include.

        A wrapper that has state adds itself here.
        """
        return self.episode.attachments

    def read_memory(self, address: int, length: int) -> bytes:
        """Returns `length` bytes from the console's address space."""
        return self.session.emulator.read(
            check.integer("address", address), check.integer("length", length)
        )

    def action_masks(self) -> NDArray[np.bool_]:
        """Returns which actions are useful and harmless now, as `MaskablePPO` expects.

        NOOP is always allowed.
        """
        if self.is_running and self.native:
            return self.native.mask(self.action_buttons)
        useful = useful_buttons(self.session.state()).value
        allowed = [bool(useful & button.value) for button in self._buttons.values()]
        return np.array([True, *allowed[1:]])

    def get_action_meanings(self) -> list[str]:
        """Returns the actions' names."""
        return ["NOOP", *(str(button.name) for button in ACTIONS[1:])]

    def render(self) -> Pixels | None:
        """Returns the screen, with `render_mode="rgb_array"`."""
        return self.session.screen() if self.render_mode == "rgb_array" else None

    def close(self) -> None:
        """Frees the emulator and the window."""
        if self._window is not None:
            self._window.close()
            self._window = None
        self.is_running = False
        self.session.close()

    def __getstate__(self) -> dict[str, Any]:
        """A copy has its own emulator and episode. It has no listeners, so it is not recorded."""
        copied: dict[str, Any] = vars(self) | {
            "listeners": [],
            "option_listeners": [],
            "_window": None,
        }
        return {name: value for name, value in copied.items() if name != "native"}

    def _state(self, goal: AnyGoal | None) -> GameState:
        return self.native.state(goal) if self.native else self.session.state()

    def _observe(self) -> Observation:
        if self.native is None:
            return self.episode.observe(self.session.state())
        self.native.observe()
        return self.native.observation()

    def _varied(self, start: Start, seed: int) -> Start:
        """Returns a start with the seed's starter, if the seed picks one."""
        if not (self.varied_start and start.has_starter and self._wanted[0] is None):
            return start
        return self._find_start(start.name, seeds_starter(self.session, seed))

    def _find_start(self, wanted: StrPath | Start, picked: int = 0) -> Start:
        if picked not in self._finders:
            self._finders[picked] = StartFinder(self.session, picked or self._wanted[0])
        return self._finders[picked].find(wanted)

    def _check_goal(self, start: Start, goal: AnyGoal | None) -> None:
        if goal and self.episode.has_passed(goal, start.milestones):
            last = self.session.game.milestones[-1]
            is_tasks = self._has_tasks_goal and goal is self.episode.default_goal
            if not (is_tasks and goal == last and start.presses is None):
                is_finished = last.name in start.milestones
                raise _past_goal(start, goal, "another goal" if is_finished else "a later goal")

    def take_visits(self) -> Visits:
        """Returns in how many episodes each tile was reached since the last call.

        Counting begins with the first reset after the first call.
        """
        self._visits = self._visits or VisitCounter()
        return self._visits.take()

    def adopt_core(self, core: str) -> None:
        """Moves to the core that a stored run was recorded on, unless `core=` has chosen one.

        The env stays on that core, and needs a reset.
        """
        if self._has_default_core and core != self.session.emulator.core:
            self.session.switch_core(core)
            self.is_running = False
            vars(self).pop("native", None)
            self._finders.clear()
            self.start = self._find_start(self._wanted[1])

    def check_running(self) -> None:
        """Raises `ResetNeeded` unless an episode has begun."""
        if not self.is_running:
            raise gym.error.ResetNeeded("Call reset() or restore() first, on an env that is open.")

    def _notify(self, event: Reset | Press | Snapshot) -> None:
        for listener in self.listeners:
            listener(event)
        if self.render_mode == "human":
            if self._window is None:
                from pokegym.envs.window import Window

                self._window = Window(str(self.session.rom.release), self.session.emulator.console)
            self._window.show_paced(self.session.screen(), self.metadata["render_fps"])


def _generator(snapshot: Snapshot) -> Any:
    """Returns the state of the env's random generator in a snapshot, if it has one."""
    if (state := snapshot.episode.get("generator")) is not None:
        try:
            np.random.PCG64(0).state = state
        except (KeyError, TypeError, ValueError, OverflowError):
            raise StateError("The snapshot's random generator is damaged.") from None
    return state


def _past_goal(start: Start, goal: AnyGoal, other: str) -> UsageError:
    return UsageError(
        f"The start {start.name!r} is past the goal {goal.name!r} already. Give {other}, or "
        "goal=None to play with none."
    )
