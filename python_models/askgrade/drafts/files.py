"""Reads a file of drafts: JSON Lines, CSV, or a saved page of the Stack Exchange API."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import BinaryIO

from askgrade.drafts.fields import DATE_NAMES, NAMES, draft_of, draft_of_api_item, is_api_item
from askgrade.drafts.json_records import JsonRecord, json_records
from askgrade.drafts.records import BadRecord, Draft
from askgrade.dump.csv_rows import CsvRows, lines_of
from askgrade.dump.spellings import is_day_first
from askgrade.dump.streams import DamageError, as_utf8, chunks_of
from askgrade.errors import AskgradeError

# A date such as 03/07/2018 takes its order from the dates among this many rows.
_ROWS_AT_ONCE = 1000


def read_drafts(stream: BinaryIO, needs_body: bool = False) -> Iterator[Draft | BadRecord]:
    """Each record in order, as a draft or as the reason that it is none.

    The content tells the format, so the stream may be a pipe or an upload. A file that cannot be
    read at all raises AskgradeError.
    """
    try:
        lines = lines_of(as_utf8(chunks_of(stream)))
        head, is_json = _sniff(lines)
        if is_json:
            yield from map(_json_draft, json_records(chain(head, lines)))
        elif any(map(str.strip, head)):
            yield from _csv_drafts(CsvRows(chain(head, lines), NAMES))
    except DamageError as error:
        raise AskgradeError(f"Cannot read the file of drafts: {error}.") from None


def _sniff(lines: Iterator[str]) -> tuple[list[str], bool]:
    """The lines that it took to tell whether the file is JSON, and whether it is."""
    head: list[str] = []
    seen = 0
    for line in lines:
        head.append(line if line.strip() else "\n")
        if not line.strip():
            continue
        if not seen and line.startswith(("\x1f", "PK\x03\x04")):
            raise DamageError(
                "it is compressed or a workbook. Unpack it (curl needs --compressed for the API) "
                "or save it as CSV"
            )
        # The second line counts too, since the first record may be the bad one.
        if line.lstrip().startswith('{"' if seen else ("{", "[")):
            return head, True
        if (seen := seen + 1) == 2:
            break
    return head, False


def _json_draft(record: JsonRecord | BadRecord) -> Draft | BadRecord:
    if isinstance(record, BadRecord):
        return record
    try:
        if record.is_in_page or is_api_item(record.value):
            return draft_of_api_item(record.value)
        return draft_of(record.value)
    except AskgradeError as error:
        return BadRecord(record.line, f"Item {record.item}: {error}" if record.item else str(error))


def _csv_drafts(rows: CsvRows) -> Iterator[Draft | BadRecord]:
    if not rows.positions.keys() & {"title", "body"}:
        raise DamageError("it has neither a title nor a body column. Name them in its header")
    dates = [rows.positions[name] for name in DATE_NAMES if name in rows.positions]
    unread = iter(rows)
    day_first = None
    while batch := list(islice(unread, _ROWS_AT_ONCE)):
        proven = is_day_first(c[at] for _, c in batch if isinstance(c, list) for at in dates)
        day_first = day_first if proven is None else proven
        for line, cells in batch:
            if isinstance(cells, str):
                yield BadRecord(line, f"The row cannot be read: {cells}.")
                continue
            try:
                yield draft_of({name: cells[at] for name, at in rows.positions.items()}, day_first)
            except AskgradeError as error:
                yield BadRecord(line, str(error))
