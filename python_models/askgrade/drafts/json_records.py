"""Finds the records in JSON Lines, in a JSON array and in pages of the Stack Exchange API."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from askgrade.drafts.records import BadRecord
from askgrade.dump.streams import MAX_ROW_BYTES, DamageError, excerpt

_DECODER = json.JSONDecoder()
_BETWEEN_VALUES = re.compile(r"[\s,]*")
_ITEMS = re.compile(r'"items"\s*:\s*\[')


class JsonRecord(NamedTuple):
    """`item` is the record's place, from 1, in its array or page; None when it stands alone."""

    line: int
    value: object
    item: int | None = None
    is_in_page: bool = False


def json_records(lines: Iterator[str]) -> Iterator[JsonRecord | BadRecord]:
    """JSON Lines stream a line at a time. JSON that spans lines is read whole."""
    is_first = True
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        records = _records_or_problem(line, number)
        if is_first and isinstance(records, BadRecord):
            yield from _spanning_lines(chain([line], lines), number)
            return
        is_first = False
        yield from [records] if isinstance(records, BadRecord) else records


def _spanning_lines(lines: Iterator[str], first: int) -> Iterator[JsonRecord | BadRecord]:
    """Read pretty-printed JSON or, failing that, JSON Lines whose first record is bad."""
    held, size = [], 0
    for line in lines:
        held.append(line)
        if (size := size + len(line)) > MAX_ROW_BYTES:
            whole: list[JsonRecord] | BadRecord = BadRecord(
                first, f"JSON that spans lines is limited to {MAX_ROW_BYTES >> 20} MiB."
            )
            break
    else:
        whole = _records_or_problem("".join(held), first)
    if not isinstance(whole, BadRecord):
        yield from whole
    elif len(held) == 1 or any(line.startswith('{"') for line in held[1:]):
        if len(held) == 1 and _ITEMS.search(held[0]):
            raise DamageError(f"the page is damaged or cut short. {whole.error} Save it again")
        for number, line in enumerate(chain(held, lines), start=first):
            records = _records_or_problem(line, number)
            yield from [records] if isinstance(records, BadRecord) else records
    else:
        raise DamageError(f"line {whole.line:,}: {whole.error} Mend it, or use JSON Lines")


def _records_or_problem(text: str, line: int) -> list[JsonRecord] | BadRecord:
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
        raise DamageError(f"it is an error from the API: {excerpt(value['error_message'])}")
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
