"""One step of a run as a viewer sees it, in the same shape for the present and the past."""

import json
from contextlib import suppress
from typing import Any

from pokegym.errors import StateError
from pokegym.runs.checkpoints import caption
from pokegym.runs.manifest import Manifest
from pokegym.server import shapes
from pokegym.server.moments import Moment
from pokegym.server.reader import Reader
from pokegym.server.seat import held_context, is_seat
from pokegym.tasks.table import GAMES, IDS

_MAX_CONTEXT = 200_000  # characters of JSON; a network's memory may be more
_NO_CAPTION = dict.fromkeys(("place", "mode", "text"), "")
_SPENT = ("steps", "frames", "seconds", "cost_usd")


def view_of(
    reader: Reader,
    step: int,
    moment: Moment | None,
    scored: bool,
    stored_caption: dict[str, str] | None = None,
) -> shapes.View:
    """Returns a step's view. A live `moment` may be ahead of the log by the action in progress."""
    state = None
    if moment:
        state = moment.state.to_dict()
        del state["event_flags"], state["surroundings"]
    with reader.lock:
        run, logged = reader.run, min(step, reader.run.steps)
        manifest, memory, totals = run.manifest, _memory(reader, logged), reader.totals(logged)
        counts_events = is_seat(manifest.policy)
        blackouts, catches = moment.blackouts if moment else None, None
        if counts_events:
            blackouts, catches = (reader.count_events(k, logged) for k in ("blackout", "catch"))
        stuck = {"steps": moment.stalled_for, "limit": _patience(manifest)} if moment else None
        milestones = _milestones(reader, logged, moment, scored)
        counted = [milestone["reached"] for milestone in milestones if milestone["counts"]]
        head = memory.get("attachments", {}).get("head", {})
        context = held_context(memory.get("policy"))
        return {
            "step": step,
            "move": run.log.move(step) if step == logged else None,
            "state": state,
            "caption": caption(moment.state) if moment else stored_caption or _NO_CAPTION,
            "objectives": reader.objectives(logged) if counts_events else _tiered(head),
            "notes": [str(note) for note in head.get("notes", ())],
            "stats": {
                "actions": step,
                "frames": moment.frames if moment else None,
                "turns": reader.count("turn", logged),
                "restores": reader.count("restore", logged),
                "blackouts": blackouts,
                "catches": catches,
                "cost_usd": totals["cost_usd"],
                "input_tokens": totals["input_tokens"],
                "output_tokens": totals["output_tokens"],
            },
            "stuck": stuck,
            "score": {"reached": sum(counted), "of": len(counted)},
            "milestones": milestones,
            "context": context if len(json.dumps(context)) <= _MAX_CONTEXT else None,
        }


def _memory(reader: Reader, step: int) -> dict[str, Any]:
    with suppress(StateError):  # the rest of a run is worth seeing without it
        return (reader.run.memory(step) or (step, {}))[1]
    return {}


def _tiered(head: dict[str, Any]) -> list[shapes.Json]:
    pairs = zip(shapes.TIERS, head.get("objectives", ()), strict=False)
    return [{"tier": tier, "text": str(text), "done": False} for tier, text in pairs]


def _milestones(
    reader: Reader, step: int, moment: Moment | None, scored: bool
) -> list[shapes.Milestone]:
    """A free playthrough counts the standard score, and the whole game once that is full."""
    manifest, gained = reader.run.manifest, reader.milestones(step)
    reached = {*gained, *(moment.milestones if moment else ())}
    goals = {each.name: each.goal for each in moment.game.milestones} if moment else {}
    names = list(manifest.milestones)
    if not scored and (goal := GAMES[manifest.machine.game][1][0].goal) in set(names) - reached:
        names = names[: names.index(goal) + 1]
    return [
        {
            "name": name,
            "goal": goals.get(name, ""),
            "counts": counts and name in names,
            "reached": name in reached,
            "spent": {key: gained[name].get(key) for key in _SPENT} if name in gained else None,
        }
        for name, counts in manifest.milestones.items()
    ]


def _patience(manifest: Manifest) -> int:
    """Returns the steps without progress that end the episode, or would end the main task."""
    tasks = GAMES[manifest.machine.game][1]
    own = IDS[manifest.track.env][1].stall_steps
    return int(manifest.track.settings.get("stall_steps", own) or tasks[0].stall_steps)
