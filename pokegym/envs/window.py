"""A window that shows the game and reads the keyboard. It uses PyBoy's SDL dependency."""

import os
import sys
import time

from pokegym.emulators import Button, Console, Pixels
from pokegym.emulators.sdl import loading_sdl
from pokegym.errors import SetupError

with loading_sdl():
    import sdl2

SCALE = 4
KEYS = {
    "Up": Button.UP,
    "Down": Button.DOWN,
    "Left": Button.LEFT,
    "Right": Button.RIGHT,
    "X": Button.A,
    "Z": Button.B,
    "Return": Button.START,
    "Backspace": Button.SELECT,
}

_DISPLAY_VARIABLES = "SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"


class Window:
    """A resizable window.

    Attributes:
        dismissed: Whether the user has asked to close it.

    Raises:
        SetupError: There is no display.
    """

    def __init__(self, title: str, console: Console) -> None:
        sdl2.SDL_SetHint(sdl2.SDL_HINT_NO_SIGNAL_HANDLERS, b"1")  # leave Ctrl-C to Python
        # With none of these SDL finds no display either, but Wayland prints an error of its own.
        headless = sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES))
        started = not headless and sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_VIDEO) == 0
        unseen = started and sdl2.SDL_GetCurrentVideoDriver() in (b"offscreen", b"dummy")
        if not started or (unseen and not os.environ.get("SDL_VIDEODRIVER")):
            sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_VIDEO)
            raise SetupError(
                "There is no display for a window. Set DISPLAY, or do without: pokegym export "
                "draws a recorded run, and render_mode='rgb_array' an env."
            )
        self.dismissed = False
        self._shown_at = 0.0
        size = console.width, console.height
        anywhere = sdl2.SDL_WINDOWPOS_UNDEFINED, sdl2.SDL_WINDOWPOS_UNDEFINED
        self._window = sdl2.SDL_CreateWindow(
            title.encode(), *anywhere, *(SCALE * side for side in size), sdl2.SDL_WINDOW_RESIZABLE
        )
        self._renderer = sdl2.SDL_CreateRenderer(self._window, -1, 0)
        sdl2.SDL_RenderSetLogicalSize(self._renderer, *size)
        self._texture = sdl2.SDL_CreateTexture(
            self._renderer, sdl2.SDL_PIXELFORMAT_RGB24, sdl2.SDL_TEXTUREACCESS_STREAMING, *size
        )

    def show(self, picture: Pixels) -> None:
        """Shows a picture and handles window events."""
        sdl2.SDL_UpdateTexture(self._texture, None, picture.tobytes(), 3 * picture.shape[1])
        sdl2.SDL_RenderClear(self._renderer)
        sdl2.SDL_RenderCopy(self._renderer, self._texture, None, None)
        sdl2.SDL_RenderPresent(self._renderer)
        event = sdl2.SDL_Event()
        while sdl2.SDL_PollEvent(event):
            self.dismissed |= event.type == sdl2.SDL_QUIT

    def show_paced(self, picture: Pixels, rate: float) -> None:
        """Shows a picture, after waiting so as to show no more than `rate` a second."""
        time.sleep(max(self._shown_at + 1 / rate - time.monotonic(), 0))
        self._shown_at = time.monotonic()
        self.show(picture)

    def held(self) -> Button:
        """Returns the buttons whose `KEYS` were down at the last `show`."""
        keyboard = sdl2.SDL_GetKeyboardState(None)
        codes = {sdl2.SDL_GetScancodeFromName(key.encode()): button for key, button in KEYS.items()}
        return Button(sum(button for code, button in codes.items() if keyboard[code]))

    def close(self) -> None:
        """Closes the window."""
        sdl2.SDL_DestroyRenderer(self._renderer)
        sdl2.SDL_DestroyWindow(self._window)
        sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_VIDEO)
