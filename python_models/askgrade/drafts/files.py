"""Reads a file of drafts: JSON Lines, CSV, or a saved page of the Stack Exchange API."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import BinaryIO

from askgrade.drafts import fields
from askgrade.drafts.json_records import JsonRecord, json_records
from askgrade.drafts.records import BadRecord, Draft
from askgrade.dump.csv_rows import HEADER_WITHIN_LINES, Row, as_header, csv_rows
from askgrade.dump.spellings import ANY_ORDER, date_orders
from askgrade.dump.streams import DamageError, chunks_of
from askgrade.dump.text_lines import lines_of
from askgrade.errors import AskgradeError

# A date such as 03/07/2018 takes its order from the dates among this many rows.
_ROWS_AT_ONCE = 1000
_STARTS_JSON = re.compile(r"\s*(\{|\[\s*(\{|\]|$))")
_NO_BODY = (
    "it has no body field, and the model learnt from bodies. Name that field body or "
    "body_markdown, or ask the API for filter=withbody"
)


def read_drafts(stream: BinaryIO, needs_body: bool = False) -> Iterator[Draft | BadRecord]:
    """Each record in order, as a draft or as the reason that it is none.

    The content tells the format, so the stream may be a pipe or an upload. A file that cannot be
    read at all raises AskgradeError, as with `needs_body` does one that has no body field.
    """
    try:
        lines = lines_of(chunks_of(stream))
        head: list[str] = []
        # Whichever comes first tells the format: the start of JSON, or a CSV's header.
        for line in lines:
            if not head and line.startswith(("\x1f", "PK\x03\x04")):
                raise DamageError(
                    "it is compressed or a workbook. Unpack it (curl needs --compressed for the "
                    "API) or save it as CSV"
                )
            head.append(line)
            if _STARTS_JSON.match(line):
                yield from _json_drafts(json_records(chain(head, lines)), needs_body)
                return
            is_header = as_header(line, fields.NAMES).known_columns
            if is_header or (line.strip() and len(head) > HEADER_WITHIN_LINES):
                break
        if any(map(str.strip, head)):
            yield from _csv_drafts(csv_rows(chain(head, lines), fields.NAMES), needs_body)
    except DamageError as error:
        raise AskgradeError(f"Cannot read the file of drafts: {error}.") from None


def _json_drafts(
    records: Iterator[JsonRecord | BadRecord], needs_body: bool
) -> Iterator[Draft | BadRecord]:
    held = []
    if needs_body:
        # Nothing is handed on before a body is seen, so that a file without any is refused whole.
        for record in records:
            held.append(record)
            if isinstance(record, JsonRecord) and fields.has_body_field(record.value):
                break
        else:
            if any(isinstance(_json_draft(record, False), Draft) for record in held):
                raise DamageError(_NO_BODY)
    return (_json_draft(record, needs_body) for record in chain(held, records))


def _json_draft(record: JsonRecord | BadRecord, needs_body: bool) -> Draft | BadRecord:
    if isinstance(record, BadRecord):
        return record
    try:
        if record.is_in_page or fields.is_api_item(record.value):
            return fields.draft_of_api_item(record.value, needs_body)
        return fields.draft_of(record.value)
    except AskgradeError as error:
        return BadRecord(record.line, f"Item {record.item}: {error}" if record.item else str(error))


def _csv_drafts(rows: Iterator[Row], needs_body: bool) -> Iterator[Draft | BadRecord]:
    orders = ANY_ORDER
    while batch := list(islice(rows, _ROWS_AT_ONCE)):
        readable = [row for _, row in batch if isinstance(row, dict)]
        if not all(map(fields.has_body_field, readable)):
            if not any("title" in row for row in readable):
                raise DamageError(
                    "it has neither a title nor a body column. Name them in its header"
                )
            if needs_body:
                raise DamageError(_NO_BODY)
        dates = (row.get(name, "") for row in readable for name in fields.DATE_NAMES)
        orders = date_orders(dates, orders)
        for line, row in batch:
            try:
                if isinstance(row, str):
                    raise AskgradeError(f"The row cannot be read: {row}.")
                yield fields.draft_of(row, orders)
            except AskgradeError as error:
                yield BadRecord(line, str(error))
