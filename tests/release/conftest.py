import shutil

import pytest

from tests.release.store import STORED


@pytest.fixture(params=sorted(STORED.iterdir()), ids=lambda path: path.name)
def stored(request, tmp_path, monkeypatch):
    """Makes a copy of one release's files the working folder."""
    monkeypatch.chdir(shutil.copytree(request.param, tmp_path / "moved"))
