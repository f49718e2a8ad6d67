"""A game in a window at the pace of the console, with its sound and the keyboard."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, closing
from itertools import chain
from typing import cast

import numpy as np
from PIL import Image

from pokegym.emulators import Button, Console, Emulator, Pixels
from pokegym.envs.env import ACTIONS, PokemonEnv
from pokegym.envs.window import Window
from pokegym.errors import SetupError, UsageError
from pokegym.games.session import STEP_FRAMES, Press
from pokegym.recording.real_time import FrameClock, HookedEmulator
from pokegym.recording.runner import Runner

# isort: split
import sdl2  # after the window, which keeps its first import quiet

KEY_FRAMES = 2  # of one recorded press in real time

_MAX_QUEUED_SECONDS = 0.2  # of sound; more is dropped, so that it stays with the picture
_BYTES_A_SAMPLE = 4  # two channels of 16 bits


class Speaker:
    """The sound device."""

    def __init__(self, rate: int) -> None:
        wanted = sdl2.SDL_AudioSpec(rate, sdl2.AUDIO_S16SYS, 2, 1024)
        started = sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_AUDIO) == 0
        self._device = started and sdl2.SDL_OpenAudioDevice(None, 0, wanted, None, 0)
        if not self._device:
            raise SetupError("There is no sound device. Leave out --sound.")
        self._limit = _MAX_QUEUED_SECONDS * rate * _BYTES_A_SAMPLE
        sdl2.SDL_PauseAudioDevice(self._device, 0)

    def play(self, samples: bytes) -> None:
        """Queues sound."""
        if sdl2.SDL_GetQueuedAudioSize(self._device) < self._limit:
            sdl2.SDL_QueueAudio(self._device, samples, len(samples))

    def close(self) -> None:
        """Frees the device."""
        sdl2.SDL_CloseAudioDevice(self._device)
        sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_AUDIO)


def show_pictures(title: str, images: Iterator[Image.Image], pace: float) -> None:
    """Shows stored frames, each for the length of a step."""
    first, clock = next(images), FrameClock()
    console = Console.GBA if first.width == Console.GBA.width else Console.GAME_BOY
    with closing(Window(title, console)) as window:
        for image in chain([first], images):
            window.show(np.asarray(image.resize((console.width, console.height))))
            clock.wait(STEP_FRAMES, pace)
            if window.dismissed:
                return


class Viewer(AbstractContextManager["Viewer"]):
    """Shows whatever an env does, from `begin` to the end of its `with` block.

    The unmodified game is shown frame by frame. The fast path draws only the end of each press,
    so that is all that there is to show of it.
    """

    def __init__(self, env: PokemonEnv, *, sound: bool = False, pace: float = 1) -> None:
        self._env, session = env, env.session
        if sound and session.fidelity != "exact":
            raise UsageError("The fast path has no sound. It takes fidelity=exact.")
        self.window = Window(str(session.rom.release), session.emulator.console)
        self._clock, self._pace = FrameClock(), pace
        try:
            self._speaker = Speaker(session.emulator.sample_rate) if sound else None
        except SetupError:
            self.window.close()
            raise
        self._emulator, self._drew = session.emulator, session.draws
        self._keys = Button.NONE

    def begin(self) -> None:
        """Shows the game from now on."""
        session = self._env.session
        self._show(session.screen())
        session.draws = True
        if session.fidelity == "exact":
            session.emulator = cast(Emulator, HookedEmulator(self._emulator, self._run_frames))
        else:
            self._env.listeners.append(self._show_press)

    def keys(self) -> Button:
        """Returns the buttons that are held, or were since the last call."""
        keys, self._keys = self._keys | self.window.held(), Button.NONE
        return keys

    def play_by_keyboard(self, episode: Runner, *, stepwise: bool) -> None:
        """Lets a person play in real time, or with `stepwise` one step for each key."""
        session = self._env.session
        frames = max(KEY_FRAMES, session.fast_path.seen_frames)
        if not stepwise:
            episode.recorder.add_aid("real time")
        while episode.result is None and not self.window.dismissed:
            if not stepwise:
                episode.press(Press(self.keys(), frames, frames))
            elif held := [n for n, button in enumerate(ACTIONS) if button & self.window.held()]:
                episode.apply(held[0])
            else:
                self._show(session.screen())

    def __exit__(self, *_: object) -> None:
        self._env.session.emulator, self._env.session.draws = self._emulator, self._drew
        if self._show_press in self._env.listeners:
            self._env.listeners.remove(self._show_press)
        if self._speaker:
            self._speaker.close()
        self.window.close()

    def _show(self, picture: Pixels, frames: int = 1) -> None:
        self.window.show(picture)
        self._clock.wait(frames, self._pace)

    def _run_frames(self, emulator: Emulator, frames: int, buttons: Button, _draw: bool) -> None:
        for _ in range(frames):
            if self._speaker:
                self._speaker.play(emulator.run_aloud(buttons))
            else:
                emulator.run(1, buttons, draw=True)
            self._show(emulator.screen())
            self._keys |= self.window.held()

    def _show_press(self, move: object) -> None:
        frames = move.frames if isinstance(move, Press) else 1
        self._show(self._env.session.screen(), min(frames, STEP_FRAMES))
