"""The parts of the observation: the standard ones, and those that are added by name."""

from pokegym.envs.observations.base import PARTY_SLOTS, Array, ObservationPart
from pokegym.envs.observations.exploration import EventsPart, PeoplePart, VisitedImagePart
from pokegym.envs.observations.late import KeyItemsPart, LatePart, SuppliesPart, TravelPart
from pokegym.envs.observations.menu import MenuPart
from pokegym.envs.observations.moves import MovesPart
from pokegym.envs.observations.standard import ScreenPart, ram_parts

__all__ = [
    "LATE_PARTS",
    "PARTY_SLOTS",
    "Array",
    "EventsPart",
    "ObservationPart",
    "PeoplePart",
    "ScreenPart",
    "VisitedImagePart",
    "ram_parts",
]

LATE_PARTS: dict[str, type[LatePart]] = {
    part.name: part for part in (KeyItemsPart, SuppliesPart, TravelPart, MovesPart, MenuPart)
}
