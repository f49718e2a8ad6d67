"""`pokegym play`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pokegym.cli.arguments import BudgetFlag, EnvArgs, Pace, PolicyArgs, Seed, Sound
from pokegym.cli.output import say
from pokegym.cli.scores import show_budget
from pokegym.config.flags import parse_pairs
from pokegym.errors import UsageError
from pokegym.files import new_folder, user_path

if TYPE_CHECKING:
    from pokegym.recording.format.entries import Entry

_PRACTICE = "PokegymPractice-v0"
_KEYS = (
    "Arrows move; X is A, Z is B, Enter is START, Backspace is SELECT. Close the window to stop."
)


def play(
    env: Annotated[str | None, typer.Argument(help="An env id, or a run to resume.")] = None,
    name: Annotated[
        str | None,
        typer.Option("--policy", help="A policy to watch, as in eval. Without it, you play."),
    ] = None,
    policy_arg: PolicyArgs = None,
    seed: Seed = 0,
    stepwise: Annotated[
        bool, typer.Option("--stepwise", help="Take one step per key, and pause in between.")
    ] = False,
    sound: Sound = False,
    pace: Pace = 1,
    max_steps: Annotated[int | None, typer.Option(help="The step limit.")] = None,
    budget: BudgetFlag = None,
    env_arg: EnvArgs = None,
    out: Annotated[Path | None, typer.Option(help="The output folder.")] = None,
) -> None:
    """Play by keyboard or watch a policy in a window, and record the run."""
    from pokegym.cli.viewer import Viewer
    from pokegym.evaluation.find_policy import find_policy
    from pokegym.policies import Policy, Profile
    from pokegym.recording.attach import attached
    from pokegym.recording.folders import branch
    from pokegym.recording.format.manifest import PolicyRecord
    from pokegym.recording.format.run import Run
    from pokegym.recording.replay.origin import resuming_env_args
    from pokegym.recording.rules import Rules
    from pokegym.recording.runner import Runner
    from pokegym.tasks.named_starts import check_starter
    from pokegym.tasks.table import find_id

    if name is None and policy_arg:
        raise UsageError("--policy-arg is for a policy. Add --policy.")
    if name is not None and stepwise:
        raise UsageError("--stepwise is for the keyboard, so it takes no --policy.")
    if name is None:
        policy = Policy()
        policy.profile = Profile("keyboard")
    else:
        policy = find_policy(name, **parse_pairs(policy_arg, "--policy-arg"))
    env_args = parse_pairs(env_arg) | ({} if max_steps is None else {"max_steps": max_steps})
    rules = Rules.checked({"budget": budget}).for_policy(policy.profile)
    if env is not None and user_path(env).is_dir():
        run = Run(env)
        env_id, seed = run.manifest.track.env, run.manifest.seed
        find_id(env_id)  # `gym.make` would import the module in an id such as `module:Env-v0`
        env_args = resuming_env_args(run, env_args)
        if budget is None and isinstance(rules.budget, float | int):  # or it would end at once
            rules = rules.model_copy(update={"budget": rules.budget + run.cost_usd})
        stays = out is None and PolicyRecord.of(policy.profile) == run.manifest.policy
    else:
        run, stays, env_id = None, False, env or policy.profile.env_id or _PRACTICE
        unlimited = {} if name or stepwise else {"max_steps": None, "stall_steps": None}
        env_args = {"fidelity": "exact"} | unlimited | env_args
    if name is None and stepwise and env_args.get("view", "buttons") != "buttons":
        raise UsageError("--stepwise plays in the buttons view only.")
    folder = run.folder if run and stays else out or new_folder(env_id, policy.profile.name)
    with (
        attached(policy, env_id if env or not policy.profile.env_id else None, **env_args),
        Viewer(policy.env.unwrapped, sound=sound, pace=pace) as viewer,  # type: ignore[arg-type]
    ):
        if not run:
            find = policy.env.get_wrapper_attr
            check_starter(find("session").game, env_args.get("starter"), find("start").name)
        policy.check()
        if run and not stays:
            branch(run, run.steps, folder, profile=policy.profile)
        with Runner(folder, policy, seed=seed, rules=rules) as episode:
            say(f"Recording to {folder}" + ("" if name else f"\n{_KEYS}"))
            show_budget(policy.profile.name, max(episode.recorder.budget_left, 0))
            episode.watch(_narrate)
            viewer.begin()
            if name is None:
                viewer.play_by_keyboard(episode, stepwise=stepwise)
            result = episode.play(lambda: viewer.window.dismissed) or episode.finish()
    again = [str(folder), *(("--policy", name) if name else ())]
    again += [word for pair in policy_arg or () for word in ("--policy-arg", pair)]
    more = f" Go on with: pokegym play {shlex.join(again)}" if result.resumable else ""
    say(f"Ended by {result.error or result.end_reason} after {result.steps:,} steps.{more}")


def _narrate(entry: "Entry") -> None:
    keys = {"milestone": "name", "turn": "summary", "event": "text"}
    if entry["type"] in keys:
        say(f"Step {entry['step']:,}: {entry[keys[entry['type']]]}")
