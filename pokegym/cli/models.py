"""The flags of a language model, which `eval` and `probe` share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from pokegym.errors import UsageError

STALL_STEPS = 100  # without progress, after which --escalate calls the stronger model

_OF_ONE_PROVIDER = "base_url", "price"
_IN_PROCESS = {"hf", "stand-in"}


def _flag(text: str, metavar: str) -> Any:
    return typer.Option(help=text, metavar=metavar, rich_help_panel="Language models")


Head = Annotated[str | None, _flag("How the model acts.", "tools|json|choice")]
Show = Annotated[str | None, _flag("What it is shown.", "text|picture|both")]
BaseUrl = Annotated[str | None, _flag("Its server, which gets its key.", "URL")]
System = Annotated[str | None, _flag("Text to begin the system prompt with.", "TEXT")]
Effort = Annotated[str | None, _flag("Reasoning effort, such as low.", "LEVEL")]
Temperature = Annotated[float | None, _flag("By default the provider's.", "T")]
MaxTokens = Annotated[int | None, _flag("The cap on a reply, reasoning included.", "N")]
Price = Annotated[str | None, _flag("Dollars for a million tokens.", "IN,OUT")]
Escalate = Annotated[str | None, _flag("A stronger model for stalls.", "PROVIDER:MODEL")]


def is_model(policy: str) -> bool:
    """Returns whether a policy's name is that of a language model."""
    from pokegym.evaluation.find_policy import PREFIXES

    prefix, colon, _ = policy.partition(":")
    return prefix in PREFIXES and bool(colon or not Path(policy).is_dir())


def give_arguments(entrants: list[dict[str, Any]], arguments: dict[str, Any]) -> None:
    """Adds arguments to each entrant's. An address or a price goes to one provider alone.

    Among several providers that is `compatible`, which has neither of its own.
    """
    providers = {_provider(each) for each in entrants if is_model(each["policy"])}
    takers = {"compatible"} & providers or providers - _IN_PROCESS or providers
    for name in _OF_ONE_PROVIDER:
        if name in arguments and len(takers - _IN_PROCESS) > 1:
            raise UsageError(
                f"--{name.replace('_', '-')} is of one provider, not of "
                f"{' and '.join(sorted(takers))}. Give each its {name} in a config's policy_args."
            )
    for entrant in entrants:
        is_other = is_model(entrant["policy"]) and _provider(entrant) not in takers
        own = {k: v for k, v in arguments.items() if not (is_other and k in _OF_ONE_PROVIDER)}
        entrant["policy_args"] = entrant.get("policy_args", {}) | own


def _provider(entrant: dict[str, Any]) -> str:
    return str(entrant["policy"]).partition(":")[0]


def give_flags(entrants: list[dict[str, Any]], **flags: Any) -> None:
    """Adds the flags that were given to the arguments of each entrant that is a language model.

    What the environment or a .env file sets is added too, so that the saved config is whole.
    """
    given = {name: value for name, value in flags.items() if value is not None}
    models = [entrant for entrant in entrants if is_model(entrant["policy"])]
    if given and not models:
        flag = next(iter(given)).replace("_", "-")
        raise UsageError(f"--{flag} is for a language model: --policy PROVIDER:MODEL.")
    give_arguments(models, given)
    for entrant in models:
        from pokegym.config.variables import MODEL, check_code, variables
        from pokegym.policies.llm.settings import Settings

        own = entrant["policy_args"]
        check_code(entrant["policy"], own)
        settings = Settings.read(own)  # a key is refused before any config is written
        entrant["policy_args"] = settings.model_dump(mode="json", exclude_unset=True) | own
        prefix, _, model = entrant["policy"].partition(":")
        if not model and (named := variables().get(MODEL)):
            entrant["policy"] = f"{prefix}:{named}"


def escalates(entrants: list[dict[str, Any]]) -> bool:
    """Returns whether an entrant has a stronger model, which only a supervisor calls."""
    models = (entrant for entrant in entrants if is_model(entrant["policy"]))
    return any(entrant.get("policy_args", {}).get("escalate") for entrant in models)
