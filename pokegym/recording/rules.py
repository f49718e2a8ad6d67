"""The limits, supervision and storage settings of one episode."""

import math
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, ConfigDict, TypeAdapter

from pokegym.config.validation import Amount, Count, StrictModel, Whole
from pokegym.policies import Profile

UNLIMITED = "unlimited"


def _budget(value: Any) -> Any:
    if isinstance(value, str) and value.lower() in (UNLIMITED, "none"):
        return UNLIMITED
    return value if value is None else _DOLLARS.validate_python(value)


_DOLLARS = TypeAdapter(Amount, config=ConfigDict(allow_inf_nan=False))
# `None` stands for the policy's default.
Budget = Annotated[float | Literal["unlimited"] | None, BeforeValidator(_budget)]


class Supervision(StrictModel):
    """Rolls an episode back to its last milestone after a blackout or a stall.

    Attributes:
        rollbacks: The most rollbacks to one milestone. With 0, the policy is only notified.
        stall_steps: Steps without progress that count as a stall. Defaults to the env's limit.
    """

    rollbacks: Whole = 3
    stall_steps: Count | None = None


class Storage(StrictModel):
    """What a run stores besides its log.

    Attributes:
        frames: Store every step's screen, so that the run can be viewed without a ROM.
        checkpoint_seconds: CPU seconds between checkpoints. Fewer make seeking faster.
        checkpoint_megabytes: The disk limit for checkpoints. Milestones and saves always stay.
    """

    frames: bool = False
    checkpoint_seconds: Amount = 1.5
    checkpoint_megabytes: Amount = 120


class Rules(StrictModel):
    """The limits, supervision and storage settings of one episode.

    Example:
        ```python
        rules = Rules(max_turns=200, budget=0.50, supervisor=Supervision(rollbacks=2))
        ```

    Attributes:
        max_turns: The most turns that the policy may take.
        budget: Dollars to spend, or `"unlimited"`. Defaults to the policy's `default_budget`.
        supervisor: Turns on rollbacks after a blackout or a stall.
        storage: What the run stores besides its log.
    """

    max_turns: Count | None = None
    budget: Budget = None
    supervisor: Supervision | None = None
    storage: Storage = Storage()

    def for_policy(self, profile: Profile) -> Self:
        """Returns the rules with the policy's default budget, if they give none."""
        if self.budget is not None:
            return self
        return self.model_copy(update={"budget": profile.default_budget})

    def split(self, profile: Profile, episodes: int) -> Self:
        """Returns the rules of each of several episodes, which share the budget evenly."""
        total = self.for_policy(profile)
        if math.isinf(total.dollars):
            return total
        return self.model_copy(update={"budget": total.dollars / episodes})

    @property
    def dollars(self) -> float:
        """The budget as a number, which is infinite if there is none."""
        return math.inf if self.budget is None or self.budget == "unlimited" else self.budget

    @property
    def aids(self) -> tuple[str, ...]:
        """The help that these rules give."""
        if self.supervisor is None:
            return ()
        return ("rollback",) if self.supervisor.rollbacks else ("supervisor notes",)


def _supervision(value: object) -> object:
    return ({} if value else None) if isinstance(value, bool) else value


SupervisorSetting = Annotated[Supervision | None, BeforeValidator(_supervision)]  # or a switch
