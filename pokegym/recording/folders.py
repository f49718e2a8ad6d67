"""Making a run's folder: a new one, or a branch of another."""

import shutil
from pathlib import Path
from typing import cast

from pokegym import trust
from pokegym.envs.env import PokemonEnv
from pokegym.errors import UsageError
from pokegym.files import StrPath, make_folder, sync, user_path, write_file, writing
from pokegym.games.snapshot import Snapshot
from pokegym.policies import Policy, Profile
from pokegym.recording.describe import describe
from pokegym.recording.format.entries import listed
from pokegym.recording.format.manifest import Manifest, Parent, PolicyRecord
from pokegym.recording.format.run import LOG, MANIFEST, MEMORY, Run, as_run, is_run, step_file
from pokegym.recording.lock import check_empty, sole_writer
from pokegym.recording.rules import Rules


def begin_run(folder: Path, policy: Policy, seed: int, rules: Rules) -> Run:
    """Returns the run in a folder that the caller holds, made now if there is none."""
    if run := Run(folder) if is_run(folder) else None:
        adopt_core(policy, run)
    manifest = describe(policy.env, seed, policy.profile)
    if run:
        check_same(run, manifest)
        manifest = run.manifest
    else:
        check_empty(folder, LOG, "states")
        base = cast(PokemonEnv, policy.env.unwrapped)
        if base.start.presses is None:
            session = base.session
            state = Snapshot(
                session.rom.release, session.emulator.core, base.start.emulator_state, None, {}
            )
            state.save(step_file(folder, "states", 0))
        if (folder / LOG).exists() and (folder / LOG).stat().st_size:
            raise UsageError(f"{folder} holds a log without its manifest. Use another folder.")
        write_file(folder / LOG, b"")
        trust.remember(manifest.env_args)
    kept = manifest.rules | rules.model_dump(mode="json")
    manifest = manifest.with_aids(rules.aids, run.steps + 1 if run else 0)
    manifest = manifest.model_copy(update={"rules": kept})
    if run and manifest == run.manifest:
        return run
    manifest.write(folder / MANIFEST)
    return Run(folder)


def adopt_core(policy: Policy, run: Run) -> None:
    """Moves a policy's env to the core of a run, if that is of the same ROM and fidelity."""
    env, machine = cast(PokemonEnv, policy.env.unwrapped), run.manifest.machine
    if (machine.rom_sha1, machine.fidelity) == (env.session.rom.release.sha1, env.session.fidelity):
        env.adopt_core(machine.core)


def branch(
    run: Run | StrPath, step: int, folder: StrPath, *, profile: Profile | None = None
) -> Run:
    """Copies a run up to a step, so that play can continue from there. It needs no ROM.

    Args:
        run: The source run, or its folder.
        step: The last step to copy.
        folder: A new or empty folder. Pass it to `Runner` to continue.
        profile: The profile of another policy that takes over. It starts with a fresh state.

    Returns:
        The new run, which does not depend on the source's files.
    """
    run = as_run(run)
    folder, old = user_path(folder), run.manifest
    run.check_step(step)
    policy = old.policy if profile is None else PolicyRecord.of(profile)
    before = old.policy if policy != old.policy else None
    if before is None and old.parent and old.parent.policy and step <= old.parent.step:
        before = old.parent.policy
    aided = old.until(step).with_aids(profile.aids if profile else (), step + 1)
    manifest = Manifest.model_validate(
        {k: value for k, value in aided.with_aids(["branch"], step) if k not in ("id", "created")}
        | {"policy": policy, "parent": Parent(id=old.id, step=step, policy=before)}
    )
    with sole_writer(folder):
        check_empty(folder)
        try:
            _copy(_files_until(run, step), run.folder, folder)
            write_file(folder / LOG, run.log.through(step))
            manifest.write(folder / MANIFEST)
        except BaseException:  # or a second try would find the folder taken
            for path in folder.glob("[!.]*"):
                shutil.rmtree(path, ignore_errors=True) if path.is_dir() else path.unlink()
            raise
    return Run(folder)


def _copy(paths: list[Path], source: Path, folder: Path) -> None:
    copies = [folder / path.relative_to(source) for path in paths]
    with writing(folder):
        for path, copy in zip(paths, copies, strict=True):
            make_folder(copy.parent)
            shutil.copyfile(path, copy)
        sync(*copies, *{copy.parent for copy in copies})


def check_same(run: Run, wanted: Manifest) -> None:
    """Rejects to resume a run as if it were another."""
    if run.manifest.pokegym == "1.0.0":  # it did not record an address that came from a variable
        unrecorded = {"base_url", "escalate_base_url"} - run.manifest.policy.settings.keys()
        settings = {k: v for k, v in wanted.policy.settings.items() if k not in unrecorded}
        policy = wanted.policy.model_copy(update={"settings": settings})
        wanted = wanted.model_copy(update={"policy": policy})
    for key in ("track", "seed", "policy"):
        if (found := getattr(run.manifest, key)) != getattr(wanted, key):
            raise UsageError(
                f"{run.folder} holds a run with another {key}: {found}, not "
                f"{getattr(wanted, key)}. Use another folder."
            )


def _files_until(run: Run, step: int) -> list[Path]:
    turns = [turn for turn in run.log.entries("turn") if turn["step"] <= step]
    paths = [
        run.folder / MEMORY,
        *(run.picture(name) for turn in turns for name in listed(turn.get("pictures"))),
        *(
            path
            for kind in ("checkpoints", "states", "frames")
            for path in (run.folder / kind).glob("*")
            if path.stem.isdecimal() and int(path.stem) <= step
        ),
    ]
    return [path for path in dict.fromkeys(paths) if path and run.own_file(path)]
