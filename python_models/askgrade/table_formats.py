"""Writes rows as a table in text, CSV, Markdown or LaTeX. In each, a cell's text stays text."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from askgrade.escaping import escape_latex, escape_markdown, one_line

Rows = Sequence[Mapping[str, Any]]

# Where the list separator is a semicolon or a tab, a cell can also start after one of those.
_FORMULA = re.compile(r'((?:^|[;\t\r\n])[\s"]*)(?=[-=+@\uff0b\uff0d\uff1d\uff20])')


def to_csv(rows: Rows) -> bytes:
    """Every digit is kept, and no cell opens as a formula in a spreadsheet."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(rows[0])
    writer.writerows(map(_csv_cell, row.values()) for row in rows)
    # Without the mark, Excel reads UTF-8 as a legacy encoding.
    return file.getvalue().encode("utf-8-sig")


def to_text(rows: Rows) -> str:
    cells = _printed(rows)
    # pandas aligns to the right, so a column is padded first.
    widths = {name: max(len(name), cells[name].str.len().max()) for name in cells.columns}
    padded = {name.ljust(width): cells[name].str.ljust(width) for name, width in widths.items()}
    lines = pd.DataFrame(padded).to_string(index=False).splitlines()
    return "".join(f"{line.rstrip()}\n" for line in lines)


def to_markdown(rows: Rows) -> str:
    cells = _printed(rows)
    lines = [list(cells.columns), ["---"] * len(cells.columns), *cells.to_numpy().tolist()]
    return "".join(f"| {' | '.join(map(escape_markdown, line))} |\n" for line in lines)


def to_latex(rows: Rows) -> str:
    """A `tabular` for the booktabs package."""
    return _printed(rows).map(escape_latex).rename(columns=escape_latex).to_latex(index=False)


def printed(value: Any) -> str:
    """A value on one line, with no control codes, and a fraction to three places."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.3f}" if isinstance(value, float) else one_line(str(value))


def _printed(rows: Rows) -> pd.DataFrame:
    return pd.DataFrame([{name: printed(value) for name, value in row.items()} for row in rows])


def _csv_cell(value: Any) -> Any:
    if isinstance(value, list | tuple):
        value = " | ".join(value)
    return _FORMULA.sub(r"\1'", value) if isinstance(value, str) else value
