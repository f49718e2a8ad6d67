"""A model's metrics in an evaluation's report. A stand-in's turns count in none of them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

MIN_FORECASTS = 50  # below which the sample is called too small
MIN_OF_EACH = 5  # likewise, for faints and for turns without one
_ROUNDING = 1e-12  # a spread of means below this is none
_RESAMPLES = 2_000

Turn = Mapping[str, Any]


def metrics(episodes: Sequence[Sequence[Turn]]) -> dict[str, Any]:
    """Returns the metrics of each episode's turns, as JSON values."""
    every = [turn for turns in episodes for turn in turns if "stand_in" in turn]
    turns = [turn for turn in every if not turn["stand_in"]]
    found: dict[str, Any] = {"turns": len(turns), "stand_in_turns": len(every) - len(turns)}
    if not turns:
        return found
    used: Counter[str] = Counter()
    for turn in turns:
        used.update(turn["usage"])
    latencies = [turn["latency"] for turn in turns]
    seconds = max(sum(turn["seconds"] for turn in turns), 1e-9)
    masses = [turn["mass"] for turn in turns if "mass" in turn]
    return found | {
        "models": dict(Counter(turn["model"] for turn in turns)),
        "hosts": dict(Counter(turn["host"] for turn in turns if "host" in turn)),
        "latency_median": float(np.median(latencies)),
        "latency_p95": float(np.quantile(latencies, 0.95)),
        "decisions_per_second": len(turns) / seconds,
        "dollars_per_hour": None if used["unpriced_calls"] else used["cost_usd"] / seconds * 3600,
        "invalid_rate": sum(turn["invalid"] for turn in turns) / len(turns),
        "fallback_rate": sum(turn["fallback"] for turn in turns) / len(turns),
        "mean_mass": float(np.mean(masses)) if masses else None,
        "forecasts": forecasts([turn for turn in turns if "fainted" in turn]),
    }


def forecasts(turns: Sequence[Turn]) -> dict[str, Any] | None:
    """Returns the Brier score beside that of always forecasting the base rate.

    The intervals are 95% percentile bootstraps over forecasts; `None` if nothing varies.
    """
    if not turns:
        return None
    pairs = [
        (t["forecast"], t["fainted"]) for t in turns if None not in (t["forecast"], t["fainted"])
    ]
    count, faints = len(pairs), sum(fainted for _, fainted in pairs)
    found = {
        "count": count,
        "unscored": len(turns) - count,
        "faints": faints,
        "too_small": count < MIN_FORECASTS or min(faints, count - faints) < MIN_OF_EACH,
    }
    if not pairs:
        return found
    said, happened = np.array(pairs, float).T
    errors, rate, rng = (said - happened) ** 2, faints / count, np.random.default_rng(0)
    draws = (rng.integers(count, size=count) for _ in range(_RESAMPLES))
    scores, rates = np.array([(errors[d].mean(), happened[d].mean()) for d in draws]).T

    def interval(values: Any) -> list[float] | None:
        return np.quantile(values, [0.025, 0.975]).tolist() if np.ptp(values) > _ROUNDING else None

    return found | {
        "base_rate": rate,
        "brier": float(errors.mean()),
        "brier_interval": interval(scores),
        "constant_brier": rate * (1 - rate),
        "excess_interval": interval(scores - rates * (1 - rates)),
    }


def lines(found: Mapping[str, Any]) -> dict[str, str]:
    """Returns what `metrics` gave as labelled lines for a terminal."""
    shown = {}
    if found["stand_in_turns"]:
        shown["Stand-in"] = f"answered {found['stand_in_turns']:,} turns, which count for no model"
    if not found["turns"]:
        return shown or {"Model": "took no turn; if the budget ended it, raise that or play fewer"}
    hourly, mass = found["dollars_per_hour"], found["mean_mass"]
    shown |= {
        "Answered by": ", ".join(f"{name} ({n:,} turns)" for name, n in found["models"].items()),
        "Latency": f"median {found['latency_median']:.2f} s, 95th percentile "
        f"{found['latency_p95']:.2f} s, without retries",
        "Pace": f"{found['decisions_per_second']:.2f} decisions a second, "
        + (
            "at an unknown price, which the cost leaves out"
            if hourly is None
            else f"${hourly:,.2f} an hour"
        ),
        "Replies": f"{found['invalid_rate']:.1%} invalid, {found['fallback_rate']:.1%} fallbacks"
        + ("" if mass is None else f"; the options' letters had {mass:.0%} of the probability"),
    }
    if each := found["forecasts"]:
        text = f"{each['count']} scored, {each['unscored']} not"
        if each["count"]:
            bounds = " [{:.3f}, {:.3f}]".format(*pair) if (pair := each["brier_interval"]) else ""
            text += (
                f"; Brier {each['brier']:.3f}{bounds} against {each['constant_brier']:.3f} for "
                f"the base rate of {each['base_rate']:.1%} as a constant"
            )
        shown["Forecasts"] = text + "; the sample is too small to tell" * each["too_small"]
    return shown
