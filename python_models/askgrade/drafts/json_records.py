"""Finds the records in JSON Lines, in a JSON array and in pages of the Stack Exchange API."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from askgrade.drafts.records import BadRecord
from askgrade.dump.streams import MAX_ROW_BYTES, DamageError

# Files that were joined end to end each bring a byte-order mark.
_START_OF_VALUE = re.compile(r"[^\s,\ufeff]")
_MANY_RECORDS = re.compile(r'^\W*\[\s*\{|"items"\s*:\s*\[\s*\{')


class JsonRecord(NamedTuple):
    """A record in an array or page has the line on which that starts, and its `item` from 1."""

    line: int
    value: object
    item: int | None = None
    is_in_page: bool = False


def json_records(lines: list[str]) -> Iterable[JsonRecord | BadRecord]:
    """The records of a whole file, in which a value may span lines."""
    whole = decode("".join(lines), 1)
    if isinstance(whole, list):
        return whole
    if len(lines) == 1 or any(line.startswith('{"') for line in lines[1:]):
        return json_lines(lines)
    raise _damaged(whole)


def json_lines(lines: Iterable[str]) -> Iterator[JsonRecord | BadRecord]:
    """The records of each line, as it arrives."""
    for number, line in enumerate(lines, start=1):
        if len(line) >= MAX_ROW_BYTES:
            raise DamageError(f"line {number:,} passes the limit of {MAX_ROW_BYTES >> 20} MiB")
        records = decode(line, number)
        if isinstance(records, BadRecord) and _MANY_RECORDS.search(line):
            raise _damaged(records)
        yield from [records] if isinstance(records, BadRecord) else records


def decode(text: str, line: int) -> list[JsonRecord] | BadRecord:
    """The records of the JSON values in a text that starts on `line`, or its first fault."""
    records: list[JsonRecord] = []
    end = counted = 0
    try:
        while start := _START_OF_VALUE.search(text, end):
            line, counted = line + text.count("\n", counted, start.start()), start.start()
            value, end = json.JSONDecoder().raw_decode(text, counted)
            records += _records_in(value, line)
    except json.JSONDecodeError as error:
        line += text.rstrip().count("\n", counted, error.pos)
        return BadRecord(line, f"It is not valid JSON: {error.msg} (column {error.colno}).")
    except ValueError, RecursionError:
        return BadRecord(line, "The JSON is nested too deeply or holds too long a number.")
    return records


def _records_in(value: object, line: int) -> list[JsonRecord]:
    match value:
        case {"error_id": _, "error_message": message}:
            raise DamageError(f"it is an error from the API: {message!r:.500}")
        case {"items": list(items), **others} if "title" not in others:
            return [JsonRecord(line, item, at, True) for at, item in enumerate(items, start=1)]
        case list(items) if not items or any(isinstance(item, dict) for item in items):
            return [JsonRecord(line, item, at) for at, item in enumerate(items, start=1)]
    return [JsonRecord(line, value)]


def _damaged(fault: BadRecord) -> DamageError:
    problem = f"line {fault.line:,}: the array or page is damaged or cut short"
    return DamageError(f"{problem}. {fault.error} Save it again")
