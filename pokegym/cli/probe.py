"""`pokegym probe`."""

import io
import sys
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Any, cast

import gymnasium as gym
import typer
from PIL import Image

from pokegym.cli import models
from pokegym.cli.arguments import EnvArgs, Json, PolicyArgs, Seed, parse_pairs
from pokegym.cli.output import fail, say, show_json
from pokegym.emulators import Button
from pokegym.envs.env import ACTIONS, PokemonEnv
from pokegym.errors import UsageError
from pokegym.files import user_path, write_file
from pokegym.games.parts import Pokemon
from pokegym.games.roms.find import find_release
from pokegym.games.snapshot import Snapshot
from pokegym.games.state import GameState
from pokegym.tasks.goals import find_goal
from pokegym.tasks.table import GAMES, IDS, find_id
from pokegym.wrappers.make import check_keywords
from pokegym.wrappers.pictures import ScreenGrid


def probe(
    target: Annotated[str, typer.Argument(help="An env id, or a snapshot file.")],
    press: Annotated[str, typer.Option(help="Buttons to press first, such as 'up up a'.")] = "",
    live: Annotated[
        bool, typer.Option("--live", help="Then read buttons from the input, by line.")
    ] = False,
    seed: Seed = 0,
    screenshot: Annotated[Path | None, typer.Option(help="Write the screen as a PNG.")] = None,
    grid: Annotated[
        bool, typer.Option("--grid", help="Label and tint the screenshot's cells.")
    ] = False,
    env_arg: EnvArgs = None,
    as_json: Json = False,
    policy: Annotated[
        str | None,
        typer.Option(metavar="PROVIDER:MODEL", help="Print its next requests, and send nothing."),
    ] = None,
    policy_arg: PolicyArgs = None,
    head: models.Head = None,
    show: models.Show = None,
    base_url: models.BaseUrl = None,
) -> None:
    """Print the decoded state of a game. For another tool's state, add --env-arg start=PATH."""
    if live and as_json:
        raise UsageError("--json prints one value, so it cannot be used with --live.")
    if screenshot and screenshot.suffix.lower() != ".png":  # or a slip would overwrite a snapshot
        raise UsageError(f"--screenshot writes a PNG, so give a NAME.png and not {screenshot}.")
    if grid and not screenshot:
        raise UsageError("--grid marks a screenshot. Add --screenshot NAME.png.")
    entrant: dict[str, Any] = {
        "policy": policy or "",
        "policy_args": parse_pairs(policy_arg, "--policy-arg"),
    }
    models.give_flags([entrant], head=head, show=show, base_url=base_url)
    if policy and (live or screenshot or not models.is_model(policy)):
        raise UsageError("--policy takes PROVIDER:MODEL here, and no --live or --screenshot.")
    env_args = parse_pairs(env_arg)
    if not policy:  # only a model is told the goal, and a start may be past it
        env_args.setdefault("goal", None)
    with open_target(target, seed, env_args) as env:
        if policy:
            show_json(_requests(env, target, seed, press, policy, entrant["policy_args"]))
            return

        def report(names: str) -> None:
            for button in _buttons(env, names):
                env.press(button)
            state = env.game_state()
            cells = ScreenGrid.of(state, env.session.emulator.console)
            if screenshot:
                screen, png = env.session.screen(), io.BytesIO()
                Image.fromarray(cells.overlay(screen) if grid else screen).save(png, "PNG")
                write_file(user_path(screenshot), png.getvalue())
            if as_json:
                show_json(state.to_dict())
            else:
                say("\n".join([*_lines(state), "", cells.ascii()]))

        report(press)
        for line in sys.stdin if live else ():
            try:
                report(line)
            except UsageError as error:
                fail(str(error))


def open_target(target: str, seed: int, env_args: dict[str, Any]) -> PokemonEnv:
    """Returns the env of an id after a reset, or that of a snapshot's game at its moment."""
    snapshot = None
    if target not in IDS and (Path(target).exists() or Path(target).stem != target):
        snapshot = Snapshot.load(target)
        title = snapshot.release.title
        target = f"{GAMES[title][0]}-v0"
        env_args["rom"] = env_args.get("rom") or find_release(snapshot.release).path
    find_id(target)
    check_keywords(env_args)
    env = cast(PokemonEnv, gym.make(target, **env_args).unwrapped)
    env.restore(snapshot) if snapshot else env.reset(seed=seed)
    return env


def _requests(
    env: PokemonEnv, target: str, seed: int, press: str, name: str, policy_args: dict[str, Any]
) -> list[dict[str, Any]]:
    """Returns what a model would be sent. A run's checkpoint brings the model's memory along."""
    from pokegym.policies.llm.policy import make_policy
    from pokegym.recording.format.run import Run, is_run
    from pokegym.recording.resume import give_memory

    prefix, _, model = name.partition(":")
    policy, path = make_policy(prefix, model, **policy_args), Path(target).absolute()
    wrapped: Any = policy.wrap(env)
    if target in IDS:
        wrapped.reset(seed=seed)
    else:
        if path.stem.isdecimal() and is_run(path.parent.parent):
            run = Run(path.parent.parent)
            goal = run.manifest.track.settings.get("goal", find_id(run.manifest.track.env)[1].goal)
            env.episode.goal = None if goal is None else find_goal(env.session.game, goal)
            if "head" in run.manifest.policy.settings and (kept := run.memory(int(path.stem))):
                give_memory(run, policy, kept[1])
        wrapped.restore(path)
    for button in _buttons(env, press):
        env.press(button)
    return policy.preview(wrapped.look())


def _buttons(env: PokemonEnv, names: str) -> list[Button]:
    known = {name.lower(): b for name, b in zip(env.get_action_meanings(), ACTIONS, strict=True)}
    words = names.lower().replace(",", " ").split()
    for word in words:
        if word not in known:
            raise UsageError.unknown("button", word, known)
    return [known[word] for word in words]


def _lines(state: GameState) -> Iterator[str]:
    player = state.player_name, f"money {state.money}", str(timedelta(seconds=state.play_time))
    rows: dict[str, object] = {
        "mode": state.mode,
        "place": f"{state.map_name} ({state.map_id}), x={state.x} y={state.y}, {state.facing}",
        "player": ", ".join(filter(None, player)),
        "badges": ", ".join(state.badges),
        "pokedex": f"{len(state.pokedex.seen)} seen, {len(state.pokedex.owned)} owned",
        "flags": f"{state.event_flags.bit_count()} set",
        **{f"party {slot}": _pokemon(member) for slot, member in enumerate(state.party)},
        "bag": ", ".join(f"{item.name} x{item.quantity}" for item in state.bag),
        "people": ", ".join(f"{p.name} ({p.x}, {p.y})" for p in state.people),
        "dialog": state.dialog,
    }
    if battle := state.battle:
        rows["battle"] = f"{'trainer' if battle.trainer else 'wild'}, {battle.enemies_left} left"
        rows["ours"] = battle.player and _pokemon(battle.player)
        rows["foe"] = battle.enemy and _pokemon(battle.enemy)
    if menu := state.menu:
        labels = [
            f"[{e.label}]" if i == menu.cursor else e.label for i, e in enumerate(menu.entries)
        ]
        rows["menu"] = f"{menu.kind}: {', '.join(labels)}"
    return (f"{name:9}{value}" for name, value in rows.items() if value)


def _pokemon(pokemon: Pokemon) -> str:
    moves = ", ".join(f"{move.name} {move.pp}/{move.max_pp}" for move in pokemon.moves)
    health = f"HP {pokemon.hp}/{pokemon.max_hp} {pokemon.status}"
    return f"{pokemon.species} L{pokemon.level} {'/'.join(pokemon.types)}, {health}; {moves}"
