"""`pokegym replay`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pokegym.cli.arguments import Json, Pace, Rom, RunFolder, RunSeed, Sound
from pokegym.cli.output import fail, say, show_json
from pokegym.errors import UsageError
from pokegym.files import user_path

if TYPE_CHECKING:
    from pokegym.recording.format.run import Run


def replay(
    folder: RunFolder,
    verify: Annotated[
        bool, typer.Option("--verify", help="Replay every run from power-on, and check it.")
    ] = False,
    branch: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Copy the run up to --at into this folder."),
    ] = None,
    at: Annotated[int, typer.Option(metavar="STEP", help="The step to start or branch at.")] = 0,
    seed: RunSeed = None,
    pace: Pace = 3,
    sound: Sound = False,
    rom: Rom = None,
    as_json: Json = False,
) -> None:
    """Play a run back in a window, verify it, or branch from it."""
    from pokegym.recording import folders
    from pokegym.recording.format.run import find_runs, pick_run

    if verify and (branch is not None or at):
        raise UsageError("--verify checks whole runs, so it takes no --branch or --at.")
    if as_json and not verify:
        raise UsageError("--json prints the verdict of --verify. Add that flag.")
    if verify:
        runs = find_runs(folder) if seed is None else [pick_run(folder, seed).folder]
        _verify(user_path(folder), runs, rom, as_json)
    elif branch is not None:
        folders.branch(pick_run(folder, seed), at, branch)
        command = f"pokegym play {shlex.quote(str(branch))}"
        say(f"Branched at step {at:,}. Go on with: {command} [--policy POLICY]")
    else:
        _watch(pick_run(folder, seed), at, rom, 1 if sound else pace, sound)


def _verify(folder: Path, runs: list[Path], rom: Path | None, as_json: bool) -> None:
    from pokegym.evaluation.verify import report_mismatches
    from pokegym.recording.format.run import Run
    from pokegym.recording.replay.verify import verify_run

    found: list[dict[str, Any]] = []
    for path in runs:
        verdict = verify_run(Run(path), rom=rom)
        found.append({"run": str(path), "ok": verdict.ok} | vars(verdict))
        if as_json:
            continue
        if verdict.ok:
            say(f"{path}: verified. {verdict.message}")
        else:
            fail(f"{path}: {verdict.message}")
    faults = report_mismatches(folder)
    ok = not faults and all(each["ok"] for each in found)
    if as_json:
        show_json({"ok": ok, "runs": found, "report_faults": faults})
    else:
        for fault in faults:
            fail(fault)
    raise typer.Exit(not ok)


def _watch(run: "Run", first: int, rom: Path | None, pace: float, sound: bool) -> None:
    from pokegym.cli.viewer import Viewer, show_pictures
    from pokegym.recording.export.frames import captioned_frames
    from pokegym.recording.replay.player import Replay

    if run.has_frames and not sound:
        steps = range(run.check_step(first), run.steps + 1)
        images = (frame.image for frame in captioned_frames(run, steps))
        show_pictures(run.manifest.machine.game, images, pace)
        return
    with Replay(run, rom) as game, Viewer(game.env, sound=sound, pace=pace) as viewer:
        game.seek(first)
        viewer.begin()
        while game.step != run.steps and not viewer.window.dismissed:
            move = game.advance()
            for name in game.env.episode.progress.new_milestones if "buttons" in move else ():
                say(f"Step {game.step:,}: {name}")
