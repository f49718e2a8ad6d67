"""A user's templates for the prompt."""

import hashlib
from typing import Any, Self

from jinja2 import StrictUndefined, TemplateSyntaxError, nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment

from pokegym.errors import UsageError
from pokegym.files import StrPath, read_file, user_path
from pokegym.wrappers.text import MAX_TEXT

BLOCKS = "instructions", "observation", "question"
MAX_BYTES = 256 << 10

_JINJA = ImmutableSandboxedEnvironment(
    undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)


class PromptTemplate:
    """Jinja blocks, each of which replaces one part of the prompt.

    Attributes:
        digest: A short hash of the text, whatever its line ends.
    """

    def __init__(self, source: str = "", name: str = "The template") -> None:
        self._source, self._name = "\n".join(source.splitlines()).rstrip(), name
        self.digest = hashlib.sha256(self._source.encode()).hexdigest()[:12]
        try:
            tree = _JINJA.parse(self._source)
            self._template = _JINJA.from_string(self._source)
        except TemplateSyntaxError as error:
            raise UsageError(f"{name}, line {error.lineno}: {error.message}") from None
        except RecursionError:
            raise UsageError(f"{name} is nested too deeply.") from None
        for node in tree.body:
            if isinstance(node, nodes.Block):
                if node.name not in BLOCKS:
                    raise UsageError(f"{name}: {UsageError.unknown('block', node.name, BLOCKS)}")
            elif not _is_blank(node):
                raise UsageError(
                    f"{name}, line {node.lineno}: put all text in a block, such as "
                    "{% block instructions %}...{% endblock %}."
                )

    @classmethod
    def read(cls, path: StrPath) -> Self:
        """Reads a file, or raises `UsageError`."""
        try:
            source = read_file(user_path(path), MAX_BYTES, UsageError).decode("utf-8-sig")
        except UnicodeDecodeError:
            raise UsageError(f"{path} is not UTF-8. Save it as UTF-8.") from None
        if "\0" in source:
            raise UsageError(f"{path} is not UTF-8. Save it as UTF-8.")
        if not (template := cls(source, str(path)))._template.blocks:
            raise UsageError(f"{path} has none of the blocks {', '.join(BLOCKS)}.")
        return template

    def has(self, block: str) -> bool:
        """Returns whether it replaces a part."""
        return block in self._template.blocks

    def render(self, block: str, default: str, **variables: Any) -> str:
        """Returns a part's text, which is `default` if there is no such block."""
        if not self.has(block):
            return default
        context, text = self._template.new_context({"default": default, **variables}), ""
        try:
            for piece in self._template.blocks[block](context):
                if len(text := text + piece) > MAX_TEXT:
                    raise ValueError(f"it makes more than {MAX_TEXT:,} characters")
        except Exception as error:
            raise UsageError(f"{self._name}, block {block}: {error}.") from None
        return text.strip()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._source, self._name)


def _is_blank(node: nodes.Node) -> bool:
    parts = node.nodes if isinstance(node, nodes.Output) else [node]
    return all(isinstance(each, nodes.TemplateData) and not each.data.strip() for each in parts)
