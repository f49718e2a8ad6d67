"""The keys that `--json` prints are all there in every later release."""

import json

import pytest

EVAL = "eval PokegymPractice-v0 --episodes 1 --max-steps 30 --no-tensorboard --out out"
SCORES = """success_rate success_interval mean_milestones milestones_interval milestones_bounds
    max_milestones capped errors aids caps episodes"""
# For each command, the keys at each place in its output. A list stands for its first item.
KEYS = {
    "doctor": {"": "subject status detail"},
    "roms list": {"": "game revision rom_sha1 path"},
    "probe PokegymPractice-v0 --env-arg start=get-starter": {
        "": """mode takes_input map_id map_name x y facing player_name rival_name money badges
            play_time party bag pokedex event_flags battle dialog menu people surroundings
            blacking_out""",
        "party": "species dex_number nickname level hp max_hp status types moves stats experience",
        "party moves": "id name pp max_pp disabled",
        "pokedex": "seen owned",
        "people": "id x y facing job name wanders",
    },
    "replay run --verify": {
        "": "ok runs report_faults",
        "runs": "run ok steps differs_at start message",
    },
    f"{EVAL} --policy guide": {
        "": f"""{SCORES} format pokegym track policy machine counted policy_report success_bounds
            end_reasons distinct_trajectories totals milestones_at_presses by_milestone folder""",
        "track": "env view settings",
        "policy": "name settings training_seed",
        "machine": "game revision rom_sha1 core fidelity fast_path",
        "totals": "steps frames seconds turns cost_usd restores",
        "by_milestone exit-house": """reached rate interval median_steps median_frames
            median_seconds median_cost_usd""",
        "episodes": """seed success milestones score steps frames end_reason seconds turns cost_usd
            restores reached aids trajectory error""",
        "episodes reached exit-house": "steps frames seconds cost_usd",
    },
    f"{EVAL} --policy guide --policy random": {
        "tracks differences": "of over milestones success milestones_interval success_interval",
    },
    "compare evaluation": {
        "": "tracks unfinished",
        "tracks": "track title rows differences",
        "tracks rows": f"""{SCORES} rank name settings training_seeds interval_over mean_steps
            mean_cost_usd""",
    },
}


def first(value):
    return value[0] if isinstance(value, list) else value


@pytest.mark.parametrize("command", KEYS)
def test_no_key_is_lost(stored, cli, command):
    status, output, errors = cli(*command.split(), "--json")
    assert status == 0, errors
    for place, keys in KEYS[command].items():
        found = first(json.loads(output))
        for word in place.split():
            found = first(found[word])
        assert set(keys.split()) <= set(found), place
