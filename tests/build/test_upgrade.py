"""A warehouse that an earlier release stored opens whole."""

import lzma

import duckdb
import pytest

from tests.building import askgrade, contents, rows, value


@pytest.fixture
def format_1(real_dumps, tmp_path):
    stored = real_dumps.parent / "formats" / "format-1.duckdb.xz"
    if not stored.exists():
        pytest.skip("There is no folder of stored warehouses beside the real dumps")
    (tmp_path / "old.duckdb").write_bytes(lzma.decompress(stored.read_bytes()))
    with duckdb.connect(tmp_path / "old.duckdb") as db:
        db.execute("update meta.build set dump = '/gone'; update raw.raw_dump set dump = '/gone'")
    return tmp_path / "old.duckdb"


def test_format_1_is_upgraded_in_place_without_its_dump(format_1, real_warehouse):
    notes = rows(format_1, "from marts.my_notes")
    assert "upgrade it in place" in askgrade(format_1, "score", "--title=a", succeeds=False).stderr

    askgrade(format_1, "build")

    settings = "select format_version, very_good_score, given_settings, site from meta.build"
    assert rows(format_1, settings) == [(2, 5, ["very_good_score"], "beer.stackexchange.com")]
    assert rows(format_1, "from marts.my_notes") == notes
    assert rows(format_1, "from mine.worst")
    askgrade(format_1, "build", "--reset")
    assert contents(format_1) == contents(real_warehouse("beer-2020-05"))
    listing = "select list(table_name order by table_name) from information_schema.tables"
    own = set(value(format_1, listing)) - set(value(real_warehouse("beer-2020-05"), listing))
    assert own == {"my_notes", "worst"}


def test_a_format_1_build_that_was_stopped_between_two_dumps_needs_its_dump(format_1):
    with duckdb.connect(format_1) as db:
        db.execute("update meta.build set status = 'running'; delete from staging.stg_votes")
    before = format_1.read_bytes()
    assert "no dump at /gone" in askgrade(format_1, "build", succeeds=False).stderr
    assert format_1.read_bytes() == before
