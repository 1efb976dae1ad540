import shutil

import duckdb

from tests.building import ROOT, contents, dbt_build, rebuilt, value


def test_a_setting_reruns_only_what_depends_on_it(warehouse, tiny_dump):
    assert rebuilt(dbt_build(warehouse, generations=3)) == {"int_quality_fits"}
    assert value(warehouse, "select dump from meta.build") == str(tiny_dump)

    settled = "select count_if(is_settled) from marts.questions"
    assert value(warehouse, settled) > 0
    assert "int_question_text" not in rebuilt(dbt_build(warehouse, settle_days=36500))
    assert value(warehouse, settled) == 0


def test_editing_the_library_reruns_only_the_models_that_import_the_edit(
    warehouse, tmp_path, monkeypatch
):
    library = shutil.copytree(ROOT / "python_models", tmp_path / "library")
    for module in ("cli/main.py", "studies/quality/genetic.py"):
        with (library / "askgrade" / module).open("a") as file:
            file.write("EDITED = True\n")
    monkeypatch.setenv("PYTHONPATH", str(library))
    assert rebuilt(dbt_build(warehouse)) == {"int_quality_fits"}


def test_a_table_that_was_dropped_or_changed_is_built_again(warehouse):
    before = contents(warehouse)
    with duckdb.connect(warehouse) as db:
        db.execute("drop table intermediate.int_questions; drop view staging.stg_votes")
        db.execute("update meta.load_report set rows_read = 0")
    assert rebuilt(dbt_build(warehouse)) == {"int_questions", "load_report"}
    assert contents(warehouse) == before


def test_a_full_refresh_on_one_core_without_the_encoders_extra_gives_the_same_tables(
    other_warehouse, tmp_path, monkeypatch, without_the_extra
):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    warehouse = shutil.copy(other_warehouse, tmp_path / "one.duckdb")
    assert "int_risk_model" in rebuilt(dbt_build(warehouse, "--full-refresh"))
    assert contents(warehouse) == contents(other_warehouse)
