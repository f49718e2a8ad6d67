"""The README and the manual, as Markdown tokens."""

from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [
    "README.md",
    *sorted(str(path.relative_to(ROOT)) for path in ROOT.glob("docs/**/*.md")),
]


def tokens(page):
    return MarkdownIt().enable("table").parse((ROOT / page).read_text())


def blocks(page, *languages):
    """Returns the language and the text of each fenced block in one of `languages`."""
    return [(t.info, t.content) for t in tokens(page) if t.type == "fence" and t.info in languages]


def inline(page, kind):
    return [part for token in tokens(page) for part in token.children or () if part.type == kind]
