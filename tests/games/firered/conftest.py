import pytest

_bedroom = {}


@pytest.fixture
def bedroom(session):
    """FireRed in a new game. The intro is played once."""
    running = session("FireRed")
    if not _bedroom:
        running.play(running.game.new_game(running.state))
        _bedroom["state"] = running.emulator.save_state()
    running.load(_bedroom["state"])
    return running
