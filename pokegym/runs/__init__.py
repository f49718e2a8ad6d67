"""The public names of recording and evaluation."""

from pokegym.evaluation.evaluate import evaluate_policy
from pokegym.evaluation.find_policy import find_policy
from pokegym.evaluation.report import Report
from pokegym.evaluation.tensorboard import write_board
from pokegym.recording.attach import seat
from pokegym.recording.export.transitions import Transition, transitions
from pokegym.recording.folders import branch
from pokegym.recording.format.manifest import EpisodeResult
from pokegym.recording.format.run import Checkpoint, Run
from pokegym.recording.replay.verify import Verdict, verify_run
from pokegym.recording.rules import Rules, Storage, Supervision
from pokegym.recording.runner import Runner

__all__ = [
    "Checkpoint",
    "EpisodeResult",
    "Report",
    "Rules",
    "Run",
    "Runner",
    "Storage",
    "Supervision",
    "Transition",
    "Verdict",
    "branch",
    "evaluate_policy",
    "find_policy",
    "seat",
    "transitions",
    "verify_run",
    "write_board",
]
