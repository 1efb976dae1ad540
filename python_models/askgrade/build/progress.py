"""Records which of askgrade's relations a warehouse holds, and which of them are up to date.

One run of dbt need not finish a build: `dbt seed` and then `dbt run` do, and so does `dbt retry`.
"""

from collections.abc import Collection, Iterable
from graphlib import TopologicalSorter

from duckdb import DuckDBPyConnection

from askgrade.build.nodes import SEED, OwnNodes
from askgrade.warehouse import quoted


def start_progress(connection: DuckDBPyConnection) -> None:
    connection.execute(
        """
        create schema if not exists raw;
        create schema if not exists intermediate;
        -- `build_digest` covers the code, the settings and the dump that a relation was made from.
        create table if not exists intermediate.progress (relation varchar, build_digest varchar);
        create table if not exists intermediate.fingerprints (
            model varchar, fingerprint varchar, row_count bigint, checksum hugeint
        );
        """
    )


def outdate_all_but(connection: DuckDBPyConnection, digests: Iterable[str]) -> None:
    connection.execute(
        "update intermediate.progress set build_digest = null where build_digest not in ?",
        [list(digests)],
    )


def drop_for_another_dump(connection: DuckDBPyConnection) -> None:
    """Clear the way for another dump, which can then use the space of the last one's tables.

    The seeds stay, and so do the embeddings, since a newer dump has most of the same questions.
    """
    connection.execute(
        "update intermediate.progress set build_digest = null where not build_digest ^@ ?", [SEED]
    )
    drop_outdated(connection, but="intermediate.int_embeddings")


def record_progress(
    connection: DuckDBPyConnection, nodes: OwnNodes, built: Collection[str], digests: dict[str, str]
) -> list[str]:
    """Note the nodes that were built from up-to-date inputs. Returns the relations still to do."""
    relations = {name: f"{node.schema}.{node.alias}" for name, node in nodes.by_id.items()}
    done = dict(connection.sql("from intermediate.progress").fetchall())
    for name in TopologicalSorter({name: nodes.parents(name) for name in relations}).static_order():
        if name in built or name not in nodes.stored:
            is_current = all(done.get(relations[parent]) for parent in nodes.parents(name))
            done[relations[name]] = digests[name] if is_current else None
    connection.execute("delete from intermediate.progress")
    connection.execute(
        "insert into intermediate.progress select unnest(?), unnest(?)",
        [list(done), list(done.values())],
    )
    return [relation for relation in relations.values() if not done.get(relation)]


def drop_outdated(connection: DuckDBPyConnection, but: str = "") -> None:
    """Drop what is left of another dump, or of an earlier askgrade that had other models."""
    outdated = (
        f"from intermediate.progress where build_digest is null and relation != {quoted(but)}"
    )
    drop_relations(connection, [relation for relation, _ in connection.sql(outdated).fetchall()])
    connection.execute(f"delete {outdated}")


def drop_relations(connection: DuckDBPyConnection, names: Iterable[str]) -> None:
    """Drop whichever of these tables, views and table functions exist."""
    if not (names := list(names)):
        return
    existing = connection.execute(
        """
        select kind, name from (
            select 'table' as kind, schema_name || '.' || table_name as name from duckdb_tables()
            union select 'view', schema_name || '.' || view_name from duckdb_views()
            union select 'macro table', schema_name || '.' || function_name from duckdb_functions()
        ) where list_contains(?, name)
        """,
        [names],
    ).fetchall()
    for kind, name in existing:
        connection.execute(f"drop {kind} {name}")
