"""The model card's rivals, against counting and against plain scikit-learn pipelines."""

from collections import Counter

import numpy as np
import pyarrow as pa
import pytest
from scipy.special import logit
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from askgrade.studies.expansion.documents import Documents
from askgrade.studies.rivals import paper_risks
from tests.building import rows


def rivals(titles, is_bad, known, lengths=None, neighbours=None, older=(), max_fit_size=1000):
    """Ids fall as time passes, and the `older` texts that are only neighbours have ids from 1."""
    count = len(titles)
    ids = np.arange(1000 + count, 1000, -1)
    settled = pa.table(
        {
            "question_id": ids,
            "split": ["train"] * known + ["test"] * (count - known),
            "is_bad": is_bad,
            "length": np.arange(count) if lengths is None else lengths,
            "neighbour_ids": pa.array(neighbours or [[]] * count, pa.list_(pa.int64())),
            "ngram": [2] * count,
        }
    )
    texts = dict(zip(ids, titles, strict=True)) | dict(enumerate(older, 1))

    def read(wanted):
        columns = {"question_id": wanted, "text": [texts[each] for each in wanted]}
        columns |= {"with_answers": [False] * len(wanted)}
        columns |= {"answers_html": pa.nulls(len(wanted), pa.string())}
        return Documents([pa.record_batch(columns)])

    return paper_risks(settled, ["length"], read, 0, 5, 0.25, max_fit_size).to_pandas()


def random_texts(rng, count):
    return [" ".join(f"w{n}" for n in rng.zipf(1.5, rng.integers(1, 12))) for _ in range(count)]


@pytest.mark.parametrize(
    ("titles", "odds"),
    [
        # "help" is 3 in 5 of the bad words and 1 in 5 of the good, after adding one to each count.
        (["Help help", "ale", "hop", "help unseen"], 1 / 2 * 3),
        # A word has two letters or more, so only the rate of bad questions is left.
        (["a", "b", "?", "help"], 1 / 2),
    ],
)
def test_naive_bayes_gives_the_odds_that_counting_gives(titles, odds):
    found = rivals(titles, [True, False, False, False], known=3)
    assert found.naive_bayes.tolist() == pytest.approx([np.log(odds)])


def test_with_no_word_to_learn_from_the_text_rivals_give_the_rate():
    found = rivals(["a", "b", "?", "!"], [True, False, False, False], known=3)
    assert found.loc[0, ["expansion", "tfidf_logistic"]].tolist() == pytest.approx([-np.log(2)] * 2)


def test_the_tree_is_grown_on_balanced_classes_and_shifted_to_the_real_rate():
    # Every good question is short, and so are half of the bad ones, which are a fifth of all.
    is_bad, lengths = [True] * 40 + [False] * 162, [9] * 20 + [1] * 180 + [1, 9]
    found = rivals(["text"] * 202, is_bad, known=200, lengths=lengths)
    assert found.tree.tolist() == pytest.approx([np.log(20 / 160), logit(0.999) + np.log(1 / 4)])


def test_expansion_is_naive_bayes_on_counts_added_by_hand():
    rng = np.random.default_rng(0)
    titles, older = random_texts(rng, 80), random_texts(rng, 30)
    neighbours = [(1 + rng.choice(30, rng.integers(4), replace=False)).tolist() for _ in titles]
    is_bad = np.arange(80) % 2 == 0
    grams = CountVectorizer(ngram_range=(1, 2)).build_analyzer()
    inputs = [Counter(grams(title)) for title in titles]
    for counts, added in zip(inputs, neighbours, strict=True):
        for text in (older[each - 1] for each in added):
            counts.update({gram: n / len(text.split()) for gram, n in Counter(grams(text)).items()})
    model = make_pipeline(DictVectorizer(), MultinomialNB()).fit(inputs[:60], is_bad[:60])
    good, bad = model.predict_log_proba(inputs[60:]).T
    found = rivals(titles, is_bad, known=60, neighbours=neighbours, older=older)
    assert found.expansion.tolist() == pytest.approx(bad - good)


def test_tfidf_logistic_is_the_plain_pipeline_on_the_newest_training_questions():
    rng = np.random.default_rng(1)
    titles, is_bad = random_texts(rng, 300), rng.random(300) < 0.3
    plain = make_pipeline(TfidfVectorizer(ngram_range=(1, 2), min_df=2), LogisticRegression())
    expected = plain.fit(titles[100:250], is_bad[100:250]).decision_function(titles[250:])
    found = rivals(titles, is_bad, known=250, max_fit_size=150)
    assert found.tfidf_logistic.tolist() == pytest.approx(expected, abs=1e-6)


def test_no_rival_sees_a_test_outcome():
    rng = np.random.default_rng(2)
    titles, is_bad = random_texts(rng, 100), rng.random(100) < 0.3
    turned = is_bad ^ (np.arange(100) >= 70)
    assert rivals(titles, is_bad, known=70).equals(rivals(titles, turned, known=70))


def test_the_risks_lead_has_delongs_interval(db):
    scores = db.sql(
        "pivot (select question_id, is_bad, method, score from intermediate.int_test_risks)"
        " on method using max(score)"
    ).df()

    def wins(method):
        bad, good = (scores[method][scores.is_bad == kind].to_numpy() for kind in (True, False))
        return (np.sign(bad[:, None] - good) + 1) / 2

    stored = db.sql("from studies.risk_scores where method <> 'risk'").df()
    assert len(stored) == 5
    for row in stored.itertuples():
        lead = wins("risk") - wins(row.method)
        variance = sum(lead.mean(1 - axis).var(ddof=1) / lead.shape[axis] for axis in (0, 1))
        expected = lead.mean() + np.array([0, -1.96, 1.96]) * np.sqrt(variance)
        assert [row.risk_lead, row.risk_lead_low, row.risk_lead_high] == pytest.approx(expected)


@pytest.mark.parametrize("dump", ["so-2012", "so-2018", "travel-2017-08"])
def test_on_large_real_sites_every_rival_learns_and_the_risk_leads_it(real_warehouse, dump):
    query = "select roc_auc_low > 0.5, risk_lead_low > 0 from studies.risk_scores"
    found = rows(real_warehouse(dump), f"{query} where method not in ('risk', 'text_risk')")
    assert found == [(True, True)] * 4
