"""Text and image observations, for a language model or a person."""

import string
from typing import Any, Literal, cast, get_args

import gymnasium as gym
import numpy as np

from pokegym.envs.env import PokemonEnv
from pokegym.envs.episode import Info
from pokegym.errors import UsageError
from pokegym.files import StrPath
from pokegym.games.snapshot import Snapshot
from pokegym.wrappers.pictures import MAX_SCALE, ScreenGrid
from pokegym.wrappers.text_lines import goal_line, places_line, state_lines

Show = Literal["text", "picture", "both"]
RenderedObservation = dict[str, Any]  # "text", and "picture" unless only text is shown

MAX_TEXT = 100_000  # characters of an observation or a reply


class AnyText(gym.spaces.Text):
    """Text in any script. Its samples are short and ASCII."""

    def __init__(self) -> None:
        super().__init__(MAX_TEXT, min_length=0, charset=string.printable)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str) and len(x) <= self.max_length

    def sample(self, mask: Any = None, probability: Any = None) -> str:
        if mask is None and probability is None:
            mask = int(self.np_random.integers(80)), None
        return super().sample(mask, probability)


class TextRenderer:
    """Renders an env as text and an image. The arguments are those of `TextObservation`."""

    def __init__(self, base: PokemonEnv, show: Show, grid: bool, scale: int, hints: bool) -> None:
        if show not in get_args(Show):
            raise UsageError.unknown("show", show, get_args(Show))
        if type(scale) is not int or not 1 <= scale <= MAX_SCALE:
            raise UsageError(f"scale must be from 1 to {MAX_SCALE}, not {scale!r}.")
        self._base, self._show, self._grid, self._scale = base, show, grid, scale
        self._hints = hints
        self.space = gym.spaces.Dict({"text": AnyText()})
        if show != "text":
            base.session.draws = True
            console = base.session.emulator.console
            shape = console.height * scale, console.width * scale, 3
            self.space["picture"] = gym.spaces.Box(0, 255, shape, np.uint8)

    def grid(self) -> ScreenGrid:
        """Returns the cells on screen now."""
        return ScreenGrid.of(self._base.game_state(), self._base.session.emulator.console)

    def lines(self, *, with_map: bool = True) -> list[str]:
        """Returns the goal, and unless only the picture is shown, the state."""
        base, grid = self._base, self.grid() if with_map else None
        lines = [goal_line(base.episode, hints=self._hints)]
        if self._show != "picture":
            lines.append(places_line(base.episode))
            lines += state_lines(base.session.game.world, base.game_state(), grid)
        return lines

    def with_picture(self, text: str) -> RenderedObservation:
        """Returns the observation that has this text."""
        base, state = self._base, self._base.game_state()
        shown: RenderedObservation = {"text": text}
        if self._show != "text":
            screen, scale = base.session.screen(), self._scale
            if self._grid and not (state.battle or state.menu):
                shown["picture"] = self.grid().overlay(screen, scale=scale)
            else:
                shown["picture"] = screen.repeat(scale, 0).repeat(scale, 1)
        return shown


class TextObservation(
    gym.ObservationWrapper[RenderedObservation, Any, Any], gym.utils.RecordConstructorArgs
):
    """Replaces the observation with `{"text": ..., "picture": ...}`. Actions are unchanged.

    ```python
    env = TextObservation(gym.make("PokemonRed-v0"))
    print(env.reset(seed=0)[0]["text"])
    ```

    Args:
        env: An env in any view.
        show: `"text"`, `"both"`, or `"picture"`. With `"picture"` the text is only the goal.
        grid: If true, the picture has labelled and tinted cells outside battles and menus.
        scale: The factor by which the picture is enlarged, from 1 to 8.
        hints: If false, the goal leaves out the next milestone.
    """

    def __init__(
        self,
        env: gym.Env[Any, Any],
        *,
        show: Show = "text",
        grid: bool = False,
        scale: int = 3,
        hints: bool = True,
    ) -> None:
        gym.utils.RecordConstructorArgs.__init__(
            self, show=show, grid=grid, scale=scale, hints=hints
        )
        gym.ObservationWrapper.__init__(self, env)
        self._renderer = TextRenderer(cast(PokemonEnv, env.unwrapped), show, grid, scale, hints)
        self.observation_space = cast(gym.Space[RenderedObservation], self._renderer.space)

    def observation(self, observation: Any) -> RenderedObservation:
        return self._renderer.with_picture("\n".join(self._renderer.lines()))

    def restore(self, snapshot: Snapshot | StrPath) -> tuple[RenderedObservation, Info]:
        """Restores a snapshot, and returns its observation and `info`."""
        observation, info = self.env.get_wrapper_attr("restore")(snapshot)
        return self.observation(observation), info
