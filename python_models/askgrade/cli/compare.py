"""Lays out the figures of `askgrade compare`: whole for a program, or short for a page."""

from collections.abc import Sequence

from askgrade import table_formats
from askgrade.comparison import Row
from askgrade.escaping import escape_latex, escape_markdown
from askgrade.table_formats import printed


def format_comparison(figures: Sequence[Row], form: str) -> str | bytes:
    if form == "csv":
        return table_formats.to_csv(figures)
    # A page has no room for a sentence in each row, so each different one is a numbered note.
    notes = list(dict.fromkeys(filter(None, map(_note, figures))))
    rows = [
        {
            "table": row["source_table"],
            "dataset": row["dataset"],
            "configuration": row["configuration"],
            "measure": row["measure"],
            "paper": row["published"],
            "site": row["site"],
            "measured": row["measured"],
            "95% interval": _interval(row),
            "note": notes.index(note) + 1 if (note := _note(row)) else None,
        }
        for row in figures
    ]
    lines = [f"{number}. {printed(note)}" for number, note in enumerate(notes, 1)]
    if form == "latex":
        table, lines = table_formats.to_latex(rows), list(map(escape_latex, lines))
        return table + "".join(f"\n{{\\footnotesize {line}\\par}}\n" for line in lines)
    if form == "markdown":
        table, lines = table_formats.to_markdown(rows), list(map(escape_markdown, lines))
    else:
        table = table_formats.to_text(rows)
    return "\n".join([table, *lines, ""]) if lines else table


def _note(row: Row) -> str | None:
    """Why a figure is missing, or how it departs from the paper."""
    return row["reason"] or (None if row["is_as_published"] else row["values_used"])


def _interval(row: Row) -> str | None:
    low, high = row["measured_low"], row["measured_high"]
    return None if low is None else f"{low:.3f} to {high:.3f}"
