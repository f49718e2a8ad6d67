"""Playing an evaluation's episodes on Ray. The nodes need no shared folder."""

import tempfile
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from pokegym.errors import PokegymError, SetupError, needs_extra
from pokegym.evaluation.ray import cluster
from pokegym.evaluation.workers import EpisodeJob, OnProgress, play_here
from pokegym.files import replacing, write_file
from pokegym.policies import Policy
from pokegym.recording.attach import attached
from pokegym.recording.format.run import Run

with needs_extra("rllib"):
    import ray

Files = dict[str, bytes]  # a run's, by path within its folder


def play_on_ray(
    address: str, job: EpisodeJob, folders: Mapping[int, Path], on_progress: OnProgress
) -> None:
    """Plays each seed's episode on the Ray cluster at an address, and fetches its run."""
    if not folders:
        return
    # A policy from a folder travels, since only this machine has the folder. Any other is made on
    # the node, so that no key is sent.
    name = job.entry.policy
    from_folder = Path(name.removeprefix("blind:")).expanduser().is_dir()
    policy = job.make_policy() if from_folder else None
    with cluster.connected(address):
        cluster.check_nodes(partial(_try_env, job, policy))
        task, shared, steps = ray.remote(num_cpus=1)(_play), ray.put(policy), 0
        waiting = {
            task.remote(job, shared, seed, _read(folder)): folder
            for seed, folder in folders.items()
        }
        try:
            while waiting:
                (done,), _ = ray.wait(list(waiting))
                folder = waiting.pop(done)
                files = ray.get(done)
                with replacing(folder) as new:
                    _write(new, files)
                run = Run(folder)
                steps += run.steps
                on_progress(run.result, steps)
        except ray.exceptions.RayError as error:
            if isinstance(cause := getattr(error, "cause", None), PokegymError):
                raise cause from None
            last = str(error).strip().splitlines()[-1]
            raise SetupError(f"Ray could not play an episode: {last}") from error
        finally:
            for unfinished in waiting:
                ray.cancel(unfinished, force=True)


def _try_env(job: EpisodeJob, policy: Policy | None) -> None:
    with attached(policy or job.make_policy(), job.env_id, **job.env_args):
        pass


def _play(job: EpisodeJob, policy: Policy | None, seed: int, begun: Files) -> Files:
    with (
        tempfile.TemporaryDirectory() as name,
        attached(policy or job.make_policy(), job.env_id, **job.env_args) as player,
    ):
        folder = Path(name)
        _write(folder, begun)
        play_here(player, job.rules, {seed: folder}, lambda *_: None)
        return _read(folder)


def _read(folder: Path) -> Files:
    paths = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _write(folder: Path, files: Files) -> None:
    for name, data in files.items():
        write_file(folder / name, data)
