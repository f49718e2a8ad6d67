"""`pokegym export`."""

from pathlib import Path
from typing import Annotated

import typer

from pokegym.cli.arguments import EnvArgs, Head, PolicyArgs, Rom, RunSeed, Template
from pokegym.cli.output import say
from pokegym.config.flags import parse_pairs
from pokegym.errors import UsageError
from pokegym.files import refuse_links, user_path, write_file
from pokegym.wrappers.make import check_keywords

# Each format, with the frames that it gets when --every is not given.
_FORMATS = {"html": 1_000, "mp4": 30_000, "gif": 500, "png": 1_000, "npz": 0, "jsonl": 0}
_STEPS, _DRAWING = ("--from", "--to", "--every"), ("--overlay", "--grid")
# The flags that a format heeds; for any other format, those are `_STEPS` and `_DRAWING`.
_FLAGS = {"html": _STEPS, "npz": ("--env-arg",), "jsonl": ("--head", "--template", "--policy-arg")}


def export(
    folders: Annotated[
        list[Path],
        typer.Argument(
            metavar="FOLDER...", help="A run or an evaluation. A dataset takes several."
        ),
    ],
    out: Annotated[
        Path | None,
        typer.Option(
            "--out",
            "-o",
            help="The output: NAME.html, .mp4, .gif, .npz, .jsonl, or a folder for PNGs.",
        ),
    ] = None,
    form: Annotated[
        str | None, typer.Option("--format", help=f"{', '.join(_FORMATS)}. Inferred from --out.")
    ] = None,
    seed: RunSeed = None,
    first: Annotated[int, typer.Option("--from", help="The first step to export.")] = 0,
    last: Annotated[
        int | None, typer.Option("--to", help="The last step to export. Defaults to the end.")
    ] = None,
    every: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Export every Nth step.")
    ] = None,
    overlay: Annotated[
        bool, typer.Option("--overlay", help="Add a panel with step, milestone and turn.")
    ] = False,
    grid: Annotated[bool, typer.Option("--grid", help="Draw a labelled tile grid.")] = False,
    scale: Annotated[int, typer.Option(min=1, max=8, help="The scale factor of images.")] = 3,
    fps: Annotated[int, typer.Option(min=1, max=50, help="The frame rate of a video.")] = 8,
    env_arg: EnvArgs = None,
    rom: Rom = None,
    head: Head = None,
    template: Template = None,
    policy_arg: PolicyArgs = None,
) -> None:
    """Export a run as an HTML page, a video, images, arrays or a chat dataset."""
    from pokegym.recording.export import arrays, chats, page, video
    from pokegym.recording.export.frames import after_checkpoints, captioned_frames, every_nth
    from pokegym.recording.export.overlay import Overlay
    from pokegym.recording.format.run import Run, find_runs, pick_run
    from pokegym.server.playthroughs.store import playthrough_name

    form = (form or ("html" if out is None else out.suffix[1:] or "png")).lower()
    if form not in _FORMATS:
        raise UsageError.unknown("format", form, _FORMATS)
    given: dict[str, object] = {
        "--from": first,
        "--to": last is not None,
        "--every": every,
        "--env-arg": env_arg,
    }
    given |= {"--overlay": overlay, "--grid": grid}
    given |= {"--head": head, "--template": template, "--policy-arg": policy_arg}
    if idle := [f for f in given if given[f] and f not in _FLAGS.get(form, (*_STEPS, *_DRAWING))]:
        raise UsageError(f"{idle[0]} does not apply to {form.upper()}; leave it out.")
    folder, *others = folders
    if others and (form not in ("npz", "jsonl") or out is None):
        raise UsageError("Several folders go into one dataset only. Give -o NAME.npz or NAME.jsonl")
    run = pick_run(folder, seed)
    if out is None:
        out = folder / ("export" if form == "png" else f"export.{form}")
        refuse_links(user_path(folder), out.name)
    out = user_path(out)
    if form == "png" and out.suffix.lower() == ".png":
        raise UsageError(f"PNGs go into a folder, one for each step. Give -o {out.with_suffix('')}")
    if out.is_file() and out.suffix.lower() != f".{form}":
        raise UsageError(f"{out} exists and is no .{form} file. Give another -o.")
    if form in ("npz", "jsonl"):
        found = (find_runs(f) if seed is None else [pick_run(f, seed).folder] for f in folders)
        runs = map(Run, {path.resolve(): path for paths in found for path in paths}.values())
        env_args = parse_pairs(env_arg)
        check_keywords(env_args)
        rom = env_args.pop("rom", rom)
        if form == "npz":
            rows = arrays.write_arrays(runs, out, rom, **env_args)
        else:
            flags = {k: v for k, v in {"head": head, "template": template}.items() if v is not None}
            rows = chats.write_chats(
                runs, out, rom, parse_pairs(policy_arg, "--policy-arg") | flags
            )
        say(f"Wrote {rows:,} rows to {out}")
        return
    steps = every_nth(run, first, last, every, _FORMATS[form])
    if form == "html":
        shown = steps if every else after_checkpoints(run, steps)
        write_file(out, page.page(run, shown, rom, playthrough_name(run.folder)))
    else:
        frames = captioned_frames(run, steps, rom, scale, grid)
        panel = Overlay(run) if overlay else None
        video.write(form, (panel(f) if panel else f.image for f in frames), steps, out, fps)
    say(f"Wrote steps {steps[0]:,} to {steps[-1]:,} of {run.folder} to {out}")
