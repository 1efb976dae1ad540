"""Finds the file or the parts, loose or inside archives, that hold each table of a dump."""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from askgrade.dump.archives import Member, list_members, read_members
from askgrade.dump.layout import (
    FORMS,
    format_of,
    host_in,
    is_archive,
    parts_folder,
    split_archive_of,
    table_of,
)
from askgrade.errors import AskgradeError

MAX_ARCHIVE_DEPTH = 3


@dataclass(frozen=True)
class Source:
    """A file on disk, or a member of one. `trail` is the names that lead to it from the dump."""

    trail: tuple[str, ...]
    size: int
    path: Path
    member: Member | None = None

    @property
    def name(self) -> str:
        return self.trail[-1]

    @property
    def label(self) -> str:
        return "/".join(self.trail)

    @property
    def archive_label(self) -> str:
        return self.label.removesuffix(f"/{PurePosixPath(self.member.name)}" if self.member else "")


def find_sources(dump: Path, files: list[Path], scratch: Path) -> dict[str, list[Source]]:
    """Each table's file, or its parts. An archive inside an archive is copied to `scratch`."""
    found = [Source(f.relative_to(dump.parent).parts, f.stat().st_size, f) for f in files]
    if files == [dump] and format_of(dump.name) and not table_of(dump.name):
        return {"posts": found}
    found = list(_expand(found, dump, scratch, depth=0))
    candidates: dict[str, list[Source]] = {}
    for source in found:
        folder = parts_folder(source.trail)
        if table := table_of(source.name) or (folder and folder[0]):
            candidates.setdefault(table, []).append(source)
    for source in found:
        # Volumes are left behind when their archive has been joined or unpacked.
        stem = split_archive_of(source.name)
        if stem and (table_of(f"{stem}.xml") or "posts") not in candidates:
            raise AskgradeError(
                f"{source.label} is one volume of a split archive. Unpack the first volume with "
                "7-Zip, which reads the others too, and name the folder that it fills."
            )
    if "posts" not in candidates:
        raise AskgradeError(f"{dump} holds no posts. Name {FORMS}.")
    _refuse_two_sites([source for group in candidates.values() for source in group], dump)
    return {
        table: _choose(candidates[table], table, dump)
        for table in sorted(candidates, key=lambda table: table != "posts")
    }


def _expand(sources: list[Source], dump: Path, scratch: Path, depth: int) -> Iterator[Source]:
    # The last volume of a split .zip is named like a whole one.
    volumes = {source.label.lower() for source in sources if split_archive_of(source.name)}
    archives = [
        s for s in sources if is_archive(s.name) and f"{s.label.lower()[:-4]}.z01" not in volumes
    ]
    yield from (source for source in sources if not is_archive(source.name))
    # Before any is opened, since a folder may hold the archives of every site.
    _refuse_two_sites(archives, dump)
    for archive in archives:
        if depth == MAX_ARCHIVE_DEPTH:
            raise AskgradeError(
                f"{archive.label} passes the limit of {MAX_ARCHIVE_DEPTH} archives inside one "
                "another. Unpack the outer ones and name what they hold."
            )
        path = _copy_out(archive, archive.member, scratch) if archive.member else archive.path
        members = [
            Source(archive.trail + PurePosixPath(member.name).parts, member.size, path, member)
            for member in list_members(path, archive.label)
        ]
        yield from _expand(members, dump, scratch, depth + 1)


def _copy_out(archive: Source, member: Member, scratch: Path) -> Path:
    # An archive's index is at its end, so it cannot be read as a stream.
    suffix = Path(archive.name).suffix
    with tempfile.NamedTemporaryFile(dir=scratch, suffix=suffix, delete=False) as copy:
        for _, chunks in read_members(archive.path, archive.archive_label, [member.name]):
            copy.writelines(chunks)
    return Path(copy.name)


def _refuse_two_sites(sources: list[Source], dump: Path) -> None:
    sites = sorted({site for source in sources if (site := host_in(source.trail))})
    if len(sites) > 1:
        raise AskgradeError(
            f"{dump} holds more than one site: {_some(sites)}. A warehouse takes one: "
            "name that site's own archive or folder, unpacking the outer archive if there is one."
        )


def _choose(sources: list[Source], table: str, dump: Path) -> list[Source]:
    # An archive that was unpacked where it lay is no second dump.
    loose = {(source.name, source.size) for source in sources if not source.member}
    sources = [s for s in sources if not s.member or (s.name, s.size) not in loose]
    # PostsWithDeleted holds all that the Posts beside it does.
    fuller = {s.trail[:-1] for s in sources if "deleted" in s.name.lower()}
    sources = [s for s in sources if "deleted" in s.name.lower() or s.trail[:-1] not in fuller]
    folders = {parts_folder(source.trail) for source in sources}
    if len(sources) > 1 and (len(folders) > 1 or None in folders):
        raise AskgradeError(
            f"{dump} holds more than one file of {table}: {_some([s.label for s in sources])}. "
            "Name one site's own archive or folder, with one file a table."
        )
    return sources


def _some(names: list[str]) -> str:
    return ", ".join(names[:4]) + (f" and {len(names) - 4} more" if len(names) > 4 else "")
