"""A version's spaces and encodings do not follow the enums and the table of skills."""

import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

import pokegym
from pokegym.emulators.native.compiler import ENGINE
from pokegym.games.parts import Entry, Item, Menu
from pokegym.games.state import GameState
from pokegym.skills import Option
from pokegym.tasks import table
from pokegym.tasks.versions import VERSIONS, Categories
from pokegym.wrappers import views

PLAY = """
import hashlib, gymnasium as gym, pokegym
from pokegym.wrappers import ToolsHead

for view in "buttons", "options", "skills":
    env, seen = gym.make("PokegymPractice-v0", view=view, start="get-starter"), hashlib.sha256()
    env.reset(seed=0)
    env.action_space.seed(0)
    for _ in range(60):
        observation = env.step(env.action_space.sample())[0]
        for part in (*observation.values(), env.action_masks()):
            seen.update(part.tobytes())
    print(env.observation_space, env.action_space, seen.hexdigest())
print(ToolsHead(env).tools)
print(len(pokegym.Mode), len(pokegym.skills.SKILLS))
"""
# Each new member goes first in its table, where it would move every other.
ADDITIONS = {
    "games/parts.py": {
        '    INTRO = "intro"': '    CONTEST = "contest"\n',
        '    BALL = "ball"\n    POTION': '    BERRY = "berry"\n',
        '    START = "start"': '    PC = "pc"\n',
        '    OTHER = "other"\n    YES': '    SING = "sing"\n',
        '    OTHER = "other"\n    STARTER': '    SURF = "surf"\n',
    },
    "games/world.py": {"    WALL = 0": "    ICE = 11\n"},
    "skills/options/option.py": {'    CONTINUE = "continue"': '    SING = "sing"\n'},
    "skills/table.py": {
        '        define(\n            "goto",': '        define("sing", "Sing."),\n'
    },
}


def test_new_enum_members_and_a_new_skill_change_nothing(tmp_path):
    package = Path(pokegym.__file__).parent
    shutil.copytree(package, tmp_path / "pokegym")
    (tmp_path / "engine").symlink_to(ENGINE)
    for name, additions in ADDITIONS.items():
        path = tmp_path / "pokegym" / name
        source = path.read_text(encoding="utf-8")
        for before, line in additions.items():
            assert source.count(before) == 1
            source = source.replace(before, line + before)
        path.write_text(source, encoding="utf-8")
    now, grown = (
        subprocess.check_output([sys.executable, "-c", PLAY], cwd=folder, text=True).splitlines()
        for folder in (package.parent, tmp_path)
    )
    assert grown[:-1] == now[:-1]
    assert [int(n) - 1 for n in grown[-1].split()] == [int(n) for n in now[-1].split()]


def test_an_unknown_member_is_encoded_as_the_stated_one(make):
    env = make(obs_type="ram")
    env.reset(seed=0)

    def observe(tile, mode, kind):
        state = GameState(
            surroundings=np.full((9, 11), tile, np.uint8),
            mode=mode,
            menu=Menu(kind, (Entry("", kind),), question=kind),
            bag=(Item(1, "", 3, kind),),
            money=0,
        )
        parts, progress = env.episode.parts, env.episode.progress
        return [parts[name](state, progress).tolist() for name in ("tiles", "mode", "bag")]

    assert observe(11, "contest", "new") == observe(0, "busy", "other")


def test_an_alias_keeps_the_slot_of_the_older_member():
    tiles = Categories(range(3), unknown=0, aliases={3: 1})
    assert [tiles.one_hot(value) for value in (3, 4, None)] == [b"\0\1\0", b"\1\0\0", b"\0\0\0"]


def test_a_later_kind_of_option_takes_an_older_slot_or_waits_for_a_badge(make, monkeypatch):
    new = [Option(kind, "", kind, "wait") for kind in ("field-move", "tool", "manage", "sing")]
    monkeypatch.setattr(views, "find_options", lambda *_: new)
    env = make(view="options")
    slots = env.reset(seed=0)[0]["options"].reshape(32, -1)[:2, :13]
    assert [option.id for option in env.legal_options()] == ["field-move", "sing"]
    assert slots.argmax(1).tolist() == [7, 0]
    monkeypatch.setattr(type(env.base.game_state()), "badges", ("First",))
    env.step(0)
    assert env.legal_options() == new


def test_a_row_gets_the_tables_that_it_names(make, monkeypatch):
    prefix, (first,) = table.GAMES["Practice"]
    second = replace(first, max_steps=7, version=1, spaces=2)
    monkeypatch.setitem(table.GAMES, "Practice", (prefix, (first, second)))
    monkeypatch.setitem(VERSIONS, 2, replace(VERSIONS[0], skills=("wait", "heal")))
    old, new = make(view="skills"), make(view="skills", task=second.key)
    assert (old.action_space.nvec[0], old.base.episode.max_steps) == (18, first.max_steps)
    assert (new.action_space.nvec[0], new.base.episode.max_steps) == (2, 7)
    new.reset(seed=0)
    assert new.step(np.array([1, 0, 0]))[4]["reason"] == "There is no Pokémon to heal."
    assert new.step({"skill": "goto", "x": 3, "y": 4})[4]["result"] == "done"  # by name alone
