"""Finds the records in JSON Lines, in a JSON array and in pages of the Stack Exchange API.

Python's `json` decodes them. What is added here is the line on which each record starts.
"""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from askgrade.drafts.records import BadRecord
from askgrade.dump.streams import MAX_ROW_BYTES, DamageError

_DECODER = json.JSONDecoder()
# Files that were joined end to end each bring a byte-order mark.
_BETWEEN_VALUES = re.compile(r"[\s,\ufeff]*")
_ITEMS = re.compile(r'"items"\s*:\s*\[')
_MANY_RECORDS = re.compile(r'^\W*\[\s*\{|"items"\s*:\s*\[\s*\{')


class JsonRecord(NamedTuple):
    """`item` is the record's place, from 1, in its array or page; None when it stands alone."""

    line: int
    value: object
    item: int | None = None
    is_in_page: bool = False


def json_records(lines: Iterator[str]) -> Iterator[JsonRecord | BadRecord]:
    """JSON Lines stream a line at a time. If the first line is no record, JSON may span lines."""
    held, size = [], 0
    for line in lines:
        held.append(line)
        is_first = not size and line.strip()
        size += len(line) if size or is_first else 0
        if size > MAX_ROW_BYTES or (is_first and isinstance(_decode(line, len(held)), list)):
            break
    else:
        whole = _decode("".join(held), 1)
        if isinstance(whole, list):
            yield from whole
            return
        if sum(map(bool, map(str.strip, held))) > 1 and not _holds_json_lines(held[1:]):
            raise DamageError(f"line {whole.line:,}: {whole.error} Mend it, or use JSON Lines")
    if size > MAX_ROW_BYTES and not _holds_json_lines(held[1:]):
        raise DamageError(f"JSON that spans lines is limited to {MAX_ROW_BYTES >> 20} MiB")
    for number, line in enumerate(chain(held, lines), start=1):
        records = _decode(line, number)
        if isinstance(records, list):
            yield from records
        elif _MANY_RECORDS.search(line):
            raise DamageError(
                f"line {number:,}: the array or page is damaged or cut short. {records.error} "
                "Save it again"
            )
        else:
            yield records


def _holds_json_lines(lines: list[str]) -> bool:
    return any(line.startswith('{"') for line in lines)


def _decode(text: str, line: int) -> list[JsonRecord] | BadRecord:
    try:
        return [record for start in _values(text, 0, line) for record in _records_in(text, *start)]
    except json.JSONDecodeError as error:
        line += min(error.lineno - 1, text.rstrip().count("\n"))
        return BadRecord(line, f"It is not valid JSON: {error.msg} (column {error.colno}).")
    except (ValueError, RecursionError):
        return BadRecord(line, "The JSON is nested too deeply or holds too long a number.")


def _values(text: str, at: int, line: int, until: str = "") -> Iterator[tuple[int, int, object]]:
    """The position, line and value of each JSON value from `at` up to the character `until`."""
    counted = at
    while (gap := _BETWEEN_VALUES.match(text, at)) and text[gap.end() : gap.end() + 1] != until:
        start = gap.end()
        line, counted = line + text.count("\n", counted, start), start
        value, at = _DECODER.raw_decode(text, start)
        yield start, line, value


def _records_in(text: str, at: int, line: int, value: object) -> Iterator[JsonRecord]:
    if isinstance(value, dict) and "error_message" in value and "error_id" in value:
        raise DamageError(f"it is an error from the API: {value['error_message']!r:.500}")
    items = value.get("items") if isinstance(value, dict) and "title" not in value else None
    if isinstance(items, list) and (key := _ITEMS.search(text, at)):
        opening = key.end()
    elif isinstance(value, list) and any(isinstance(element, dict) for element in value):
        opening = at + 1
    else:
        yield JsonRecord(line, value)
        return
    elements = _values(text, opening, line + text.count("\n", at, opening), until="]")
    for item, (_, item_line, element) in enumerate(elements, start=1):
        yield JsonRecord(item_line, element, item, is_in_page=items is not None)
