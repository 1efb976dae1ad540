import numpy as np
import pytest

from askgrade.search import exhaustive, sums
from askgrade.search.exhaustive import FIELDS, RANKINGS, rank_earlier
from tests.search.corpus import PlainRanker, indexed, question, terms, zipf_questions

QUESTIONS = zipf_questions(600)
POOL = QUESTIONS[::2]
ASKED = QUESTIONS[:100]


def ids(questions):
    return np.array([row["question_id"] for row in questions], np.int64)


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return indexed(QUESTIONS, tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="module")
def ranked(index):
    return rank_earlier(index, ids(ASKED), ids(POOL))


@pytest.mark.parametrize("ranking", RANKINGS)
@pytest.mark.parametrize("fields", FIELDS)
def test_the_nine_best_earlier_questions_of_the_pool_are_found(ranked, fields, ranking):
    query_field, field = {
        "T_T": ("title", "title"),
        "T_TB": ("title", "text"),
        "TB_TB": ("text", "text"),
    }[fields]
    ranker = PlainRanker(POOL, field)
    rows = [r for r in ranked.to_pylist() if (r["fields"], r["ranking"]) == (fields, ranking)]
    for asked in ASKED:
        scores = ranker.scores(terms(asked, query_field), asked["asked_at"], ranking)
        found = {
            row["rank"]: scores[row["similar_question_id"]]
            for row in rows
            if row["question_id"] == asked["question_id"]
        }
        best = dict(enumerate(sorted(scores.values(), reverse=True)[:9], start=1))
        assert found == pytest.approx(best, rel=1e-5)


def test_the_size_of_shards_changes_nothing(index, ranked, monkeypatch):
    monkeypatch.setattr(exhaustive, "SHARD_SIZE", 41)
    monkeypatch.setattr(sums, "SUMS_AT_ONCE", 300)
    monkeypatch.setattr(sums, "GROUP_SIZE", 3)
    assert rank_earlier(index, ids(ASKED), ids(POOL)) == ranked


def test_a_long_query_keeps_the_rare_terms_that_can_find_something(tmp_path):
    common, rare, own = (" ".join(f"{kind}{n}" for n in range(25)) for kind in "abc")
    questions = [question(n, "", common) for n in (1, 2, 3)] + [question(4, "", rare)]
    questions.append(question(5, "", f"{common} {rare} {own}"))
    index = indexed(questions, tmp_path)
    found = rank_earlier(index, np.array([5]), ids(questions))
    assert found["similar_question_id"].to_pylist() == [4] * len(RANKINGS)


@pytest.mark.parametrize(("asked", "pool"), [([], POOL), (ASKED, [])])
def test_no_questions_or_no_pool_give_an_empty_table(index, asked, pool):
    assert rank_earlier(index, ids(asked), ids(pool)) == exhaustive.SCHEMA.empty_table()


def test_questions_without_any_term_find_nothing(tmp_path):
    questions = [question(1, "the"), question(2, "?")]
    index = indexed(questions, tmp_path)
    assert len(rank_earlier(index, ids(questions), ids(questions))) == 0
