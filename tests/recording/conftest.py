import json
import shutil

import pytest

from pokegym import IDS
from pokegym.evaluation.find_policy import find_policy
from pokegym.policies import Policy
from pokegym.recording.attach import seat
from pokegym.recording.format.run import LOG, MANIFEST


@pytest.fixture
def player(rom):
    """Returns `player(name, env_id, options, **keywords)`: a policy with its env.

    The GBA is the default, for its snapshots take a tenth of the time.
    """
    attached = []

    def make(name="guide", env_id="PokegymPracticeGBA-v0", options=None, **keywords):
        rom(IDS[env_id][0])
        if isinstance(name, str):
            name = f"tests.recording.players:{name}" if name.istitle() else name
        policy = name if isinstance(name, Policy) else find_policy(name, **options or {})
        attached.append(seat(policy, env_id, **keywords))
        return policy

    yield make
    for policy in attached:
        policy.env.close()


@pytest.fixture
def share(tmp_path):
    """Returns `share(folder, edit)`: a copy of the manifest and log alone, after `edit` of both."""

    def copy(folder, edit=lambda manifest, entries: None):
        manifest = json.loads((folder / MANIFEST).read_text())
        entries = [json.loads(line) for line in (folder / LOG).read_text().splitlines()]
        edit(manifest, entries)
        shared = tmp_path / "shared" / folder.name
        shutil.rmtree(shared, ignore_errors=True)
        shared.mkdir(parents=True)
        (shared / MANIFEST).write_text(json.dumps(manifest))
        (shared / LOG).write_text("".join(json.dumps(entry) + "\n" for entry in entries))
        return shared

    return copy
