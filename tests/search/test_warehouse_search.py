"""Search in built warehouses."""

import subprocess
import sys

import duckdb
import pytest

from askgrade.scoring.snapshot import prepare_snapshot
from askgrade.search.searcher import find_similar
from askgrade.warehouse import cache_of, connect
from benchmarks.retrieval import compare_retrieval
from tests.building import rows, value
from tests.search.corpus import indexed, question

ALL_ARE_EARLIER = """
    select bool_and(earlier.asked_at < asked.asked_at)
    from marts.similar_questions
    join marts.questions as asked using (question_id)
    join marts.questions as earlier on similar_question_id = earlier.question_id
"""
# For each duplicate of an earlier question, the best rank of an original in the mart.
ORIGINAL_RANKS = """
    select min(rank) as rank
    from staging.stg_post_links
    join marts.questions as duplicate on post_id = duplicate.question_id
    join marts.questions as original on related_post_id = original.question_id
    left join marts.similar_questions as found
        on post_id = found.question_id and related_post_id = similar_question_id
    where link_type_id = 3 and original.asked_at < duplicate.asked_at
        and duplicate.has_text and original.has_text
    group by post_id
"""


def test_every_stored_neighbour_is_earlier(synthetic_warehouse):
    assert value(synthetic_warehouse, ALL_ARE_EARLIER) is True


@pytest.mark.parametrize("cache", ["the build's", "deleted", "another build's"])
def test_a_draft_gets_the_stored_neighbours(db, synthetic_warehouse, tmp_path, cache):
    if cache == "another build's":
        indexed([question(1, "stout")], tmp_path)
    folder = cache_of(synthetic_warehouse) if cache == "the build's" else tmp_path
    ids, titles, moments = zip(
        *db.sql(
            "select question_id, title, asked_at from marts.questions"
            " where has_text and question_id % 19 = 0 order by 1"
        ).fetchall(),
        strict=True,
    )
    with connect(synthetic_warehouse) as connection:
        _, index, _ = prepare_snapshot(connection, folder)
    found = find_similar(index, titles, moments).to_pylist()
    stored = db.sql("from marts.similar_questions where question_id % 19 = 0 order by 1, 2")
    assert [(ids[row.pop("query")], *row.values()) for row in found] == stored.fetchall()
    assert len(found) > len(ids)


def test_a_search_loads_none_of_the_slow_libraries(synthetic_warehouse):
    script = """
import sys
from askgrade.scoring.similar import similar_questions
assert similar_questions("how do I", sys.argv[1])
print(sorted({"pandas", "sklearn", "joblib", "dbt"} & set(sys.modules)))
"""
    command = [sys.executable, "-c", script, synthetic_warehouse]
    assert subprocess.check_output(command, text=True).strip() == "[]"


def test_stored_recall_is_what_the_mart_achieves(synthetic_warehouse):
    ranks = [rank or 10 for (rank,) in rows(synthetic_warehouse, ORIGINAL_RANKS)]
    stored = rows(
        synthetic_warehouse,
        "select k, duplicate_count, recall from studies.retrieval_recall"
        " where fields = 'T_TB' and ranking = 'bm25' order by k",
    )
    recalls = {k: sum(rank <= k for rank in ranks) / len(ranks) for k in (1, 3, 9)}
    assert stored == [(k, len(ranks), pytest.approx(r, abs=0.01)) for k, r in recalls.items()]
    assert value(synthetic_warehouse, "select count(*) from studies.retrieval_recall") == 27


def test_the_benchmark_finds_the_same_neighbours_as_plain_tantivy(synthetic_warehouse):
    comparison = compare_retrieval(synthetic_warehouse, queries=100)
    assert float(comparison.note.split("%")[0]) >= 99


def test_the_originals_of_real_duplicates_are_found(real_warehouse):
    with duckdb.connect(real_warehouse("travel-2017-08"), read_only=True) as travel:
        assert travel.sql(ALL_ARE_EARLIER).fetchall() == [(True,)]
        [(found, total)] = travel.sql(ORIGINAL_RANKS).aggregate("count(rank), count(*)").fetchall()
    assert total > 2000
    assert found / total >= 0.275
