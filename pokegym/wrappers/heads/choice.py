"""The multiple-choice head."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from string import ascii_letters
from typing import Any, Literal, get_args

import gymnasium as gym

from pokegym.envs.episode import EndReason, StepResult
from pokegym.errors import UsageError
from pokegym.games.parts import MenuKind
from pokegym.skills import Option, OptionKind, Result
from pokegym.skills.battle.turns import must_switch
from pokegym.skills.menus.navigation import is_open, quoted
from pokegym.skills.options import MORE
from pokegym.skills.outcome import Skill
from pokegym.wrappers.heads.head import Head, Turn
from pokegym.wrappers.heads.replies import InvalidReplyError, Reply, json_objects, without_thinking

Pick = Literal["best", "sample"]

LETTERS = ascii_letters.swapcase()  # capitals first
ONE_LETTER = "Answer with one letter."  # the last line of the text
MAX_FORCED_OPTIONS = 30  # states with only one option that a turn plays through

_BARE_LETTER = re.compile(r"\W*(?:(?i:answer|option)\W+)?([A-Za-z])(?:[.):].*|\W*)", re.DOTALL)


@dataclass(frozen=True)
class ChoiceQuestion:
    """A multiple-choice question for the model.

    Attributes:
        name: `"choice"` or `"faint"`. The first option of `"faint"` is yes.
        text: The question.
        options: Each option's description, by its letter.
        ids: Each option's stable id, in the same order.
    """

    name: str
    text: str
    options: Mapping[str, str]
    ids: tuple[str, ...]

    def __str__(self) -> str:
        return "\n".join([self.text, *(f"{key}. {text}" for key, text in self.options.items())])


FAINT = ChoiceQuestion(
    "faint", "Will our Pokémon faint in this turn?", {"A": "Yes.", "B": "No."}, ("yes", "no")
)


class ChoiceHead(Head):
    """A head in which the model chooses among lettered options, listed at the end of the text.

    ```python
    env = ChoiceHead(gym.make("PokemonRed-v0"))
    observation, info = env.reset(seed=0)
    observation, reward, terminated, truncated, info = env.step("A")
    ```

    An action is a letter, weights by letter or option id, a `Reply`, or text that contains
    `{"probabilities": {...}, "faint": p}`. The step plays the option, and continues while only one
    option is legal. If a start has only one, `questions()` is empty and any reply plays it.

    `info` gains `choice`, and `probabilities` by option id. In a battle turn it also gains
    `forecast` and `fainted`. `fainted` is `None` if a step limit cut the turn short.

    Args:
        env: An env in any view.
        pick: `"best"` takes the likeliest option and breaks ties at random. `"sample"` samples
            from the probabilities.
        forecast: If false, a battle turn has no second question.
        **keywords: The arguments of `Head`.
    """

    _instructions = "You are playing a Pokémon game. Choose the option that best serves the goal."
    _with_map = False  # no option takes a cell

    def __init__(
        self, env: gym.Env[Any, Any], *, pick: Pick = "best", forecast: bool = True, **keywords: Any
    ) -> None:
        if pick not in get_args(Pick):
            raise UsageError.unknown("pick", pick, get_args(Pick))
        gym.utils.RecordConstructorArgs.__init__(self, pick=pick, forecast=forecast, **keywords)
        super().__init__(env, **keywords)
        self._pick, self._forecasts = pick, forecast

    def legal_options(self) -> list[Option]:
        """Returns what can be done now, in the order of the letters."""
        return self._page()

    def questions(self) -> tuple[ChoiceQuestion, ...]:
        """Returns what is asked now: nothing, the choice, or the choice and the forecast."""
        options, state = self.legal_options(), self.base.game_state()
        if len(options) == 1:
            return ()
        lettered = {key: option.description for key, option in zip(LETTERS, options, strict=False)}
        choice = ChoiceQuestion("choice", "What next?", lettered, tuple(o.id for o in options))
        is_turn = is_open(state, MenuKind.BATTLE, MenuKind.MOVES, MenuKind.BAG)
        forecasts = self._forecasts and state.battle and is_turn and not must_switch(state)
        return (choice, FAINT) if forecasts else (choice,)

    def ask(self, question: ChoiceQuestion) -> str:
        """Returns a question as the prompt words it, without the line on how to answer."""
        return self._template.render("question", str(question), question=question)

    def reply_for(self, option: Option) -> Reply:
        page = self.legal_options()
        return Reply(LETTERS[page.index(option) if option in page else len(page) - 1])

    @property
    def is_asking(self) -> bool:
        return bool(self.questions())

    def step(self, action: Any) -> StepResult:
        result = super().step(action if self.questions() else None)
        info = result[-1]
        if info.get("fainted", False) is None and self.base.episode.end_reason is EndReason.GOAL:
            info["fainted"] = False  # the battle was won while its last text was being read
        return result

    def _question(self) -> str:
        return "".join(f"{self.ask(each)}\n{ONE_LETTER}" for each in self.questions()[:1])

    def _plan(self, reply: Reply, turn: Turn) -> Skill:
        options, questions = self.legal_options(), self.questions()
        if not questions:
            return self._play(options[0], turn)
        given, forecast, reasoning = _read(reply)
        turn.info["reasoning"] = reasoning
        weights = _weights(given, questions[0])
        turn.info["probabilities"] = dict(zip(questions[0].ids, weights, strict=True))
        if self._pick == "best":
            weights = [float(weight == max(weights)) for weight in weights]
        option = self._rng().choices(options, weights)[0]
        if FAINT in questions and option.id != MORE:
            is_probability = _is_weight(forecast) and forecast <= 1
            turn.info |= {"forecast": float(forecast) if is_probability else None, "fainted": None}
        return self._play(option, turn)

    def _default(self, turn: Turn) -> Skill:
        return self._play(self._rng().choice(self.legal_options()), turn)

    def _play(self, option: Option, turn: Turn) -> Skill:
        turn.action, turn.info["choice"] = title(option), option.id
        for _ in range(1 + MAX_FORCED_OPTIONS):
            skill = self._take(option)
            watches = turn.info.get("fainted", False) is None
            outcome = yield from self._watch(skill, turn) if watches else skill
            turn.outcomes.append(outcome)
            option, *others = self.legal_options()
            if watches and option.kind is not OptionKind.CONTINUE:
                turn.info["fainted"] = bool(turn.info["fainted"])
            if others or outcome.result is Result.IMPOSSIBLE:
                break
        return outcome

    def _watch(self, skill: Skill, turn: Turn) -> Skill:
        """Checks for a faint after every press, since a lost battle heals the party."""
        look = self.base.game_state
        standing = sum(member.hp > 0 for member in look().party)
        try:
            while True:
                yield next(skill)
                state = look()
                ours = state.battle.player if state.battle else None
                fewer = sum(member.hp > 0 for member in state.party) < standing
                if fewer or state.blacking_out or (ours and not ours.hp):
                    turn.info["fainted"] = True
        except StopIteration as end:
            return end.value  # type: ignore[no-any-return]


def title(option: Option) -> str:
    """Returns an option as the title of a turn."""
    return option.description.partition(":")[0]


def _read(reply: Reply) -> tuple[Mapping[str, Any], Any, str]:
    """Returns a reply's weights, forecast and reasoning."""
    if reply.probabilities is not None:
        return reply.probabilities, reply.forecast, ""
    for value in sorted(json_objects(reply.text), key=lambda each: "probabilities" not in each):
        forecast, reasoning = value.pop("faint", reply.forecast), str(value.pop("reasoning", ""))
        if isinstance(given := value.get("probabilities", value), dict) and given:
            return given, forecast, reasoning
    if letter := _BARE_LETTER.fullmatch(without_thinking(reply.text)):
        return {letter[1]: 1}, reply.forecast, ""
    raise InvalidReplyError("It holds neither probabilities nor an option's letter.")


def _weights(given: Mapping[str, Any], question: ChoiceQuestion) -> list[float]:
    """Returns the probability of each option; those that are not named get none."""
    letters = list(question.options)
    index = {letter.lower(): n for n, letter in enumerate(letters)}
    index |= {key: n for keys in (letters, question.ids) for n, key in enumerate(keys)}
    weights = [0.0] * len(letters)
    for key, weight in given.items():
        if key not in index:
            raise InvalidReplyError(f"There is no option {quoted(key)}, only A to {letters[-1]}.")
        if not _is_weight(weight):
            raise InvalidReplyError(f"{quoted(weight)} is no probability.")
        weights[index[key]] += float(weight)
    if not 0 < (total := sum(weights)) < math.inf:
        raise InvalidReplyError("It gives no option any probability.")
    return [weight / total for weight in weights]


def _is_weight(value: Any) -> bool:
    return hasattr(value, "__float__") and not isinstance(value, bool) and 0 <= value < 1e300
