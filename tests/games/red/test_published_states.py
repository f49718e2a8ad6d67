"""The late game, on the states that pokemonred_puffer publishes in its `pyboy_states` folder."""

import pytest

from pokegym.emulators import Button
from pokegym.games import kanto
from pokegym.games.world import Tile
from tests.games.validity import assert_valid, reached

pytestmark = pytest.mark.games

# The map, the number of badges and the last milestone of each.
STATES = {
    "init": ("Red's House 2F", 0, None),
    "home": ("Red's House 2F", 0, None),
    "fast_text_start": ("Red's House 2F", 0, None),
    "Bulbasaur": ("Oak's Lab", 0, "deliver-parcel"),
    "Charmander": ("Oak's Lab", 0, "deliver-parcel"),
    "Squirtle": ("Oak's Lab", 0, "deliver-parcel"),
    "has_pokedex": ("Oak's Lab", 0, "deliver-parcel"),
    "has_pokedex_nballs": ("Oak's Lab", 0, "deliver-parcel"),
    "with_cut_vermillion": ("Vermilion City", 1, "ss-anne"),
    "cut": ("Vermilion City", 3, "thunder-badge"),
    "game_corner": ("Celadon City", 3, "rock-tunnel"),
    "cut2": ("Celadon City", 4, "rocket-hideout"),
    "cut3": ("Route 16", 4, "rocket-hideout"),
    "error": ("Fuchsia City", 4, "poke-flute"),
    "safari_glitched": ("Safari Zone West", 4, "poke-flute"),
    "mtmoon": ("Mt. Moon B2F", 5, "soul-badge"),
    "pokeflute": ("Route 12", 5, "soul-badge"),
    "rocktunnel": ("Rock Tunnel 1F", 5, "soul-badge"),
    "rocktunnel2": ("Rock Tunnel B1F", 5, "soul-badge"),
    "seafoam": ("Route 20", 5, "soul-badge"),
    "seafoam_1f_right": ("Seafoam Islands 1F", 5, "soul-badge"),
    "surf": ("Route 21", 5, "soul-badge"),
    "victory_road": ("Route 23", 8, "earth-badge"),
    "victory_road_2": ("Victory Road 2F", 8, "earth-badge"),
    "victory_road_3": ("Victory Road 3F", 8, "earth-badge"),
    "victory_road_4": ("Victory Road 3F", 8, "earth-badge"),
    "victory_road_5": ("Victory Road 2F", 8, "earth-badge"),
    "beat_lance_1": ("Lance's Room", 8, "beat-lance"),
    "beat_champion": ("Hall of Fame", 8, "champion"),
}
SKIPPED = {"with_cut_vermillion": {"cascade-badge"}}  # by that playthrough


@pytest.mark.parametrize("name", STATES)
def test_published_state(published, name):
    game = published(name)
    assert game.game.mismatch(game.emulator.memory) is None
    game.step(Button.NONE)
    state, (map_name, badges, last) = game.state(), STATES[name]
    assert_valid(game.game, state)
    assert state.takes_input
    assert (state.map_name, len(state.badges)) == (map_name, badges)
    assert state.surroundings[4, 5] not in (Tile.WALL, Tile.PERSON)
    assert all(member.dex_number in state.pokedex.owned for member in state.party)

    story = list(kanto.GOALS)[: list(kanto.GOALS).index(last) + 1] if last else []
    assert set(reached(game.game, game.state())) == set(story) - {"beat-rival"} - SKIPPED.get(
        name, set()
    )


def test_the_hall_of_fame_keeps_the_milestones_whose_flags_it_clears(published):
    game = published("beat_champion")
    before, beat_champion = reached(game.game, game.state()), 2305
    for _ in range(100):
        game.step(Button.A)
        assert game.state().mode != "overworld"
        if not game.state().flag(beat_champion):
            break
    assert not game.state().flag(beat_champion)
    assert reached(game.game, game.state()) == before
