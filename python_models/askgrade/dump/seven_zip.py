"""Streams members of a .7z as (name, chunk) pieces.

py7zr pushes what it unpacks, so it runs in a thread, a few chunks ahead of the reader.
"""

from collections.abc import Collection, Generator
from contextlib import suppress
from pathlib import Path
from queue import Empty, Queue
from threading import Event, Thread

import py7zr
from py7zr.io import NullIO, Py7zIO, WriterFactory

from askgrade.dump.streams import CHUNK_BYTES

Piece = tuple[str, bytes]
_CHUNKS_AHEAD = 16


def pieces_of(archive: Path, names: Collection[str]) -> Generator[Piece]:
    """Each member starts with an empty piece, so that an empty member is not missed."""
    pipe = _Pipe()

    def unpack() -> None:
        try:
            # Given a path, py7zr would start threads of its own.
            with archive.open("rb") as file, py7zr.SevenZipFile(file) as packed:
                packed.extract(targets=set(names), factory=pipe)
            pipe.queue.put(None)
        except Exception as error:
            pipe.queue.put(error)

    # py7zr reports a member by a tidied path.
    listed = {Path(name.lstrip("/")): name for name in names}
    thread = Thread(target=unpack, daemon=True)
    thread.start()
    try:
        while (piece := pipe.queue.get()) is not None:
            if isinstance(piece, Exception):
                raise piece
            yield listed[Path(piece[0].lstrip("/"))], piece[1]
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
