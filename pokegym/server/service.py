"""The server's state and operations, independent of HTTP."""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TypeVar, cast

from pokegym.errors import UsageError
from pokegym.games.snapshot import Snapshot
from pokegym.recording.format.run import Checkpoint
from pokegym.server import schemas
from pokegym.server.agents.config import read_agents
from pokegym.server.agents.launcher import Launcher
from pokegym.server.agents.outside_actions import OutsideActions
from pokegym.server.agents.outside_turns import OutsideTurns
from pokegym.server.history.catalog import RunCatalog
from pokegym.server.history.open_run import run_id
from pokegym.server.history.step_details import step_details
from pokegym.server.playthroughs import saves
from pokegym.server.playthroughs.game_thread import GameThread
from pokegym.server.playthroughs.live_run import LiveRun
from pokegym.server.playthroughs.manager import Playthroughs
from pokegym.server.playthroughs.pacer import Pacer
from pokegym.server.playthroughs.settings import PlaySettings
from pokegym.server.playthroughs.store import Playthrough, Store

MIN_PACE, MAX_PACE = 0.25, 100

_Value = TypeVar("_Value")


class Service:
    """The playthroughs, the game's thread, the agents and the runs. `serve` has its arguments."""

    def __init__(
        self,
        settings: PlaySettings,
        *,
        playthroughs: Path,
        runs: Path,
        agents_file: Path | None,
        token: str | None,
        pace: float | None,
    ) -> None:
        _check_pace(pace or 0)
        self.agents_file = agents_file
        if agents_file:  # a file that was only found may be another tool's; /api/agents says so
            read_agents(agents_file)
        with ExitStack() as cleanup:
            self.store = Store(playthroughs)
            cleanup.callback(self.store.close)
            self.pace = self.store.server.pace if pace is None else pace
            self.pacer = Pacer(self._present_pace)
            self.playthroughs = Playthroughs(self.store, settings, self.pacer)
            self.thread = GameThread()
            cleanup.callback(self.thread.close, self.playthroughs.close)
            self.launcher = Launcher(self.thread, self.playthroughs, token)
            self.turns = OutsideTurns(self.playthroughs, self.launcher)
            self.actions = OutsideActions(self.playthroughs, self.launcher, self.turns)
            self.catalog = RunCatalog(self.playthroughs, runs)
            cleanup.callback(self.catalog.close)
            self.thread.submit(self.playthroughs.start).result()
            self.close = cleanup.pop_all().close

    @property
    def live(self) -> LiveRun:
        """The active playthrough's run."""
        return self.playthroughs.live

    def set_pace(self, pace: float) -> None:
        """Sets the factor on the console's speed while control is running; 0 for no limit."""
        _check_pace(pace)
        self.store.note(pace=pace)
        self.pace = pace

    async def change(self, job: Callable[[], _Value], playthrough: str | None = None) -> _Value:
        """Returns the result of a job on the active run, once it is on the disk.

        A job that fails, as on a full disk, is taken back. One that names a `playthrough` runs
        only if that is the active one when its turn comes.
        """
        return await self.thread.call(lambda: self._change_now(job, playthrough))

    async def save(self, name: str, step: int | None, playthrough: str | None) -> Checkpoint:
        """Saves a step of the active run, by default the present one."""

        def snapshot_at(step: int) -> Snapshot:
            return self.catalog.of(self.live.record).snapshot(step)

        return await self.change(
            lambda: saves.save(self.live, name, step, snapshot_at), playthrough
        )

    async def instruct(self, text: str, playthrough: str | None) -> None:
        """Keeps a person's words for whoever plays. It does not wait for the game."""
        live = self.live
        self.playthroughs.check_active(playthrough)
        live.check_running()
        self.thread.check_room()
        await asyncio.to_thread(live.instructions.add, text)
        self.thread.submit(lambda: self._change_now(bool))

    async def switch(self, change: Callable[[], object]) -> Playthrough:
        """Makes another playthrough the active one. If that fails, the agent plays on."""
        return await self.thread.call(lambda: self.switch_now(change))

    def switch_now(self, change: Callable[[], object]) -> Playthrough:
        """Does what `switch` does, on the game's thread."""
        change()
        self.launcher.forget()
        return self.live.record

    async def load(self, id: str) -> Playthrough:
        """Makes a playthrough the active one, unless it is."""

        def load() -> Playthrough:
            if (record := self.store.find(id)).id == self.live.record.id:
                return record
            return self.switch_now(lambda: self.playthroughs.load(record))

        return await self.thread.call(load)

    async def rename(self, id: str, name: str) -> Playthrough:
        """Gives a playthrough another name."""

        def rename() -> Playthrough:
            self.playthroughs.amend(record := self.store.find(id).model_copy(update={"name": name}))
            return record

        return await self.thread.call(rename)

    async def delete(self, id: str) -> None:
        """Removes a playthrough."""
        await self.thread.call(lambda: self.playthroughs.delete(self.store.find(id)))

    def describe(self, record: Playthrough) -> schemas.PlaythroughInfo:
        """Returns a playthrough as a reply has it."""
        folder = self.store.path(record)
        shown = {key: getattr(record, key, None) for key in schemas.PlaythroughInfo.__annotations__}
        shown |= {"run": run_id(folder), "run_folder": str(folder)}
        return cast(schemas.PlaythroughInfo, shown | {"active": record.id == self.live.record.id})

    def status(self) -> schemas.ServerStatus:
        """Returns the part of `present` that clients may rely on."""
        keys = schemas.ServerStatus.__annotations__
        return cast(schemas.ServerStatus, {k: v for k, v in self.present().items() if k in keys})

    def present(self) -> schemas.Live:
        """Returns all that the dashboard shows of this step. It never waits for the game."""
        # In this order, an agent that shows as stopped has left all that it did in the rest.
        agent, control, live = self.launcher.status(), self.launcher.control, self.live
        record, result, frozen = live.record, live.result, live.frozen
        opened = self.catalog.of(record)
        index = opened.index
        scene = step_details(index, frozen.step, frozen, record.scored)
        return {
            "playthrough": self.describe(record),
            "control": control,
            "pace": self.pace,
            "agent": agent,
            "step": frozen.step,
            "score": scene["score"],
            "game_score": scene["game_score"],
            "standard_score": scene["standard_score"],
            "stats": scene["stats"],
            "aids": list(live.recorder.manifest.aids),
            "end_reason": result.end_reason if result else None,
            "result": result.model_dump(mode="json") if result else None,
            "thinking": self.launcher.thinking,
            "held_by": self.launcher.held_by,
            "instructions": [each.text for each in live.instructions.waiting],
            "takes_any_view": self.playthroughs.takes_any_view,
            "run": opened.id,
            "turns": index.run.log.count("turn"),
            "events": index.count_events(),
            "checkpoints": index.run.log.count("checkpoint"),
            "scene": scene,
        }

    def _change_now(self, job: Callable[[], _Value], playthrough: str | None = None) -> _Value:
        self.playthroughs.check_active(playthrough)
        self.live.take_instructions()
        with self.turns.atomic(), self.live.atomic():
            return job()

    def _present_pace(self, manual: bool) -> float:
        """A request that waits makes the action in progress hurry."""
        watched = manual or self.launcher.control == "running"
        return self.pace if watched and not self.thread.is_wanted else 0


def _check_pace(pace: float) -> None:
    if pace and not MIN_PACE <= pace <= MAX_PACE:
        raise UsageError(f"A pace is from {MIN_PACE} to {MAX_PACE}, or 0 for no limit.")
