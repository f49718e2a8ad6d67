"""The state in the shape that existing agents know, for every game."""

from dataclasses import asdict
from datetime import UTC, datetime
from functools import lru_cache

from pokegym.games.parts import Item, Pokemon
from pokegym.images import encoded, png
from pokegym.server.playthroughs.frozen_state import FrozenState
from pokegym.server.playthroughs.live_run import LiveRun
from pokegym.server.schemas import Json
from pokegym.skills.routes.map_graph import WALKABLE

_SIDES = "enemy", "second_enemy", "player", "partner"


def state_of(live: LiveRun) -> Json:
    """Returns the state at the end of the last action."""
    result, frozen = live.result, live.settled
    metadata = {
        "game": live.record.game,
        "timestamp": datetime.now(UTC).isoformat(),
        "frame_count": frozen.frames,
    }
    episode = {
        "scored": live.record.scored,
        "step": frozen.step,
        "milestones": list(frozen.milestones),
        "restores": len(live.recorder.restores),
        "over": result is not None,
        "end_reason": result and result.end_reason,
        "result": result and result.model_dump(mode="json"),
    }
    return {"metadata": metadata, **_of_game(frozen), "episode": episode}


def screenshot(frozen: FrozenState) -> Json:
    """Returns a step's picture in Base64."""
    return {"image": encoded(png(frozen.picture)), "format": "png"}


@lru_cache(1)
def _of_game(frozen: FrozenState) -> Json:
    state, grid = frozen.state, frozen.grid()
    battle, badges = state.battle, list(state.badges)
    place = {"map_id": state.map_id, "map_name": state.map_name}
    minutes, seconds = divmod(state.play_time, 60)
    return {
        "player": {
            "name": state.player_name,
            "rival_name": state.rival_name,
            "money": state.money,
            "badges": badges,
            "badges_list": badges,
            "badge_count": len(badges),
            "position": {"x": state.x, "y": state.y, **place},
            "facing": state.facing.value,
            "travel": state.travel.value,
            "strength": state.strength,
            "repel_steps": state.repel_steps,
            "safari": state.safari and asdict(state.safari),
            "towns": list(state.towns),
            "play_time": f"{minutes // 60}:{minutes % 60:02}:{seconds:02}",
        },
        "party": [_pokemon(member) for member in state.party],
        "bag": list(map(_item, state.bag)),
        "pc": {
            "pokemon": list(map(asdict, state.boxes)),
            "items": list(map(_item, state.stored_items)),
        },
        "battle": {
            "in_battle": battle is not None,
            "type": "none" if battle is None else "trainer" if battle.trainer else "wild",
            "kind": battle and battle.kind.value,
            **{side: battle and _fighter(getattr(battle, side)) for side in _SIDES},
        },
        "dialog": {"active": state.dialog is not None, "text": state.dialog},
        "menu": state.menu
        and {"entries": [entry.label for entry in state.menu.entries], "cursor": state.menu.cursor},
        "map": place | {"dark": state.dark},
        "flags": {
            # The story hands over the Pokédex for the parcel.
            "has_pokedex": "deliver-parcel" in frozen.milestones,
            "has_oaks_parcel": any("parcel" in item.name.lower() for item in state.bag),
            "pokedex_owned": len(state.pokedex.owned),
            "pokedex_seen": len(state.pokedex.seen),
            "badges": badges,
            "badges_earned": badges,
            "badge_count": len(badges),
        },
        "collision": {
            "walkable": [[tile in WALKABLE for tile in row] for row in grid.tiles.tolist()],
            "player_cell": grid.label(*grid.player),
            "ascii": grid.ascii(),
        },
    }


def _item(item: Item) -> Json:
    return {"id": item.id, "item": item.name, "quantity": item.quantity}


def _fighter(member: Pokemon | None) -> Json | None:
    if member is None:
        return None
    conditions = [each.value for each in member.conditions]
    return _pokemon(member) | {"stages": asdict(member.stages), "conditions": conditions}


def _pokemon(member: Pokemon) -> Json:
    return {
        "species_id": member.dex_number,
        "species": member.species,
        "nickname": member.nickname,
        "level": member.level,
        "hp": member.hp,
        "max_hp": member.max_hp,
        "status": "OK" if member.status == "ok" else member.status.value,
        "types": [kind.capitalize() for kind in member.types],
        "moves": [{"id": move.id, "name": move.name, "pp": move.pp} for move in member.moves],
        "stats": asdict(member.stats) | {"special": member.stats.special_attack},
        "experience": member.experience,
        "item": member.item,
        "ability": member.ability,
        "nature": member.nature,
    }
