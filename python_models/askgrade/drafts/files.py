"""Reads a file of drafts: JSON Lines, CSV, or a saved page of the Stack Exchange API."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO

from askgrade.drafts import fields
from askgrade.drafts.json_records import JsonRecord, decode, json_lines, json_records
from askgrade.drafts.records import BadRecord, Draft
from askgrade.dump.csv_rows import csv_rows, known_columns
from askgrade.dump.spellings import date_orders
from askgrade.dump.streams import MAX_ROW_BYTES, DamageError, chunks_of, stream_of, text_of
from askgrade.errors import AskgradeError

MAX_FILE_BYTES = 256 << 20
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
        yield from _read(stream, needs_body)
    except (DamageError, UnicodeDecodeError) as error:
        raise AskgradeError(f"Cannot read the file of drafts: {error}.") from None


def _read(stream: BinaryIO, needs_body: bool) -> Iterable[Draft | BadRecord]:
    is_pipe, stream = not stream.seekable(), stream_of(chunks_of(stream))
    first = stream.readline(MAX_ROW_BYTES)
    if first.startswith((b"\x1f\x8b", b"PK\x03\x04")):
        raise DamageError(
            "it is compressed or a workbook. Unpack it (curl needs --compressed for the API) or "
            "save it as CSV"
        )
    line = first.decode("utf-8-sig", "replace")
    if line.startswith("{") and isinstance(decode(line, 1), list):
        # A pipe's next line may be long in coming, so its first alone tells the encoding.
        sample_bytes = len(first) if is_pipe else MAX_ROW_BYTES
        text = text_of(chain([first], chunks_of(stream)), sample_bytes)
        arriving = iter(lambda: text.readline(MAX_ROW_BYTES), "")
        return _json_drafts(json_lines(arriving), needs_body)
    if len(content := first + stream.read(MAX_FILE_BYTES)) > MAX_FILE_BYTES:
        raise DamageError(f"it passes the limit of {MAX_FILE_BYTES >> 20} MiB. Use JSON Lines")
    lines = text_of([content], len(content) + 1).readlines()
    # Whichever comes first tells the format: the start of JSON, or a CSV's header.
    for line in lines:
        if _STARTS_JSON.match(line):
            return _json_drafts(iter(json_records(lines)), needs_body)
        if known_columns(line, fields.NAMES):
            break
    return _csv_drafts(lines, needs_body) if any(map(str.strip, lines)) else []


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


def _csv_drafts(lines: list[str], needs_body: bool) -> Iterator[Draft | BadRecord]:
    rows = [(line, row) for line, row in csv_rows(iter(lines), fields.NAMES) if row]
    readable = [row for _, row in rows if isinstance(row, dict)]
    if not all(map(fields.has_body_field, readable)):
        if not any("title" in row for row in readable):
            raise DamageError("it has neither a title nor a body column. Name them in its header")
        if needs_body:
            raise DamageError(_NO_BODY)
    orders = date_orders(row.get(name, "") for row in readable for name in fields.DATE_NAMES)
    for line, row in rows:
        try:
            if isinstance(row, str):
                raise AskgradeError(f"The row cannot be read: {row}.")
            yield fields.draft_of(row, orders)
        except AskgradeError as error:
            yield BadRecord(line, str(error))
