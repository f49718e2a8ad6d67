"""The one runner: a policy plays an episode, and all of it is recorded."""

import copy
import logging
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, Self, cast

from pokegym.emulators import Button
from pokegym.envs.env import PokemonEnv
from pokegym.envs.episode import Info
from pokegym.errors import PokegymError, SetupError, UsageError
from pokegym.evaluation.config import Rules
from pokegym.files import StrPath, user_path
from pokegym.games.session import Press
from pokegym.games.snapshot import Snapshot
from pokegym.policies import Capped, Note, Policy
from pokegym.recording.folders import begin_run
from pokegym.recording.format.entries import Entry
from pokegym.recording.format.manifest import EpisodeResult
from pokegym.recording.format.run import Checkpoint, Run
from pokegym.recording.recorder import Recorder, sole_writer
from pokegym.recording.resume import memory_at, recall
from pokegym.recording.supervisor import Supervisor
from pokegym.wrappers.stack import restore_through


class Runner:
    """One recorded episode. Between two calls it is paused; it is not for two threads at once.

    Args:
        folder: The run's folder. If it holds the run already, that is resumed at its last step.
        policy: A policy that `seat` gave an env. A bare `Policy()` serves whoever acts through
            `apply` and `press`.
        seed: The episode's seed.
        rules: Caps, supervision and storage.

    Attributes:
        observation: What the policy sees now.
        info: The `info` that goes with it.
        result: How the episode ended; `None` while it goes on.
    """

    observation: Any
    info: Info

    def __init__(
        self, folder: StrPath, policy: Policy, *, seed: int = 0, rules: Rules | None = None
    ) -> None:
        self.folder, self.policy = user_path(folder), policy
        self.rules = (rules or Rules()).for_policy(policy.profile)
        self.env = policy.env
        self.base = cast(PokemonEnv, self.env.unwrapped)
        self.result: EpisodeResult | None = None
        self._supervisor: Supervisor | None = None
        self._done = False  # as the outermost wrapper said of the last action
        with ExitStack() as cleanup:
            cleanup.enter_context(sole_writer(self.folder))
            run = begin_run(self.folder, policy, seed, self.rules)
            self.recorder = policy.journal = Recorder(run, self.base, policy, self.rules)
            cleanup.callback(self.recorder.close)
            if self.rules.supervisor:
                attachments = self.base.episode.attachments
                self._supervisor = Supervisor(self.base, self.rules.supervisor)
                attachments["supervisor"] = self._supervisor
                cleanup.callback(attachments.pop, "supervisor")
            self._begin(seed) if run.steps < 0 else self._resume(run)
            self._cleanup = cleanup.pop_all()

    @property
    def steps(self) -> int:
        """The steps so far, which is the number of the present one."""
        return self.recorder.step

    def watch(self, watcher: Callable[[Entry], None]) -> None:
        """Has a function called with each later entry of the log other than a press."""
        self.recorder.watchers.append(watcher)

    def play(self, should_stop: Callable[[], object] = bool) -> EpisodeResult | None:
        """Lets the policy act until the end, or until `should_stop()` between two actions."""
        while self.result is None and not should_stop():
            self.step()
        return self.result

    def step(self) -> None:
        """Lets the policy take one action, or ends the episode at a cap or the policy's error."""
        self._check_running()
        usage, rules = self.recorder.usage, self.rules
        try:
            if rules.max_turns is not None and usage["turns"] >= rules.max_turns:
                raise Capped("max_turns")
            if usage["cost_usd"] and self.recorder.budget_left <= 0:
                raise Capped("budget")
            self._act(self.policy.act(self.observation, self.info))
            if self._done and self.base.episode.end_reason is None:
                raise Capped("wrapper")
        except Capped as cap:
            self.finish(str(cap) or "capped")
        except PokegymError:
            raise
        except Exception as error:
            self.recorder.emit("error", traceback.format_exc())
            self.finish("error", f"{type(error).__name__}: {error}")
        else:
            self._settle()

    def apply(self, action: Any) -> float:
        """Takes an action that somebody else chose, and returns its reward."""
        self._check_running()
        reward = self._act(action)
        self._settle()
        return reward

    def press(self, *presses: Button | Press) -> None:
        """Presses buttons behind the policy's back, as one action, until the episode ends."""
        with self.aside(look=self.env is not self.base):
            for press in presses:
                if self.base.episode.end_reason is None:
                    observation, _, _, _, info = self.base.press(press)
                    self.observation, self.info = observation, info

    @contextmanager
    def aside(self, *, look: bool = True) -> Iterator[None]:
        """Makes one action of what the block presses; `look` renews the policy's observation."""
        self._check_running()
        yield
        if look:
            self._look()
        self._settle()

    @contextmanager
    def atomic(self) -> Iterator[None]:
        """Puts all that a block does on the disk; or, if it fails, takes all of it back."""
        recorder, result = self.recorder, self.result
        mark, memory = recorder.mark(), copy.deepcopy(recorder.memory())
        try:
            yield
            recorder.sync()
        except Exception as error:
            if isinstance(error, SetupError) or not recorder.is_at(mark):
                run = recorder.cut(mark)
                self._go_to(run, run.steps, (run.steps, memory))
                recorder.caught_up()
                self.result = result
            raise

    def instruct(self, text: str) -> None:
        """Passes a person's words to the policy. The run is marked as steered."""
        self.recorder.add_aid("steering")
        self._tell(Note("instruction", text))
        self.recorder.commit(remember=True)
        self.recorder.sync()

    def checkpoint(self, name: str = "") -> Checkpoint:
        """Takes a checkpoint that is never dropped."""
        return self.recorder.checkpoint("request", name)

    def rewind(self, step: int, *, reason: str = "rewind", note: str = "") -> None:
        """Takes game and policy back to a step, even after the end. Nothing is refunded."""
        self.recorder.flush()
        run = Run(self.folder)
        kept, loss = memory_at(run, run.check_step(step))
        self._go_to(run, step, kept)
        self.recorder.restored(step, reason, note)
        self._warn(loss)
        self.info = self.info | self.base.episode.info()
        self._commit()

    def load(self, snapshot: Snapshot | StrPath) -> None:
        """Restores a snapshot, and leaves the policy's memory as it is."""
        self.observation, self.info = restore_through(self.env, snapshot)
        self._commit()

    def finish(self, end_reason: str = "stopped", error: str | None = None) -> EpisodeResult:
        """Ends the episode, and writes its result."""
        self.result = self.recorder.finish(end_reason, error)
        return self.result

    def close(self) -> None:
        """Lets go of the folder. The env stays open for the next episode."""
        self._cleanup.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _check_running(self) -> None:
        if self.result is not None:
            raise UsageError(f"The episode is over ({self.result.end_reason}).")

    def _begin(self, seed: int) -> None:
        self.observation, self.info = self.env.reset(seed=seed)
        self.policy.reset(seed)
        self._settle()

    def _resume(self, run: Run) -> None:
        kept, loss = memory_at(run, run.steps)
        self._go_to(run, run.steps, kept)
        self.recorder.caught_up()
        if run.result is not None and not run.result.resumable:
            self.result = run.result
        else:
            self._warn(loss)
            self._settle(remember=bool(loss))

    def _warn(self, text: str | None) -> None:
        if text:
            logging.getLogger(__name__).warning("%s: %s", self.folder, text)
            self.recorder.emit("warning", text)

    def _act(self, action: Any) -> float:
        self.observation, reward, terminated, truncated, self.info = self.env.step(action)
        self._done = terminated or truncated
        self.policy.observe(self.observation, float(reward), self._done, self.info)
        return float(reward)

    def _settle(self, *, remember: bool = False) -> None:
        ruling = self._supervisor and self._supervisor.review(self.recorder.restores)
        if ruling and ruling.to is not None:
            assert self._supervisor is not None
            self.rewind(ruling.to, reason=ruling.note.kind, note=ruling.note.text)
            # Waiting turns the game's random generators, so that an attempt is no mere repeat.
            for _ in range(len(ruling.earlier) + 1):
                if self.base.episode.end_reason is None:
                    self.base.press(Button.NONE)
            self._look()
            self._supervisor.failed()
            for note in ruling.earlier:
                self.policy.tell(note)
        if ruling:
            self._tell(ruling.note)
        self._commit(remember=remember or bool(ruling))

    def _commit(self, *, remember: bool = False) -> None:
        self.recorder.commit(remember=remember)
        reason = self.base.episode.end_reason
        self.result = None if reason is None else self.recorder.finish(reason.value)

    def _tell(self, note: Note) -> None:
        if note.kind == "instruction":
            self.recorder.emit(note.kind, note.text)
        else:
            self.recorder.emit("supervisor", note.text, reason=note.kind)
        self.policy.tell(note)

    def _look(self) -> None:
        """Gets the policy's view of the present, which only `restore` gives without a step."""
        with self.recorder.muted():
            self.observation, self.info = restore_through(self.env, self.base.snapshot())

    def _go_to(self, run: Run, step: int, kept: tuple[int, dict[str, Any]]) -> None:
        supervisor = self._supervisor
        with self.recorder.muted():
            self.observation, self.info = recall(
                run, step, kept, self.policy, lambda: supervisor and supervisor.review(())
            )
