"""The errors that reject a request, and their HTTP statuses."""

from pokegym.errors import PokegymError, UsageError


class MissingError(PokegymError):
    """A save, a playthrough, a run or a part of one does not exist."""


class ConflictError(PokegymError):
    """A request is valid, but cannot be done now."""


class OffTrackError(PokegymError):
    """A scored episode does not allow it."""


def status_of(error: PokegymError) -> int:
    """Returns an error's HTTP status. A missing ROM or a damaged file is a conflict."""
    statuses = (UsageError, 400), (OffTrackError, 403), (MissingError, 404)
    return next((status for kind, status in statuses if isinstance(error, kind)), 409)
