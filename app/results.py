"""Every read of the warehouse. A page sees one build, and its answers are cached by that build."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import datetime
from textwrap import dedent
from typing import Any

import streamlit as st
from duckdb import DuckDBPyConnection

from askgrade.errors import AskgradeError
from askgrade.live import queue
from askgrade.live.journal import journal_of
from askgrade.warehouse import file_state, open_results, quoted, warehouse_path

Row = dict[str, Any]
_STUDIES = {
    "risk": "the risk model",
    "trees": "the study of these trees",
    "quality_functions": "the study of these formulas",
    "expansion": "this study",
}


@dataclass(frozen=True)
class _Reading:
    connection: DuckDBPyConnection
    build: str
    queries: list[str] = field(default_factory=list)
    journal: list[str | None] = field(default_factory=list)


_reading: ContextVar[_Reading] = ContextVar("reading")


@contextmanager
def one_build() -> Iterator[list[str]]:
    """Hold the published file while a page is drawn. Yields the queries that the page runs."""
    path = warehouse_path()
    with open_results(path) as connection:
        # The connection's own time keeps apart two builds that meet within this instant.
        built_at = connection.sql("select built_at from meta.build").fetchall()
        reading = _Reading(connection, f"{file_state(path)} {built_at}")
        token = _reading.set(reading)
        try:
            yield reading.queries
        finally:
            _reading.reset(token)


def build_key() -> str:
    """A text that changes with every build."""
    return _reading.get().build


def caveat(find: Callable[[DuckDBPyConnection], str | None]) -> str | None:
    """One of the sentences of askgrade.caveats, for this build."""
    return find(_reading.get().connection)


def read_journal() -> datetime | None:
    """Let the page's later queries read the table `journal`. Returns when it was last synced."""
    reading, path = _reading.get(), warehouse_path()
    reading.journal.append(file_state(journal_of(path)))
    return queue.read_journal(reading.connection, path)


def rows(query: str, **parameters: Any) -> list[Row]:
    reading = _reading.get()
    state = f"{reading.build} {reading.journal if 'journal' in query else ''}"
    if (shown := portable(query, parameters)) not in reading.queries:
        reading.queries.append(shown)
    return _fetch(reading.connection, state, query, parameters)


def portable(query: str, parameters: Row) -> str:
    """The query as it can be pasted into a SQL client, with its parameters written out."""
    # There, the journal is the copy that the last build made.
    text = dedent(query).strip().replace("'journal'", "'raw.journal'")
    return re.sub(r"\$(\w+)", lambda name: _literal(parameters[name[1]]), text) + ";"


def _literal(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, float) and not re.fullmatch(r"-?[0-9.]{1,8}", repr(value)):
        # Many bare digits would be read as a decimal, which can round to the next double.
        return f"{quoted(value)}::double"
    return str(value) if isinstance(value, int | float) else quoted(value)


def row(query: str, **parameters: Any) -> Row:
    """The first row, or an empty one."""
    return next(iter(rows(query, **parameters)), {})


def column(query: str, **parameters: Any) -> list[Any]:
    return [next(iter(each.values())) for each in rows(query, **parameters)]


def has_table(name: str) -> bool:
    """Whether the build made this table. An earlier askgrade made fewer."""
    query = "from duckdb_tables() where schema_name || '.' || table_name = $name"
    return bool(_fetch(_reading.get().connection, build_key(), query, {"name": name}))


def metric_labels() -> dict[str, str]:
    return {
        each["metric"]: each["label"] for each in rows("select metric, label from meta.metrics")
    }


def interval(hits: float, total: float) -> tuple[float, float]:
    """The 95% interval of a share that no table holds."""
    ends = row("from meta.share_interval($hits, $total)", hits=hits, total=total)
    return ends["share_low"], ends["share_high"]


def experiments(name: str) -> dict[str, Row]:
    """How an experiment ran on each of its datasets, or why it did not."""
    found = rows("from studies.experiments where name = $name order by dataset", name=name)
    return {each["dataset"]: each for each in found}


def unfilled_sets() -> dict[str, str]:
    """The sets of metrics that the dump cannot fill, with the reasons."""
    found = rows("from studies.experiments where dataset = 'all' and status = 'skipped'")
    return {each["name"].removesuffix("_metrics"): each["reason"] for each in found}


def why_skipped(experiment: str, dataset: str | None = None) -> str | None:
    for each in experiments(experiment).values():
        if each["status"] == "skipped" and dataset in (None, each["dataset"]):
            remedy = f"\nThis makes it run: `{each['remedy']}`" if each["remedy"] else ""
            return f"The last build skipped {_STUDIES[experiment]}. {each['reason']}{remedy}"
    return None


def require(experiment: str, dataset: str | None = None) -> None:
    """End the page with an explanation if the experiment was skipped."""
    if reason := why_skipped(experiment, dataset):
        raise AskgradeError(reason)


@st.cache_data(max_entries=200, show_spinner=False)
def _fetch(_connection: DuckDBPyConnection, build: str, query: str, parameters: Row) -> list[Row]:
    result = _connection.execute(query, parameters)
    names = [name for name, *_ in result.description]
    return [dict(zip(names, values, strict=True)) for values in result.fetchall()]
