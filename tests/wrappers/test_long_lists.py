"""More legal options than the options view has slots."""

import pytest

from pokegym.skills import Option, OptionKind, legal_options
from pokegym.skills import options as finder
from pokegym.wrappers import ChoiceHead


@pytest.fixture
def crowd(monkeypatch):
    """Returns `crowd(count)`, after which there are that many options on foot; the last leaves."""

    def fill(count):
        idle = [Option(f"idle:{n}", "Wait.", OptionKind.TALK, "wait") for n in range(count - 1)]
        out = Option("out", "Leave.", OptionKind.EXIT, "goto_map", {"name": "Fernwick"})
        monkeypatch.setattr(finder, "in_overworld", lambda *_: [*idle, out])
        return [option.id for option in (*idle, out)]

    return fill


def ids(env):
    return [option.id for option in env.legal_options()]


def test_32_options_are_one_list(make, crowd):
    every, env = crowd(32), make(view="options")
    env.reset(seed=0)
    assert ids(env) == every and env.skills.get_state() == {"walk": None}


@pytest.mark.parametrize("count", [33, 62, 70])
def test_every_option_is_on_one_page(make, crowd, count):
    every, env, seen = crowd(count), make(view="options"), []
    env.reset(seed=0)
    assert [option.id for option in legal_options(env.world, env.base.game_state())] == every
    while len(seen) < count:
        *page, more = ids(env)
        assert more == "more" and env.action_masks().sum() == len(page) + 1 <= 32
        seen += page
        info = env.step(len(page))[4]
        assert (info["result"], info["presses"], info["frames"]) == ("done", 0, 0)
    assert seen == every and ids(env)[0] == every[0]


def test_the_page_is_in_snapshots_and_any_other_option_turns_it_back(make, crowd):
    crowd(33)
    env, other = make(view="options"), make(view="options")
    first = env.reset(seed=0)[0]["options"]
    second = env.step(31)[0]["options"]
    assert (other.restore(env.snapshot())[0]["options"] == second).all() and (first != second).any()
    other.step(ids(other).index("out"))
    assert other.base.game_state().map_name == "Fernwick" and len(ids(other)) == 32
    assert (env.reset(seed=0)[0]["options"] == first).all()


def test_the_choice_head_turns_pages(make, crowd):
    crowd(70)
    env = ChoiceHead(make())
    assert "page 1 of 3" in env.reset(seed=0)[0]["text"]
    for choice in ("more", "more", "out"):
        assert not env.step({choice: 1})[4]["invalid"]
    assert env.base.game_state().map_name == "Fernwick"
