"""Streams the members of one solid block of a .7z, as (name, chunk) pieces."""

import zlib
from collections.abc import Collection, Generator
from contextlib import closing, suppress
from pathlib import Path
from queue import Empty, Queue
from threading import Event, Thread
from typing import Any

import py7zr
from py7zr.io import NullIO, Py7zIO, WriterFactory
from py7zr.properties import COMPRESSION_METHOD

from askgrade.dump import bzip2_blocks, lzma2_stream
from askgrade.dump.streams import CHUNK_BYTES, stream_of

Piece = tuple[str, bytes]
_CHUNKS_AHEAD = 16


def pieces_of(archive: Path, names: Collection[str]) -> Generator[Piece]:
    """Each member starts with an empty piece, so that an empty member is not missed."""
    with py7zr.SevenZipFile(archive) as packed:
        block = next(file.folder for file in packed.files if file.filename in names)
        content = _content_of(archive, packed, block)
        files = [file for file in packed.files if file.folder is block]
    return _split(content, files, set(names)) if content else _from_py7zr(archive, names)


def _content_of(archive: Path, packed: Any, block: Any) -> Generator[bytes] | None:
    """The block's bytes by a faster route than py7zr's, for the two codecs that dumps use."""
    if block is None:
        return None
    streams = packed.header.main_streams
    blocks, packs = streams.unpackinfo.folders, streams.packinfo
    if len(block.coders) != 1 or len(blocks) != len(packs.packsizes):
        return None
    [coder], index = block.coders, blocks.index(block)
    start = packed.afterheader + packs.packpos + packs.packpositions[index]
    if coder["method"] == COMPRESSION_METHOD.MISC_BZIP2:
        return bzip2_blocks.decompress(archive, start, packs.packsizes[index])
    if coder["method"] == COMPRESSION_METHOD.LZMA2:
        return lzma2_stream.decompress(archive, start, coder["properties"])
    return None


def _split(content: Generator[bytes], files: list[Any], unread: set[str]) -> Generator[Piece]:
    with closing(content):
        stream = stream_of(content)
        for file in files:
            if is_wanted := file.filename in unread:
                yield file.filename, b""
            checksum = 0
            for offset in range(0, file.uncompressed, CHUNK_BYTES):
                if not (chunk := stream.read(min(CHUNK_BYTES, file.uncompressed - offset))):
                    raise ValueError(f"{file.filename} ends early")
                checksum = zlib.crc32(chunk, checksum)
                if is_wanted:
                    yield file.filename, chunk
            if file.crc32 not in (None, checksum):
                raise ValueError(f"the checksum of {file.filename} is wrong")
            unread.discard(file.filename)
            if not unread:
                return


def _from_py7zr(archive: Path, names: Collection[str]) -> Generator[Piece]:
    """py7zr pushes what it unpacks, so it runs in a thread, a few chunks ahead of the reader."""
    pipe = _Pipe()

    def unpack() -> None:
        try:
            # Given a path, py7zr would start threads of its own.
            with archive.open("rb") as file, py7zr.SevenZipFile(file) as packed:
                packed.extract(targets=set(names), factory=pipe)
            pipe.queue.put(None)
        except Exception as error:
            pipe.queue.put(error)

    # py7zr reports a member by a tidied path. The tables of one dump differ in their last part.
    listed = {Path(name).name: name for name in names}
    thread = Thread(target=unpack, daemon=True)
    thread.start()
    try:
        while (piece := pipe.queue.get()) is not None:
            if isinstance(piece, Exception):
                raise piece
            yield listed[Path(piece[0]).name], piece[1]
    finally:
        pipe.abandoned.set()
        while thread.is_alive():
            with suppress(Empty):
                pipe.queue.get(timeout=0.001)


class _Pipe(WriterFactory, NullIO):
    def __init__(self) -> None:
        self.queue: Queue[Piece | Exception | None] = Queue(_CHUNKS_AHEAD)
        self.abandoned = Event()
        self._member = ""

    def create(self, filename: str) -> Py7zIO:
        self._member = filename
        self.queue.put((filename, b""))
        return self

    def write(self, data: bytes | bytearray) -> int:
        for start in range(0, len(data), CHUNK_BYTES):
            if self.abandoned.is_set():
                raise BrokenPipeError
            self.queue.put((self._member, bytes(memoryview(data)[start : start + CHUNK_BYTES])))
        return len(data)
