"""The risk model's rivals, fitted on its training questions and run on its test ones.

They are both papers' methods, and logistic regression on tf-idf, which is the usual first try.
"""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse
from scipy.special import logit
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from threadpoolctl import threadpool_limits

from askgrade.arrays import Flags, Floats, Integers
from askgrade.risk.curves import feature_values
from askgrade.studies.expansion.documents import Documents, document_keys, ngram_batches
from askgrade.studies.expansion.study import expanded_log_odds
from askgrade.studies.trees.tree import fit_tree

_RIVALS = ("tree", "naive_bayes", "expansion", "tfidf_logistic")
_SCHEMA = pa.schema({"question_id": pa.int64(), **dict.fromkeys(_RIVALS, pa.float64())})


def paper_risks(
    settled: pa.Table,
    metrics: list[str],
    read_documents: Callable[[Integers], Documents],
    seed: int,
    tree_min_leaf: int,
    tree_confidence: float,
    max_fit_size: int,
) -> pa.Table:
    """Each rival's log odds that a test question is bad. `settled` is in order of asking."""
    if not len(settled):
        return _SCHEMA.empty_table()
    known = pc.sum(pc.equal(settled["split"], "train")).as_py()
    # Only the newest of a long history, provided that they hold both outcomes.
    if pc.count_distinct(settled["is_bad"][:known][-max_fit_size:]).as_py() == 2:
        settled, known = settled[max(0, known - max_fit_size) :], min(known, max_fit_size)
    is_bad = settled["is_bad"][:known].to_numpy()

    # Both papers' own methods are fitted on balanced classes, then shifted to the real rate.
    shuffled = np.random.default_rng(seed).permutation(known)
    bad, good = shuffled[is_bad[shuffled]], shuffled[~is_bad[shuffled]]
    balanced = np.concatenate([bad[: len(good)], good[: len(bad)]])
    shift = logit(is_bad.mean())
    values = np.column_stack([feature_values(settled, metric) for metric in metrics])
    tree = fit_tree(values[balanced], is_bad[balanced], tree_min_leaf, tree_confidence, seed)
    shares = tree.predict_proba(values[known:]).clip(0.001, 0.999)

    question_ids = settled["question_id"].to_numpy()
    expanded = settled.select(["question_id", "neighbour_ids", "ngram"]).take(
        np.r_[balanced, known : len(settled)]
    )
    documents = read_documents(np.union1d(question_ids, pc.list_flatten(expanded["neighbour_ids"])))
    texts = documents.select(document_keys(question_ids, False))["words"].combine_chunks()
    train, test = np.split(_places_by_id(question_ids), [known])
    columns = [
        question_ids[known:],
        logit(shares) + shift,
        _naive_bayes(texts, train, test, is_bad),
        _expansion(expanded, is_bad[balanced], documents) + shift,
        _tfidf_logistic(texts, train, test, is_bad),
    ]
    return pa.table(columns, schema=_SCHEMA)


def _naive_bayes(texts: pa.Array, train: Integers, test: Integers, is_bad: Flags) -> Floats:
    """The second paper's baseline, on the single words of the training questions."""
    words = texts.values.to_numpy()
    entries = np.ones(len(words), np.int32), words, texts.offsets.to_numpy()
    counts = sparse.csr_array(entries, (len(texts), words.max(initial=0) + 1), copy=True)
    counts.sum_duplicates()
    counts = counts[:, counts[train].sum(axis=0) > 0]
    if not counts.shape[1]:
        return np.full(len(test), logit(is_bad.mean()))
    good, bad = MultinomialNB().fit(counts[train], is_bad).predict_joint_log_proba(counts[test]).T
    return bad - good


def _expansion(questions: pa.Table, is_bad: Flags, documents: Documents) -> Floats:
    """The second paper's own method. The questions after those in `is_bad` are tested."""
    question_ids, neighbours = questions["question_id"].to_numpy(), questions["neighbour_ids"]
    owners = question_ids[pc.list_parent_indices(neighbours)]
    links = {"question_id": owners, "similar_question_id": pc.list_flatten(neighbours)}
    links["with_answers"] = np.zeros(len(owners), bool)
    # The test questions are a second fold, whose outcomes are withheld.
    is_test = np.arange(len(questions)) >= len(is_bad)
    outcomes = np.r_[is_bad, np.zeros(is_test.sum(), bool)]
    folded = {"question_id": question_ids, "is_bad": outcomes, "fold": is_test.astype(np.int64)}
    with np.errstate(divide="ignore"):
        log_odds = expanded_log_odds(
            pa.table(folded), pa.table(links), documents, questions["ngram"][0].as_py()
        )
    return log_odds[_places_by_id(question_ids)[is_test]]


def _tfidf_logistic(texts: pa.Array, train: Integers, test: Integers, is_bad: Flags) -> Floats:
    """On the words and pairs of two or more training questions, with scikit-learn's defaults.

    TfidfVectorizer gives the same matrix, but took 7 s for 23,000 real questions where this and the
    fit take 1.4 s. That would add over 5% to the build of a large site.
    """
    shared = [
        counts[:, (counts[train] > 0).sum(axis=0) >= 2] for _, counts, _ in ngram_batches(texts, 2)
    ]
    counts = sparse.hstack(shared, format="csr")
    del shared
    counts.sum_duplicates()
    if not counts.shape[1]:
        return np.full(len(test), logit(is_bad.mean()))
    weighting = TfidfTransformer().fit(counts[train])
    # The order of a threaded sum would make the result depend on the number of cores.
    with threadpool_limits(1, user_api="blas"):
        model = LogisticRegression(max_iter=1000)
        model.fit(weighting.transform(counts[train], copy=False), is_bad)
    return model.decision_function(weighting.transform(counts[test], copy=False))


def _places_by_id(question_ids: Integers) -> Integers:
    return np.sort(question_ids).searchsorted(question_ids)
