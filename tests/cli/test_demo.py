import json

import pytest
from PIL import Image


@pytest.mark.slow
def test_the_demo_learns_and_shows_it(cli, tmp_path):
    status, output, _ = cli("demo", "--out", tmp_path)
    assert status == 0
    trained, random = (
        json.loads((tmp_path / name / "report.json").read_text()) for name in ("test", "random")
    )
    assert trained["success_rate"] >= 0.8 > 0.4 >= random["success_rate"]
    assert Image.open(tmp_path / "demo.gif").n_frames > 10
    assert list((tmp_path / "tensorboard").glob("events.*"))
    assert "not on Pokémon" in output
    assert "roms import" in output
