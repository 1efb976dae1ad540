"""A site whose dump ends at four fifths, and whose API plays the rest."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from askgrade.live import api
from askgrade.live.journal import journal_of
from tests.building import ONE_SAMPLE, dbt_build, value
from tests.live.replay import Replay, cut_dump


@pytest.fixture(scope="session")
def older_warehouse(made_once, synthetic_warehouse):
    def build(path):
        dump = path.with_name("beer.stackexchange.com")
        cut_dump(synthetic_warehouse, 0.8, dump)
        dbt_build(path, dump=dump, reviews_per_day=0.5, **ONE_SAMPLE)

    return made_once("older.duckdb", build)


@pytest.fixture
def warehouse(older_warehouse, tmp_path):
    return shutil.copy(older_warehouse, tmp_path / "site.duckdb")


@pytest.fixture(scope="session")
def dump_end(older_warehouse):
    return value(older_warehouse, "select floor(epoch(max(asked_at)))::bigint from marts.questions")


@pytest.fixture
def replay(synthetic_warehouse, dump_end, monkeypatch):
    for name in ("BACKOFF_MARGIN_SECONDS", "VIOLATION_SECONDS", "_SECONDS_BETWEEN_REQUESTS"):
        monkeypatch.setattr(api, name, 0)
    monkeypatch.setattr(api, "RETRY_SECONDS", (0, 0, 0))
    with Replay(synthetic_warehouse) as server:
        server.clock = dump_end
        monkeypatch.setenv("ASKGRADE_API", server.url)
        yield server


@pytest.fixture
def journal():
    """`journal(warehouse, query)` gives the query's rows."""

    def rows(warehouse, query, *parameters):
        with closing(sqlite3.connect(journal_of(warehouse))) as connection:
            return connection.execute(query, parameters).fetchall()

    return rows
