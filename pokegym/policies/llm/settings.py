"""A model's settings, from its policy's arguments, the environment or a .env file."""

import json
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, JsonValue, ValidationError

from pokegym.config.validation import StrictModel, error_text
from pokegym.config.variables import ADDRESS, MODEL, PREFIX, variables
from pokegym.errors import UsageError
from pokegym.wrappers.heads.choice import Pick
from pokegym.wrappers.heads.context import ContextName
from pokegym.wrappers.text import Show

# What the budget's worst case and the recorded prompt rest on.
_NOT_EXTRA = {
    *("model", "models", "messages", "input", "instructions", "system", "state", "questions"),
    *("tools", "plugins", "web_search_options", "service_tier", "stream", "n", "best_of"),
    *("max_tokens", "max_completion_tokens", "max_output_tokens", "n_predict"),
}


def plain_url(url: str) -> str:
    """Returns a base URL that is fit to be recorded, or raises `ValueError`."""
    parts = urlsplit(url)
    if parts.username or parts.password or parts.query:
        raise ValueError("it is recorded, so it must hold no password or query")
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("it should be like http://127.0.0.1:8080/v1")
    return url.rstrip("/")


def _pair(value: object) -> object:
    pair = value.split(",") if isinstance(value, str) else (0, 0) if value == 0 else value
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        raise ValueError("it should be dollars for a million tokens in and out, such as 0.5,2")
    return pair


def _extra_body(value: object) -> object:
    body = json.loads(value) if isinstance(value, str) else value  # as a variable gives it
    if isinstance(body, dict) and (taken := sorted(_NOT_EXTRA & body.keys())):
        raise ValueError(f"{taken[0]} decides the prompt or its cost, so it cannot be set there")
    return body


def _effort(value: object) -> object:
    return value.lower() if isinstance(value, str) else value


Dollars = Annotated[float, Field(ge=0)]
Price = Annotated[tuple[Dollars, Dollars], BeforeValidator(_pair)]  # a million tokens in, and out
Effort = Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"]


class Settings(StrictModel):
    """A model policy's arguments. They are recorded, so none may be a secret."""

    head: Literal["tools", "json", "choice"] | None = None
    show: Show = "text"
    grid: bool = False
    scale: Annotated[int, Field(ge=1, le=4)] = 3
    skills: bool = True
    navigation: bool = True
    pick: Pick = "best"
    forecast: bool = True
    hints: bool = True
    probabilities_from: Literal["tokens", "words"] | None = None
    fallback_after: Annotated[int, Field(ge=1)] | None = None

    system: Annotated[str, Field(max_length=100_000)] | None = None
    template: str | None = None
    effort: Annotated[Effort, BeforeValidator(_effort)] | None = None
    temperature: Annotated[float, Field(ge=0, le=2)] | None = None
    max_tokens: Annotated[int, Field(ge=1, le=128_000)] = 1024
    extra_body: Annotated[dict[str, JsonValue], BeforeValidator(_extra_body)] = Field(
        default_factory=dict
    )

    context: ContextName | None = None
    history: Annotated[int, Field(ge=0, le=1000)] | None = None
    summaries: Literal["model", "plain"] | None = None
    prompt_tokens: Annotated[int, Field(ge=1)] | None = None
    pictures: Annotated[int, Field(ge=1, le=16)] = 1

    escalate: str | None = None
    escalate_price: Price | None = None
    escalate_turns: Annotated[int, Field(ge=1)] = 20

    base_url: Annotated[str, AfterValidator(plain_url)] | None = None
    price: Price | None = None
    timeout: Annotated[float, Field(gt=0, le=3600)] = 120
    retries: Annotated[int, Field(ge=0, le=100)] = 5
    requests_per_minute: Annotated[float, Field(ge=1)] | None = None
    tokens_per_minute: Annotated[float, Field(ge=1000)] | None = None
    stand_in: bool = False

    device: str | None = None
    dtype: Literal["float32", "bfloat16", "float16"] | None = None
    quantize: Literal["nf4"] | None = None
    processor: dict[str, bool | int | dict[str, int]] = Field(default_factory=dict)

    @classmethod
    def read(cls, policy_args: Mapping[str, Any]) -> Self:
        """Checks a policy's arguments, and takes those that are not given from `variables()`."""
        names = {PREFIX + name.upper(): name for name in cls.model_fields}
        found = {key: value for key, value in variables().items() if key.upper().startswith(PREFIX)}
        if unknown := sorted(found.keys() - {*names, MODEL}):
            raise UsageError.unknown("variable", unknown[0], [*names, MODEL])
        found.pop(ADDRESS, None)  # `find_credentials` decides whether a key may go there
        values = {name: found[key] for key, name in names.items() if key in found}
        try:
            return cls.model_validate(values | dict(policy_args))
        except ValidationError as error:
            first = error.errors()[0]
            name = str(first["loc"][0])
            if first["type"] != "extra_forbidden":
                where = name if name in policy_args else PREFIX + name.upper()
                raise UsageError(f"{error_text(first, where)}.") from None
            if "key" in name.lower():
                raise UsageError(
                    "Settings are recorded, so a key goes in the environment or a .env file."
                ) from None
            raise UsageError.unknown("setting", name, cls.model_fields) from None

    def head_for(self, only_weighs: bool) -> str:
        """Returns the head, given whether the provider can do nothing but weigh options."""
        return self.head or ("choice" if only_weighs else "tools")

    def view_for(self, head: str) -> str:
        """Returns the view that a head plays in."""
        return "options" if head == "choice" else "skills" if self.skills else "buttons"

    def recorded(self) -> dict[str, Any]:
        """Returns what decides how the model plays: the basics, and all that is not a default."""
        basics = self.model_dump(
            mode="json", include={"show", "effort", "temperature", "max_tokens"}
        )
        skipped = {"timeout", "retries", "requests_per_minute", "tokens_per_minute"}
        skipped |= {"context", "template"}  # the policy records what these come to
        return basics | self.model_dump(mode="json", exclude_defaults=True, exclude=skipped)
