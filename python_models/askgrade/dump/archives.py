"""Lists a .7z or .zip and streams its members. No member is ever written under its own name."""

import zipfile
from collections.abc import Collection, Generator, Iterator
from contextlib import closing, contextmanager
from itertools import accumulate, groupby
from pathlib import Path
from typing import NamedTuple

import py7zr

from askgrade.dump import seven_zip
from askgrade.dump.streams import chunks_of
from askgrade.errors import AskgradeError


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
            members = [file for file in packed.list() if not file.is_directory]
        # Only the first member of a solid block has a compressed size.
        blocks = accumulate(int(bool(file.compressed)) for file in members)
        return [Member(m.filename, m.uncompressed, n) for m, n in zip(members, blocks, strict=True)]


def read_members(
    archive: Path, label: str, names: Collection[str]
) -> Generator[tuple[str, Iterator[bytes]]]:
    """Each named member of one block, with its chunks. Read one before asking for the next."""
    with closing(_pieces(archive, label, names)) as pieces:
        for name, group in groupby(pieces, key=lambda piece: piece[0]):
            yield name, (chunk for _, chunk in group)


@contextmanager
def _reporting_damage(label: str) -> Iterator[None]:
    try:
        yield
    except AskgradeError, MemoryError, PermissionError:
        raise
    # Damage surfaces as any of a dozen types, from the header's parser and from each codec.
    except Exception as error:
        raise AskgradeError(
            f"{label} is damaged, cut short or not an archive "
            f"({type(error).__name__}: {str(error)[:120]}). Download it again."
        ) from None


def _pieces(archive: Path, label: str, names: Collection[str]) -> Generator[seven_zip.Piece]:
    with _reporting_damage(label):
        if archive.suffix.lower() != ".zip":
            yield from seven_zip.pieces_of(archive, names)
            return
        with zipfile.ZipFile(archive) as zipped:
            for name in names:
                yield name, b""
                with zipped.open(name) as member:
                    yield from ((name, chunk) for chunk in chunks_of(member))
