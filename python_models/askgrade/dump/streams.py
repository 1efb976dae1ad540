"""Byte streams as iterators of chunks, which files, gzip and archives can all supply."""

import codecs
import io
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, Any

CHUNK_BYTES = 1 << 20
MAX_ROW_BYTES = 16 << 20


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


def as_utf8(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """UTF-8 without a byte-order mark, from UTF-8 or from UTF-16 that has a mark."""
    chunks = iter(chunks)
    head = b""
    while len(head) < len(codecs.BOM_UTF8) and (chunk := next(chunks, None)) is not None:
        head += chunk
    if not head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        yield head.removeprefix(codecs.BOM_UTF8)
        yield from chunks
        return
    try:
        for text in codecs.iterdecode(chain([head], chunks), "utf-16"):
            yield text.encode()
    except UnicodeError as error:
        raise DamageError("its UTF-16 text is damaged or cut short. Get a new copy") from error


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
