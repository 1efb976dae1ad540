"""Each real dump builds, and gives the figures of a separate, plain reading (expected.csv)."""

import csv
import os
import shutil
from pathlib import Path

import duckdb
import pytest

from tests.building import REAL_DUMP_SETTINGS, dbt_build, value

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
        dbt_build(warehouse, "--select", "+questions")
    with duckdb.connect(warehouse, read_only=True) as db:
        [found] = db.sql(FIGURES).to_arrow_table().to_pylist()
    assert found == {name: int(text) for name, text in expected.items() if name != "dump"}
