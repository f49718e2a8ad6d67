"""Stopping mGBA's audio sampler, which runs 274 times a frame even when the game is silent."""

import ctypes
from ctypes import c_char_p, c_size_t, c_uint32, c_void_p
from typing import Self

_REACH = 0x500  # bytes of `struct GBA`, before and behind the OAM, that hold the two events
_OAM_SIZE = 0x400
_LINE = 1232  # cycles
DO_NOTHING = ctypes.cast(ctypes.pythonapi.Py_IsInitialized, c_void_p).value  # needs no GIL


class _Event(ctypes.Structure):
    """`struct mTimingEvent`."""

    _fields_ = (
        ("unit", c_size_t),
        ("callback", c_void_p),
        ("name", c_char_p),
        ("when", c_uint32),
        ("priority", c_uint32),
    )

    @classmethod
    def behind(cls, address: int, name: bytes, priority: int) -> Self | None:
        for start in range(address, address + _REACH, ctypes.sizeof(c_void_p)):
            event = cls.from_address(start)
            # The name is a pointer, so it is followed only when all else fits.
            fits = event.priority == priority and 0 < start - event.unit < _REACH
            if fits and event.name == name:
                return event
        return None


class StoppedSampler:
    """A sampler whose event no longer schedules itself. The game cannot tell."""

    def __init__(self, sample: _Event, video: _Event) -> None:
        self._sample, self._video = sample, video
        sample.callback = DO_NOTHING

    @classmethod
    def stop(cls, oam_pointer: int) -> Self | None:
        """Stops the sampler of the machine with this OAM, unless the core is laid out otherwise."""
        sample = _Event.behind(oam_pointer + _OAM_SIZE, b"GBA Audio Sample", 0x18)
        video = _Event.behind(oam_pointer - _REACH, b"GBA Video", 8)
        return None if sample is None or video is None else cls(sample, video)

    def keep_up(self) -> None:
        """Dates the event just before the present. Call it after every frame.

        mGBA indexes an array by the time until the event, and saves that time in states. An old
        date would wrap around into the future.
        """
        self._sample.when = self._video.when - 2 * _LINE
