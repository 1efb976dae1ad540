import re
import shutil

import duckdb

from tests.building import contents, dbt_build, value


def rebuilt(output):
    """The reusable models that ran."""
    return set(re.findall(r"reusable_table model \w+\.(\w+) \.* *\[(?!reused|RUN)", output))


def test_a_setting_reruns_only_what_depends_on_it(warehouse, tiny_dump):
    ran = rebuilt(dbt_build(warehouse, generations=3))
    assert {"int_quality_fits", "quality_function_tails"} <= ran
    assert not ran & {"stg_posts", "int_readability", "int_tree_fits", "risk_model"}
    assert value(warehouse, "select dump from meta.build") == str(tiny_dump)

    settled = "select count_if(is_settled) from marts.questions"
    assert value(warehouse, settled) > 0
    assert "stg_posts" not in rebuilt(dbt_build(warehouse, settle_days=36500))
    assert value(warehouse, settled) == 0


def test_a_table_that_was_dropped_or_changed_is_built_again(warehouse):
    before = contents(warehouse)
    with duckdb.connect(warehouse) as db:
        db.execute("drop table staging.stg_votes; update marts.questions set is_bad = false")
    assert rebuilt(dbt_build(warehouse)) == {"stg_votes", "questions"}
    assert contents(warehouse) == before


def test_the_tables_do_not_depend_on_the_number_of_cores(
    synthetic_warehouse, tmp_path, monkeypatch
):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    warehouse = shutil.copy(synthetic_warehouse, tmp_path / "one.duckdb")
    assert "risk_model" in rebuilt(dbt_build(warehouse, "--full-refresh"))
    assert contents(warehouse) == contents(synthetic_warehouse)
