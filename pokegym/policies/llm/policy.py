"""A language model as a policy."""

import base64
import copy
import io
import time
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any
from urllib.parse import urlsplit

import gymnasium as gym
import numpy as np
from PIL import Image

from pokegym import images
from pokegym.config.variables import ADDRESS, check_code, variables
from pokegym.emulators import Pixels
from pokegym.envs.episode import Info
from pokegym.errors import UsageError
from pokegym.policies.llm import Answer, Provider, ProviderError, Request, prices, probabilities
from pokegym.policies.llm.heads import make_head
from pokegym.policies.llm.metrics import metrics
from pokegym.policies.llm.model import Model
from pokegym.policies.llm.provider import ProbabilitySource
from pokegym.policies.llm.providers import find_provider
from pokegym.policies.llm.providers.remote import Remote
from pokegym.policies.llm.settings import Settings
from pokegym.policies.llm.state import PolicyState
from pokegym.policies.protocol import Note, Policy, Profile
from pokegym.wrappers.heads import ChoiceHead, Reply
from pokegym.wrappers.heads.history import TurnHistory, stable_length
from pokegym.wrappers.heads.replies import without_thinking
from pokegym.wrappers.heads.template import PromptTemplate
from pokegym.wrappers.text import RenderedObservation

DEFAULT_BUDGET = 5.0  # dollars, for a model that costs any

_EPISODES_AT_ONCE = 8
_SUMMARISE = (
    "You keep the log of a player of a Pokémon game. In at most {} words, say what was achieved, "
    "what failed and what is worth remembering. Reply with the summary alone."
)
_CHARACTERS_A_WORD = 8
_RECORDED = ("tool_calls", "choice", "forecast", "fainted", "invalid", "fallback")
_SPEAKERS = {"instruction": "Instruction from the person watching"}


def make_policy(prefix: str, model: str, /, **policy_args: Any) -> "LLMPolicy":
    """Makes the policy that `PREFIX:MODEL` names; its arguments are fields of `Settings`."""
    settings = Settings.read(policy_args)
    check_code(f"{prefix}:{model}", policy_args)
    stronger = None
    if settings.escalate:
        other, _, name = settings.escalate.partition(":")
        # A price is of one model, and an address and a body of one provider.
        own: dict[str, Any] = {"price": settings.escalate_price}
        own |= {} if other == prefix else {"base_url": None, "extra_body": {}}
        stronger = find_provider(other, name, settings.model_copy(update=own))
    provider = find_provider(prefix, model, settings)
    is_at_home = isinstance(provider, Remote) and provider.url == provider.default_url
    if is_at_home and not settings.base_url and ADDRESS in variables():
        raise UsageError(
            f"{ADDRESS} names no provider, so the key of {prefix} is not sent there. Rename it to "
            f"{prefix.upper()}_BASE_URL, or to COMPATIBLE_BASE_URL."
        )
    return LLMPolicy(provider, stronger)


class LLMPolicy(Policy):
    """Calls a model once a turn. The `stronger` one takes over when the supervisor sees a stall."""

    def __init__(self, provider: Provider, stronger: Provider | None = None) -> None:
        self.provider = provider
        self._settings = settings = provider.settings
        self._models = [Model(each) for each in (provider, stronger) if each]
        self._kind = settings.head_for(only_weighs=provider.probabilities_from == "native")
        self._sources = {model: self._first_source(model.provider) for model in self._models}
        self._labels: list[str] = []  # of the options that are being asked about
        self._began = 0.0, 0.0  # the clock, and the seconds waited, when the turn began
        self._state, self._seed = PolicyState(), 0
        self._template = PromptTemplate.read(settings.template) if settings.template else None
        self._context = settings.context or ("large" if provider.is_hosted else "small")
        self._record: dict[str, Any] = {}  # of the turn in progress
        view = settings.view_for(self._kind)
        aids = {
            "hints": settings.hints,  # the next goal, as a sentence
            "navigation": view == "buttons" and settings.navigation,
            "fallbacks": settings.fallback_after,
            "stand-in": provider.stand_in or settings.stand_in,
        }
        moved = {
            key: each.url
            for key, each in (("base_url", provider), ("escalate_base_url", stronger))
            if isinstance(each, Remote) and each.url != each.default_url
        }
        if moved.get("escalate_base_url") == moved.get("base_url"):
            moved.pop("escalate_base_url", None)
        is_paid = any(prices.is_paid(model.provider) for model in self._models)
        recorded = {"model": provider.model} | settings.recorded() | {"head": self._kind} | moved
        recorded |= {"context": "large"} if self._context == "large" else {}
        recorded |= {"template": self._template.digest} if self._template else {}
        limits = [model.provider.max_workers for model in self._models]
        self.profile = Profile(
            str(provider),
            view=view,
            aids=tuple(aid for aid, given in aids.items() if given),
            settings=recorded,
            env_args={"obs_type": "ram"},
            max_workers=min(limit or _EPISODES_AT_ONCE for limit in limits),
            waits=all(isinstance(model.provider, Remote) for model in self._models),
            default_budget=DEFAULT_BUDGET if is_paid else None,
        )

    def check(self) -> None:
        for model in self._models:
            model.provider.check()

    def wrap(self, env: gym.Env[Any, Any]) -> gym.Env[Any, Any]:
        settings = self._settings.model_copy(update={"head": self._kind, "context": self._context})
        self._head = make_head(env, settings, template=self._template)
        return self._head

    def reset(self, seed: int) -> None:
        self._state, self._seed, self._record = PolicyState(), seed, {}
        for model in self._models:
            model.warned.clear()
        self.journal.count(input_tokens=0, output_tokens=0, invalid_replies=0, fallbacks=0)

    def preview(self, observation: RenderedObservation) -> list[dict[str, Any]]:
        """Returns what the next turn would send, and sends nothing. A routine step sends none."""
        asked = self._requests(observation, self._sources[self._model])
        return [self._model.provider.body(request) for request in asked]

    def next_requests(self, observation: RenderedObservation) -> list[Request]:
        """Returns the next turn's requests, that for a summary included."""
        asked = self._requests(observation, self._sources[self._model])
        return [*filter(None, [self._summary_request()]), *asked] if asked else []

    def act(self, observation: RenderedObservation, info: Info) -> Reply:
        self._record = {}
        if not self._head.is_asking:
            return Reply()
        self._began = time.perf_counter(), self.journal.usage.get("wait_seconds", 0)
        for model in self._models:  # the stronger model too, long before it is needed
            model.caller.check_price(self.journal)
        self._summarise()
        asked, answers = self._ask(observation, self._sources[self._model])
        first, provider = answers[0], self._model.provider
        self._record |= {
            "observation": asked[0].text,
            "reply": first.text,
            "reasoning": first.reasoning,
            "model": first.model or provider.model,
            "stand_in": provider.stand_in or provider.settings.stand_in,
            "place": self._head.base.game_state().map_name,
        }
        if isinstance(provider, Remote):
            self._record["host"] = urlsplit(provider.url).netloc
        shown_again = deque(asked[0].pictures, self._settings.pictures - 1)
        self._state.pictures = list(map(images.encoded, shown_again))
        if not isinstance(self._head, ChoiceHead):
            return Reply(first.text, calls=first.calls, fault=first.fault)
        options = self._head.questions()[0].options
        self._labels = [f"{key}. {text.partition(':')[0]}" for key, text in options.items()]
        reply = probabilities.reply(asked, answers)
        weighed = "tokens" if asked[0].letters else "native" if asked[0].questions else "words"
        self._record["probabilities_from"] = weighed
        if asked[0].letters:
            self._record["mass"] = sum((reply.probabilities or {}).values())
        return reply

    def observe(
        self, observation: RenderedObservation, reward: float, done: bool, info: Info
    ) -> None:
        record, state, journal = self._record, self._state, self.journal
        self._record = {}
        if not record:  # a routine step, or somebody else's action
            return
        if info["invalid"]:
            journal.count(invalid_replies=1, fallbacks=int(info["fallback"]))
        else:
            for message in state.messages if self._head.context.history else ():
                self._head.memory.history.add_message(message)
            state.messages = []
        waited = journal.usage.get("wait_seconds", 0) - self._began[1]
        thoughts = filter(None, (record["reasoning"], info.get("reasoning")))
        record |= {key: info[key] for key in _RECORDED if key in info} | {
            "reasoning": "\n".join(thoughts),
            "result": " ".join(filter(None, (info["reason"], info["text"]))),
            "reward": reward,
            "seconds": round(max(time.perf_counter() - self._began[0] - waited, 0), 4),
        }
        if chances := info.get("probabilities"):  # the bars are labelled with these keys
            record["probabilities"] = dict(zip(self._labels, chances.values(), strict=True))
            record["options"] = list(chances)
        journal.end_turn(info["action"] or "invalid reply", **record)
        if state.escalated == 1:
            self._step_down()
        state.escalated = max(state.escalated - 1, 0)

    def tell(self, note: Note) -> None:
        state = self._state
        state.tell(f"{_SPEAKERS.get(note.kind, 'From the supervisor')}: {note.text}")
        if note.kind == "stall" and len(self._models) > 1:
            if not state.escalated:
                self.journal.add_aid("model swaps")
                self.journal.emit("escalation", f"{self._models[1].provider} takes over.")
            state.escalated = self._settings.escalate_turns
        elif note.kind == "recovered" and state.escalated:
            self._step_down()

    def report(self, turns: Sequence[Sequence[Mapping[str, Any]]]) -> dict[str, Any]:
        return {"llm": metrics(turns) | {"context": asdict(self._head.context)}}

    def get_state(self) -> Any:
        return asdict(self._state)

    def set_state(self, state: Any) -> None:
        state = copy.deepcopy(state)
        if "lines" in state:  # release 1.0 kept the history here
            past = {key: state.pop(key) for key in ("turn", "summary", "lines", "places")}
            self._head.memory.history = TurnHistory(**past)
        self._state = PolicyState(**state)

    def close(self) -> None:
        for model in self._models:
            model.provider.close()

    @property
    def _model(self) -> Model:
        return self._models[-1 if self._state.escalated else 0]

    def _first_source(self, provider: Provider) -> ProbabilitySource:
        settings = self._settings
        if provider.probabilities_from == "native":
            if self._kind != "choice" or settings.show != "text":
                raise UsageError(f"{provider} only weighs options: use --head choice --show text.")
            return "native"
        reasons = settings.effort not in (None, "none")  # its first token is then a thought
        return settings.probabilities_from or ("words" if reasons else provider.probabilities_from)

    def _step_down(self) -> None:
        self._state.escalated = 0
        self.journal.emit("escalation", f"{self._models[0].provider} plays again.")

    def _requests(
        self, observation: RenderedObservation, source: ProbabilitySource
    ) -> list[Request]:
        head, text = self._head, self._head.prompt(self._state.messages)
        pictures = [base64.b64decode(png) for png in self._state.pictures]
        if "picture" in observation:
            pictures.append(images.png(observation["picture"], level=1))
        request = Request(
            head.instructions,
            text,
            self._model.max_tokens,
            pictures=tuple(pictures),
            tools=head.tools,
            stable=stable_length(text),
            seed=hash((self._seed, head.base.episode.progress.steps)) % 2**32,
        )
        if not isinstance(head, ChoiceHead):
            return [request]
        return probabilities.requests(request, head, source) if head.is_asking else []

    def _ask(
        self, observation: RenderedObservation, source: ProbabilitySource
    ) -> tuple[list[Request], list[Answer]]:
        """Makes the turn's calls. The first shows what a server lacks, within the budget."""
        model, asked = self._model, self._requests(observation, source)
        answers: list[Answer] = []
        names = {png: self.journal.keep_picture(_pixels(png)) for png in asked[0].pictures}
        self._record = {"pictures": [names[png] for png in asked[0].pictures], "latency": 0.0}
        for request in asked:
            try:
                answer = model.ask(request, self.journal, names)
            except ProviderError as error:
                refused = error.status not in (None, 401, 402) and not error.transient
                if refused and request.tools and "tool" in str(error).lower():
                    raise ProviderError(f"{error} If it has no tools, use --head json.") from None
                if not (refused and request.letters and "logprobs" in str(error).lower()):
                    raise
                answer = Answer()
            self._record["latency"] = round(self._record["latency"] + model.latency, 4)
            if request.letters and not answers and self._needs_words(request, answer):
                return self._ask(observation, "words")
            answers.append(answer)
        return asked, answers

    def _needs_words(self, request: Request, answer: Answer) -> bool:
        """Returns whether a first token is of no use, and notes if that will stay so."""
        model, lasts = self._model, True
        if answer.tokens is None and not answer.reasoning:
            lack = "gives no log-probabilities"
        elif probabilities.thinks_first(request, answer):
            lack = "does not begin with its answer"
        elif probabilities.mass(request, answer) < probabilities.MIN_MASS:
            lack, lasts = "at times puts next to no probability on the letters", False
        else:
            return False
        if self._settings.probabilities_from:
            if lasts:
                hint = "Use --policy-arg probabilities_from=words."
                raise ProviderError(f"{model.provider} {lack}. {hint}")
            return False
        model.warn(f"{model.provider} {lack}, so it is asked to write probabilities.", self.journal)
        if lasts:
            self._sources[model] = "words"
        return True

    def _summary_request(self) -> Request | None:
        head, settings = self._head, self._settings
        wanted = settings.summaries or ("plain" if self._kind == "choice" else "model")
        can_write = self.provider.probabilities_from != "native"
        if not ((folded := head.memory.history.folded) and wanted == "model" and can_write):
            return None
        system = _SUMMARISE.format(head.context.summary // _CHARACTERS_A_WORD)
        return Request(system, folded, settings.max_tokens, purpose="summary")

    def _summarise(self) -> None:
        if request := self._summary_request():
            answer = self._models[0].ask(request, self.journal, {})
            if not (summary := "" if answer.fault else without_thinking(answer.text)):
                self.journal.emit("warning", "The model gave no summary, so a plain one stands in.")
                self.journal.count(summary_fallbacks=1)
            self._head.summarise(summary)


def _pixels(png: bytes) -> Pixels:
    return np.asarray(Image.open(io.BytesIO(png)))
