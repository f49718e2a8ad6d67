"""Reading a config file as people type it, and as editors on any system save it."""

import re
from pathlib import Path
from typing import Any, NoReturn

import yaml

from pokegym.errors import UsageError
from pokegym.files import read_file

MAX_CONFIG_BYTES = 256 << 10

_MAX_VALUES, _MAX_CHARACTERS = 10_000, 1 << 20  # with every alias unfolded
_MAX_DEPTH = 30  # of lists and mappings within one another
_MAX_DIGITS = 40  # of a whole number
_TOO_LARGE = f"it holds more than {_MAX_VALUES:,} values or {_MAX_CHARACTERS:,} characters"
_TOO_DEEP = f"it is nested more than {_MAX_DEPTH} deep"

_PASTED_SPACE = re.compile(r"(?<![^\s:-])\xa0")  # web pages give it for indents and after keys
CURLY_QUOTES = tuple("\u201c\u201d\u201e\u2018\u2019")
_INT, _FLOAT, _NULL = (f"tag:yaml.org,2002:{kind}" for kind in ("int", "float", "null"))


class _Loader(yaml.SafeLoader):
    """Stops at what YAML 1.1 would read otherwise than it was meant, and at too much of it."""

    def __init__(self, source: bytes | str) -> None:
        super().__init__(source)
        self.buffer = _PASTED_SPACE.sub(" ", self.buffer)
        self._values = self._depth = 0

    def scan_to_next_token(self) -> None:
        """Skips tabs too, as the standard does wherever they are no indentation."""
        scanner: Any = super()
        scanner.scan_to_next_token()
        while scanner.peek() == "\t":
            if self.allow_simple_key and not self.flow_level:
                _refuse(scanner.get_mark(), "it has a tab. Indent with spaces, not tabs")
            scanner.forward()
            scanner.scan_to_next_token()

    def compose_node(self, parent: yaml.Node | None, index: Any) -> Any:
        event = self.peek_event()  # type: ignore[no-untyped-call]
        self._values, self._depth = self._values + 1, self._depth + 1
        if self._values > _MAX_VALUES or self._depth > _MAX_DEPTH:
            _refuse(event.start_mark, _TOO_DEEP if self._depth > _MAX_DEPTH else _TOO_LARGE)
        if getattr(event, "tag", None):
            _refuse(event.start_mark, "it has a tag. Put text that begins with ! in quotes")
        node: Any = super().compose_node(parent, index)
        self._depth -= 1
        if isinstance(node, yaml.ScalarNode) and not node.style:
            self._check_plain(node, is_key=isinstance(parent, yaml.MappingNode) and index is None)
        elif isinstance(event, yaml.MappingStartEvent):
            _check_keys(node)
        return node

    def construct_document(self, node: yaml.Node) -> Any:
        _check_unfolded(node)  # before any merge key is, since those multiply too
        return super().construct_document(node)

    def _check_plain(self, node: yaml.ScalarNode, is_key: bool) -> None:
        mark, text = node.start_mark, node.value
        if text.startswith(CURLY_QUOTES):
            _refuse(mark, f"{text:.60} has curly quotes. Use straight ones, or none")
        if re.fullmatch(r"[1-9]\d{0,2}\.000", text):
            _refuse(mark, f"{text} may be {text[:-4]} or {text[:-4]}000. Write one of them")
        # Within brackets or braces, the comma of 50,000 or of 0,99 begins the next entry.
        follows_digit = re.fullmatch(r"\d,", self.buffer[max(mark.index - 2, 0) : mark.index])
        if follows_digit and re.match(r"\d" if is_key else r"0\d", text):
            _refuse(mark, "a comma splits a number. Write it like 50000, 50_000 or 0.99")


class _Dumper(yaml.SafeDumper):
    """Quotes text that `_Loader` would read as something else."""


def _whole_number(loader: _Loader, node: yaml.ScalarNode) -> int | str:
    """Reads 010 as ten, and leaves 1:30 as text."""
    digits = node.value.replace("_", "")
    if ":" in digits or len(digits) > _MAX_DIGITS:
        return str(node.value)
    return int(digits, 10 if digits.lstrip("+-").isdecimal() else 0)


_Loader.add_constructor(_INT, _whole_number)
_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)
for _kind in (_Loader, _Dumper):
    _kind.add_implicit_resolver(
        _FLOAT, re.compile(r"^[-+]?(\d+(\.\d*)?|\.\d+)[eE][-+]?\d+$"), list("-+.0123456789")
    )
    _kind.add_implicit_resolver(_NULL, re.compile("^None$"), ["N"])


def read_yaml(path: Path) -> dict[Any, Any]:
    """Returns the mapping in a YAML or JSON file. `1e-4` is a number, `None` null, a date text."""
    values = parse_yaml(read_file(path, MAX_CONFIG_BYTES, UsageError), path)
    if not isinstance(values, dict):
        raise UsageError(f"{path} holds no settings. Write them as `key: value` lines.")
    return values


def parse_yaml(source: bytes | str, path: object) -> Any:
    """Returns the value in YAML text; an error begins with `path`."""
    try:
        return yaml.load(source, _Loader)
    except yaml.MarkedYAMLError as error:
        began = error.context_mark if "simple key" in str(error.context) else None
        line = f", line {mark.line + 1}" if (mark := began or error.problem_mark) else ""
        hint = " Write `key: value`, with a space after the colon." if began else ""
        hint = " Remove the code fence." if "character '`'" in str(error.problem) else hint
        raise UsageError(f"{path}{line}: {error.problem}.{hint}") from None
    except yaml.reader.ReaderError as error:
        raise UsageError(f"{path} is not text ({error.reason}). Save it as UTF-8.") from None
    except (yaml.YAMLError, ValueError) as error:
        raise UsageError(f"{path} is not YAML: {str(error).splitlines()[0]}.") from None


def yaml_text(values: dict[str, Any]) -> str:
    """Returns the file from which `read_yaml` reads these values."""
    return yaml.dump(values, Dumper=_Dumper, sort_keys=False)


def _check_keys(mapping: yaml.Node) -> None:
    seen = set()
    for key, _ in mapping.value:
        if isinstance(key, yaml.ScalarNode):
            if key.value in seen:
                _refuse(key.start_mark, f"the key {key.value!r:.60} is given twice")
            seen.add(key.value)


def _check_unfolded(root: yaml.Node) -> None:
    waiting, values, characters = [(root, 1)], 1, 0
    while waiting:
        node, depth = waiting.pop()
        if isinstance(node, yaml.ScalarNode):
            characters += len(node.value)
        else:
            pairs = node.value if isinstance(node, yaml.MappingNode) else [node.value]
            inner = [(each, depth + 1) for pair in pairs for each in pair]
            waiting += inner
            values += len(inner)
        if values > _MAX_VALUES or characters > _MAX_CHARACTERS or depth > _MAX_DEPTH:
            _refuse(node.start_mark, _TOO_DEEP if depth > _MAX_DEPTH else _TOO_LARGE)


def _refuse(mark: Any, problem: str) -> NoReturn:
    raise yaml.MarkedYAMLError(problem=problem, problem_mark=mark)
