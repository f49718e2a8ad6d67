"""Launching, pausing and stopping the agents of agents.yaml.

A policy plays on the game's thread, one action between two requests. A command has a thread of
its own, and plays through the HTTP routes like any other client.
"""

import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from pokegym.errors import PokegymError, UsageError
from pokegym.policies import Profile
from pokegym.runs.catalog import find_policy
from pokegym.runs.log import Entry
from pokegym.server import agent_log, shapes
from pokegym.server.driver import Driver
from pokegym.server.host import Host
from pokegym.server.refusals import ConflictError
from pokegym.server.roster import Agent, CommandAgent, PolicyAgent
from pokegym.server.seat import AgentCapped
from pokegym.server.shapes import Control
from pokegym.server.shelf import Shelf
from pokegym.server.sitting import POLICY_KEYWORDS
from pokegym.server.store import AGENT_LOG

_COMMAND_SECONDS = 10  # that a stopped command is waited for when the server ends


@dataclass(eq=False)
class _Launch:
    agent: Agent
    log: Path
    started: bool = False
    ended: bool = False
    error: str | None = None
    note: str = ""
    driver: Driver | None = None
    before: dict[str, float] = field(default_factory=dict)  # the run's totals

    def say(self, text: str) -> None:
        agent_log.append(self.log, text)


class Launcher:
    """The one agent that may be launched at a time. Any thread may steer it, and none waits.

    Attributes:
        control: What whoever plays is asked to do.
        url: Where a command finds the server.
    """

    def __init__(self, host: Host, shelf: Shelf, token: str | None) -> None:
        self._host, self._shelf, self._token = host, shelf, token
        self.control: Control = "stopped"
        self.url = ""
        self._launch: _Launch | None = None
        self._threads: list[threading.Thread] = []
        self._lock = threading.RLock()
        host.idle, host.after_job = self._play, self._heed_the_end

    @property
    def command(self) -> CommandAgent | None:
        """The command that is launched, if one is."""
        agent = launch.agent if (launch := self._live()) else None
        return agent if isinstance(agent, CommandAgent) else None

    def status(self) -> shapes.Agent:
        """Returns how the last agent is doing."""
        if (launch := self._launch) is None:
            return {"name": None, "kind": None, "status": "stopped", "error": None, "note": ""}
        active: Control = "paused" if self.control == "paused" else "running"
        return {
            "name": launch.agent.name,
            "kind": "policy" if isinstance(launch.agent, PolicyAgent) else "command",
            "status": "stopped" if launch.ended else active if launch.started else "starting",
            "error": launch.error,
            "note": launch.note,
        }

    def launch(self, agent: Agent) -> None:
        """Lets an agent play the active playthrough."""
        with self._lock:
            if launch := self._live():
                raise ConflictError(f"{launch.agent.name} is launched. Stop it first.")
            self._shelf.sitting.check_running()
            self._host.check_room()
            log = self._shelf.store.path(self._shelf.record, AGENT_LOG)
            self._launch, self.control = _Launch(agent, log), "running"
            self._host.submit(partial(self._begin, self._launch))

    def steer(self, control: Control) -> None:
        """Runs, pauses or stops whoever plays. A policy ends its action first."""
        with self._lock:
            launch = self._live()
            if control == "stopped" and launch:
                self._end(launch)
            elif control != "stopped":
                self._shelf.sitting.check_running()
            if launch and control not in ("stopped", self.control):
                launch.say("Paused." if control == "paused" else "Resumed.")
            self.control = control
        if not self._host.is_wanted:
            self._host.submit(bool)  # wakes the game's thread

    def check_free(self) -> None:
        """Refuses an outside action while a policy plays."""
        launch = self._live()
        if launch and isinstance(launch.agent, PolicyAgent) and self.control == "running":
            raise ConflictError(f"{launch.agent.name} is playing. Pause it first.")

    def forget(self) -> None:
        """Stops the agent of a playthrough that is no longer the active one."""
        with self._lock:
            self.steer("stopped")
            self._launch = None

    def close(self) -> None:
        """Stops the agent, and waits for commands to end."""
        self.steer("stopped")
        for thread in self._threads:
            thread.join(_COMMAND_SECONDS)

    def _live(self) -> _Launch | None:
        launch = self._launch
        return None if launch is None or launch.ended else launch

    def _end(self, launch: _Launch, note: str = "", error: str | None = None) -> None:
        with self._lock:
            if launch.ended:
                return
            launch.note, launch.error = note or launch.note, error
            launch.say(f"Failed: {error}" if error else f"Stopped. {launch.note}")
            self._host.submit(self._unseat)
            launch.ended, self.control = True, "stopped"
            if launch.driver:
                launch.driver.stop()

    @contextmanager
    def _watching(self, launch: _Launch) -> Iterator[None]:
        """Turns whatever an agent raises into its error, so that the server lives on."""
        try:
            yield
        except PokegymError as error:
            self._end(launch, error=str(error))
        except BaseException as error:
            launch.say(traceback.format_exc())
            self._end(launch, error=f"{type(error).__name__}: {error}")

    def _begin(self, launch: _Launch) -> None:
        if launch.ended:
            return
        agent, shelf = launch.agent, self._shelf
        launch.say(f"Launching {agent.name}.")
        with self._watching(launch):
            if isinstance(agent, PolicyAgent):
                self._seat(launch, agent)
            else:
                shelf.amend(shelf.record, speaker=agent.name)
                shelf.sitting.join(Profile(agent.name))
            shelf.sitting.recorder.emit("player", f"{agent.name} plays.")
            shelf.sitting.recorder.flush()
            with self._lock:
                launch.started = True
                if isinstance(agent, CommandAgent) and not launch.ended:
                    launch.driver = Driver(agent, self.url, self._token, launch.say)
                    thread = threading.Thread(target=self._drive, args=(launch,), daemon=True)
                    self._threads = [*filter(threading.Thread.is_alive, self._threads), thread]
                    thread.start()

    def _seat(self, launch: _Launch, agent: PolicyAgent) -> None:
        if fixed := [key for key in agent.env_args if key not in POLICY_KEYWORDS]:
            raise UsageError(
                f"{fixed[0]} is the playthrough's to set. An agent's env_args take only "
                f"{', '.join(POLICY_KEYWORDS)}."
            )
        policy = find_policy(agent.policy, **agent.policy_args)
        profile, launch.before = policy.profile, dict(self._shelf.sitting.recorder.usage)
        wishes = {k: v for k, v in profile.env_args.items() if k in POLICY_KEYWORDS}
        wishes |= agent.env_args
        if profile.view and wishes.setdefault("view", profile.view) != profile.view:
            raise UsageError(f"{profile.name} plays in view={profile.view}, not {wishes['view']}.")
        spent = launch.before.get("cost_usd", 0)
        budget = None if agent.budget is None else spent + agent.budget
        rules = agent.rules.model_copy(update={"max_turns": None, "budget": budget})
        policy.check()
        self._shelf.seat(policy, agent.name, wishes, rules)
        self._shelf.sitting.join(policy.profile)
        self._shelf.sitting.recorder.watchers.append(partial(_narrate, launch))

    def _unseat(self) -> None:
        if self._shelf.sitting.seat.policy:
            self._shelf.seat()

    def _drive(self, launch: _Launch) -> None:
        assert launch.driver is not None
        with self._watching(launch):
            self._end(launch, launch.driver.run())

    def _play(self) -> bool:
        """Lets a running policy take one action, and returns whether one did."""
        with self._lock:
            launch = self._live()
            if not (launch and launch.started and self.control == "running"):
                return False
        if not isinstance(agent := launch.agent, PolicyAgent):
            return False
        sitting = self._shelf.sitting
        with self._watching(launch):
            usage = sitting.recorder.usage
            try:
                if usage["turns"] - launch.before["turns"] >= (agent.max_turns or float("inf")):
                    raise AgentCapped("max_turns")
                if usage["cost_usd"] and sitting.recorder.budget_left <= 0:
                    raise AgentCapped("budget")
                with sitting.action(), sitting.seat.acting():
                    sitting.runner.step()
            except AgentCapped as cap:
                if sitting.record.scored:
                    sitting.runner.finish(str(cap))
                self._end(launch, f"It has reached its {cap}.")
            if (result := sitting.runner.result) and result.error:
                self._end(launch, error=result.error)
            self._heed_the_end()
        return True

    def _heed_the_end(self) -> None:
        sitting = getattr(self._shelf, "sitting", None)
        if sitting is None or (result := sitting.result) is None or self.control == "stopped":
            return
        with self._lock:
            if launch := self._live():
                launch.note = f"The episode is over ({result.end_reason})."
                if not launch.driver:  # a command first reports its last turn, and then ends
                    self._end(launch)
            self.control = "stopped"


def _narrate(launch: _Launch, entry: Entry) -> None:
    match entry:
        case {"type": "turn", "number": number, "summary": summary}:
            launch.say(f"Turn {number}: {summary}")
        case {"type": "milestone", "name": name, "step": step}:
            launch.say(f"Step {step:,}: reached {name}.")
        case {"type": "event", "kind": kind, "text": text} if kind not in ("call", "player"):
            launch.say(f"{kind}: {text}")
