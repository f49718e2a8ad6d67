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

from pokegym.cli.arguments import EnvArgs, Json, env_keywords
from pokegym.cli.output import fail, say, show_json
from pokegym.emulators import Button
from pokegym.envs.env import ACTIONS, PokemonEnv
from pokegym.errors import UsageError
from pokegym.files import write_file
from pokegym.games.parts import Pokemon
from pokegym.games.roms import find_release
from pokegym.games.snapshot import Snapshot
from pokegym.games.state import GameState
from pokegym.tasks.table import GAMES, IDS, find_id
from pokegym.wrappers.pictures import ScreenGrid


def probe(
    target: Annotated[str, typer.Argument(help="An env id, or a snapshot file.")],
    press: Annotated[str, typer.Option(help="Buttons to press first, such as 'up up a'.")] = "",
    live: Annotated[bool, typer.Option(help="Then read buttons from the input, by line.")] = False,
    seed: int = 0,
    screenshot: Annotated[Path | None, typer.Option(help="Write the screen as a PNG.")] = None,
    grid: Annotated[bool, typer.Option(help="Label and tint the screenshot's cells.")] = False,
    env_arg: EnvArgs = None,
    as_json: Json = False,
) -> None:
    """Print the decoded state of a game. For another tool's state, add --env-arg start=PATH."""
    if live and as_json:
        raise UsageError("--json prints one value, so it cannot be used with --live.")
    with open_target(target, seed, env_keywords(env_arg)) as env:

        def show(names: str) -> None:
            for button in _buttons(env, names):
                env.press(button)
            state = env.game_state()
            cells = ScreenGrid.of(state, env.session.emulator.console)
            if screenshot:
                screen, png = env.session.screen(), io.BytesIO()
                Image.fromarray(cells.overlay(screen) if grid else screen).save(png, "PNG")
                write_file(screenshot, png.getvalue())
            if as_json:
                show_json(state.to_dict())
            else:
                say("\n".join([*_lines(state), "", cells.ascii()]))

        show(press)
        for line in sys.stdin if live else ():
            try:
                show(line)
            except UsageError as error:
                fail(str(error))


def open_target(target: str, seed: int, keywords: dict[str, Any]) -> PokemonEnv:
    """Returns the env of an id after a reset, or that of a snapshot's game at its moment."""
    snapshot = None
    if target not in IDS and (Path(target).exists() or Path(target).stem != target):
        snapshot = Snapshot.load(target)
        title = snapshot.release.title
        target = f"{GAMES[title][0]}-v0"
        keywords["rom"] = keywords.get("rom") or find_release(snapshot.release).path
    find_id(target)
    env = cast(PokemonEnv, gym.make(target, **keywords).unwrapped)
    env.restore(snapshot) if snapshot else env.reset(seed=seed)
    return env


def _buttons(env: PokemonEnv, names: str) -> list[Button]:
    known = {name.lower(): b for name, b in zip(env.get_action_meanings(), ACTIONS, strict=True)}
    words = names.lower().replace(",", " ").split()
    for word in words:
        if word not in known:
            raise UsageError.unknown("button", word, known)
    return [known[word] for word in words]


def _lines(state: GameState) -> Iterator[str]:
    rows: dict[str, object] = {
        "mode": state.mode,
        "place": f"{state.map_name} ({state.map_id}), x={state.x} y={state.y}, {state.facing}",
        "player": f"{state.player_name}, money {state.money}, {timedelta(seconds=state.play_time)}",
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
