"""Converts a dump's sources to Parquet: tables side by side, and blocks of XML on every core."""

import gzip
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from contextlib import closing
from pathlib import Path
from threading import Event

import pyarrow as pa
from tqdm import tqdm

from askgrade.dump.archives import read_members
from askgrade.dump.columns import TABLES
from askgrade.dump.exports import complete, csv_batches, parquet_batches
from askgrade.dump.layout import format_of
from askgrade.dump.parquet_files import TableWriter
from askgrade.dump.sources import Source
from askgrade.dump.streams import CORES, DamageError, as_utf8, chunks_of, map_ahead, stream_of
from askgrade.dump.typed import typed
from askgrade.dump.xml_rows import BlockParser, split_blocks
from askgrade.errors import AskgradeError

_TABLES_AT_ONCE = min(CORES, 4)


def convert(sources: dict[str, Source], folder: Path, scratch: Path) -> dict[str, int]:
    """Write all eight tables into `folder`, and return the number of rows in each."""
    passes: dict[object, dict[str, Source]] = {}
    for table, source in sorted(sources.items(), key=lambda item: -item[1].size):
        passes.setdefault((source.path, source.member and source.member.block), {})[table] = source

    size = sum(source.size for source in sources.values())
    with (
        tqdm(desc="Loading", total=size, unit="B", unit_scale=True, delay=1, disable=None) as bar,
        ThreadPoolExecutor(CORES) as parsers,
        ThreadPoolExecutor(_TABLES_AT_ONCE) as readers,
    ):
        conversion = _Conversion(folder, scratch, parsers, bar.update)
        try:
            for done in as_completed([readers.submit(conversion.run, p) for p in passes.values()]):
                done.result()
        finally:
            conversion.stopped.set()
    for table in TABLES.keys() - sources.keys():
        TableWriter(table, folder).close()
    return conversion.rows


class _Conversion:
    def __init__(
        self,
        folder: Path,
        scratch: Path,
        parsers: ThreadPoolExecutor,
        report_bytes: Callable[[int], object],
    ) -> None:
        self.rows = dict.fromkeys(TABLES, 0)
        self.stopped = Event()
        self._folder, self._scratch = folder, scratch
        self._parsers, self._report_bytes = parsers, report_bytes

    def run(self, sources: dict[str, Source]) -> None:
        """Convert a loose file, or the members that one pass over an archive gives."""
        table, source = next(iter(sources.items()))
        if not source.member:
            with source.path.open("rb") as file:
                self._write(table, source, chunks_of(file))
            return
        tables = {source.member.name: table for table, source in sources.items() if source.member}
        with closing(read_members(source.path, source.archive_label, tables)) as members:
            for name, chunks in members:
                self._write(tables[name], sources[tables[name]], chunks)

    def _write(self, table: str, source: Source, chunks: Iterator[bytes]) -> None:
        with closing(TableWriter(table, self._folder)) as writer:
            try:
                for batch in self._batches(table, source, self._watched(chunks)):
                    if self.stopped.is_set():
                        raise CancelledError
                    writer.write(batch)
            except DamageError as error:
                row = "" if error.row is None else f", row {writer.rows + error.row + 1:,}"
                raise AskgradeError(f"{source.label}{row}: {error}.") from None
            except (gzip.BadGzipFile, zlib.error, EOFError) as error:
                raise AskgradeError(
                    f"{source.label} is damaged or cut short after row {writer.rows:,} "
                    f"({error}). Download it again."
                ) from None
        self.rows[table] = writer.rows

    def _watched(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            self._report_bytes(len(chunk))
            yield chunk

    def _batches(
        self, table: str, source: Source, chunks: Iterator[bytes]
    ) -> Iterator[pa.RecordBatch]:
        if is_gzipped := source.name.lower().endswith(".gz"):
            chunks = chunks_of(gzip.GzipFile(fileobj=stream_of(chunks)))
        if format_of(source.name) == "xml":
            parse = BlockParser(table, self._scratch)
            blocks = split_blocks(as_utf8(chunks), table)
            return map_ahead(self._parsers, lambda block: typed(parse(block), table), blocks)
        if format_of(source.name) != "parquet":
            batches = csv_batches(as_utf8(chunks), table)
        elif is_gzipped or source.member:
            # Parquet's index is at its end, so it cannot be read as a stream.
            with (copy := self._scratch / f"{table}.copy").open("wb") as file:
                file.writelines(chunks)
            batches = parquet_batches(copy, table)
        else:
            self._report_bytes(source.size)
            batches = parquet_batches(source.path, table)
        return (typed(batch, table) for batch in complete(batches, table))
