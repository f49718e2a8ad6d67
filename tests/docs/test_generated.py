"""The generated sections of the manual match the task table and the command line."""

import re

import pytest

from docs.tools import generate
from tests.docs.pages import ROOT


@pytest.mark.parametrize("page", generate.PAGES, ids=lambda page: page.name)
def test_a_generated_section_is_up_to_date(page):
    text = page.read_text(encoding="utf-8")
    assert generate.SECTION.search(text)
    assert generate.generated(page) == text, "Run: python -m docs.tools.generate"


@pytest.mark.parametrize(
    ("page", "heading"),
    [("reference/game-state.md", "## Attributes"), ("how-to/custom-reward.md", "## What a term")],
)
def test_all_that_a_term_is_handed_has_its_type(make, page, heading):
    env = make(obs_type="ram")
    env.reset(seed=0)
    section = (ROOT / "docs" / page).read_text().partition(heading)[2].partition("\n#")[0]
    rows = re.findall(r"^\| (`.*?) \| (.*?) \|", section, re.MULTILINE)
    typed = {name for names, kind in rows if "`" in kind for name in re.findall(r"`(\w+)", names)}
    if "state" in page:
        assert typed == {*env.game_state().to_dict(), "terrain", "player_pixel", "flag"}
    else:
        assert typed == {name for name in vars(env.episode.progress) if name[0] != "_"}
