"""A full disk, and a power cut."""

import errno
import os
import resource
from contextlib import contextmanager
from pathlib import Path

import pytest

from pokegym.recording.format.run import LOG, Run
from tests.server.helpers import refused, step_of, verified

PRESS = {"name": "press_buttons", "arguments": {"buttons": ["left"]}}
CHANGES = [
    ("/api/actions", {"actions": ["walk_left"] * 3}),
    ("/action", {"actions": ["walk_left"]}),
    ("/api/step", {"action": 3}),
    ("/api/skills/goto_map", {"name": "Home"}),
    ("/api/tools", {"calls": [PRESS, {"name": "write_note", "arguments": {"text": "Lost."}}]}),
    ("/api/turns", {"summary": "Lost.", "usage": {"cost_usd": 1}}),
    ("/api/events", {"kind": "alert", "text": "Lost."}),
    ("/event", {"type": "decision", "text": "Lost."}),
    ("/objectives", {"objectives": [{"tier": "primary", "text": "Lost."}]}),
    ("/save", {"name": "lost"}),
    ("/load", {"name": "kept"}),
    ("/api/rewind", {"step": 0}),
]
ELSEWHERE = [
    ("/api/instructions", {"text": "Lost."}),
    ("/api/playthroughs", {}),
    ("/api/reset", {}),
]


@contextmanager
def no_file_past(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def all_that_shows(server):
    paths = "/state", "/api/status", "/api/observation", "/saves", "/objectives", "/games"
    replies = [server.get(path) for path in paths]
    del replies[0]["metadata"]["timestamp"]
    return replies, (server.run_folder() / LOG).read_bytes()


@pytest.fixture
def played(server):
    server.post("/save", name="kept")
    server.post("/api/actions", actions=["walk_right"])
    return server


def goes_on_from_step_one(server):
    assert server.post("/action", actions=["press_b"]) and step_of(server) == 2
    run = verified(server.run_folder())
    assert (run.steps, run.turns(), b"Lost" in run.log.path.read_bytes()) == (2, [], False)


@pytest.mark.parametrize("is_cut_short", [False, True])
def test_on_a_full_disk_a_refusal_applies_nothing(played, is_cut_short):
    before = all_that_shows(played)
    for path, body in CHANGES + ([] if is_cut_short else ELSEWHERE):
        with no_file_past(len(before[1]) + 20 if is_cut_short else 0):
            response = played.http.post(path, json=body)
        assert "Cannot write" in refused(response, 409), path
        assert all_that_shows(played) == before, path
    goes_on_from_step_one(played)


@pytest.mark.games
@pytest.mark.parametrize("game", ["Red", "FireRed"])
def test_a_real_game_is_taken_back_too(serve, rom, game):
    rom(game)
    server = serve(game=game)
    server.post("/api/actions", actions=["walk_right"])
    before, screen = all_that_shows(server), server.http.get("/screenshot").content
    with no_file_past(0):
        response = server.http.post("/api/actions", json={"actions": ["walk_left"] * 3})
    refused(response, 409)
    assert (all_that_shows(server), server.http.get("/screenshot").content) == (before, screen)
    goes_on_from_step_one(server)


def test_what_was_written_and_seen_but_cannot_be_synced_is_taken_back(played, monkeypatch):
    before, log = all_that_shows(played), played.run_folder() / LOG
    fsync = os.fsync

    def full(descriptor):
        if os.path.samestat(os.fstat(descriptor), log.stat()):
            played.get("/api/status")  # a viewer reads the new lines
            raise OSError(errno.ENOSPC, "No space left on device")
        fsync(descriptor)

    for path, body in CHANGES:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            refused(played.http.post(path, json=body), 409)
        assert all_that_shows(played) == before, path
    goes_on_from_step_one(played)


def test_all_that_is_confirmed_has_been_synced(serve, monkeypatch, tmp_path):
    sizes, names, fsync = {}, set(), os.fsync

    def noted(descriptor):
        status = os.fstat(descriptor)
        sizes[status.st_ino] = status.st_size
        if os.path.isdir(descriptor):  # noqa: PTH112
            names.update((entry.name, entry.inode()) for entry in os.scandir(descriptor))
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", noted)
    server = serve(frames=True)
    for path, body in [("/save", {"name": "kept"}), *CHANGES, *ELSEWHERE]:
        server.post(path, **body)
        server.get("/api/observation")
        for each in (server.folder, *Path(server.folder).rglob("[!.]*")):
            status = each.stat()
            assert (each.name, status.st_ino) in names, (path, each)
            if each.is_file() and status.st_size:
                assert sizes.get(status.st_ino) == status.st_size, (path, each)
    assert Run(server.run_folder()).steps == 0
