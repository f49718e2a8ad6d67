"""The generated sections of the manual match the task table and the command line."""

import pytest

from docs.tools import generate


@pytest.mark.parametrize("page", generate.PAGES, ids=lambda page: page.name)
def test_a_generated_section_is_up_to_date(page):
    text = page.read_text(encoding="utf-8")
    assert generate.SECTION.search(text)
    assert generate.generated(page) == text, "Run: python -m docs.tools.generate"
