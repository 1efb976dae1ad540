from datetime import timedelta

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from tantivy import Query

from askgrade.search import searcher as searcher_module
from askgrade.search.index import schema
from askgrade.search.searcher import Searcher
from tests.search.corpus import (
    START,
    PlainRanker,
    indexed,
    question,
    terms,
    zipf_questions,
)

QUESTIONS = zipf_questions(1500)


@pytest.fixture(scope="module")
def searcher(tmp_path_factory):
    return Searcher(indexed(QUESTIONS, tmp_path_factory.mktemp("cache")))


@pytest.fixture(scope="module")
def expected():
    """For some questions, the id and score of the nine best earlier ones."""
    ranker = PlainRanker(QUESTIONS, "text")
    scores = (
        ranker.scores(terms(row, "title"), row["asked_at"], "bm25") for row in QUESTIONS[:150]
    )
    rounded = ([(-round(score, 4), key) for key, score in each.items()] for each in scores)
    return [[(key, -score) for score, key in sorted(each)[:9]] for each in rounded]


def answers(searcher, questions):
    table = searcher.similar(*([row[key] for row in questions] for key in ("title", "asked_at")))
    found = [[] for _ in questions]
    for row in table.to_pylist():
        found[row["query"]].append((row["similar_question_id"], row["similarity"]))
        assert row["rank"] == len(found[row["query"]])
    return found


def scores_of(found):
    return [[score for _, score in each] for each in found]


def test_scores_are_the_best_that_bm25_gives_any_earlier_question(searcher, expected):
    assert scores_of(answers(searcher, QUESTIONS[:150])) == scores_of(expected)


@pytest.mark.parametrize("block_size", [1500, 400])
def test_leaving_out_common_terms_changes_few_results(tmp_path, monkeypatch, expected, block_size):
    monkeypatch.setattr(searcher_module, "FREE_POSTINGS", 0)
    found = answers(Searcher(indexed(QUESTIONS, tmp_path, block_size)), QUESTIONS[:150])

    assert list(map(len, found)) == list(map(len, expected))
    same = [len(set(ours) & set(best)) for ours, best in zip(found, expected, strict=True)]
    assert sum(same) / sum(map(len, expected)) >= 0.95


def test_similarity_is_tantivys_score_at_every_length(tmp_path):
    questions = [question(n, "stout", "malt " * n) for n in (1, 39, 40, 41, 57, 100, 999, 5000)]
    index = indexed(questions, tmp_path)
    [(_, block)] = index.blocks
    hits = block.search(Query.term_query(schema(), "text", "stout", "freq")).hits
    ours = Searcher(index).similar(["stout"])["similarity"].to_pylist()
    assert ours == pytest.approx([score for score, _ in hits], abs=1e-4)


def test_a_question_of_the_same_moment_is_not_earlier(tmp_path):
    questions = [question(1, "stout", hour=1), question(2, "stout", hour=2)]
    searcher = Searcher(indexed(questions, tmp_path))
    second = START + timedelta(hours=2)
    found = searcher.similar(["stout"] * 4, [START, second, second + timedelta.resolution, None])
    assert found.select(["query", "similar_question_id"]).to_pydict() == {
        "query": [1, 2, 2, 3, 3],
        "similar_question_id": [1, 1, 2, 1, 2],
    }


def test_of_many_equal_questions_the_first_are_found(tmp_path):
    searcher = Searcher(indexed([question(n, "stout") for n in range(500)], tmp_path))
    assert searcher.similar(["stout"])["similar_question_id"].to_pylist() == list(range(9))


def test_better_later_questions_do_not_crowd_out_earlier_ones(tmp_path):
    questions = [question(n, "stout", "malt " * 9 * (n < 300)) for n in range(600)]
    searcher = Searcher(indexed(questions, tmp_path))
    found = searcher.similar(["stout"], [questions[300]["asked_at"]])
    assert found["similar_question_id"].to_pylist() == list(range(9))


def test_an_answer_does_not_depend_on_the_batch(searcher):
    some = QUESTIONS[: searcher_module.TITLES_AT_ONCE + 10]
    assert answers(searcher, some) == [answers(searcher, [row])[0] for row in some]


@pytest.mark.parametrize("title", ["", None, "the of and", "+-*:^~()[]{}", "Привет", "\udcff\0"])
def test_a_title_without_a_known_term_finds_nothing(searcher, title):
    assert len(searcher.similar([title])) == 0


@given(st.text(st.characters(categories=["P", "Z", "Sm"]), min_size=1))
@example(' -"title:* AND ')
def test_operators_in_a_title_are_plain_text(searcher, noise):
    found = searcher.similar([f"w5{noise}w7{noise}", "w5 w7"])["similarity"].to_numpy()
    assert len(found) == 18
    assert np.array_equal(found[:9], found[9:])
