"""Reads CSV with Python's `csv.Sniffer` and `csv.reader`, from the header down.

The faster readers lose rows or their places. After an unclosed quote, pyarrow.csv and DuckDB with
`null_padding` drop the rest of the file unreported. Without that option DuckDB rejects a joined
export of another width. It also gives no line for a good row, and the wrong one for a bad row
below a cell of two lines. Under a title, its sniffer reads semicolons as one column.
"""

import csv
import re
from collections.abc import Iterator, Mapping
from itertools import chain, islice

from askgrade.dump.columns import fold, named_columns
from askgrade.dump.streams import MAX_ROW_BYTES, DamageError

HEADER_WITHIN_LINES = 30
_LONGEST_HEADER = 10_000
# The comma is last, to lose a tie, because a heading is likeliest to hold one.
_DELIMITERS = "\t;|,"


def known_columns(line: str, names: Mapping[str, str]) -> int:
    """How many of `names` the line would have as a header."""
    cells = re.split(f"[{_DELIMITERS}]", line[:_LONGEST_HEADER])
    return sum(fold(cell) in names for cell in cells)


def csv_rows(
    lines: Iterator[str], names: Mapping[str, str]
) -> Iterator[tuple[int, dict[str, str] | str]]:
    """Each row's first line, with its cells by name (none if it is empty) or with its fault."""
    head = []
    for line in islice(lines, HEADER_WITHIN_LINES):
        head.append(line)
        # A title above the header may hold one column's name, but hardly two.
        if known_columns(line, names) > 1:
            break
    header = max(head, key=lambda line: known_columns(line, names), default="")
    if not known_columns(header, names):
        raise DamageError(
            f"no header in its first {HEADER_WITHIN_LINES} lines names a column such as "
            f"{', '.join(islice(names.values(), 3))}. Save it as UTF-8 CSV with a header row"
        )
    if "\0" in header:
        raise DamageError("it is UTF-16 that is damaged or has no mark. Save it as UTF-8 CSV")
    above = head.index(header)
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_BYTES))
    columns: list[str] = []
    headings: set[str] = set()
    last = above
    try:
        rest = chain(head[above:], lines)
        reader = csv.reader(rest, _dialect(header), quotechar='"', doublequote=True, strict=True)
        for cells in reader:
            first, last = last + 1, above + reader.line_num
            if not (filled := next(filter(str.strip, cells), "")):
                yield first, {}
                continue
            # A joined export repeats most headings. Most rows are spared that test by one cell.
            may_repeat = not filled[0].isdigit() and fold(filled[:64]) in headings
            if not columns or (may_repeat and 2 * len(headings & _folded(cells)) > len(headings)):
                columns, headings = named_columns(cells, names), _folded(cells)
                width = max(at for at, cell in enumerate(cells, start=1) if cell.strip())
            elif len(cells) >= width and not "".join(cells[width:]).strip():
                yield first, dict(zip(columns, cells, strict=False))
            else:
                span = f", and its quotes run on to line {last:,}" if last > first else ""
                yield first, f"it has {len(cells)} cells where the header has {width}{span}"
    except csv.Error as error:
        problem = f"the row on line {last + 1:,} is cut short or has a stray quote ({error})"
        raise DamageError(f"{problem}. Mend it, or export the file again") from None


def _folded(cells: list[str]) -> set[str]:
    return set(map(fold, cells)) - {""}


def _dialect(header: str) -> type[csv.Dialect]:
    # The space keeps a delimiter at the line's end from hiding that spaces follow the others.
    sniffer, header = csv.Sniffer(), header[:_LONGEST_HEADER].rstrip("\r\n") + " "
    sniffer.preferred = sorted(_DELIMITERS, key=header.count, reverse=True)
    return sniffer.sniff(header, _DELIMITERS) if set(header) & set(_DELIMITERS) else csv.excel
