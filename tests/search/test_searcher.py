from datetime import timedelta

import numpy as np
import pytest
import tantivy
from hypothesis import example, given
from hypothesis import strategies as st

from askgrade.search import searcher, sums
from askgrade.search.searcher import find_similar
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
def index(tmp_path_factory):
    return indexed(QUESTIONS, tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="module")
def expected():
    """For some questions, the id and score of the nine best earlier ones."""
    ranker = PlainRanker(QUESTIONS, "text")
    scores = (
        ranker.scores(terms(row, "title"), row["asked_at"], "bm25") for row in QUESTIONS[:150]
    )
    rounded = ([(-round(score, 4), key) for key, score in each.items()] for each in scores)
    return [[(key, -score) for score, key in sorted(each)[:9]] for each in rounded]


def answers(index, questions):
    table = find_similar(index, *([row[key] for row in questions] for key in ("title", "asked_at")))
    found = [[] for _ in questions]
    for row in table.to_pylist():
        found[row["query"]].append((row["similar_question_id"], row["similarity"]))
        assert row["rank"] == len(found[row["query"]])
    return found


def scores_of(found):
    return [[score for _, score in each] for each in found]


def test_scores_are_the_best_that_bm25_gives_any_earlier_question(index, expected):
    assert scores_of(answers(index, QUESTIONS[:150])) == scores_of(expected)


@pytest.mark.parametrize("block_size", [1500, 400])
def test_leaving_out_common_terms_changes_few_results(tmp_path, monkeypatch, expected, block_size):
    monkeypatch.setattr(searcher, "FREE_POSTINGS", 0)
    found = answers(indexed(QUESTIONS, tmp_path, block_size), QUESTIONS[:150])

    assert list(map(len, found)) == list(map(len, expected))
    same = [len(set(ours) & set(best)) for ours, best in zip(found, expected, strict=True)]
    assert sum(same) / sum(map(len, expected)) >= 0.95


def test_similarity_is_tantivys_score_at_every_length(tmp_path):
    questions = [question(n, "stout", "malt " * n) for n in (1, 39, 40, 41, 57, 100, 999, 5000)]
    index = indexed(questions, tmp_path)
    builder = tantivy.SchemaBuilder().add_text_field("text")
    writer = (plain := tantivy.Index(builder.build())).writer(num_threads=1)
    for row in questions:
        writer.add_document(tantivy.Document(text=f"{row['title']} {row['prose']}"))
    writer.commit()
    plain.reload()
    hits = plain.searcher().search(plain.parse_query("stout")).hits
    ours = find_similar(index, ["stout"])["similarity"].to_pylist()
    assert ours == pytest.approx([score for score, _ in hits], abs=1e-4)


def test_blocks_change_no_answer(index, tmp_path):
    assert answers(indexed(QUESTIONS, tmp_path, 190), QUESTIONS) == answers(index, QUESTIONS)


def test_a_question_of_the_same_moment_is_not_earlier(tmp_path):
    questions = [question(1, "stout", hour=1), question(2, "stout", hour=2)]
    index = indexed(questions, tmp_path)
    second = START + timedelta(hours=2)
    found = find_similar(index, ["stout"] * 4, [START, second, second + timedelta.resolution, None])
    assert found.select(["query", "similar_question_id"]).to_pydict() == {
        "query": [1, 2, 2, 3, 3],
        "similar_question_id": [1, 1, 2, 1, 2],
    }


def test_of_many_equal_questions_the_first_are_found(tmp_path):
    index = indexed([question(n, "stout") for n in range(500)], tmp_path)
    assert find_similar(index, ["stout"])["similar_question_id"].to_pylist() == list(range(9))


def test_better_later_questions_do_not_crowd_out_earlier_ones(tmp_path):
    questions = [question(n, "stout", "malt " * 9 * (n < 300)) for n in range(600)]
    index = indexed(questions, tmp_path)
    found = find_similar(index, ["stout"], [questions[300]["asked_at"]])
    assert found["similar_question_id"].to_pylist() == list(range(9))


@pytest.mark.parametrize("free_postings", [0, 10**6])
def test_an_answer_does_not_depend_on_the_batch(index, monkeypatch, free_postings):
    monkeypatch.setattr(searcher, "FREE_POSTINGS", free_postings)
    monkeypatch.setattr(sums, "SUMS_AT_ONCE", 10_000)
    some = QUESTIONS[:60]
    assert answers(index, some) == [answers(index, [row])[0] for row in some]


@pytest.mark.parametrize("title", ["", None, "the of and", "+-*:^~()[]{}", "Привет", "\udcff\0"])
def test_a_title_without_a_known_term_finds_nothing(index, title):
    assert len(find_similar(index, [title])) == 0


@given(st.text(st.characters(categories=["P", "Z", "Sm"]), min_size=1))
@example(' -"title:* AND ')
def test_operators_in_a_title_are_plain_text(index, noise):
    found = find_similar(index, [f"w5{noise}w7{noise}", "w5 w7"])["similarity"].to_numpy()
    assert len(found) == 18
    assert np.array_equal(found[:9], found[9:])
