"""What recording costs, and how a long run opens and seeks.

python benchmarks/recording.py cost PokemonRed-v0 PokemonFireRed-v0
python benchmarks/recording.py long PokemonRed-v0 --steps 1000000
"""

import random
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice, pairwise
from pathlib import Path

import typer
from harness import hardware, print_table, ratios, spread

from pokegym.evaluation.find_policy import find_policy
from pokegym.policies import Policy
from pokegym.recording.attach import seat
from pokegym.recording.format.run import Run
from pokegym.recording.replay.player import Replay
from pokegym.recording.rules import Rules, Storage
from pokegym.recording.runner import Runner

STRIDE = 50  # steps of one loop before the other has its turn

app = typer.Typer(add_completion=False)


@app.command()
def cost(ids: list[str], steps: int = 5_000, rounds: int = 5) -> None:
    """Plays the same episodes in a bare loop and in the runner, by turns, and times the CPU."""
    print(hardware())
    header = "Env", "Policy", "`obs_type`", "Bare steps/s", "Recorded steps/s", "Cost, %"
    print_table(header, _cost_rows(ids, steps, rounds))


def _cost_rows(ids: list[str], steps: int, rounds: int) -> Iterator[tuple[str, ...]]:
    for env_id in ids:
        for name, obs_type in (("random", "ram"), ("random", "both"), ("guide", "both")):
            keywords = {"obs_type": obs_type, "max_steps": steps, "stall_steps": None}
            one, other = (seat(find_policy(name), env_id, **keywords) for _ in range(2))
            with one.env, other.env:
                rates = [_race(_bare(one, seed), _recorded(other, seed)) for seed in range(rounds)]
            bare, recorded = zip(*rates, strict=True)
            costs = [100 * (1 - ratio) for ratio in ratios(recorded, bare)]
            yield env_id, name, obs_type, spread(bare), spread(recorded), spread(costs, 1)


def _race(*loops: Iterator[None]) -> list[float]:
    """Returns each loop's steps a second. They swap often, since the machine's speed wanders."""
    seconds, steps, going = [0.0] * len(loops), [0] * len(loops), True
    while going:
        for index, loop in enumerate(loops):
            began = time.process_time()
            taken = len(list(islice(loop, STRIDE)))
            seconds[index] += time.process_time() - began
            steps[index] += taken
            going = taken == STRIDE
    return ratios(steps, seconds)


def _bare(policy: Policy, seed: int) -> Iterator[None]:
    observation, info = policy.env.reset(seed=seed)
    policy.reset(seed)
    while not info["end_reason"]:
        observation, _, _, _, info = policy.env.step(policy.act(observation, info))
        yield


def _recorded(policy: Policy, seed: int) -> Iterator[None]:
    # The bare loop's share of the time must not make checkpoints come sooner.
    rules = Rules(storage=Storage(checkpoint_seconds=2 * Storage().checkpoint_seconds))
    with (
        tempfile.TemporaryDirectory() as folder,
        Runner(folder, policy, seed=seed, rules=rules) as run,
    ):
        while run.result is None:
            run.step()
            yield


@app.command()
def long(env_id: str, steps: int = 1_000_000, keep: Path | None = None) -> None:
    """Records random play, then opens the run and seeks to the steps furthest from a checkpoint.

    With `--keep FOLDER` the run stays there, and is resumed or measured again the next time.
    """
    folder = keep or Path(tempfile.mkdtemp())
    policy = seat(find_policy("random"), env_id, obs_type="ram", max_steps=steps, stall_steps=None)
    with policy.env, Runner(folder, policy) as episode:
        episode.play()
    run = Run(folder)
    marks = [checkpoint.step for checkpoint in run.checkpoints]
    gaps = sorted(pairwise([*marks, run.steps + 1]), key=lambda gap: gap[0] - gap[1])
    targets = [end - 1 for _, end in gaps[:3]] + random.Random(0).sample(range(run.steps), 3)
    row = {
        "Env": env_id,
        "Steps": f"{run.steps:,}",
        "MB": f"{sum(path.stat().st_size for path in folder.rglob('*')) / 1e6:.1f}",
        "Of that, log": f"{run.log.size / 1e6:.1f}",
        "Checkpoints": len(marks),
        "Open, s (CPU)": _slowest([lambda: Run(folder).checkpoints]),
        "Slowest open and seek, s (CPU)": _slowest(partial(_seek, folder, at) for at in targets),
    }
    print(hardware())
    print_table(list(row), [list(row.values())])
    if keep is None:
        shutil.rmtree(folder)


def _seek(folder: Path, step: int) -> None:
    with Replay(Run(folder)) as replay:
        replay.frame(step)


def _slowest(tasks: Iterable[Callable[[], object]]) -> str:
    walls, cpus = [], []
    for task in tasks:
        wall, cpu = time.perf_counter(), time.process_time()
        task()
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
    return f"{max(walls):.2f} ({max(cpus):.2f})"


if __name__ == "__main__":
    app()
