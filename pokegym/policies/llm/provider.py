"""The provider interface: requests, answers and errors."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from pokegym.errors import PokegymError
from pokegym.policies.llm.settings import Settings
from pokegym.wrappers.heads import Call, ChoiceQuestion

ProbabilitySource = Literal["native", "tokens", "words"]

LOWEST_CAP = 16  # tokens of a reply; OpenAI takes no lower one
CUT = "It was cut off at the token cap. Be briefer."
REFUSED = "It was a refusal."


@dataclass(frozen=True)
class Request:
    """One call to a model. It is self-contained: no earlier messages are sent.

    Attributes:
        system: The system prompt, which stays the same between turns.
        text: The user message: a short history, then the current state.
        max_tokens: The limit on output tokens, reasoning included.
        pictures: PNG files. The current screen is last.
        tools: Each tool's `name`, `description` and `parameters`.
        letters: If not empty, the letters whose first-token probabilities are wanted.
        questions: The multiple-choice questions, if `probabilities_from` is `"native"`.
        purpose: Why the call is made.
        seed: A sampling seed for local models.
        stable: How many of the text's first characters are likely to begin the next turn's too.
    """

    system: str
    text: str
    max_tokens: int
    _: KW_ONLY
    pictures: tuple[bytes, ...] = ()
    tools: tuple[Mapping[str, Any], ...] = ()
    letters: tuple[str, ...] = ()
    questions: tuple[ChoiceQuestion, ...] = ()
    purpose: Literal["turn", "forecast", "summary", "check"] = "turn"
    seed: int = 0
    stable: int = 0


@dataclass(frozen=True)
class Usage:
    """The tokens and cost of one call.

    Attributes:
        input_tokens: Input tokens, cached ones included.
        output_tokens: Output tokens, reasoning included.
        cache_read_tokens: Input tokens read from the provider's cache.
        cache_write_tokens: Input tokens written to that cache.
        cost_usd: The cost, if the provider reports it.
    """

    input_tokens: int = 0
    output_tokens: int = 0
    _: KW_ONLY
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    cost_usd: float | None = None


@dataclass(frozen=True)
class Answer:
    """A model's response to a `Request`.

    Attributes:
        text: The output text.
        calls: The tool calls.
        reasoning: The model's reasoning, or the provider's summary of it.
        tokens: The probabilities of the likeliest first tokens.
        probabilities: For each question by name, a probability for each letter.
        fault: Why the response is unusable, such as a cut-off or a refusal.
        usage: The tokens used. With `None`, the worst-case cost is charged.
        model: The model version that answered.
        raw: The raw response, as JSON values.
    """

    text: str = ""
    _: KW_ONLY
    calls: tuple[Call, ...] = ()
    reasoning: str = ""
    tokens: Mapping[str, float] | None = None
    probabilities: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    fault: str = ""
    usage: Usage | None = None
    model: str = ""
    raw: Any = None


class ProviderError(PokegymError):
    """A call to a provider failed.

    Attributes:
        status: The HTTP status, if there was one.
        transient: Whether a retry may succeed.
        retry_after: Seconds that the provider asked to wait.
        maybe_billed: Whether the provider may have charged for the call anyway.
    """

    def __init__(
        self,
        message: str,
        *,
        status: int | None = None,
        transient: bool = False,
        retry_after: float | None = None,
        maybe_billed: bool = False,
    ) -> None:
        super().__init__(message)
        self.status, self.transient = status, transient
        self.retry_after, self.maybe_billed = retry_after, maybe_billed


class Provider:
    """The base class of model providers. Only `answer` is required; pokegym does the retries.

    Example:
        ```python
        class Mine(Provider):
            free = True

            def answer(self, request):
                return Answer(my_model(request.system, request.text))
        ```

    Attributes:
        name: The prefix in `PROVIDER:MODEL`.
        model: The model's name.
        settings: The policy's settings as attributes, such as `temperature` and `timeout`.
        probabilities_from: `"native"` if it answers `Request.questions`, `"tokens"` if it scores
            `Request.letters`, or `"words"` if the model writes probabilities as JSON.
        free: Whether calls cost nothing.
        price: Dollars for a million input and output tokens. It overrides the price table.
        priced_as: The provider's id in the price table.
        stand_in: Whether it is a mock. Its turns are then left out of the model's metrics.
        max_workers: The most processes that should call it at once.
        is_hosted: Whether it is a large model on another machine, which gets the large context.
    """

    name = "custom"
    probabilities_from: ProbabilitySource = "words"
    free = False
    price: tuple[float, float] | None = None
    priced_as: str | None = None
    stand_in = False
    max_workers: int | None = None
    is_hosted = False

    def __init__(self, model: str = "", settings: Settings | None = None) -> None:
        self.model, self.settings = model or type(self).__name__, settings or Settings()

    def __str__(self) -> str:
        return f"{self.name}:{self.model}"

    def check(self) -> None:
        """Raises a `PokegymError` if it cannot answer. It must cost nothing."""

    def body(self, request: Request) -> dict[str, Any]:
        """Returns exactly what `answer` would send, as JSON values and without any key."""
        return {"system": request.system, "text": request.text, "tools": list(request.tools)}

    def answer(self, request: Request) -> Answer:
        """Calls the model once, or raises `ProviderError`."""
        raise NotImplementedError

    def close(self) -> None:
        """Releases its resources."""
