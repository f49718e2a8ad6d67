"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

Json = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
EnvArgs = Annotated[
    list[str] | None,
    typer.Option(
        "--env-arg",
        metavar="K=V",
        help="An env keyword, such as goal=route-1 or rewards.tiles=0.02. Repeatable.",
    ),
]
PolicyArgs = Annotated[
    list[str] | None,
    typer.Option("--policy-arg", metavar="K=V", help="An argument for the policy. Repeatable."),
]
RunFolder = Annotated[Path, typer.Argument(help="The folder of a run or an evaluation.")]
RunSeed = Annotated[
    int | None, typer.Option(help="The seed of the episode. Defaults to the best one.")
]
Seed = Annotated[int, typer.Option(min=0, help="The episode's seed.")]
BudgetFlag = Annotated[
    str | None,
    typer.Option(
        metavar="USD|unlimited", help="Dollars for each policy, split evenly over episodes."
    ),
]
Rom = Annotated[Path | None, typer.Option(help="The path of a ROM that is not imported.")]
Sound = Annotated[bool, typer.Option("--sound", help="Play the sound; needs fidelity=exact.")]
Pace = Annotated[
    float, typer.Option(min=0.1, max=1000, help="Speed, as a multiple of the console's.")
]


def _llm(text: str, metavar: str) -> Any:
    return typer.Option(help=text, metavar=metavar, rich_help_panel="Language models")


Head = Annotated[str | None, _llm("The model's reply format.", "tools|json|choice")]
Heads = Annotated[
    list[str] | None,
    _llm("The model's reply format. Repeat it to compare formats.", "tools|json|choice"),
]
Show = Annotated[str | None, _llm("What the model sees.", "text|picture|both")]
BaseUrl = Annotated[str | None, _llm("The model's server. It receives the API key.", "URL")]
System = Annotated[str | None, _llm("Text to begin the system prompt with.", "TEXT")]
Template = Annotated[str | None, _llm("Jinja blocks that replace parts of the prompt.", "FILE")]
Effort = Annotated[str | None, _llm("Reasoning effort, such as low.", "LEVEL")]
Temperature = Annotated[float | None, _llm("The sampling temperature.", "T")]
MaxTokens = Annotated[int | None, _llm("The token limit of a reply, reasoning included.", "N")]
Price = Annotated[str | None, _llm("Dollars per million input and output tokens.", "IN,OUT")]
Escalate = Annotated[str | None, _llm("A stronger model for stalls.", "PROVIDER:MODEL")]
