"""The flags of a language model, which `eval` and `probe` share."""

from typing import Annotated, Any

import typer


def _flag(text: str, metavar: str) -> Any:
    return typer.Option(help=text, metavar=metavar, rich_help_panel="Language models")


Head = Annotated[str | None, _flag("The model's reply format.", "tools|json|choice")]
Show = Annotated[str | None, _flag("What the model sees.", "text|picture|both")]
BaseUrl = Annotated[str | None, _flag("The model's server. It receives the API key.", "URL")]
System = Annotated[str | None, _flag("Text to begin the system prompt with.", "TEXT")]
Effort = Annotated[str | None, _flag("Reasoning effort, such as low.", "LEVEL")]
Temperature = Annotated[float | None, _flag("The sampling temperature.", "T")]
MaxTokens = Annotated[int | None, _flag("The token limit of a reply, reasoning included.", "N")]
Price = Annotated[str | None, _flag("Dollars per million input and output tokens.", "IN,OUT")]
Escalate = Annotated[str | None, _flag("A stronger model for stalls.", "PROVIDER:MODEL")]
