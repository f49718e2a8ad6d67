"""The flags of a language model, which `eval` and `probe` share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from pokegym.errors import UsageError

STALL_STEPS = 100  # without progress, after which --escalate calls the stronger model


def _flag(text: str, metavar: str) -> Any:
    return typer.Option(help=text, metavar=metavar, rich_help_panel="Language models")


Head = Annotated[str | None, _flag("How the model acts.", "tools|json|choice")]
Show = Annotated[str | None, _flag("What it is shown.", "text|picture|both")]
BaseUrl = Annotated[str | None, _flag("Its server.", "URL")]
System = Annotated[str | None, _flag("Text to begin the system prompt with.", "TEXT")]
Effort = Annotated[str | None, _flag("Reasoning effort, such as low.", "LEVEL")]
Temperature = Annotated[float | None, _flag("By default the provider's.", "T")]
MaxTokens = Annotated[int | None, _flag("The cap on a reply, reasoning included.", "N")]
Price = Annotated[str | None, _flag("Dollars for a million tokens.", "IN,OUT")]
Escalate = Annotated[str | None, _flag("A stronger model for stalls.", "PROVIDER:MODEL")]


def is_model(policy: str) -> bool:
    """Returns whether a policy's name is that of a language model."""
    from pokegym.runs.catalog import PREFIXES

    prefix, colon, _ = policy.partition(":")
    return prefix in PREFIXES and bool(colon or not Path(policy).is_dir())


def give_flags(entrants: list[dict[str, Any]], **flags: Any) -> None:
    """Adds the flags that were given to the arguments of each entrant that is a language model.

    What the environment or a .env file sets is added too, so that the saved config is whole.
    """
    given = {name: value for name, value in flags.items() if value is not None}
    models = [entrant for entrant in entrants if is_model(entrant["policy"])]
    if given and not models:
        flag = next(iter(given)).replace("_", "-")
        raise UsageError(f"--{flag} is for a language model: --policy PROVIDER:MODEL.")
    for entrant in models:
        from pokegym.policies.llm.settings import Settings
        from pokegym.policies.llm.variables import MODEL, variables

        own = entrant.get("policy_args", {}) | given
        settings = Settings.gather(own)  # a key is refused before any config is written
        entrant["policy_args"] = settings.model_dump(mode="json", exclude_unset=True) | own
        prefix, _, model = entrant["policy"].partition(":")
        if not model and (named := variables().get(MODEL)):
            entrant["policy"] = f"{prefix}:{named}"


def escalates(entrants: list[dict[str, Any]]) -> bool:
    """Returns whether an entrant has a stronger model, which only a supervisor calls."""
    models = (entrant for entrant in entrants if is_model(entrant["policy"]))
    return any(entrant.get("policy_args", {}).get("escalate") for entrant in models)
