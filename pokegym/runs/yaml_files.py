"""Reading a config file as editors on any system save it."""

import codecs
import re
from pathlib import Path
from typing import Any

import yaml

from pokegym.errors import UsageError
from pokegym.files import read_file

MAX_CONFIG_BYTES = 256 << 10
_PASTED_SPACE = re.compile(r"(?<![^\s:-])\xa0")  # web pages give it for indents and after keys
_MAX_VALUES = 50_000  # with every alias unfolded


class _Loader(yaml.SafeLoader):
    """Refuses a key given twice, and reads `1e-4` as a number and a date as text."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    problem = f"the key {key.value!r} is given twice"
                    raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


_Loader.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"^[-+]?\d+(\.\d*)?[eE][-+]?\d+$"), list("-+0123456789")
)
_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)


def read_yaml(path: Path) -> dict[Any, Any]:
    """Returns the mapping in a YAML or JSON file.

    Raises:
        UsageError: It is missing, too large or no mapping. The message names the line.
    """
    data = read_file(path, MAX_CONFIG_BYTES, UsageError)
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
        values = yaml.load(_PASTED_SPACE.sub(" ", text), _Loader)
    except UnicodeError:
        raise UsageError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        advice = " Indent with spaces, not tabs." if "'\\t'" in str(error.problem) else ""
        raise UsageError(f"{path}{line}: {error.problem}.{advice}") from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise UsageError(f"{path} is not YAML: {str(error).splitlines()[0]}.") from None
    if not isinstance(values, dict):
        raise UsageError(f"{path} holds no settings. Write them as `key: value` lines.")
    waiting: list[Any] = [values]
    for _ in range(_MAX_VALUES):
        if not waiting:
            return values
        value = waiting.pop()
        if isinstance(value, dict | list):
            waiting += value.values() if isinstance(value, dict) else value
    raise UsageError(f"{path} holds more than {_MAX_VALUES:,} values.")
