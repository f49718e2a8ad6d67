"""One step of a run as the dashboard shows it, in the same shape for the present and the past."""

import json
from contextlib import suppress
from typing import Any

from pokegym.errors import StateError
from pokegym.recording.checkpoints import caption
from pokegym.recording.format.manifest import Manifest
from pokegym.server import schemas
from pokegym.server.history.log_index import LogIndex
from pokegym.server.playthroughs.dispatcher import held_context, is_dispatcher
from pokegym.server.playthroughs.frozen_state import FrozenState
from pokegym.server.playthroughs.live_run import in_tiers
from pokegym.tasks.scores import GAME, STANDARD, Scoring, story_of
from pokegym.tasks.table import GAMES, IDS

_MAX_CONTEXT = 200_000  # characters of JSON; a network's memory may be more
_NO_CAPTION = dict.fromkeys(("place", "mode", "text"), "")
_SPENT = ("steps", "frames", "seconds", "cost_usd")


def step_details(
    index: LogIndex,
    step: int,
    frozen: FrozenState | None,
    scored: bool,
    stored_caption: dict[str, str] | None = None,
) -> schemas.StepDetails:
    """Returns a step's scene. A live `frozen` may be ahead of the log by the action in progress."""
    state = None
    if frozen:
        state = frozen.state.to_dict()
        del state["event_flags"], state["surroundings"]
    with index.lock:
        run, logged = index.run, min(step, index.run.steps)
        manifest, totals, memory = run.manifest, index.totals(logged), dict[str, Any]()
        with suppress(StateError):  # the rest of a run is worth seeing without it
            _, memory = run.memory(logged) or (logged, {})
        is_served = is_dispatcher(manifest.policy)
        blackouts, catches = frozen.blackouts if frozen else None, None
        if is_served:
            blackouts, catches = (index.count_events(k, logged) for k in ("blackout", "catch"))
        stuck = {"steps": frozen.stalled_for, "limit": _stall_limit(manifest)} if frozen else None
        milestones, scoring = _milestones(index, logged, frozen, scored), manifest.scoring
        reached = [milestone["name"] for milestone in milestones if milestone["reached"]]
        counted = [milestone["reached"] for milestone in milestones if milestone["counts"]]
        head = memory.get("attachments", {}).get("head", {})
        own = in_tiers(head.get("objectives", ()))
        context, notes = held_context(memory.get("policy")), head.get("notes", ())
        if isinstance(context, dict) and "escalated" in context:  # a model's history is the head's
            context = head.get("history", {}) | context
        if isinstance(notes, dict):
            notes = [
                text if name.isdecimal() else f"{name}: {text}" for name, text in notes.items()
            ]
        return {
            "step": step,
            "move": run.log.move(step) if step == logged else None,
            "state": state,
            "caption": caption(frozen.state) if frozen else stored_caption or _NO_CAPTION,
            "objectives": index.objectives(logged) if is_served else own,
            "notes": [str(note) for note in notes],
            "stats": {
                "steps": step,
                "frames": frozen.frames if frozen else None,
                "turns": index.count("turn", logged),
                "restores": index.count("restore", logged),
                "blackouts": blackouts,
                "catches": catches,
                "cost_usd": totals["cost_usd"],
                "unconfirmed_usd": totals["unconfirmed_usd"],
                "input_tokens": round(totals["input_tokens"]),
                "output_tokens": round(totals["output_tokens"]),
            },
            "stuck": stuck,
            "score": {"reached": sum(counted), "of": len(counted)},
            "game_score": _score(scoring, GAME, reached),
            "standard_score": _score(scoring, STANDARD, reached),
            "milestones": milestones,
            "context": context if len(json.dumps(context)) <= _MAX_CONTEXT else None,
        }


def _score(scoring: Scoring, key: str, reached: list[str]) -> schemas.ScoreInfo | None:
    scale = scoring.scales.get(key) if scoring.is_open else None
    return {"reached": scale.count(reached), "of": len(scale.names)} if scale else None


def _milestones(
    index: LogIndex, step: int, frozen: FrozenState | None, scored: bool
) -> list[schemas.MilestoneInfo]:
    """A free playthrough counts the standard score, and the whole game once that is full."""
    manifest, gained = index.run.manifest, index.milestones(step)
    reached = {*gained, *(frozen.milestones if frozen else ())}
    goals = {each.name: each.goal for each in story_of(manifest.machine.game)}
    scoring = manifest.scoring
    off_course = {n for n in reached if scoring.is_open and scoring.count(GAME, [n])}
    listed = (manifest.counted.keys() - (scoring.missed - reached)) | off_course
    names = list(manifest.counted)
    if not scored and (goal := GAMES[manifest.machine.game][1][0].goal) in set(names) - reached:
        names = names[: names.index(goal) + 1]
    return [
        {
            "name": name,
            "goal": goals.get(name, ""),
            "counts": name in names and manifest.counted[name],
            "reached": name in reached,
            "spent": {key: gained[name].get(key) for key in _SPENT} if name in gained else None,
        }
        for name in goals | manifest.counted  # in the story's order, and then a goal of one's own
        if name in listed
    ]


def _stall_limit(manifest: Manifest) -> int:
    """Returns the steps without progress that end the episode, or would end the main task."""
    main = GAMES[manifest.machine.game][1][0].stall_steps
    own = IDS[manifest.track.env][1].stall_steps
    limit: Any = manifest.track.settings.get("stall_steps", own) or main
    return int(limit)
