"""Metrics as text, and rankings as tables. A name from a user or a model stays text in each."""

import csv
import hashlib
import io
import re
from collections.abc import Mapping, Sequence
from typing import Any

from pokegym.recording.units import amount, dollars
from pokegym.tasks.scores import GAME, SCORES, STANDARD

Ranked = Mapping[str, Any]  # what `Ranking.to_json` gives
Table = tuple[list[str], list[list[str]]]  # a header and rows

_MARKUP = re.compile(r"[\\`*_\[\]<>|&!#~$:@]|(?<=www)\.")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@])")  # some spreadsheets split at semicolons
_LONGEST_VALUE = 32  # characters of a setting in the name of a row
_NOT_IN_PAPERS = "#", "Lead on next"
_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {sign: rf"\text{word}{{}}" for sign, word in (("<", "less"), (">", "greater"), ("|", "bar"))}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
)


def rate(value: float | None, interval: Sequence[float] | None = None) -> str:
    """Returns a share, such as `80% [49, 94]`."""
    bounds = f" [{interval[0] * 100:.0f}, {interval[1] * 100:.0f}]" if interval else ""
    return "-" if value is None else f"{value:.0%}{bounds}"


def mean(value: float | None, interval: Sequence[float] | None = None, sign: str = "") -> str:
    """Returns a mean, such as `7.20 [6.10, 8.00]`; `sign="+"` signs the mean."""
    bounds = f" [{interval[0]:.2f}, {interval[1]:.2f}]" if interval else ""
    return "-" if value is None else f"{value:{sign}.2f}{bounds}"


def heading(title: str, most: int | None) -> str:
    """Returns a score's heading, such as `Milestones of 12`."""
    return f"{title} of {most}" if most else title


def score(metrics: Mapping[str, Any], key: str) -> str:
    """Returns a score's mean and interval among some metrics; `-` if it counts nothing."""
    is_empty = metrics[f"max_{key}"] == 0
    return "-" if is_empty else mean(metrics[f"mean_{key}"], metrics[f"{key}_interval"])


def distinct_name(
    name: str, values: Mapping[str, Any], namesakes: Sequence[Mapping[str, Any]]
) -> str:
    """Returns a name with those of its values that others of that name do not all share."""
    own = [
        f"{k}={_brief(v)}"
        for k, v in values.items()
        if any(namesake.get(k) != v for namesake in namesakes)
    ]
    return f"{name} ({', '.join(own)})" if own else name


def _brief(value: object) -> str:
    """Returns a value as text, or if that is long, its beginning and a hash."""
    text = " ".join(str(value).split())
    digest = hashlib.sha256(str(value).encode(errors="replace")).hexdigest()[:6]
    return text if len(text) <= _LONGEST_VALUE else f"{text[: _LONGEST_VALUE // 2]}~{digest}"


def cells(ranking: Ranked) -> Table:
    """Returns a ranking's header and rows. The second and the last column hold free text.

    A track's further scores stand between the lead and the last five columns.
    """
    first, *others = (heading(each["title"], each["max"]) for each in ranking["scores"])
    header = ["#", "Policy", first, "Lead on next", *others, "Success", "Steps", "Cost"]
    rows = []
    for row in ranking["rows"]:
        lead, seeds = _difference(ranking, row), len(row["training_seeds"])
        own, *further = (score(row, each["key"]) for each in ranking["scores"])
        gap = mean(lead.get("milestones"), lead.get("milestones_interval"), "+")
        rows.append(
            [
                *(str(row["rank"] or "-"), row["name"]),
                *(own, gap if row["max_milestones"] else "-", *further),
                rate(row["success_rate"], row["success_interval"]),
                *(amount(row["mean_steps"]), dollars(row["mean_cost_usd"])),
                f"{row['episodes']}, {seeds} seeds" if seeds > 1 else str(row["episodes"]),
                "; ".join(_notes(row)) or "-",
            ]
        )
    return [*header, "Episodes", "Aids and caps"], rows


def aggregate_cells(rows: Sequence[Mapping[str, Any]]) -> Table:
    """Returns the header and rows of an aggregate, with free text where `cells` has it."""
    lines = [
        [
            *(str(place), row["name"]),
            *(rate(row[key], row[f"{key}_interval"]) for key in ("milestones", "success")),
            *(" + ".join(map(str, row["runs"])), ", ".join(row["aids"]) or "-"),
        ]
        for place, row in enumerate(rows, 1)
    ]
    return ["#", "Policy", "Milestones", "Success", "Runs", "Aids"], lines


def markdown(tables: Mapping[str, Table]) -> str:
    """Returns each table under its title."""
    parts = []
    for title, (header, rows) in tables.items():
        escaped = [[n, _text(name), *rest, _text(notes)] for n, name, *rest, notes in rows]
        lines = (f"| {' | '.join(line)} |\n" for line in (header, ["---"] * len(header), *escaped))
        parts.append(f"### {_text(title)}\n\n{''.join(lines)}")
    return "\n".join(parts)


def latex(tables: Mapping[str, Table]) -> str:
    """Returns a `table` for each, for the booktabs package. Columns that say nothing are cut."""
    parts = []
    for title, (header, rows) in tables.items():
        kept = [
            index
            for index, name in enumerate(header)
            if name not in _NOT_IN_PAPERS and {row[index] for row in rows} - {"-", dollars(0)}
        ]
        align = "".join("l" if index in (1, len(header) - 1) else "r" for index in kept)
        head, *body = (
            "    " + " & ".join(_latex(line[i]) for i in kept) + r" \\" for line in (header, *rows)
        )
        lines = [
            *(r"\begin{table}", r"  \centering", r"  \small"),
            rf"  \caption{{{_latex(title)}. Brackets are 95\% intervals.}}",
            *(rf"  \begin{{tabular}}{{{align}}}", r"    \toprule", head, r"    \midrule", *body),
            *(r"    \bottomrule", r"  \end{tabular}", r"\end{table}", ""),
        ]
        parts.append("\n".join(lines))
    return "\n".join(parts)


def aggregate_spreadsheet(rows: Sequence[Mapping[str, Any]]) -> str:
    """Returns an aggregate as CSV."""
    return _csv(
        [
            {"rank": place, "policy": row["name"]}
            | _spread("milestones", row["milestones"], row["milestones_interval"])
            | _spread("success", row["success"], row["success_interval"])
            | {"runs": sum(row["runs"]), "aids": ", ".join(row["aids"])}
            for place, row in enumerate(rows, 1)
        ]
    )


def spreadsheet(rankings: Sequence[Ranked]) -> str:
    """Returns one CSV table for all tracks."""
    records = []
    for ranking in rankings:
        for row in ranking["rows"]:
            lead = _difference(ranking, row)
            records.append(
                {
                    "track": ranking["title"],
                    "rank": row["rank"],
                    "policy": row["name"],
                    **_spread("milestones", row["mean_milestones"], row["milestones_interval"]),
                    **_spread("success", row["success_rate"], row["success_interval"]),
                    **_spread("lead", lead.get("milestones"), lead.get("milestones_interval")),
                    **{key: row[key] for key in ("mean_steps", "mean_cost_usd", "episodes")},
                    **{key: row[key] for key in ("interval_over", "capped", "errors")},
                    "aids": ", ".join(row["aids"]),
                    "caps": ", ".join(f"{key}={cap:g}" for key, cap in row["caps"].items()),
                    **{key: row["machine"][key] for key in ("core", "revision")},
                    "warnings": " ".join(row["warnings"]),
                    **_spread(GAME, row[f"mean_{GAME}"], row[f"{GAME}_interval"]),
                    **_spread("game_lead", lead.get(GAME), lead.get(f"{GAME}_interval")),
                    **_spread(STANDARD, row[f"mean_{STANDARD}"], row[f"{STANDARD}_interval"]),
                    **{f"max_{key}": row[f"max_{key}"] for key in SCORES},
                }
            )
    return _csv(records)


def _csv(records: Sequence[Mapping[str, Any]]) -> str:
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(records[0])
    writer.writerows(map(_cell, record.values()) for record in records)
    return file.getvalue()


def _difference(ranking: Ranked, row: Mapping[str, Any]) -> Mapping[str, Any]:
    return next((each for each in ranking["differences"] if each["of"] == row["name"]), {})


def _notes(row: Mapping[str, Any]) -> list[str]:
    notes = list(row["aids"])
    for key, cap in row["caps"].items():
        notes.append(f"{key}={dollars(cap) if key == 'budget' else amount(cap)}")
    if cut := [f"{row[key]} {key}" for key in ("capped", "errors") if row[key]]:
        least, most = row["milestones_bounds"]
        notes.append(f"{', '.join(cut)}, so {least:.2f} to {most:.2f}")
    return notes + [f"warning: {text}" for text in row["warnings"]]


def _spread(name: str, value: float | None, interval: Sequence[float] | None) -> dict[str, Any]:
    low, high = interval or (None, None)
    return {name: value, f"{name}_low": low, f"{name}_high": high}


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", _CONTROL.sub(" ", text))


def _latex(text: str) -> str:
    escaped = _CONTROL.sub(" ", text).translate(_LATEX)
    # After a line's end or a rule, LaTeX would take either sign for an argument.
    return "--" if text == "-" else "{}" * text.lstrip().startswith(("[", "*")) + escaped


def _cell(value: object) -> object:
    if isinstance(value, str):
        return _FORMULA.sub(r"\1'", _CONTROL.sub(" ", value))
    return round(value, 6) if isinstance(value, float) else value
