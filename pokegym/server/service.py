"""All that a server holds, apart from HTTP."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from pokegym.errors import UsageError
from pokegym.server import shapes
from pokegym.server.archive import Archive, run_id
from pokegym.server.host import Host
from pokegym.server.launcher import Launcher
from pokegym.server.moments import Pacer
from pokegym.server.outside import Outside
from pokegym.server.roster import read_roster
from pokegym.server.shelf import Setup, Shelf
from pokegym.server.store import Playthrough, Store
from pokegym.server.views import view_of

MIN_PACE, MAX_PACE = 0.25, 100


class Service:
    """The playthroughs, the game's thread, the agents and the runs. `serving` explains it.

    Attributes:
        agents: The path of agents.yaml, if one was named.
    """

    def __init__(
        self,
        setup: Setup,
        folder: Path,
        runs: Path,
        agents: Path | None,
        token: str | None,
        pace: float,
    ) -> None:
        self.set_pace(pace)
        self.agents = agents
        if agents:  # a file that was only found may be another tool's; /api/agents says so
            read_roster(agents)
        with ExitStack() as cleanup:
            self.store = Store(folder)
            cleanup.callback(self.store.close)
            self.pacer = Pacer(self._present_pace)
            self.shelf = Shelf(self.store, setup, self.pacer)
            self.host = Host()
            cleanup.callback(self.host.close, self.shelf.close)
            self.launcher = Launcher(self.host, self.shelf, token)
            self.outside = Outside(self.shelf, self.launcher)
            self.archive = Archive(self.shelf, runs)
            cleanup.callback(self.archive.close)
            self.host.submit(self.shelf.start).result()
            self.close = cleanup.pop_all().close

    def set_pace(self, pace: float) -> None:
        """Sets the factor on the console's speed while control is running; 0 for no limit."""
        if pace and not MIN_PACE <= pace <= MAX_PACE:
            raise UsageError(f"A pace is from {MIN_PACE} to {MAX_PACE}, or 0 for no limit.")
        self.pace = pace

    async def switch(self, change: Callable[[], object]) -> Playthrough:
        """Makes another playthrough the active one. If that fails, the agent plays on."""
        return await self.host.call(lambda: self.switch_now(change))

    def switch_now(self, change: Callable[[], object]) -> Playthrough:
        """Does what `switch` does, on the game's thread."""
        change()
        self.launcher.forget()
        return self.shelf.record

    async def load(self, id: str) -> Playthrough:
        """Makes a playthrough the active one, unless it is."""

        def load() -> Playthrough:
            if (record := self.store.find(id)).id == self.shelf.record.id:
                return record
            return self.switch_now(lambda: self.shelf.load(record))

        return await self.host.call(load)

    async def delete(self, id: str) -> None:
        """Removes a playthrough."""
        await self.host.call(lambda: self.shelf.delete(self.store.find(id)))

    def describe(self, record: Playthrough) -> shapes.Playthrough:
        """Returns a playthrough as a reply has it."""
        return {
            "id": record.id,
            "name": record.name,
            "game": record.game,
            "env": record.env,
            "view": record.view,
            "scored": record.scored,
            "seed": record.seed,
            "created": record.created,
            "run": run_id(self.store.path(record)),
            "active": record.id == self.shelf.record.id,
            "conversation": record.conversation,
        }

    def live(self) -> shapes.Live:
        """Returns the present. It never waits for the game."""
        # In this order, an agent that shows as stopped has left all that it did in the rest.
        agent, control, sitting = self.launcher.status(), self.launcher.control, self.shelf.sitting
        record, result, moment = sitting.record, sitting.result, sitting.moment
        opened = self.archive.of(record)
        reader = opened.reader
        return {
            "playthrough": self.describe(record),
            "run": opened.id,
            "control": control,
            "pace": self.pace,
            "agent": agent,
            "end_reason": result.end_reason if result else None,
            "result": result.model_dump(mode="json") if result else None,
            "aids": list(sitting.recorder.manifest.aids),
            "turns": reader.run.log.count("turn"),
            "events": reader.count_events(),
            "checkpoints": reader.run.log.count("checkpoint"),
            "view": view_of(reader, moment.step, moment, record.scored),
        }

    def _present_pace(self, manual: bool) -> float:
        """A request that waits makes the action in progress hurry."""
        watched = manual or self.launcher.control == "running"
        return self.pace if watched and not self.host.is_wanted else 0
