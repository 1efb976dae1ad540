"""Reads CSV with Python's `csv`, from the first line that names the columns we know.

DuckDB's sniffer is not used: it drops rows under a title line, takes apostrophes for quotes and
refuses mixed line endings.
"""

import csv
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from askgrade.dump.columns import fold
from askgrade.dump.streams import MAX_ROW_BYTES, DamageError
from askgrade.dump.text_lines import check_row_size

HEADER_WITHIN_LINES = 30
_LONGEST_HEADER = 1 << 16

Row = tuple[int, dict[str, str] | str]


def locate(header: Sequence[str], names: Mapping[str, str]) -> dict[str, int]:
    """The position of each known column. `names` maps a folded heading to its column."""
    positions: dict[str, int] = {}
    for position, heading in enumerate(header):
        name = names.get(fold(heading))
        if name and positions.setdefault(name, position) != position:
            raise DamageError(f"it has two {name} columns. Remove or rename one")
    return positions


class Header(NamedTuple):
    known_columns: int
    delimiter: str
    cells: list[str]


def as_header(line: str, names: Mapping[str, str]) -> Header:
    """The line, split at the delimiter that makes it name the most known columns."""
    headers = []
    for delimiter in ",;\t|":
        cells = next(csv.reader([line[:_LONGEST_HEADER]], delimiter=delimiter))
        headers.append(Header(sum(fold(cell) in names for cell in cells), delimiter, cells))
    return max(headers, key=lambda header: header.known_columns)


def csv_rows(lines: Iterator[str], names: Mapping[str, str]) -> Iterator[Row]:
    """Each row's first line, with its known cells by name or with what makes it ill-formed."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_BYTES))
    head = list(islice(lines, HEADER_WITHIN_LINES))
    headers = [as_header(line, names) for line in head]
    if not any(header.known_columns for header in headers):
        raise DamageError(
            f"no header in its first {HEADER_WITHIN_LINES} lines names a column such as "
            f"{', '.join(islice(names.values(), 3))}. Save it as UTF-8 CSV with a header row"
        )
    # A title above the header may hold one column's name, but hardly two.
    header = max(headers, key=lambda header: min(header.known_columns, 2))
    above = headers.index(header)
    headings = set(filter(None, map(fold, header.cells)))
    positions: dict[str, int] = {}
    for first, last, cells in _records(chain(head[above:], lines), header, above):
        if isinstance(cells, csv.Error):
            problem = f"it is cut short or has a stray quote ({cells})"
        elif not any(map(str.strip, cells)):
            continue
        elif not positions or _repeats(cells, headings):
            positions = locate(cells, names)
            width = max(at for at, cell in enumerate(cells, start=1) if cell.strip())
            continue
        elif len(cells) < width or any(map(str.strip, cells[width:])):
            problem = f"it has {len(cells)} cells where the header has {width}"
        else:
            yield first, {name: cells[at] for name, at in positions.items()}
            continue
        if not positions:
            raise DamageError(f"the header on line {first:,} has a stray quote")
        yield first, problem
        # A stray quote swallows the lines after it, and any of them may have been a row.
        for line in range(first + 1, last + 1):
            yield line, f"it lies inside a quote of the ill-formed row on line {first:,}"


def _repeats(cells: list[str], headings: set[str]) -> bool:
    """Whether a row is the header of a further export that was joined to the first."""
    # A look at the first filled cell spares most rows the rest.
    may_be = fold(next(filter(None, cells))[:64]) in headings
    return may_be and 2 * len(headings.intersection(map(fold, cells))) > len(headings)


def _records(
    lines: Iterator[str], header: Header, last: int
) -> Iterator[tuple[int, int, list[str] | csv.Error]]:
    """The first and last line of each record, and its cells. The lines start after `last`."""
    size = 0

    def limited() -> Iterator[str]:
        nonlocal last, size
        for line in lines:
            last, size = last + 1, size + len(line)
            check_row_size(size, first)
            yield line

    # A body may start with the spaces of a code block, so they go only if the header has them.
    is_spaced = {heading[0] for heading in header.cells[1:] if heading.strip()} == {" "}
    reader = csv.reader(
        limited(), delimiter=header.delimiter, skipinitialspace=is_spaced, strict=True
    )
    while True:
        first, size = last + 1, 0
        try:
            cells: list[str] | csv.Error = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            cells = error
        yield first, last, cells
