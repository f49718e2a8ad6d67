"""A function that a model may call, and its schema."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Annotated, Any

from pydantic import BeforeValidator, WithJsonSchema

from pokegym.skills import SkillSpec
from pokegym.skills.outcome import Skill

PreparedCall = Callable[[], Skill]

# A model may give one string for a list of them, or a list for a string.
Texts = Annotated[list[str], BeforeValidator(lambda v: v if isinstance(v, list) else [_text(v)])]
Text = Annotated[Texts, WithJsonSchema({"type": "string"})]

TOOLS: dict[str, "Tool"] = {}  # every tool by name, for copies and pickles


class Tool:
    """A function that a model may call.

    `prepare` takes the head and the validated arguments, and returns the call to run. It may raise
    `InvalidReplyError` or `UsageError`.
    """

    def __init__(self, spec: SkillSpec, prepare: Callable[..., PreparedCall]) -> None:
        self.spec, self.prepare = spec, prepare
        schema = spec.json_schema()
        self.required: list[str] = schema["required"]
        self.properties = {name: _simple(each) for name, each in schema["properties"].items()}
        TOOLS[spec.name] = self

    def schema(self) -> dict[str, Any]:
        """Returns the tool in the form that providers take."""
        parameters: dict[str, Any] = {"type": "object", "properties": dict(self.properties)}
        if self.required:
            parameters["required"] = list(self.required)
        spec = self.spec
        return {"name": spec.name, "description": spec.description, "parameters": parameters}

    def __reduce__(self) -> tuple[Any, ...]:
        return _find_tool, (self.spec.name,)  # pydantic's generated models do not pickle

    def typed(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """Returns arguments in their schemas' types, where a server spelled them in others."""
        typed = {}
        for name, given in arguments.items():
            value, kind = given, self.properties.get(name, {}).get("type")
            is_optional = kind is not None and name not in self.required
            if isinstance(given, str) and (kind in ("integer", "array") or is_optional):
                with suppress(ValueError, RecursionError):
                    read = json.loads(given)
                    value = read if kind != "string" or read is None else given
            if isinstance(value, float) and value.is_integer():
                value = int(value)
            if not (value is None and is_optional):
                typed[name] = value
        return typed


def signature(schema: Mapping[str, Any]) -> str:
    """Returns a tool's schema as one line, for a model that is told of its tools in words."""
    parameters = schema["parameters"]
    names = [
        name
        + "?" * (name not in parameters.get("required", ()))
        + (": list" if kind["type"] == "array" else "")
        for name, kind in parameters["properties"].items()
    ]
    return f"{schema['name']}({', '.join(names)}): {schema['description']}"


def _text(value: object) -> object:
    return str(value) if type(value) is int else value  # such as the number of a note


def _find_tool(name: str) -> Tool:
    return TOOLS[name]


def _simple(schema: Mapping[str, Any]) -> dict[str, Any]:
    """Some providers refuse a union of types. A skill also reads a number in a string."""
    if "string" in schema["type"]:
        return {"type": "string"}
    return {key: schema[key] for key in ("type", "items") if key in schema}
