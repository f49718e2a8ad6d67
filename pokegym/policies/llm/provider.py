"""What a provider is asked, and what it answers."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from pokegym.errors import PokegymError
from pokegym.policies.llm.settings import Settings
from pokegym.wrappers.heads import Call, Question

ProbabilitySource = Literal["native", "tokens", "words"]

LOWEST_CAP = 16  # tokens of a reply; OpenAI takes no lower one
CUT = "It was cut off at the token cap. Be briefer."
REFUSED = "It was a refusal."


@dataclass(frozen=True)
class Request:
    """One call. It stands alone: no earlier message or tool call is replayed.

    Attributes:
        system: The stable prefix.
        text: The past in short, and the present.
        max_tokens: The most that may be written, reasoning included.
        pictures: PNG files, the present one last.
        tools: Each tool's `name`, `description` and `parameters`.
        letters: If given, the probabilities of the first token are wanted, for these.
        questions: What to put probabilities on, if `probabilities_from` is `"native"`.
        purpose: Why it is made.
        seed: For a provider that samples on this machine.
    """

    system: str
    text: str
    max_tokens: int
    _: KW_ONLY
    pictures: tuple[bytes, ...] = ()
    tools: tuple[Mapping[str, Any], ...] = ()
    letters: tuple[str, ...] = ()
    questions: tuple[Question, ...] = ()
    purpose: Literal["turn", "forecast", "summary", "check"] = "turn"
    seed: int = 0


@dataclass(frozen=True)
class Usage:
    """What a call took.

    Attributes:
        input_tokens: All that were read, the cached ones included.
        output_tokens: All that were written, reasoning included.
        cache_read_tokens: Those of the input that came from the provider's cache.
        cache_write_tokens: Those of the input that went into it.
        cost_usd: The cost, where the provider states it.
    """

    input_tokens: int = 0
    output_tokens: int = 0
    _: KW_ONLY
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    cost_usd: float | None = None


@dataclass(frozen=True)
class Answer:
    """What came back.

    Attributes:
        text: What the model wrote.
        calls: The tools that it called.
        reasoning: Its thinking, or the provider's summary of that.
        tokens: The probabilities of the likeliest first tokens.
        probabilities: For each question by name, a probability by letter.
        fault: Why it cannot be acted on: it was cut off, or a refusal.
        usage: `None` if the provider did not say; the worst case is then charged.
        model: The version that answered.
        raw: The reply as it came, as JSON values.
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
    """A call failed.

    Attributes:
        status: The HTTP status, if there was one.
        transient: Whether the same call may work later.
        retry_after: The seconds that the provider asked to wait.
        maybe_billed: Whether the provider may have done the work all the same.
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
    """A way to ask a model. Only `answer` must be written; it makes one try and never waits.

    Attributes:
        name: The prefix that it goes by.
        model: The model that is asked for.
        settings: The policy's settings as attributes, such as `temperature`, `effort`, `timeout`.
        probabilities_from: `"native"` if it answers `Request.questions`, `"tokens"` if it weighs
            `Request.letters`, or `"words"` if the model writes them as JSON.
        free: Whether calls cost nothing.
        price: Dollars for a million tokens in and out, if the price table does not know them.
        priced_as: Its id in the price table.
        stand_in: Whether it is no model. Its answers are marked, and kept out of the figures.
        max_workers: The processes that should ask it at once, at most.
    """

    name = "custom"
    probabilities_from: ProbabilitySource = "words"
    free = False
    price: tuple[float, float] | None = None
    priced_as: str | None = None
    stand_in = False
    max_workers: int | None = None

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
        """Asks the model, or raises `ProviderError`."""
        raise NotImplementedError

    def close(self) -> None:
        """Frees what it holds."""
