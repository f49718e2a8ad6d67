"""Playing one episode with a policy, and recording it."""

import copy
import logging
import traceback
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Any, cast

from pokegym.emulators import Button
from pokegym.envs.env import PokemonEnv
from pokegym.envs.episode import Info
from pokegym.errors import PokegymError, SetupError, UsageError
from pokegym.files import StrPath, user_path
from pokegym.games.session import Press
from pokegym.games.snapshot import Snapshot
from pokegym.policies import Capped, Note, Policy
from pokegym.recording.folders import begin_run
from pokegym.recording.format.entries import Entry
from pokegym.recording.format.manifest import EpisodeResult
from pokegym.recording.format.run import Checkpoint, Run
from pokegym.recording.lock import sole_writer
from pokegym.recording.recorder import Recorder
from pokegym.recording.resume import memory_at, resume_at
from pokegym.recording.rules import Rules
from pokegym.recording.supervisor import Supervisor
from pokegym.wrappers.stack import restore_through


class Runner(AbstractContextManager["Runner"]):
    """Plays and records one episode. It is not thread-safe.

    Example:
        ```python
        policy = seat(find_policy("random"), "PokegymPractice-v0")
        with Runner("runs/one", policy, seed=0) as runner:
            result = runner.play()
        ```

    Args:
        folder: The run's folder. A run that is already there resumes at its last step.
        policy: A policy with an env from `seat`. To act yourself, pass a bare `Policy()`.
        seed: The episode's seed.
        rules: Limits, supervision and storage settings.

    Attributes:
        observation: The policy's current observation.
        info: The current `info`.
        result: How the episode ended, or `None` while it is running.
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
            if run.steps < 0:
                self.observation, self.info = self.env.reset(seed=seed)
                policy.reset(seed)
                self._supervise()
            else:
                self._resume(run)
            self._cleanup = cleanup.pop_all()

    @property
    def steps(self) -> int:
        """The number of steps so far."""
        return self.recorder.step

    def watch(self, watcher: Callable[[Entry], None]) -> None:
        """Calls `watcher` with each new log entry other than a press."""
        self.recorder.watchers.append(watcher)

    def play(self, should_stop: Callable[[], object] = bool) -> EpisodeResult | None:
        """Runs the policy to the end and returns the result, or `None` once `should_stop()`."""
        while self.result is None and not should_stop():
            self.step()
        return self.result

    def step(self) -> None:
        """Takes one action of the policy. A cap or an exception in the policy ends the episode."""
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
            self._supervise()

    def apply(self, action: Any) -> float:
        """Takes your own action in the env, and returns its reward."""
        self._check_running()
        reward = self._act(action)
        self._supervise()
        return reward

    def press(self, *presses: Button | Press) -> None:
        """Presses raw buttons as one action, bypassing the policy and its wrappers."""
        with self.as_one_action(look=self.env is not self.base):
            for press in presses:
                if self.base.episode.end_reason is None:
                    observation, _, _, _, info = self.base.press(press)
                    self.observation, self.info = observation, info

    @contextmanager
    def as_one_action(self, *, look: bool = True) -> Iterator[None]:
        """Records a block's presses as one action. `look` refreshes the observation after it."""
        self._check_running()
        yield
        if look:
            self._look()
        self._supervise()

    @contextmanager
    def atomic(self) -> Iterator[None]:
        """Syncs what a block does to disk, or undoes all of it if the block fails."""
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
        """Sends an instruction to the policy. The run gets the aid `steering`."""
        self.recorder.add_aid("steering")
        self._tell(Note("instruction", text))
        self.recorder.commit(remember=True)
        self.recorder.sync()

    def checkpoint(self, name: str = "") -> Checkpoint:
        """Saves a checkpoint that is never deleted to free space."""
        return self.recorder.checkpoint("request", name)

    def rewind(self, step: int, *, reason: str = "rewind", note: str = "") -> None:
        """Returns the game and the policy to a step. Steps and dollars stay spent."""
        self.recorder.flush()
        run = Run(self.folder)
        kept, loss = memory_at(run, run.check_step(step))
        self._go_to(run, step, kept)
        self.recorder.restored(step, reason, note)
        self._warn(loss)
        self.info = self.info | self.base.episode.info()
        self._commit()

    def load(self, snapshot: Snapshot | StrPath) -> None:
        """Restores a snapshot. The policy's state does not change."""
        self.observation, self.info = restore_through(self.env, snapshot)
        self._commit()

    def finish(self, end_reason: str = "stopped", error: str | None = None) -> EpisodeResult:
        """Ends the episode, and writes its result."""
        self.result = self.recorder.finish(end_reason, error)
        return self.result

    def close(self) -> None:
        """Unlocks the folder. The env stays open for the next episode."""
        self._cleanup.close()

    def __exit__(self, *_: object) -> None:
        self.close()

    def _check_running(self) -> None:
        if self.result is not None:
            raise UsageError(f"The episode is over ({self.result.end_reason}).")

    def _resume(self, run: Run) -> None:
        kept, loss = memory_at(run, run.steps)
        self._go_to(run, run.steps, kept)
        self.recorder.caught_up()
        if run.result is not None and not run.result.resumable:
            self.result = run.result
        else:
            self._warn(loss)
            self._supervise(remember=bool(loss))

    def _warn(self, text: str | None) -> None:
        if text:
            logging.getLogger(__name__).warning("%s: %s", self.folder, text)
            self.recorder.emit("warning", text)

    def _act(self, action: Any) -> float:
        self.observation, reward, terminated, truncated, self.info = self.env.step(action)
        self._done = terminated or truncated
        self.policy.observe(self.observation, float(reward), self._done, self.info)
        return float(reward)

    def _supervise(self, *, remember: bool = False) -> None:
        intervention = self._supervisor and self._supervisor.review(self.recorder.restores)
        if intervention and intervention.to is not None:
            assert self._supervisor is not None
            self.rewind(intervention.to, reason=intervention.note.kind, note=intervention.note.text)
            # Waiting turns the game's random generators, so that an attempt is no mere repeat.
            for _ in range(len(intervention.earlier) + 1):
                if self.base.episode.end_reason is None:
                    self.base.press(Button.NONE)
            self._look()
            self._supervisor.failed()
            for note in intervention.earlier:
                self.policy.tell(note)
        if intervention:
            self._tell(intervention.note)
        self._commit(remember=remember or bool(intervention))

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
            self.observation, self.info = resume_at(
                run, step, kept, self.policy, lambda: supervisor and supervisor.review(())
            )
