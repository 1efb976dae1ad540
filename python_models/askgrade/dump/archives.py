"""Lists a .7z or .zip and streams its members. No member is ever written under its own name."""

import zipfile
from collections.abc import Collection, Generator, Iterator
from contextlib import contextmanager, suppress
from itertools import groupby
from pathlib import Path
from queue import Empty, Queue
from threading import Event, Thread
from typing import NamedTuple

import py7zr
from py7zr.io import NullIO, Py7zIO, WriterFactory

from askgrade.dump.streams import CHUNK_BYTES, chunks_of
from askgrade.errors import AskgradeError

_CHUNKS_AHEAD = 16
_Piece = tuple[str, bytes]


class Member(NamedTuple):
    """A file in an archive. Members of one solid `block` can only be unpacked in order."""

    name: str
    size: int
    block: int


def list_members(archive: Path, label: str) -> list[Member]:
    """The archive's files, in stored order. `label` is its name in messages."""
    with _reporting_damage(label):
        if archive.suffix.lower() == ".zip":
            with zipfile.ZipFile(archive) as zipped:
                files = [info for info in zipped.infolist() if not info.is_dir()]
                return [Member(info.filename, info.file_size, n) for n, info in enumerate(files)]
        with py7zr.SevenZipFile(archive) as packed:
            if packed.needs_password():
                raise AskgradeError(f"{label} needs a password. Unpack it and name the folder.")
            return [
                Member(file.filename, file.uncompressed, id(file.folder))
                for file in packed.files
                if not file.is_directory
            ]


def read_members(
    archive: Path, label: str, names: Collection[str]
) -> Generator[tuple[str, Iterator[bytes]]]:
    """Each named member with its chunks, in one pass. Read a member before asking for the next."""
    unpack = _unzip if archive.suffix.lower() == ".zip" else _un7z
    pieces = unpack(archive, label, names)
    try:
        for name, group in groupby(pieces, key=lambda piece: piece[0]):
            yield name, (chunk for _, chunk in group)
    finally:
        pieces.close()


@contextmanager
def _reporting_damage(label: str) -> Iterator[None]:
    try:
        yield
    except (AskgradeError, MemoryError, PermissionError):
        raise
    # Damage surfaces as any of a dozen types, from the header's parser and from each codec.
    except Exception as error:
        raise AskgradeError(
            f"{label} is damaged, cut short or not an archive "
            f"({type(error).__name__}: {str(error)[:120]}). Download it again."
        ) from None


def _unzip(archive: Path, label: str, names: Collection[str]) -> Generator[_Piece]:
    with _reporting_damage(label), zipfile.ZipFile(archive) as zipped:
        for name in names:
            yield name, b""
            with zipped.open(name) as member:
                yield from ((name, chunk) for chunk in chunks_of(member))


def _un7z(archive: Path, label: str, names: Collection[str]) -> Generator[_Piece]:
    """py7zr pushes what it unpacks, so it runs in a thread, a few chunks ahead of the reader."""
    pipe = _Pipe()

    def unpack() -> None:
        try:
            # Given a path, py7zr would unpack several blocks at once and interleave them.
            with (
                _reporting_damage(label),
                archive.open("rb") as file,
                py7zr.SevenZipFile(file) as packed,
            ):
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
        self.queue: Queue[_Piece | Exception | None] = Queue(_CHUNKS_AHEAD)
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
