"""What a build refuses, from dbt and from the command alike, and that it then harms nothing."""

import shutil

import duckdb
import pytest

from askgrade.build.working_copy import WorkingCopy
from askgrade.errors import AskgradeError
from tests.building import askgrade, dbt_build, rows


def test_a_damaged_dump_changes_nothing_and_is_not_remembered(warehouse, tiny_dump, tmp_path):
    damaged = shutil.copytree(tiny_dump, tmp_path / "it's [cut] é")
    votes = damaged / "Votes.xml"
    votes.write_bytes(votes.read_bytes()[:-500])
    before = warehouse.read_bytes()

    from_command = askgrade(warehouse, "build", damaged, succeeds=False).stderr
    from_dbt = dbt_build(warehouse, dump=damaged, seed=5, succeeds=False)

    assert "Votes.xml" in "".join(from_dbt.splitlines()[-10:])
    assert "Traceback" not in from_dbt
    assert from_command.splitlines()[1].startswith("Error: ")
    assert "Votes.xml" in from_command
    assert len(from_command.splitlines()) <= 3
    assert warehouse.read_bytes() == before
    assert "Votes.xml" in askgrade(warehouse, "summary").stdout

    assert "Votes.xml" not in askgrade(warehouse, "build").stdout
    assert rows(warehouse, "select dump, seed from meta.build") == [(str(tiny_dump), 0)]


def test_another_projects_env_file_does_not_reach_the_build(tmp_path):
    (tmp_path / ".env").write_text("DBT_TARGET=production\n")
    (tmp_path / "site").mkdir()
    # With an option, the command runs in a process of its own, which has yet to import dbt.
    done = askgrade(
        tmp_path / "site" / "w.duckdb", "build", tmp_path / "no dump", timeout=300, succeeds=False
    )
    assert "no dump" in done.stderr
    assert "production" not in done.stderr


def test_after_a_failed_first_load_a_bare_build_tries_that_dump_again(tiny_dump, tmp_path):
    warehouse, dump = tmp_path / "new" / "folder" / "w.duckdb", tmp_path / "not yet"
    assert "not yet" in dbt_build(warehouse, dump=dump, seed=4, plain=True, succeeds=False)
    assert not warehouse.exists()
    assert "not yet" in askgrade(warehouse, "summary", succeeds=False).stderr
    assert "not yet" in askgrade(warehouse, "build", succeeds=False).stderr
    shutil.copytree(tiny_dump, dump)
    askgrade(warehouse, "build")
    assert rows(warehouse, "select dump, seed from meta.build") == [(str(dump), 4)]


def test_a_misspelt_setting_stops_dbt_before_any_work(tmp_path):
    output = dbt_build(tmp_path / "w.duckdb", setle_days=0, plain=True, succeeds=False)
    assert output.strip().endswith("Did you mean settle_days?")
    assert not (tmp_path / "w.duckdb").exists()


def test_a_selection_may_not_change_a_setting_that_it_would_ignore(warehouse):
    before = warehouse.read_bytes()
    output = dbt_build(warehouse, "--select", "samples", seed=1, succeeds=False)
    assert "The setting seed differs" in output
    assert warehouse.read_bytes() == before


def test_a_warehouse_of_a_newer_format_is_refused_untouched(warehouse):
    with duckdb.connect(warehouse) as db:
        db.execute("update meta.build set format_version = 99")
    before = warehouse.read_bytes()
    assert "format version 99" in dbt_build(warehouse, succeeds=False)
    assert "format version 99" in askgrade(warehouse, "summary", succeeds=False).stderr
    assert warehouse.read_bytes() == before


def test_a_warehouse_that_another_program_is_writing_is_named(warehouse):
    with duckdb.connect(warehouse):
        refusal = askgrade(warehouse, "build", succeeds=False).stderr
    assert "open for writing" in refusal.splitlines()[-1]


def test_a_file_that_is_not_a_warehouse_is_left_alone(tmp_path):
    (tmp_path / "table.csv").write_text("a,b\n1,2\n")
    with pytest.raises(AskgradeError, match="not a DuckDB file"):
        WorkingCopy(tmp_path / "table.csv", "build")

    with duckdb.connect(tmp_path / "shop.duckdb") as db:
        db.execute("create schema marts; create table marts.questions as select 1")
    with pytest.raises(AskgradeError, match=r"could overwrite.*marts\.questions"):
        WorkingCopy(tmp_path / "shop.duckdb", "build")


def test_an_empty_run_may_not_wipe_the_results(warehouse):
    before = warehouse.read_bytes()
    assert "would wipe the results" in dbt_build(warehouse, "--empty", succeeds=False)
    assert warehouse.read_bytes() == before
