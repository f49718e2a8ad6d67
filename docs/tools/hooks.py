"""MkDocs hooks: they add the API reference, and make links to the repository's files work."""

import json
import posixpath
import re
from enum import Enum
from importlib import import_module
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from public_names import documented  # MkDocs puts this folder on the path

DOCS = Path(__file__).resolve().parents[1]
LINK = re.compile(r"\[([^\]]+)\]\((\.\./[^)#]+)\)")


@event_priority(100)
def on_files(files: Files, config: MkDocsConfig) -> None:
    """Adds a page for each public module, and a copy of each linked file outside docs/."""
    for page in files.documentation_pages():
        for _, link in LINK.findall(page.content_string):
            path = _outside_docs(page, link)
            if path and path.is_file() and not files.get_file_from_path(_copy(path)):
                files.append(File.generated(config, _copy(path), abs_src_path=str(path)))
    for module, names in documented().items():
        entries = (_entry(module, name, members) for name, members in names.items())
        content = "\n".join((f"# {module}\n", *entries))
        files.append(File.generated(config, f"python/{module}.md", content=content))


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    """Points links outside docs/ at their copies. A link to a folder becomes its path."""

    def replace(match: re.Match[str]) -> str:
        text, path = match[1], _outside_docs(page.file, match[2])
        if path is None or not path.exists():  # MkDocs reports a broken link
            return match[0]
        if path.is_dir():
            name = path.relative_to(DOCS.parent).as_posix()
            return f"`{name}`" if text == name else f'<span title="{name}">{text}</span>'
        return f"[{text}]({posixpath.relpath(_copy(path), posixpath.dirname(page.file.src_uri))})"

    return LINK.sub(replace, markdown)


def _outside_docs(page: File, link: str) -> Path | None:
    path = ((DOCS / page.src_uri).parent / link).resolve()
    return None if path.is_relative_to(DOCS) else path


def _copy(path: Path) -> str:
    """Returns a file's place in the site. Source files get a suffix that browsers display."""
    suffix = "" if path.suffix in (".png", ".json") else ".txt"
    return f"files/{path.relative_to(DOCS.parent).as_posix()}{suffix}"


def _entry(module: str, name: str, members: list[str]) -> str:
    found = getattr(import_module(module), name)
    if isinstance(found, type) and issubclass(found, Enum):
        members = list(found.__members__)
    return f"::: {module}.{name}\n    options: {json.dumps({'members': members or False})}\n"
