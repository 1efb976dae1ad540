"""Reads CSV as people save it: any common delimiter, a title above the header, empty rows."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice

from askgrade.dump.columns import fold
from askgrade.dump.streams import MAX_ROW_BYTES, DamageError, stream_of

_DELIMITERS = ",;\t|"
_HEADER_WITHIN_LINES = 30
_LONGEST_HEADER = 1 << 16


def lines_of(utf8: Iterable[bytes]) -> Iterator[str]:
    """Lines with their endings. A byte that is not UTF-8 is a lone surrogate, to fail one row."""
    text = io.TextIOWrapper(stream_of(utf8), "utf-8", "surrogateescape", newline="")
    for number, line in enumerate(iter(lambda: text.readline(MAX_ROW_BYTES), ""), start=1):
        if len(line) == MAX_ROW_BYTES:
            raise _too_long(number)
        yield line


def locate(header: Sequence[str], names: Mapping[str, str]) -> dict[str, int]:
    """The position of each known column. `names` maps a folded heading to its column."""
    positions: dict[str, int] = {}
    for position, heading in enumerate(header):
        name = names.get(fold(heading))
        if name and positions.setdefault(name, position) != position:
            raise DamageError(f"it has two {name} columns. Remove or rename one")
    return positions


class CsvRows:
    """Iterates over (line, cells) for each row, or (line, problem) for one that is ill-formed."""

    def __init__(self, lines: Iterator[str], names: Mapping[str, str]) -> None:
        csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_BYTES))
        head = list(islice(lines, _HEADER_WITHIN_LINES))
        self._header_line, self._delimiter, self._header = _find_header(head, names)
        self._lines = chain(head[self._header_line :], lines)
        # A body may start with the spaces of a code block, so they go only if the header has them.
        self._is_spaced = {heading[:1] for heading in self._header[1:]} == {" "}
        self.positions = locate(self._header, names)

    def __iter__(self) -> Iterator[tuple[int, list[str] | str]]:
        line = held = 0

        def limited() -> Iterator[str]:
            nonlocal held
            for text in self._lines:
                if (held := held + len(text)) > MAX_ROW_BYTES:
                    raise _too_long(line)
                yield text

        reader = csv.reader(
            limited(), delimiter=self._delimiter, skipinitialspace=self._is_spaced, strict=True
        )
        width = len(self._header)
        while True:
            line, held = self._header_line + reader.line_num + 1, 0
            try:
                cells = next(reader)
            except StopIteration:
                return
            except csv.Error as error:
                yield line, f"it is cut short or has a stray quote ({error})"
                continue
            # Exports that were joined end to end repeat their header.
            if not any(map(str.strip, cells)) or cells == self._header:
                continue
            if len(cells) < width or any(cells[width:]):
                yield line, f"it has {len(cells)} cells where the header has {width}"
            else:
                yield line, cells


def _too_long(line: int) -> DamageError:
    return DamageError(f"the row on line {line:,} passes the limit of {MAX_ROW_BYTES >> 20} MiB")


def _find_header(head: list[str], names: Mapping[str, str]) -> tuple[int, str, list[str]]:
    def known(cells: list[str]) -> int:
        return sum(fold(cell) in names for cell in cells)

    candidates = [
        (number, delimiter, next(csv.reader([line[:_LONGEST_HEADER]], delimiter=delimiter)))
        for number, line in enumerate(head, start=1)
        for delimiter in _DELIMITERS
    ]
    # A title above the header may hold one column's name, but hardly two.
    best = max(candidates, key=lambda candidate: min(known(candidate[2]), 2), default=None)
    if best is None or not known(best[2]):
        examples = ", ".join(list(dict.fromkeys(names.values()))[:3])
        raise DamageError(
            f"no header in its first {_HEADER_WITHIN_LINES} lines names a column such as "
            f"{examples}. Save it as UTF-8 CSV with a header row"
        )
    number, delimiter, header = best
    while not header[-1].strip():
        header.pop()
    return number, delimiter, header
