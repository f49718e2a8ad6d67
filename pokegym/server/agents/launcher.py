"""Launching, pausing and stopping the agents of agents.yaml.

The game's thread plays a policy's actions, one between two requests. A command plays through the
HTTP routes like any other client. Either has a thread of its own.
"""

import math
import threading
import time
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from pokegym.errors import PokegymError, UsageError
from pokegym.evaluation.find_policy import find_policy
from pokegym.policies import Policy, Profile
from pokegym.policies.llm.policy import LLMPolicy
from pokegym.recording import units
from pokegym.recording.format.entries import Entry
from pokegym.recording.rules import Rules
from pokegym.server import schemas
from pokegym.server.agents import log
from pokegym.server.agents.command import CommandDriver
from pokegym.server.agents.config import Agent, CommandAgent, PolicyAgent
from pokegym.server.agents.stoppable import Interrupted, Signals, StoppablePolicy
from pokegym.server.errors import ConflictError
from pokegym.server.playthroughs.dispatcher import AgentCappedError
from pokegym.server.playthroughs.game_thread import GameThread
from pokegym.server.playthroughs.live_run import POLICY_ENV_ARGS, LiveRun
from pokegym.server.playthroughs.manager import Playthroughs
from pokegym.server.playthroughs.store import AGENT_LOG
from pokegym.server.schemas import Control

_COMMAND_SECONDS = 10  # that a stopped command is waited for when the server ends


@dataclass(eq=False)
class _Launch:
    agent: Agent
    log_file: Path
    started: bool = False
    ended: bool = False
    error: str | None = None
    note: str = ""
    driver: CommandDriver | None = None
    policy: StoppablePolicy | None = None
    is_dropped: bool = False  # whether its policy was left behind, to be made again at the resume
    signals: Signals = field(default_factory=Signals)
    before: dict[str, float] = field(default_factory=dict)  # the run's totals

    def say(self, text: str) -> None:
        log.append(self.log_file, text)


class Launcher:
    """Runs one agent at a time. Any thread may pause or stop it without blocking."""

    def __init__(self, thread: GameThread, playthroughs: Playthroughs, token: str | None) -> None:
        self._thread, self._playthroughs, self._token = thread, playthroughs, token
        self.control: Control = "stopped"
        self.held_by: str | None = None  # the dashboard page that is in manual control
        self.url = ""  # where a command finds the server
        self._launch: _Launch | None = None
        self._threads: list[threading.Thread] = []
        self._lock, self._interruptions = threading.RLock(), 0
        thread.idle, thread.after_job = self._play, self._stop_if_over

    @property
    def command(self) -> CommandAgent | None:
        """The command that is launched, if one is."""
        agent = launch.agent if (launch := self._current()) else None
        return agent if isinstance(agent, CommandAgent) else None

    @property
    def thinking(self) -> int | None:
        """The seconds for which the launched agent has been deciding, if a person would notice."""
        player = (launch.driver or launch.policy) if (launch := self._current()) else None
        if (since := player.acting_since if player else None) is None:
            return None
        return round(time.monotonic() - since) or None

    def status(self) -> schemas.LaunchedAgent:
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

    def launch(self, agent: Agent, playthrough: str | None = None) -> None:
        """Lets an agent play the active playthrough."""
        with self._lock:
            self._playthroughs.check_active(playthrough)
            self.check_not_held()
            if launch := self._current():
                raise ConflictError(f"{launch.agent.name} is launched. Stop it first.")
            self._playthroughs.live.check_running()
            self._thread.check_room()
            log_file = self._playthroughs.store.path(self._playthroughs.record, AGENT_LOG)
            self._launch, self.control = _Launch(agent, log_file), "running"
            self._thread.submit(partial(self._begin, self._launch))

    def steer(self, control: Control, playthrough: str | None = None) -> None:
        """Runs, pauses or stops whoever plays. Presses that are under way are finished."""
        with self._lock:
            self._playthroughs.check_active(playthrough)
            if control == "running":
                self.check_not_held()
            launch = self._current()
            if control == "stopped" and launch:
                self._end(launch)
            elif control != "stopped":
                self._playthroughs.live.check_running()
            if launch and control not in ("stopped", self.control):
                launch.say("Paused." if control == "paused" else "Resumed.")
                launch.signals.set(paused=control == "paused")
            self.control = control
        if not self._thread.is_wanted:
            self._thread.submit(bool)  # wakes the game's thread

    def hold(self, viewer: str, playthrough: str | None) -> None:
        """Keeps the game for one page. It pauses whoever plays."""
        with self._lock:
            self._playthroughs.check_active(playthrough)
            self._playthroughs.live.check_running()
            if self.control == "running":
                self.steer("paused")
            self.held_by = viewer

    @contextmanager
    def interrupting(self) -> Iterator[None]:
        """Drops a policy's turn that is under way, and lets it begin no other during the block."""
        self._count_interruptions(1)
        try:
            yield
        finally:
            self._count_interruptions(-1)
            self._thread.submit(bool)  # wakes the game's thread

    def release(self, viewer: str | None) -> None:
        """Ends a page's manual control, if it has it. Whoever played stays paused."""
        with self._lock:
            if self.held_by == viewer:
                self.held_by = None

    def check_not_held(self, viewer: str | None = None) -> None:
        """Rejects a request to move the game while another page is in manual control."""
        if self.held_by not in (None, viewer):
            raise ConflictError("A person is playing on the dashboard. Nothing was done.")

    def check_free(self) -> None:
        """Rejects an outside action while a policy plays."""
        launch = self._current()
        if launch and isinstance(launch.agent, PolicyAgent) and self.control == "running":
            raise ConflictError(f"{launch.agent.name} is playing. Pause it first.")

    def forget(self) -> None:
        """Stops the agent of a playthrough that is no longer the active one."""
        with self._lock:
            self.steer("stopped")
            self._launch = self.held_by = None

    def close(self) -> None:
        """Stops the agent, and waits for commands to end."""
        self.steer("stopped")
        for thread in self._threads:
            thread.join(_COMMAND_SECONDS)

    def _count_interruptions(self, change: int) -> None:
        with self._lock:
            self._interruptions += change
            if self._launch:
                self._launch.signals.set_wanted(self._interruptions > 0)

    def _current(self) -> _Launch | None:
        launch = self._launch
        return None if launch is None or launch.ended else launch

    def _end(self, launch: _Launch, note: str = "", error: str | None = None) -> None:
        with self._lock:
            if launch.ended:
                return
            launch.signals.set(stopped=True)
            launch.note, launch.error = note or launch.note, error
            launch.say(f"Failed: {error}" if error else f"Stopped. {launch.note}")
            self._thread.submit(self._detach_policy)
            launch.ended, self.control = True, "stopped"
            if launch.driver:
                launch.driver.stop()

    @contextmanager
    def _watching(self, launch: _Launch) -> Iterator[None]:
        """Turns whatever an agent raises into its error, so that the server lives on."""
        try:
            yield
        except Interrupted:
            if not launch.ended and (launch.policy is None or launch.policy.is_abandoned):
                launch.say("Its turn is dropped, since a person wanted the game.")
                launch.is_dropped = launch.started = True
                with suppress(PokegymError):  # the next hand-over tries again
                    self._detach_policy()
        except PokegymError as error:
            self._end(launch, error=str(error))
        except BaseException as error:
            launch.say(traceback.format_exc())
            self._end(launch, error=f"{type(error).__name__}: {error}")

    def _begin(self, launch: _Launch) -> None:
        if launch.ended:
            return
        agent, playthroughs = launch.agent, self._playthroughs
        launch.say(f"Launching {agent.name}.")
        with self._watching(launch):
            cap = ""
            if isinstance(agent, PolicyAgent):
                if math.isfinite(dollars := self._attach_policy(launch, agent)):
                    cap = f" It may spend {units.dollars(dollars)}: its budget in agents.yaml."
                    launch.say(cap.strip())
            else:
                record = playthroughs.record.model_copy(update={"last_command": agent.name})
                playthroughs.amend(record)
                playthroughs.live.join(Profile(agent.name))
            playthroughs.live.emit("agent", f"{agent.name} plays.{cap}")
            with self._lock:
                launch.started = True
                if isinstance(agent, CommandAgent) and not launch.ended:
                    launch.driver = CommandDriver(agent, self.url, self._token, launch.say)
                    thread = threading.Thread(target=self._drive, args=(launch,), daemon=True)
                    self._threads = [*filter(threading.Thread.is_alive, self._threads), thread]
                    thread.start()

    def _attach_policy(self, launch: _Launch, agent: PolicyAgent) -> float:
        """Gives the playthrough to a policy, and returns the dollars that it may spend."""
        make = partial(find_policy, agent.policy, **agent.policy_args)
        launch.policy = None
        launch.policy = policy = StoppablePolicy(make, launch.signals)
        profile, usage = policy.profile, self._playthroughs.live.recorder.usage
        launch.before = launch.before or dict(usage)
        env_args = {k: v for k, v in profile.env_args.items() if k in POLICY_ENV_ARGS}
        env_args |= agent.env_args
        if profile.view and env_args.setdefault("view", profile.view) != profile.view:
            policy.close()
            given = env_args["view"]
            raise UsageError(f"{profile.name} plays in view={profile.view}, not {given}.")
        rules = Rules(budget=agent.budget, supervisor=agent.supervisor).for_policy(profile)
        if math.isfinite(dollars := rules.dollars):
            rules = rules.model_copy(update={"budget": launch.before.get("cost_usd", 0) + dollars})
        if "view" in env_args:
            try:
                self._playthroughs.take_view(env_args["view"])
            except BaseException:
                policy.close()
                raise
        self._playthroughs.hand_over(policy, agent.name, env_args, rules)
        self._playthroughs.live.join(policy.profile)
        self._playthroughs.live.recorder.watchers.append(partial(_narrate, launch))
        return dollars

    def _detach_policy(self) -> None:
        if self._playthroughs.live.dispatcher.policy:
            self._playthroughs.hand_over()

    def _drive(self, launch: _Launch) -> None:
        assert launch.driver is not None
        with self._watching(launch):
            self._end(launch, launch.driver.run())

    def _play(self) -> bool:
        """Lets a running policy take one action, and returns whether one did."""
        with self._lock:
            launch = self._current()
            if not (launch and launch.started and self.control == "running"):
                return False
            if self._interruptions:
                return False
        if not isinstance(agent := launch.agent, PolicyAgent):
            return False
        if launch.is_dropped:
            launch.is_dropped = False
            self._begin(launch)
            return True
        live = self._playthroughs.live
        with self._watching(launch):
            live.take_instructions()
            usage = live.recorder.usage
            try:
                if usage["turns"] - launch.before["turns"] >= (agent.max_turns or float("inf")):
                    raise AgentCappedError("max_turns")
                if usage["cost_usd"] and live.recorder.budget_left <= 0:
                    raise AgentCappedError("budget")
                _act(live, launch)
            except AgentCappedError as cap:
                if live.record.scored:
                    live.runner.finish(str(cap))
                self._end(launch, f"It has reached its {cap}.")
            if (result := live.runner.result) and result.error:
                self._end(launch, error=result.error)
            self._stop_if_over()
        return True

    def _stop_if_over(self) -> None:
        live = getattr(self._playthroughs, "live", None)
        if live is None or (result := live.result) is None or self.control == "stopped":
            return
        with self._lock:
            if launch := self._current():
                launch.note = f"The episode is over ({result.end_reason})."
                if not launch.driver:  # a command first reports its last turn, and then ends
                    self._end(launch)
            self.control = "stopped"


def _act(live: LiveRun, launch: _Launch) -> None:
    """Lets a policy take one action, and releases the instructions that it has followed."""
    waiting, policy = live.dispatcher.instructions, launch.policy and launch.policy.policy
    before = Counter(live.recorder.usage)
    with live.action(), live.dispatcher.acting():
        live.runner.step()
    if not waiting or (live.runner.result and live.runner.result.error):
        return
    if isinstance(policy, LLMPolicy):  # which is not asked at a routine step
        spent = live.recorder.usage - before
        has_read = spent["turns"] > spent["invalid_replies"]
    else:
        has_read = policy is not None and type(policy).tell is not Policy.tell
    if has_read:
        with live.atomic():
            live.follow(waiting)
            live.recorder.commit(remember=True)


def _narrate(launch: _Launch, entry: Entry) -> None:
    match entry:
        case {"type": "turn", "number": number, "summary": summary}:
            launch.say(f"Turn {number}: {summary}")
        case {"type": "milestone", "name": name, "step": step}:
            launch.say(f"Step {step:,}: reached {name}.")
        case {"type": "event", "kind": kind, "text": text} if kind not in ("call", "agent"):
            launch.say(f"{kind}: {text}")
