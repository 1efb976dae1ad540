"""The study's tables in a built warehouse, against scikit-learn and plain Python."""

from collections import Counter, defaultdict

import numpy as np
import pytest
from lxml import html
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import precision_recall_fscore_support
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from tests.building import rows, value

BEST = "method = 'expansion' and fields = 'T_TB' and ranking = 'bm25' and k = 3 and ngram = 2"


def outcomes(db, configuration):
    return db.sql(
        f"from intermediate.int_expansion_outcomes where {configuration}"
        " order by sample, question_id"
    ).df()


@pytest.fixture
def sample(db):
    return db.sql("from intermediate.int_expansion_samples where sample = 2 order by all").df()


@pytest.fixture
def texts(db):
    parts = db.sql("select question_id, title, prose, code from intermediate.int_question_text")
    return {question_id: " ".join(text) for question_id, *text in parts.fetchall()}


@pytest.fixture
def neighbours(db):
    found = db.sql(
        "select question_id, list(similar_question_id) from intermediate.int_expansion_neighbours"
        " where fields = 'T_TB' and ranking = 'bm25' and rank <= 3 group by all"
    )
    return defaultdict(list, found.fetchall())


def scikit_predictions(vectorizer, inputs, sample):
    """Predictions for the first three folds, each from a pipeline fitted on all the others."""
    inputs, predicted = np.array(inputs, object), np.zeros(len(sample), bool)
    for tested in (sample.fold == fold for fold in range(3)):
        pipeline = make_pipeline(vectorizer, MultinomialNB())
        pipeline.fit(inputs[~tested], sample.is_bad[~tested])
        predicted[tested] = pipeline.predict(inputs[tested])
    return predicted[sample.fold < 3]


@pytest.mark.parametrize("ngram", [1, 3])
def test_the_baseline_predicts_as_a_plain_scikit_learn_pipeline(db, sample, texts, ngram):
    inputs = [texts[question_id] for question_id in sample.question_id]
    expected = scikit_predictions(CountVectorizer(ngram_range=(1, ngram)), inputs, sample)
    found = outcomes(db, f"sample = 2 and method = 'naive_bayes' and ngram = {ngram}")
    assert found.predicts_bad[sample.fold < 3].tolist() == expected.tolist()


def test_expansion_predicts_as_scikit_learn_on_counts_added_by_hand(db, sample, texts, neighbours):
    words, grams = (CountVectorizer(ngram_range=(1, n)).build_analyzer() for n in (1, 2))
    inputs = [Counter(grams(texts[question_id])) for question_id in sample.question_id]
    for question_id, counts in zip(sample.question_id, inputs, strict=True):
        for text in (texts[neighbour] for neighbour in neighbours[question_id]):
            length = len(words(text))
            counts.update({gram: count / length for gram, count in Counter(grams(text)).items()})

    found = outcomes(db, f"sample = 2 and {BEST} and not with_answers")
    expected = scikit_predictions(DictVectorizer(), inputs, sample)
    assert found.predicts_bad[sample.fold < 3].tolist() == expected.tolist()


def test_the_variant_adds_the_answers_of_neighbours_only(db, sample, texts, neighbours):
    words = CountVectorizer().build_analyzer()
    answers = defaultdict(str)
    for question_id, body in db.sql(
        "select parent_id, body from staging.stg_posts"
        " where post_type_id = 2 and deleted_at is null"
    ).fetchall():
        answers[question_id] += " " + " ".join(html.fromstring(body).itertext())
    inputs = [Counter(words(texts[question_id])) for question_id in sample.question_id]
    for question_id, counts in zip(sample.question_id, inputs, strict=True):
        for added in (words(texts[other] + answers[other]) for other in neighbours[question_id]):
            counts.update({word: count / len(added) for word, count in Counter(added).items()})

    found = outcomes(db, "sample = 2 and with_answers and ngram = 1")
    expected = scikit_predictions(DictVectorizer(), inputs, sample)
    assert found.predicts_bad[sample.fold < 3].tolist() == expected.tolist()


def test_the_neighbour_baselines_follow_the_neighbours_scores(db, sample, neighbours):
    score = dict(db.sql("select question_id, score from marts.questions").fetchall())
    scores = [[score[other] for other in neighbours[asked]] for asked in sample.question_id]
    knn, score_sum = (outcomes(db, f"sample = 2 and method = '{m}'") for m in ("knn", "score_sum"))
    assert knn.predicts_bad.tolist() == [
        2 * sum(s < 0 for s in each) > len(each) for each in scores
    ]
    assert score_sum.predicts_bad.tolist() == [sum(each) <= 0 for each in scores]


def test_samples_are_different_balanced_and_evenly_folded(db):
    samples = db.sql(
        "select samples.*, score, view_count, is_settled"
        " from intermediate.int_expansion_samples as samples"
        " join marts.questions using (question_id)"
    ).df()
    assert (samples.is_settled & (samples.view_count >= 1000) & (samples.score != 0)).all()
    assert (samples.is_bad == (samples.score < 0)).all()
    assert samples.groupby("sample").question_id.agg(frozenset).nunique() == 10
    assert (samples.groupby(["sample", "fold"]).is_bad.mean() == 0.5).all()
    sizes = samples.groupby(["sample", "fold"]).size()
    assert len(sizes) == 100
    assert sizes.max() - sizes.min() <= 2


def test_neighbours_are_earlier_questions_above_the_view_floor(db):
    assert db.sql(
        """
        select bool_and(earlier.asked_at < asked.asked_at and earlier.is_settled
            and earlier.view_count >= 1000 and earlier.score != 0)
        from intermediate.int_expansion_neighbours
        join marts.questions as asked using (question_id)
        join marts.questions as earlier on similar_question_id = earlier.question_id
        """
    ).fetchall() == [(True,)]


def test_every_table_of_the_paper_has_its_rows(db):
    scores = db.sql("from studies.expansion_scores").df()
    plain = scores.query("method == 'expansion' and with_answers == False")
    assert scores.method.value_counts()[["naive_bayes", "knn", "score_sum"]].tolist() == [3, 1, 1]
    assert len(plain.query("k == 1 and ngram == 1")) == 3 * 3
    assert len(plain.query("fields == 'T_TB'")) == 3 * 4 * 3
    assert scores.with_answers.sum() == 3


def test_scores_and_the_verdict_sum_up_the_predictions(db):
    scores = db.sql("from studies.expansion_scores").df()
    best = scores[scores.is_best_baseline].squeeze()
    assert best.accuracy == scores.query("method != 'expansion'").accuracy.max()
    ours = outcomes(db, f"{BEST} and not with_answers")
    baseline = outcomes(db, f"method = 'naive_bayes' and ngram = {best.ngram}")
    ours["right"] = (ours.predicts_bad == ours.is_bad).astype(int)
    ours["gain"] = ours.right - (baseline.predicts_bad == baseline.is_bad)

    row = db.sql(f"from studies.expansion_scores where {BEST} and not with_answers").df().squeeze()
    means = ours.groupby("sample")[["right", "gain"]].mean()
    assert [row.accuracy, row.accuracy_gain] == pytest.approx(means.mean().tolist())
    assert [row.accuracy_sd, row.accuracy_gain_sd] == pytest.approx(means.std().tolist())
    measures = precision_recall_fscore_support(ours.is_bad, ours.predicts_bad, average=None)[:3]
    for name, expected in zip(["precision", "recall", "f"], measures, strict=True):
        assert [row[f"{name}_good"], row[f"{name}_bad"]] == pytest.approx(expected)

    verdict = db.sql("from studies.expansion_verdict").df().squeeze()
    assert verdict.accuracy_gain == pytest.approx(row.accuracy_gain)
    interval = [verdict.accuracy_gain_low, verdict.accuracy_gain_high]
    for column, (low, high), correction in [
        ("gain", interval, 0),
        ("right", (row.accuracy_low, row.accuracy_high), 1 / row.sample_size),
    ]:
        # A bootstrap of each class's questions, with its variance doubled for the training.
        rng, means = np.random.default_rng(0), []
        for _, of_class in ours.groupby("is_bad"):
            questions = of_class.groupby("question_id")[column].agg(["sum", "size"]).to_numpy()
            totals = rng.choice(questions, (2000, len(questions))).sum(axis=1)
            means.append(totals[:, 0] / totals[:, 1])
        margin = 1.96 * np.sqrt(2) * np.mean(means, axis=0).std() + correction
        assert (high - low) / 2 == pytest.approx(margin, rel=0.06)
    assert (verdict.verdict == "no clear difference") == (interval[0] <= 0 <= interval[1])


def test_the_counts_by_year_and_by_score_are_those_of_the_questions(db):
    questions = db.sql("from marts.questions where has_text").df()
    signs = np.sign(questions.score)
    by_year = signs.groupby(questions.asked_at.dt.year).value_counts().unstack(fill_value=0)
    assert db.sql("from studies.questions_by_year order by 1").fetchall() == list(
        by_year.itertuples()
    )
    viewed = (questions.view_count >= 1000).groupby(signs).agg(["size", "sum"])
    viewed.index = ["negative", "zero", "positive"]
    assert set(db.sql("from studies.questions_by_score").fetchall()) == set(viewed.itertuples())


def test_a_small_site_skips_the_study_and_keeps_its_similar_questions(tiny_warehouse):
    [(status, reason)] = rows(
        tiny_warehouse,
        "select status, reason from intermediate.int_expansion_experiments"
        " where name = 'expansion'",
    )
    bad = value(tiny_warehouse, "select count_if(is_settled and score < 0) from marts.questions")
    assert status == "skipped"
    assert reason.endswith(f"below zero, and there are {bad}.")
    for table in ("expansion_scores", "expansion_verdict", "retrieval_recall"):
        assert value(tiny_warehouse, f"select count(*) from studies.{table}") == 0
    assert value(tiny_warehouse, "select count(*) from marts.similar_questions") > 0
