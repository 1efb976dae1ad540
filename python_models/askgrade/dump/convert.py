"""Converts a dump's sources to Parquet, several tables at a time."""

import gzip
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from threading import Event

import joblib
import pyarrow as pa
from tqdm import tqdm

from askgrade.dump.archives import read_members
from askgrade.dump.columns import TABLES
from askgrade.dump.exports import complete, csv_batches, parquet_batches
from askgrade.dump.layout import format_of
from askgrade.dump.parquet_files import TableWriter
from askgrade.dump.sources import Source
from askgrade.dump.streams import DamageError, as_utf8, chunks_of, stream_of
from askgrade.dump.typed import typed
from askgrade.dump.xml_rows import BlockParser, split_blocks
from askgrade.errors import AskgradeError

_TABLES_AT_ONCE = min(joblib.cpu_count(), 4)


def convert(sources: dict[str, list[Source]], folder: Path, scratch: Path) -> dict[str, int]:
    """Write all eight tables into `folder`, and return the number of rows in each."""
    # One thread reads all of a table's parts, or all the tables of an archive's solid block.
    jobs: dict[object, list[tuple[str, Source]]] = {}
    for table, parts in sorted(sources.items(), key=lambda item: -item[1][0].size):
        job = jobs.setdefault(_pass_of(parts[0]) if len(parts) == 1 else table, [])
        job += [(table, part) for part in parts]

    size = sum(part.size for parts in sources.values() for part in parts)
    with (
        ExitStack() as files,
        tqdm(desc="Loading", total=size, unit="B", unit_scale=True, delay=1, disable=None) as bar,
        ThreadPoolExecutor(_TABLES_AT_ONCE) as pool,
    ):
        writers = {name: files.enter_context(TableWriter(name, folder)) for name in TABLES}
        conversion = _Conversion(writers, scratch, bar.update)
        try:
            for done in as_completed([pool.submit(conversion.run, job) for job in jobs.values()]):
                done.result()
        finally:
            conversion.stopped.set()
    return {table: writer.rows for table, writer in writers.items()}


def _pass_of(source: Source) -> tuple[Path, int | None]:
    return source.path, source.member.block if source.member else None


@dataclass
class _Conversion:
    writers: dict[str, TableWriter]
    scratch: Path
    report_bytes: Callable[[int], object]
    stopped: Event = field(default_factory=Event)

    def run(self, job: list[tuple[str, Source]]) -> None:
        """Convert loose files, and the members that one pass over each solid block gives."""
        for (path, block), group in groupby(job, key=lambda item: _pass_of(item[1])):
            named = {s.member.name if s.member else s.name: (table, s) for table, s in group}
            table, source = next(iter(named.values()))
            if block is None:
                with path.open("rb") as file:
                    self._write(table, source, chunks_of(file))
                continue
            with closing(read_members(path, source.archive_label, named)) as members:
                for name, chunks in members:
                    self._write(*named[name], chunks)

    def _write(self, table: str, source: Source, chunks: Iterator[bytes]) -> None:
        writer, rows = self.writers[table], 0
        try:
            for batch in self._batches(table, source, self._watched(chunks)):
                if self.stopped.is_set():
                    raise CancelledError
                writer.add(batch)
                rows += len(batch)
        except DamageError as error:
            row = "" if error.row is None else f", row {rows + error.row + 1:,}"
            raise AskgradeError(f"{source.label}{row}: {error}.") from None
        except (gzip.BadGzipFile, zlib.error, EOFError, UnicodeDecodeError) as error:
            raise AskgradeError(
                f"{source.label} is damaged or cut short after row {rows:,} "
                f"({error}). Download it again."
            ) from None

    def _watched(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            self.report_bytes(len(chunk))
            yield chunk

    def _batches(
        self, table: str, source: Source, chunks: Iterator[bytes]
    ) -> Iterator[pa.RecordBatch]:
        if is_gzipped := source.name.lower().endswith(".gz"):
            chunks = chunks_of(gzip.GzipFile(fileobj=stream_of(chunks)))
        if format_of(source.name) == "xml":
            parse = BlockParser(table, self.scratch)
            return (typed(parse(block), table) for block in split_blocks(as_utf8(chunks), table))
        if format_of(source.name) != "parquet":
            batches = csv_batches(chunks, table)
        elif is_gzipped or source.member:
            # Parquet's index is at its end, so it cannot be read as a stream.
            with (copy := self.scratch / f"{table}.copy").open("wb") as file:
                file.writelines(chunks)
            batches = parquet_batches(copy, table)
        else:
            self.report_bytes(source.size)
            batches = parquet_batches(source.path, table)
        writer = self.writers[table]
        return (typed(complete(b, table, source.trail[:-1], writer.rows), table) for b in batches)
