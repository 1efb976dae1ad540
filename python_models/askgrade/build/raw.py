"""Puts the dump and the journal into the schema `raw`, where dbt finds them as sources."""

import glob
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from duckdb import DuckDBPyConnection

from askgrade.build.sites import agree, journal_site
from askgrade.dump.columns import TABLES
from askgrade.dump.download import is_url, refresh
from askgrade.dump.layout import dump_files
from askgrade.dump.load import dump_fingerprint, dump_name, load_dump
from askgrade.dump.typed import schema_of
from askgrade.errors import AskgradeError
from askgrade.live.journal import Journal
from askgrade.live.site import watch_days
from askgrade.live.tables import all_tables
from askgrade.project import PACKAGE, digest_files
from askgrade.warehouse import quoted, read_rows

SYNTHETIC, NO_DUMP = "synthetic", "none"
# Dumps since 2025 hold these two invented posts.
_MADE_UP_POSTS = [1000000001, 1000000010]


def name_of(dump: str) -> str:
    """The name under which a dump is remembered."""
    return dump if dump in (SYNTHETIC, NO_DUMP) and not Path(dump).exists() else dump_name(dump)


def loaded_dump(connection: DuckDBPyConnection) -> dict[str, Any]:
    """The name, site and fingerprint of the dump that is in `raw`. Empty if none is."""
    return next(iter(read_rows(connection, "raw.dump_tables")), {})


def is_loaded(connection: DuckDBPyConnection, dump: str, cache: Path, *, is_named: bool) -> bool:
    """Whether `raw` holds this dump as it is now, or as it was before it was deleted."""
    if is_named and is_url(dump):
        refresh(dump, cache / "downloads")
    loaded = loaded_dump(connection)
    if loaded.get("dump") != dump:
        return False
    if dump == NO_DUMP:
        return True
    if dump == SYNTHETIC:
        return loaded["fingerprint"] == _generator_digest()
    with suppress(AskgradeError):
        if is_url(dump) or dump_files(Path(dump), cache):
            return loaded["fingerprint"] == dump_fingerprint(dump, cache)
    return True


@contextmanager
def converted(connection: DuckDBPyConnection, dump: str, cache: Path) -> Iterator[None]:
    """Read the dump into temporary views named `new_TABLE`. This changes nothing that is stored."""
    try:
        connection.register("new_dump_tables", _convert(dump, cache))
        for table in TABLES:
            file = quoted(glob.escape(str(cache / "load" / f"{table}.parquet")))
            connection.execute(f"create temp view new_{table} as from read_parquet({file})")
        yield
    finally:
        for folder in ("load", SYNTHETIC):
            shutil.rmtree(cache / folder, ignore_errors=True)


def is_same_site(connection: DuckDBPyConnection, journal: Journal) -> bool:
    """Whether the converted dump is of the site that is in `raw`.

    Where the two share no post, as the exports of two periods may not, they are of one site if they
    match the same synced questions, or if their files are named for the same host.
    """
    if (verdict := agree(connection, "raw.posts", "new_posts")) is not None:
        return verdict
    old, new = loaded_dump(connection)["site"], read_rows(connection, "new_dump_tables")[0]["site"]
    in_journal = journal_site(connection, journal, new, "new_")
    earlier = [row["site_id"] for row in read_rows(connection, "raw.journal_site")]
    return in_journal in earlier or (old == new and "." in old)


def store_journal(
    connection: DuckDBPyConnection, journal: Journal, name: str, settle_days: int
) -> None:
    """Copy this site's rows of the journal, as they are at one moment."""
    with journal.transaction("deferred"):
        own = Journal(journal.connection, journal_site(connection, journal, name))
        connection.execute(
            "create or replace table raw.journal_site as select ? as site_id, ? as watch_days",
            [own.site_id, watch_days(settle_days)],
        )
        for table, rows in all_tables(own, watch_days(settle_days)):
            connection.register("journal_rows", rows)
            connection.execute(f"create or replace table raw.{table} as from journal_rows")


def journal_digest(connection: DuckDBPyConnection) -> str:
    return str(connection.sql("select sum(hash(synced)) from raw.journal as synced").fetchall())


def store_converted(connection: DuckDBPyConnection) -> None:
    """Replace the tables of `raw`. Of rows with one id, the last in the file is kept."""
    connection.execute("drop table if exists raw.dump_tables")
    for table in TABLES:
        connection.execute(f"drop table if exists raw.{table}")
    # The new rows can use the space of the dropped ones only after this.
    connection.execute("checkpoint")
    connection.execute(
        """
        create or replace table raw.set_aside (
            table_name varchar, row_position bigint, id bigint, reason varchar
        )
        """
    )
    for table in TABLES:
        # A sort finds the repeats. Unlike a join of the table to itself, it spills at any size.
        connection.execute(
            f"""
            insert into raw.set_aside
            select '{table}', RowNumber, Id, case
                when lead(Id) over (order by Id, RowNumber) = Id then 'repeated id'
                when '{table}' = 'posts' and Id in {_MADE_UP_POSTS} then 'made-up post'
            end as reason
            from new_{table} qualify reason is not null;

            create table raw.{table} as
            select * exclude (RowNumber) from new_{table}
            where RowNumber not in (
                select row_position from raw.set_aside where table_name = '{table}'
            );
            """
        )
    connection.execute(
        """
        create table raw.dump_tables as
        select * replace (source_file::varchar as source_file) from new_dump_tables
        """
    )


def _convert(dump: str, cache: Path) -> pa.Table:
    if dump == NO_DUMP:
        (cache / "load").mkdir(exist_ok=True)
        for table in TABLES:
            empty = schema_of(table).append(pa.field("RowNumber", pa.int64())).empty_table()
            pq.write_table(empty, cache / "load" / f"{table}.parquet")
        nothing: dict[str, object] = {"source_file": None, "rows_read": 0, "is_synthetic": False}
        nothing |= dict.fromkeys(["dump", "site", "fingerprint"], NO_DUMP)
        return pa.Table.from_pylist([{"table_name": table} | nothing for table in TABLES])
    if dump != SYNTHETIC:
        return load_dump(dump, cache)
    from askgrade.synthetic.community import synthesize

    shutil.rmtree(cache / SYNTHETIC, ignore_errors=True)
    synthesize(cache / SYNTHETIC)
    report = load_dump(str(cache / SYNTHETIC), cache).to_pylist()
    own = {"dump": SYNTHETIC, "fingerprint": _generator_digest()}
    return pa.Table.from_pylist([row | own for row in report])


def _generator_digest() -> str:
    return digest_files((PACKAGE / "synthetic").glob("*.py"))[:16]
