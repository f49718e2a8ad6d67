"""What a training stores can be moved, and is refused by name if it is damaged or too new."""

import hashlib
import io
import json
import os
import pickle
import zipfile

import numpy as np
import pytest
import torch

from pokegym import StateError, UsageError
from pokegym.evaluation.find_policy import find_policy
from pokegym.evaluation.history import History
from pokegym.policies.network.files import load_network
from pokegym.policies.network.model import Network
from pokegym.train import trainer
from pokegym.train.storage.checkpoint import TrainingState, load_checkpoint, save_checkpoint
from pokegym.train.storage.folder import claim_grid, claimed, saved_config
from tests.train.tiny import TINY, tiny


class Trap:
    """Makes a folder when it is unpickled."""

    def __init__(self, path):
        self.path = str(path)

    def __reduce__(self):
        return os.mkdir, (self.path,)


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def zipped(name, content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def npz(**arrays):
    np.savez(file := io.BytesIO(), **arrays)
    return file.getvalue()


def claim(folder, config, resume):
    with claimed(folder, config, resume):
        pass


@pytest.mark.slow
def test_a_copied_folder_resumes_and_evaluates(cli, trained, copied):
    before = (trained / "checkpoint.pt").read_bytes()
    status, output, _ = cli("train", "--resume", "--out", copied, "--steps", 96)
    assert status == 0 and "from step 64" in output
    assert [p.steps for p in History.read(copied / "history.json").validations] == [32, 64, 96]
    assert (trained / "checkpoint.pt").read_bytes() == before

    moved = copied.rename(copied.with_name("moved"))
    quick = "--episodes", 1, "--no-tensorboard", "--json", "--out", moved / "again"
    (episode,) = json.loads(cli("eval", "--policy", moved, *quick)[1])["episodes"]
    tested = json.loads((moved / "test/report.json").read_text())["episodes"][0]
    assert episode["trajectory"] == tested["trajectory"]


def test_the_rom_may_be_elsewhere_on_another_machine(copied):
    edit(copied / "policy.json", '"obs_type"', '"rom": "gone.gb", "obs_type"')
    assert "rom" not in find_policy(str(copied)).profile.env_args
    claim(copied, tiny(env_args=TINY["env_args"] | {"rom": "here.gb"}), resume=True)
    assert saved_config(copied).env_args["rom"] == "here.gb"


def test_a_training_is_never_overwritten_or_resumed_with_other_settings(copied):
    before = (copied / "config.yaml").read_bytes()
    with pytest.raises(UsageError, match="Add --resume"):
        claim(copied, tiny(), resume=False)
    with pytest.raises(UsageError, match=r"ppo\.gamma = 0\.98; it cannot resume as 0\.5"):
        claim(copied, tiny(ppo=TINY["ppo"] | {"gamma": 0.5}), resume=True)
    with pytest.raises(UsageError, match="cannot resume"):
        claim(copied, tiny(curriculum={"starts": "reached"}), resume=True)
    (copied / "checkpoint.pt").unlink()
    with pytest.raises(UsageError, match=r"lost its checkpoint\.pt"):
        claim(copied, tiny(), resume=True)
    assert (copied / "config.yaml").read_bytes() == before


def test_a_refused_resume_leaves_a_grid_as_it_was(tmp_path):
    claim_grid(tmp_path, TINY, {"a": tiny()}, resume=False)
    claim(tmp_path / "a", tiny(), resume=False)
    before = (tmp_path / "grid.yaml").read_bytes()
    with pytest.raises(UsageError, match="width = 16"):
        claim_grid(tmp_path, TINY | {"width": 8}, {"a": tiny(width=8)}, resume=True)
    assert (tmp_path / "grid.yaml").read_bytes() == before


@pytest.mark.parametrize("name", ["notes.txt", "config.yaml", "grid.yaml"])
def test_a_folder_with_a_file_of_the_users_is_refused(tmp_path, name):
    (tmp_path / name).write_text("env: mine")
    with pytest.raises(UsageError):
        claim(tmp_path, tiny(), resume=False)
    with pytest.raises(UsageError):
        claim_grid(tmp_path, TINY, {"a": tiny()}, resume=False)
    assert (tmp_path / name).read_text() == "env: mine"


def test_a_file_from_a_newer_pokegym_is_refused_by_name(cli, copied):
    def refusal(name):
        return pytest.raises(StateError, match=f"{name} is in format 2, from a newer pokegym")

    torch.save({"format": 2}, copied / "checkpoint.pt")
    with refusal("checkpoint.pt"):
        trainer.train(tiny(), copied, resume=True)
    edit(copied / "policy.json", '"format": 1', '"format": 2')
    with refusal("policy.json"):
        load_network(copied)
    edit(copied / "history.json", '"format": 1', '"format": 2')
    with refusal("history.json"):
        History.read(copied / "history.json")
    claim_grid(copied / "grid", TINY, {}, resume=False)
    for path in (copied / "config.yaml", copied / "grid/grid.yaml"):
        edit(path, "format: 1", "format: 2\nnovelty: true")
        assert f"{path.name} is in format 2" in cli("train", "--resume", "--out", path.parent)[2]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{", "", "is damaged"),
        ("{", "{" + " " * (1 << 20), "too large"),
        ('"ram"', "[" * 10_000, "is damaged"),
        ('"width": 16', '"width": 8', "does not fit"),
        ("1089", "16000000, 16000000", "does not fit"),
        ("1089", "-1", r"shape\.inputs\.tiles"),
        ('"weights-', '"../weights-', "weights: "),
    ],
    ids=["cut", "oversized", "deep", "narrow", "vast", "negative", "outside"],
)
def test_a_damaged_card_is_refused(copied, old, new, message):
    edit(copied / "policy.json", old, new)
    with pytest.raises(StateError, match=message):
        load_network(copied)


def test_damaged_weights_are_refused_even_with_the_right_checksum(copied):
    (path,) = copied.glob("weights-*")
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(StateError, match="does not match the checksum"):
        load_network(copied)
    os.truncate(path, 2 << 30)
    with pytest.raises(StateError, match="too large"):
        load_network(copied)
    vast = {"descr": "<f4", "fortran_order": False, "shape": (10**15,)}
    np.lib.format.write_array_header_1_0(header := io.BytesIO(), vast)
    for data, message in [
        (b"text", "damaged or cut short"),
        (zipped("a.npy", bytes(1 << 20)), "unpacks to more than"),
        (zipped("a.npy", header.getvalue()), "no plain arrays"),
        (npz(a=np.array([Trap(copied / "sprung")])), "no plain arrays"),
        (npz(a=np.float32([np.nan])), "no finite"),
        (npz(a=np.float32([1])), "does not fit"),
    ]:
        name = f"weights-{hashlib.sha256(data).hexdigest()[:12]}.npz"
        edit(copied / "policy.json", path.name, name)
        path = path.rename(copied / name)
        path.write_bytes(data)
        with pytest.raises(StateError, match=message):
            load_network(copied)
    assert not (copied / "sprung").exists()


def test_a_damaged_checkpoint_is_refused(tmp_path):
    path, module = tmp_path / "checkpoint.pt", torch.nn.Linear(30, 30)
    optimizer, rest = torch.optim.Adam(module.parameters()), {"returns": (0, 1, 2), "notes": {}}
    module.weight.sum().backward()
    optimizer.step()
    save_checkpoint(path, module, optimizer, TrainingState(steps=5, **rest))
    assert load_checkpoint(path, module, optimizer).steps == 5
    whole, state = path.read_bytes(), torch.load(path, weights_only=True)

    def saved(**changes):
        torch.save(state | changes, file := io.BytesIO())
        return file.getvalue()

    weight = module.weight.detach().numpy().tobytes()[:8]
    moments = {0: state["optimizer"]["state"][0] | {"exp_avg": torch.zeros(1)}}
    for data, message in [
        (whole[:-99], "is damaged"),
        (whole.replace(weight, bytes(8)), "is damaged"),
        (bytes(17 << 20), "too large"),
        (zipped("archive/data.pkl", bytes(1 << 20)), "is damaged"),
        (pickle.dumps(Trap(tmp_path / "sprung")), "is damaged"),
        (saved(notes=Trap(tmp_path / "sprung")), "is damaged"),
        (saved(steps="many"), "is damaged: steps"),
        (saved(weights=3), "not of the network"),
        (saved(optimizer=state["optimizer"] | {"state": moments}), "not of the network"),
    ]:
        path.write_bytes(data)
        with pytest.raises(StateError, match=message):
            load_checkpoint(path, module, optimizer)
    assert not (tmp_path / "sprung").exists()


@pytest.mark.parametrize("changes", [{}, {"bins": 64}, {"inputs": {"screen": (80, 120, 1)}}])
def test_no_network_has_fewer_weights_than_its_shape_claims(trained, changes):
    shape = load_network(trained)[1].shape.model_copy(update=changes)
    assert shape.least_weights <= sum(each.numel() for each in Network(shape).parameters())
