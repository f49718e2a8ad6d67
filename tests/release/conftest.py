import shutil

import pytest

from tests.release.store import STORED


@pytest.fixture(params=sorted(path.name for path in STORED.iterdir()))
def stored(request, tmp_path, monkeypatch):
    """Makes a copy of one release's files the working folder."""
    monkeypatch.chdir(shutil.copytree(STORED / request.param, tmp_path / "moved"))
