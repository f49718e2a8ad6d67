"""A setting that changes with the training's steps."""

from collections.abc import Mapping
from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError

from pokegym.config.validation import Whole, error_text

Scheduled = float | dict[int, float]  # a constant, or values by step


def value_at(setting: Scheduled, steps: int) -> float:
    """Returns a setting's value: on a line between its points, and constant outside them."""
    if isinstance(setting, Mapping):
        return float(np.interp(steps, list(setting), list(setting.values())))
    return setting


def check_setting(number: Any, value: object) -> Scheduled:
    """Returns a setting whose values are of the type `number`, or raises `ValueError`."""
    finite = Annotated[number, Field(allow_inf_nan=False)]
    try:
        if isinstance(value, Mapping) and value:
            return dict(sorted(TypeAdapter(dict[Whole, finite]).validate_python(value).items()))
        return float(TypeAdapter(finite).validate_python(value))
    except ValidationError as error:
        raise ValueError(error_text(error.errors()[0], "")) from None


def scheduled(number: Any) -> BeforeValidator:
    """Returns that check, for use in `Annotated`."""
    return BeforeValidator(lambda value: check_setting(number, value))
