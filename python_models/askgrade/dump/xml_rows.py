"""Reads a table's XML in blocks of whole rows.

XML allows no `<` inside a value, so every `<row` outside a comment starts a row. xml2arrow parses
the blocks. Given a whole file it silently accepts one that is cut between rows or has lost a row's
start, so the checks here account for every byte outside the rows. lxml is strict, but takes 62 s
of processor time for the 3.8 GB of 500,000 questions where this takes 25 s, which would slow the
whole build by an eighth.
"""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import pyarrow as pa
import xml2arrow
from xml2arrow.exceptions import Xml2ArrowError

from askgrade.dump.columns import TABLES, table_named
from askgrade.dump.streams import MAX_ROW_BYTES, DamageError, excerpt, stream_of

# A block becomes a row group, and DuckDB holds one for each of its threads.
BLOCK_BYTES = 8 << 20
_REMEDY = "Download or unpack the dump again"

# White space, comments and the declaration.
_GAP = re.compile(rb"(?:\s++|<\?[^<]*?\?>|<!--.*?-->)*+", re.S)
_PROLOG = re.compile(_GAP.pattern + rb"<([\w.:-]+)(?:\s[^<>]*?)?(/?)>", re.S)
_ATTRIBUTES = rb"""(?:\s*+[^\s<>=]++\s*=\s*(?:"[^"<]*+"|'[^'<]*+'))*+"""
_ROW = re.compile(rb"<row(?=[ \t\r\n>]|/>)%b\s*(?:/>|>\s*</row>)" % _ATTRIBUTES)
_CHILD = re.compile(rb"%b<(\w+)%b\s*>\s*<(?!\1\b)(\w+)" % (_GAP.pattern, _ATTRIBUTES), re.S)
_TEXT_AFTER_TAG = re.compile(rb">\s*+[^<]")
_NUL_OR_SURROGATES = re.compile(
    rb"&#(?:x0+|0+);|(?:&#(?:x0*[dD][89a-fA-F][0-9a-fA-F]{2}|0*5[5-7]\d{3});)+"
)
# xml2arrow reports bytes that are not UTF-8 as a TypeError.
_PARSER_ERRORS = (Xml2ArrowError, TypeError, UnicodeError)


def split_blocks(utf8: Iterable[bytes], table: str, size: int = BLOCK_BYTES) -> Iterator[bytes]:
    """The content of the root element, cut before a row about every `size` bytes."""
    blocks = iter(partial(stream_of(utf8).read, size), b"")
    held = b""
    while not (prolog := _PROLOG.match(held)):
        if len(held) > MAX_ROW_BYTES or not (more := next(blocks, b"")):
            if b"<!DOCTYPE" in held:
                raise DamageError("it has a DOCTYPE, which no dump has and askgrade does not read")
            raise DamageError(f"it is not a dump's XML: it starts {excerpt(held[:99])}. {_REMEDY}")
        held += more
    root = prolog[1].decode()
    if root.lower() != "html":
        _refuse_children(held, prolog.end(), 0)
    if table_named(root) != table:
        raise DamageError(f"its root element is <{root}>, so it holds no {table}. {_REMEDY}")

    closing = f"</{root}".encode()
    held = (closing + b">" if prolog[2] else b"") + held[prolog.end() :]
    for more in blocks:
        if (cut := _last(held, b"<row")) > 0:
            yield held[:cut]
            held = held[cut:]
        if len(held) > MAX_ROW_BYTES:
            raise DamageError(f"the row passes the limit of {MAX_ROW_BYTES >> 20} MiB", 0)
        held += more

    end = _last(held, closing)
    after = held[end + len(closing) :].lstrip()
    if end < 0 or not after.startswith(b">"):
        yield held[: max(_last(held, b"<row"), 0)]
        raise DamageError(f"the file is cut short here, without its </{root}>. {_REMEDY}", 0)
    yield held[:end]
    if not _GAP.fullmatch(after, 1):
        raise DamageError(f"{excerpt(after[1:99])} follows </{root}>. {_REMEDY}")


def _last(xml: bytes, tag: bytes) -> int:
    """The position of the last `tag` outside a comment, or -1."""
    at = xml.rfind(tag)
    while at > 0 and (comment := xml.rfind(b"<!--", 0, at)) >= 0:
        if xml.find(b"-->", comment + 4, at) >= 0:
            break
        at = xml.rfind(tag, 0, comment)
    return at


def _refuse_children(xml: bytes, position: int, row: int) -> None:
    if match := _CHILD.match(xml, position):
        raise DamageError(
            f"it has the child element <{match[2].decode()}>, where a dump's columns are "
            'attributes, as in <row Id="1" />. Export the table in that form, or as CSV',
            row,
        )


class BlockParser:
    """Turns a block into a batch of strings."""

    def __init__(self, table: str, scratch: Path) -> None:
        fields = [
            {"name": name, "xml_path": f"/t/row/@{name}", "data_type": "Utf8", "nullable": True}
            for name in TABLES[table]
        ]
        config = scratch / f"{table}.json"
        config.write_text(
            json.dumps(
                {"tables": [{"name": "t", "xml_path": "/t", "levels": [], "fields": fields}]}
            )
        )
        self._parser = xml2arrow.XmlToArrowParser(config)

    def __call__(self, block: bytes) -> pa.RecordBatch:
        with suppress(*_PARSER_ERRORS):
            if _is_only_rows(block, len(batch := self._parse(block))):
                return batch
        return self._parse_with_care(block)

    def _parse(self, block: bytes) -> pa.RecordBatch:
        return self._parser.parse(b"".join([b"<t>", block, b"</t>"]))["t"]

    def _parse_with_care(self, block: bytes) -> pa.RecordBatch:
        """Read an unusual block, or find the row that is damaged."""
        rows = list(_rows_of(_NUL_OR_SURROGATES.sub(_spell_out, block)))
        with suppress(*_PARSER_ERRORS):
            if len(batch := self._parse(b"".join(rows))) == len(rows):
                return batch
        for index, row in enumerate(rows):
            try:
                row.decode()
                self._parse(row)
            except _PARSER_ERRORS as error:
                problem = f"ill-formed XML in {excerpt(row)} ({str(error)[:120]}). {_REMEDY}"
                raise DamageError(problem, index) from None
        raise DamageError(f"ill-formed XML from here on. {_REMEDY}", 0)


def _is_only_rows(block: bytes, rows: int) -> bool:
    """Whether the block is that many tags, with only white space around them."""
    starts_with_tag = block[:99].lstrip().startswith(b"<")
    is_tags = block.count(b"<") == block.count(b">") == rows
    return starts_with_tag and is_tags and not _TEXT_AFTER_TAG.search(block)


def _rows_of(block: bytes) -> Iterator[bytes]:
    position = index = 0
    while (gap := _GAP.match(block, position)) and gap.end() < len(block):
        row = _ROW.match(block, gap.end())
        if not row:
            _refuse_children(block, position, index)
            damaged = excerpt(block[gap.end() : gap.end() + 99])
            raise DamageError(f"ill-formed XML at {damaged}. {_REMEDY}", index)
        yield row[0]
        position, index = row.end(), index + 1


def _spell_out(references: re.Match[bytes]) -> bytes:
    """Write as characters the references that xml2arrow refuses: NUL, and halves of an emoji."""
    numbers = re.findall(rb"&#(x?)0*(\w+);", references[0])
    text = "".join(chr(int(digits, 16 if is_hex else 10)) for is_hex, digits in numbers)
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace").encode()
