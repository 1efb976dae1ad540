"""Each real dump builds, and gives the figures of a separate, plain reading (expected.csv)."""

import csv
import os
import shutil
from pathlib import Path

import duckdb
import pytest

from tests.building import REAL_DUMP_SETTINGS, askgrade, dbt_build, rows, value

FIGURES = """
    select *
    from (
        pivot (select replace(table_name, '_', '') as name, rows_read from meta.load_report)
        on name using sum(rows_read)
    )
    cross join (
        select
            count(*) as questions,
            count_if(is_text_as_asked) as text_as_asked,
            count_if(is_duplicate) as duplicates,
            count_if(is_bad) as bad,
            count(*) filter (quality_class = 'A') as "A",
            count(*) filter (quality_class = 'B') as "B",
            count(*) filter (quality_class = 'C') as "C",
            count(*) filter (quality_class = 'D') as "D"
        from marts.questions
    )
    cross join (
        select coalesce(sum(columns(
            ['up_votes', 'down_votes', 'accepted_by_originator_votes', 'total_badges']
        )), 0)
        from marts.question_metrics
    )
"""


def expected_figures():
    folder = os.environ.get("ASKGRADE_TEST_DUMPS")
    if not folder:
        return [{"dump": "none"}]
    return list(csv.DictReader((Path(folder) / "expected.csv").read_text().splitlines()))


@pytest.mark.parametrize("expected", expected_figures(), ids=lambda figures: figures["dump"])
def test_a_real_dump_gives_the_figures_of_a_plain_reading(real_warehouse, expected, tmp_path):
    warehouse = real_warehouse(expected["dump"])
    assert value(warehouse, "select status from meta.build") == "complete"
    if "very_good_score" in REAL_DUMP_SETTINGS.get(expected["dump"], {}):
        # The expected classes are those of the default settings.
        warehouse = shutil.copy(warehouse, tmp_path)
        dbt_build(warehouse, very_good_score=None)
    with duckdb.connect(warehouse, read_only=True) as db:
        [found] = db.sql(FIGURES).to_arrow_table().to_pylist()
    assert found == {name: int(text) for name, text in expected.items() if name != "dump"}


def test_questions_that_were_moved_to_another_site_are_named_so(real_warehouse):
    query = "select count_if(is_bad) from marts.questions where close_reason = 'migrated'"
    assert value(real_warehouse("economics-2012-05"), query) == 82


def test_a_new_account_is_among_the_newest_in_every_year(real_warehouse):
    highest = value(
        real_warehouse("travel-2017-08"),
        """
        select max(seniority) from (
            select median(account_seniority) as seniority from intermediate.int_risk_features
            where days_on_site < 1 / 24 group by year(asked_at)
        )
        """,
    )
    assert highest < 1


def test_posts_alone_say_that_bad_includes_duplicates_unless_they_bring_the_reason(
    real_dumps, real_warehouse, tmp_path
):
    posts, warehouse = real_dumps / "beer-2016-12/Posts.xml", tmp_path / "alone.duckdb"
    summary = askgrade(warehouse, "build", posts).stdout
    assert "54 (9.1%) were closed for any reason" in summary
    assert "tables: posts." in summary

    reasons = rows(
        real_warehouse("beer-2016-12"),
        "select post_id, arg_max(comment, created_at) from staging.stg_post_history "
        "where post_history_type_id = 10 group by all",
    )
    export = posts.read_text(encoding="utf-8")
    for post_id, reason in reasons:
        export = export.replace(f' Id="{post_id}"', f' Id="{post_id}" CloseReasonId="{reason}"')
    (tmp_path / "export.xml").write_text(export, encoding="utf-8")
    assert "37 (6.3%) were rejected" in askgrade(warehouse, "build", "export.xml").stdout
