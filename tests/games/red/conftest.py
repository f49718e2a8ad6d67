import pytest

from pokegym.games.session import Session
from tests.games.red.staging import is_free, press, press_until, teleport


@pytest.fixture(scope="package")
def saved_states(rom):
    """Red in the bedroom, and in the lab with a Squirtle before the rival's challenge."""
    with Session(rom("Red")) as game:
        game.play(game.game.new_game(game.state))
        bedroom = game.emulator.save_state()
        teleport(game, "Pallet Town", 10, 2)
        press(game, "u")
        press_until(game, "a", is_free)
        press(game, "drrua")
        press_until(game, "a", lambda state: state.menu and state.menu.question == "nickname")
        press_until(game, "b", is_free)
        return {"bedroom": bedroom, "lab": game.emulator.save_state()}


@pytest.fixture
def red(session, saved_states):
    """Returns `red(place, **options)`, a session at one of the saved states."""

    def start(place, **options):
        game = session("Red", **options)
        game.load(saved_states[place])
        return game

    return start
