"""The settings that choose what a server plays."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pokegym.errors import UsageError
from pokegym.recording.format.manifest import as_json
from pokegym.server.playthroughs.store import Playthrough
from pokegym.tasks.table import GAMES
from pokegym.wrappers.make import check_keywords


@dataclass(frozen=True)
class PlaySettings:
    """The arguments of `serve` that say what is played."""

    env_id: str | None = None
    game: str | None = None
    rom: Path | None = None
    seed: int | None = None
    frames: bool = False
    env_args: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        check_keywords(self.env_args)
        if "rom" in self.env_args:
            raise UsageError("Give the ROM with --rom.")
        if self.env_id and self.game:
            raise UsageError("Give an env id to score on, or a game to play freely, not both.")
        if self.seed is not None and (type(self.seed) is not int or self.seed < 0):
            raise UsageError(f"A seed is a whole number from 0, not {self.seed!r}.")

    @property
    def view(self) -> Any:
        """The view in which `env_id` is scored, unless an agent brings its own."""
        return self.env_args.get("view", "buttons")

    def allows_view(self, view: str) -> bool:
        """Returns whether an episode may be scored in a view."""
        return not self.env_id or view == self.env_args.get("view", view)

    @property
    def recorded_env_args(self) -> dict[str, Any]:
        """What a playthrough's record keeps of `env_args`. The view has a key of its own."""
        kept = {key: value for key, value in self.env_args.items() if key != "view"}
        return as_json(kept) if self.env_id else {}

    def allows(self, record: Playthrough) -> bool:
        """Returns whether a playthrough may be played. A server that scores keeps to one task."""
        on_task = (record.env, record.env_args) == (self.env_id, self.recorded_env_args)
        counts = record.scored and not record.branched and self.allows_view(record.view)
        return not self.env_id or (on_task and counts)


def find_title(game: str) -> str:
    """Returns a game's title, given it in any case."""
    for title in GAMES:
        if title.lower() == game.strip().lower():
            return title
    raise UsageError.unknown("game", game, GAMES)
