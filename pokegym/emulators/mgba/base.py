"""What the two mGBA adapters do alike."""

from abc import abstractmethod

from pokegym.emulators.mgba import state_format
from pokegym.emulators.mgba.address_space import AddressSpace
from pokegym.emulators.mgba.conversion import from_native
from pokegym.emulators.native.state import is_native
from pokegym.emulators.patching import PatchedInPlace
from pokegym.emulators.protocol import Console
from pokegym.errors import StateError

NEVER = 1 << 30  # frames to skip before the next drawn one, so as to draw none


class MgbaEmulator(PatchedInPlace):
    """A GBA's memory and states. An adapter adds its frames, picture and sound.

    Args:
        space: The memory of a core that has started.
        save: Its save memory.
    """

    console = Console.GBA
    sample_rate = 32_768  # samples a second, as mGBA's libretro core gives them
    core: str

    def __init__(self, space: AddressSpace, save: memoryview | bytearray) -> None:
        self._space = space
        self._save = save
        self._header = self._machine()[: state_format.HEADER_SIZE]
        self.memory = space.memory

    def read(self, address: int, length: int) -> bytes:
        self._check_open()
        return bytes(self._space.span(address, length))

    def write(self, address: int, data: bytes) -> None:
        self._check_open()
        self._space.span(address, len(data))[:] = data

    def patch_rom(self, offset: int, data: bytes) -> None:
        try:  # every step patches, so it is not checked beforehand
            self._space.patch_rom(offset, data)
        except ValueError:
            self._check_open()
            raise

    def save_state(self) -> bytes:
        self._check_open()
        return state_format.join(self._machine(), bytes(self._save))

    def load_state(self, state: bytes) -> None:
        self._check_open()
        if is_native(state):
            state = from_native(state, self._machine())
        machine, save = state_format.split(state, self._header)
        if state_format.is_in_other_bios(machine, self._header):
            raise StateError(
                f"{self.core} cannot go on inside the BIOS of an older or newer mGBA, or a real "
                "one, where this state was made. Give the core that made it as core=PATH (`apt "
                "install libretro-mgba` has 0.10), or use the in-game save."
            )
        if not self._load_machine(machine):
            raise StateError(f"{self.core} refuses the state as damaged.")
        # The core would keep its save memory, and so leak an in-game save into the next episode.
        self._save[:] = save

    @abstractmethod
    def _machine(self) -> bytes:
        """Returns the core's own state, which lacks the save memory."""

    @abstractmethod
    def _load_machine(self, machine: bytes) -> bool:
        """Loads what `_machine` gave, and returns whether the core took it."""

    @abstractmethod
    def _check_open(self) -> None:
        """Raises `UsageError` once the emulator is closed."""
