"""Byte streams as iterators of chunks, which files, gzip and archives can all supply."""

import codecs
import io
import logging
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, Any

import charset_normalizer

CHUNK_BYTES = 1 << 20
MAX_ROW_BYTES = 16 << 20
SAMPLE_BYTES = 4 << 20

# A common character of UTF-8, or a word of another script. charset-normalizer's own measure of
# mess cannot refuse these: one Cyrillic word among English rows scores 0.
_NOT_WINDOWS_1252 = re.compile(rb"[\xc2-\xc5\xe2][\x80-\xbf]|\xef\xbb\xbf|[\x80-\xff]{4}")


class DamageError(Exception):
    """What is wrong with a file, for the caller that knows the file's name to report.

    `row` counts from 0 in the batch being read, and is None when no one row is at fault.
    """

    def __init__(self, problem: str, row: int | None = None) -> None:
        super().__init__(problem)
        self.row = row


def chunks_of(stream: IO[bytes] | io.BufferedIOBase) -> Iterator[bytes]:
    """The stream's bytes, as they arrive."""
    read = getattr(stream, "read1", stream.read)
    while chunk := read(CHUNK_BYTES):
        yield chunk


def stream_of(chunks: Iterable[bytes]) -> io.BufferedReader:
    """A file object over chunks, for libraries that want one."""
    return io.BufferedReader(_ChunkReader(iter(chunks)), CHUNK_BYTES)


def text_of(chunks: Iterable[bytes], sample_bytes: int = SAMPLE_BYTES) -> IO[str]:
    """The text, in the encoding of its start. A byte that cannot be read is a lone surrogate."""
    stream = stream_of(chunks)
    head = stream.read(sample_bytes)
    # After a pair of ASCII bytes, no character of UTF-8 or UTF-16 is unfinished.
    ends = (end for end in range(len(head), 1, -2) if head[end - 2 : end].isascii())
    encoding = _encoding_of(head if len(head) < sample_bytes else head[: next(ends, 0)])
    stream = stream_of(chain([head], chunks_of(stream)))
    return io.TextIOWrapper(stream, encoding, "surrogateescape", newline="")


def _encoding_of(sample: bytes) -> str:
    # With no chunks to judge and no declaration to heed, the first encoding that decodes wins.
    match = charset_normalizer.from_bytes(
        sample,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=0,
        preemptive_behaviour=False,
    ).best()
    if match and match.encoding == "cp1252" and not _NOT_WINDOWS_1252.search(sample):
        logging.getLogger(__name__).warning("The file is not UTF-8, so it is read as Windows-1252.")
        return "cp1252"
    # What fits none of them counts as damaged UTF-8, so that the rows at fault are named.
    return "utf_16" if match and match.encoding == "utf_16" else "utf_8_sig"


def as_utf8(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """XML as UTF-8, into which it is decoded only if it has the mark of UTF-16."""
    stream = stream_of(chunks)
    head = stream.read(len(codecs.BOM_UTF8))
    chunks = chain([head.removeprefix(codecs.BOM_UTF8)], chunks_of(stream))
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return map(str.encode, codecs.iterdecode(chunks, "utf-16"))
    return chunks


def excerpt(value: object) -> str:
    """The start of a value, quoted, for a message."""
    text = value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    return repr(text[:60]) + ("..." if len(text) > 60 else "")


class _ChunkReader(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = filter(None, chunks)
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._rest = self._rest or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        return size
