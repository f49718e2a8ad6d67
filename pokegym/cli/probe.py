"""`pokegym probe`."""

import sys
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import Annotated, Any

import typer

from pokegym.cli import arguments
from pokegym.cli.arguments import EnvArgs, Json, PolicyArgs, Seed
from pokegym.cli.output import fail, say, show_json
from pokegym.config.flags import parse_pairs
from pokegym.errors import UsageError
from pokegym.files import user_path, write_file
from pokegym.games.parts import Pokemon
from pokegym.games.state import GameState
from pokegym.images import png
from pokegym.wrappers.pictures import ScreenGrid


def probe(
    target: Annotated[str, typer.Argument(help="An env id, or a snapshot file.")],
    press: Annotated[str, typer.Option(help="Buttons to press first, such as 'up up a'.")] = "",
    live: Annotated[
        bool, typer.Option("--live", help="Then read lines of buttons from standard input.")
    ] = False,
    seed: Seed = 0,
    screenshot: Annotated[Path | None, typer.Option(help="Write the screen as a PNG.")] = None,
    grid: Annotated[
        bool, typer.Option("--grid", help="Draw a labelled tile grid on the screenshot.")
    ] = False,
    env_arg: EnvArgs = None,
    as_json: Json = False,
    policy: Annotated[
        str | None,
        typer.Option(metavar="PROVIDER:MODEL", help="Print this model's next requests, unsent."),
    ] = None,
    policy_arg: PolicyArgs = None,
    head: arguments.Head = None,
    show: arguments.Show = None,
    base_url: arguments.BaseUrl = None,
) -> None:
    """Print the decoded state of a game. For another tool's state, add --env-arg start=PATH."""
    from pokegym.evaluation.model_flags import give_flags, is_model
    from pokegym.evaluation.probe import open_target, parse_buttons, preview_requests

    if live and as_json:
        raise UsageError("--json prints one value, so it cannot be used with --live.")
    if screenshot and screenshot.suffix.lower() != ".png":  # or a typo would overwrite a snapshot
        raise UsageError(f"--screenshot writes a PNG, so give a NAME.png and not {screenshot}.")
    if grid and not screenshot:
        raise UsageError("--grid marks a screenshot. Add --screenshot NAME.png.")
    policy_args = parse_pairs(policy_arg, "--policy-arg")
    entry: dict[str, Any] = {"policy": policy or "", "policy_args": policy_args}
    give_flags([entry], head=head, show=show, base_url=base_url)
    if policy and (live or screenshot or not is_model(policy)):
        raise UsageError("--policy takes PROVIDER:MODEL here, and no --live or --screenshot.")
    env_args = parse_pairs(env_arg)
    if not policy:  # only a model is told the goal, and a start may be past it
        env_args.setdefault("goal", None)
    with open_target(target, seed, env_args) as env:
        if policy:
            show_json(preview_requests(env, target, seed, press, policy, entry["policy_args"]))
            return

        def report(names: str) -> None:
            for button in parse_buttons(env, names):
                env.press(button)
            state = env.game_state()
            cells = ScreenGrid.of(state, env.session.emulator.console)
            if screenshot:
                screen = env.session.screen()
                write_file(user_path(screenshot), png(cells.overlay(screen) if grid else screen))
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
