"""Calling one model, with workarounds for what it or its server lacks."""

import re
import secrets
from collections.abc import Mapping
from dataclasses import replace

from pokegym.policies.llm.caller import Caller
from pokegym.policies.llm.provider import CUT, LOWEST_CAP, Answer, Provider, ProviderError, Request
from pokegym.policies.llm.providers.remote import Remote
from pokegym.policies.protocol import Journal
from pokegym.wrappers.heads.context import estimate_tokens
from pokegym.wrappers.heads.replies import without_thinking

HIGHEST_CAP = 16_384  # tokens that the default cap on a reply can grow to

_PIECE = re.compile(r"[^\W\d]+|\d+|[^\w\s]+")  # tokenizers split at least this finely, or nearly
_TOKENS_A_PIECE = 0.75
_PADDING = 64  # words that make a prompt longer, to see whether it is cut


class Model:
    """A provider, and the limits that its calls have revealed."""

    def __init__(self, provider: Provider) -> None:
        self.provider, self.caller = provider, Caller(provider)
        self.latency = 0.0  # seconds of the call that gave the last answer
        self.warned: set[str] = set()  # in this episode
        self._remote = provider if isinstance(provider, Remote) else None
        self._is_cap_given = "max_tokens" in provider.settings.model_fields_set
        self._cap = provider.settings.max_tokens
        self._read_whole = 0  # tokens of a prompt that its server has shown to take uncut

    @property
    def max_tokens(self) -> int:
        """The cap on a reply: the user's, or the default with room for the model's thinking."""
        thinking = self._remote.thinking_tokens if self._remote else 0
        return self._cap + (0 if self._is_cap_given else thinking)

    def ask(self, request: Request, journal: Journal, names: Mapping[bytes, str]) -> Answer:
        """Returns an answer to the whole prompt, as `Caller.ask` does."""
        while True:
            if not request.letters:
                request = replace(request, max_tokens=self.max_tokens)
            try:
                answer = self.caller.ask(request, journal, names)
            except ProviderError as error:
                if not (error.status in (400, 403) and self._remote and self._remote.adapt(error)):
                    raise
                journal.emit("retry", str(error), wait=0)
                continue
            self.latency = self.caller.latency
            self._check_whole(request, answer, journal, names)
            if self._remote and self._remote.warning:
                self.warn(self._remote.warning, journal)
            if request.letters or answer.fault != CUT:
                return answer
            if (
                answer.calls
                or without_thinking(answer.text)
                or self._is_cap_given
                or self._cap >= HIGHEST_CAP
            ):
                cut = "had replies cut at the token cap, which are invalid. See --max-tokens."
                self.warn(f"{self.provider} {cut}", journal)
                return answer
            self._cap = min(2 * self._cap, HIGHEST_CAP)  # all of it went into thinking
            journal.emit("retry", f"The cap on a reply rises to {self.max_tokens:,}.", wait=0)

    def warn(self, text: str, journal: Journal) -> None:
        """Records a warning, once in an episode."""
        if text not in self.warned:
            self.warned.add(text)
            journal.emit("warning", text)

    def _check_whole(
        self, request: Request, answer: Answer, journal: Journal, names: Mapping[bytes, str]
    ) -> None:
        """Raises `ProviderError` if a server cuts the prompt or drops the tools, as some do."""
        provider, read = self.provider, _tokens_read(answer)
        if not self._remote or provider.settings.stand_in:
            if 0 < read < _least_tokens(request):
                self.warn(f"{provider} reports fewer input tokens than its prompts hold.", journal)
            return
        sent = estimate_tokens(request.system, request.text, request.tools)
        fills_context = any(abs(read - 2**power) <= 8 for power in range(9, 20))
        if not 0 < read < (sent if fills_context else sent / 2) or sent <= self._read_whole:
            return
        # Tokenizers differ, and some servers do not count what they had cached. But a longer
        # prompt with a new beginning must count for more.
        system = f"{secrets.token_hex(4)}{' and' * _PADDING}\n{request.system}"
        longer = replace(request, system=system, purpose="check")
        if not (request.letters or self._remote.thinking_tokens):
            longer = replace(longer, max_tokens=LOWEST_CAP)
        again = _tokens_read(self.caller.ask(longer, journal, names))
        if 0 < again < max(read + _PADDING // 4, _least_tokens(longer)):
            tools = " If it drops the tools, use --head json." * bool(request.tools)
            raise ProviderError(
                f"The server of {provider} cuts the prompt: it read {read:,} of about {sent:,} "
                f"tokens. Raise its context length (Ollama: OLLAMA_CONTEXT_LENGTH).{tools}"
            )
        self._read_whole = sent + _PADDING


def _tokens_read(answer: Answer) -> int:
    return answer.usage.input_tokens if answer.usage else 0


def _least_tokens(request: Request) -> int:
    """Returns fewer tokens than any model makes of a request, however it lays out the tools."""
    words = [request.system, request.text]
    for tool in request.tools:
        words += [tool["name"], tool["description"], *tool["parameters"]["properties"]]
    return int(_TOKENS_A_PIECE * len(_PIECE.findall(" ".join(words))))
