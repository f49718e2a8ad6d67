import numpy as np
import pytest

from pokegym import UsageError
from pokegym.evaluation.report import Report
from pokegym.skills.options import MAX_OPTIONS, MORE, Option, OptionKind
from pokegym.tasks.guide import OptionGuide
from pokegym.wrappers import views


def play(env, seed, starter=2, noise=0.0):
    """Returns the last `info`, and the states in which no option did what the guide wanted."""
    find, rng, session = env.get_wrapper_attr, np.random.default_rng(seed), env.unwrapped.session
    guide, lacking = OptionGuide(session, starter=starter), []
    _, info = env.reset(seed=seed)
    while not info["end_reason"]:
        options = find("all_options")()
        option = guide.next_option(options)
        if guide.wanted_option(options) is None:
            lacking.append(session.state())
        if rng.random() < noise:
            assert OptionGuide(session, starter=starter).next_option(options) == option
            option = options[rng.integers(len(options))]
        info = env.step(find("action_for")(option))[-1]
    return info, lacking


@pytest.mark.parametrize("env_id", ["PokegymPractice-v0", "PokegymPracticeGBA-v0"])
def test_it_wins_with_options_alone(make, env_id):
    info, lacking = play(make(env_id, view="options", obs_type="ram"), 0)
    assert info["is_success"] and not lacking


@pytest.mark.parametrize("seed", range(3))
def test_it_wins_among_random_options_and_its_choice_is_the_states(make, seed):
    env = make(view="options", obs_type="ram", max_steps=20_000, stall_steps=None)
    assert play(env, seed, starter=seed, noise=0.3)[0]["is_success"]


def test_the_command_line_plays_it_in_the_options_view(cli, tmp_path):
    words = "--env-arg", "view=options", "--episodes", 1, "--workers", 1, "--no-tensorboard"
    assert cli("eval", "PokegymPractice-v0", "--policy", "guide", *words, "--out", tmp_path)[0] == 0
    assert Report.read(tmp_path / "report.json").success_rate == 1


def test_an_option_on_another_page_is_reached_by_turning_pages(make, monkeypatch):
    many = [Option(f"wait:{n}", "Wait.", OptionKind.CONTINUE, "wait") for n in range(70)]
    monkeypatch.setattr(views, "find_options", lambda *_: many)
    env = make(view="options")
    env.reset(seed=0)
    find, taken = env.get_wrapper_attr, []
    for _ in range(3):
        action = find("action_for")(many[65])
        taken.append(find("legal_options")()[action].id)
        env.step(action)
    assert taken == [MORE, MORE, "wait:65"] and len(find("all_options")()) > MAX_OPTIONS
    with pytest.raises(UsageError, match="'other' is not among the options"):
        find("action_for")(Option("other", "", OptionKind.CONTINUE, "wait"))


@pytest.mark.games
@pytest.mark.parametrize("game", ["Red", "FireRed"])
def test_it_becomes_champion_with_options_alone(make, game):
    info, lacking = play(make(f"Pokemon{game}-Champion-v1", view="options", obs_type="ram"), 5)
    assert info["is_success"] and not lacking
