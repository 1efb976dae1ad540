import shutil

import duckdb
import pytest

from askgrade.synthetic.community import synthesize
from tests.building import dbt_build


@pytest.fixture(scope="session")
def other_dump(made_once):
    return made_once("other (é's) [site]", lambda folder: synthesize(folder, 400, seed=3))


@pytest.fixture(scope="session")
def other_warehouse(made_once, other_dump):
    return made_once("other.duckdb", lambda path: dbt_build(path, dump=other_dump))


@pytest.fixture
def warehouse(tiny_warehouse, tmp_path):
    """A finished warehouse to work on, in which the user has made tables of their own."""
    path = shutil.copy(tiny_warehouse, tmp_path / "tiny.duckdb")
    with duckdb.connect(path) as db:
        db.execute("create table my_notes as select 'keep me' as note")
        db.execute("create table marts.my_picks as select 42 as question_id")
    yield path
    with duckdb.connect(path, read_only=True) as db:
        assert db.sql("from my_notes, marts.my_picks").fetchall() == [("keep me", 42)]
