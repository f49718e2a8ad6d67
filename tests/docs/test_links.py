"""Links lead somewhere, and so do the paths that the manual names."""

import re

import pytest

from tests.docs.pages import PAGES, ROOT, inline, tokens


def anchors(path):
    parsed = tokens(path.relative_to(ROOT))
    titles = [parsed[i + 1].content for i, t in enumerate(parsed) if t.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES)
def test_every_link_and_path_exists(page):
    links = [link.attrs["href"] for link in inline(page, "link_open")]
    links += [image.attrs["src"] for image in inline(page, "image")]
    broken = []
    for link in (link for link in links if "://" not in link):
        file, _, anchor = link.partition("#")
        path = ((ROOT / page).parent / file).resolve() if file else ROOT / page
        if not path.exists() or (anchor and anchor not in anchors(path)):
            broken.append(link)
    for code in inline(page, "code_inline"):
        is_path = re.fullmatch(
            r"(pokegym|docs|tests|benchmarks|configs|examples)/[a-z_/.-]+", code.content
        )
        if is_path and not (ROOT / code.content).exists():
            broken.append(code.content)
    assert broken == []


def test_the_readme_leads_to_every_page():
    linked = {link.attrs["href"].partition("#")[0] for link in inline("README.md", "link_open")}
    assert set(PAGES) - linked == {"README.md"}
