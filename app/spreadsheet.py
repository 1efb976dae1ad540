"""Writes questions as a CSV file in which no cell opens as a formula."""

import csv
import io
import re
from collections.abc import Sequence
from typing import Any

from results import Row

# Where the list separator is a semicolon or a tab, a cell can also start after one of those.
_FORMULA = re.compile(r'((?:^|[;\t\r\n])[\s"]*)(?=[-=+@\uff0b\uff0d\uff1d\uff20])')


def to_csv(rows: Sequence[Row]) -> bytes:
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(rows[0])
    writer.writerows(map(_cell, row.values()) for row in rows)
    # Without the mark, Excel reads UTF-8 as a legacy encoding.
    return file.getvalue().encode("utf-8-sig")


def _cell(value: Any) -> Any:
    if isinstance(value, list | tuple):
        value = " | ".join(value)
    return _FORMULA.sub(r"\1'", value) if isinstance(value, str) else value
