"""What a build refuses, from dbt and from the command alike, and that it then harms nothing."""

import shutil

import duckdb
import pytest

from askgrade.build import guards
from askgrade.dump.load import load_dump
from askgrade.errors import AskgradeError
from askgrade.warehouse import cache_of, open_results
from tests.building import askgrade, contents, dbt_build, rows, value


def test_a_damaged_dump_changes_nothing_but_the_last_error(warehouse, tiny_dump, tmp_path):
    damaged = shutil.copytree(tiny_dump, tmp_path / "it's [cut] é")
    votes = damaged / "Votes.xml"
    votes.write_bytes(votes.read_bytes()[:-500])
    before = contents(warehouse)

    from_dbt = dbt_build(warehouse, dump=damaged, seed=5, succeeds=False)
    from_command = askgrade(warehouse, "build", damaged, succeeds=False).stderr

    assert "Votes.xml" in "".join(from_dbt.splitlines()[-10:])
    assert "Traceback" not in from_dbt
    assert from_command.splitlines()[1].startswith("Error: ")
    assert "Votes.xml" in from_command
    assert len(from_command.splitlines()) <= 3
    assert contents(warehouse) == before
    assert rows(warehouse, "select status, dump, seed from meta.build") == [
        ("complete", str(tiny_dump), 0)
    ]
    assert "Votes.xml" in value(warehouse, "select last_error from meta.build")


def test_a_first_build_from_a_wrong_path_is_marked_as_failed(tmp_path):
    warehouse = tmp_path / "new" / "folder" / "w.duckdb"
    assert "nowhere" in dbt_build(warehouse, dump="nowhere", succeeds=False)
    assert rows(warehouse, "select status, dump from meta.build") == [("failed", None)]
    with pytest.raises(AskgradeError, match=r"failed \(.*nowhere"), open_results(warehouse):
        pass


def test_a_misspelt_setting_stops_dbt_before_any_work(tmp_path):
    output = dbt_build(tmp_path / "w.duckdb", setle_days=0, succeeds=False)
    assert output.strip().endswith("Did you mean settle_days?")
    assert not (tmp_path / "w.duckdb").exists()


def test_a_selection_may_not_change_a_setting_that_it_would_ignore(warehouse):
    output = dbt_build(warehouse, "--select", "samples", seed=1, succeeds=False)
    assert "The setting seed differs" in output
    assert value(warehouse, "select status from meta.build") == "complete"
    dbt_build(warehouse, "--select", "samples", seed=0)
    assert value(warehouse, "select status from meta.build") == "partial"


def test_a_warehouse_of_a_newer_format_is_refused_untouched(warehouse):
    with duckdb.connect(warehouse) as db:
        db.execute("update meta.build set format_version = 99")
    before = warehouse.read_bytes()
    assert "format version 99" in dbt_build(warehouse, succeeds=False)
    assert "format version 99" in askgrade(warehouse, "summary", succeeds=False).stderr
    assert warehouse.read_bytes() == before


def test_a_warehouse_that_another_program_holds_is_named(warehouse):
    with duckdb.connect(warehouse, read_only=True):
        refusal = askgrade(warehouse, "build", succeeds=False).stderr
    assert refusal.splitlines()[-1].startswith("Error: Another program holds")


@pytest.mark.parametrize("name", ["marts.duckdb", "it's.duckdb", "c#.duckdb", ".duckdb"])
def test_a_name_that_duckdb_cannot_use_is_refused(tmp_path, name):
    with pytest.raises(AskgradeError, match="cannot be named"):
        guards.claim_warehouse(tmp_path / name, {})
    assert list(tmp_path.iterdir()) == []


def test_a_file_that_is_not_a_warehouse_is_left_alone(tmp_path):
    (tmp_path / "table.csv").write_text("a,b\n1,2\n")
    with pytest.raises(AskgradeError, match="not a DuckDB file"):
        guards.claim_warehouse(tmp_path / "table.csv", {})

    with duckdb.connect(tmp_path / "shop.duckdb") as db:
        db.execute("create schema marts; create table marts.questions as select 1")
    with pytest.raises(AskgradeError, match=r"could overwrite.*marts\.questions"):
        guards.claim_warehouse(tmp_path / "shop.duckdb", {})


def test_an_empty_run_may_not_wipe_the_results(warehouse):
    assert "would wipe the results" in dbt_build(warehouse, "--empty", succeeds=False)
    assert value(warehouse, "select status from meta.build") == "complete"


def test_staging_never_reads_a_load_that_meta_build_does_not_describe(
    warehouse, tiny_dump, tmp_path
):
    before = contents(warehouse)
    with duckdb.connect(warehouse) as db:
        db.execute("drop table staging.stg_tags")
    load_dump(str(shutil.copytree(tiny_dump, tmp_path / "another")), cache_of(warehouse))
    assert "holds another dump" in dbt_build(warehouse, "--select", "stg_tags", succeeds=False)
    dbt_build(warehouse)
    assert contents(warehouse) == before
