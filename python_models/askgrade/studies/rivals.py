"""Both papers' methods, fitted on the risk model's training questions and run on its test ones."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.special import logit
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

from askgrade.arrays import Floats
from askgrade.risk.curves import feature_values
from askgrade.studies.expansion.documents import WORD
from askgrade.studies.trees.tree import fit_tree

_SCHEMA = pa.schema({"question_id": pa.int64(), "tree": pa.float64(), "naive_bayes": pa.float64()})


def paper_risks(
    settled: pa.Table,
    metrics: list[str],
    seed: int,
    tree_min_leaf: int,
    tree_confidence: float,
    max_fit_size: int,
) -> pa.Table:
    """Each method's log odds that a test question is bad. `settled` is in order of asking."""
    if not len(settled):
        return _SCHEMA.empty_table()
    known = pc.sum(pc.equal(settled["split"], "train")).as_py()
    # Only the newest of a long history, provided that they hold both outcomes.
    if pc.count_distinct(settled["is_bad"][:known][-max_fit_size:]).as_py() == 2:
        settled, known = settled[max(0, known - max_fit_size) :], min(known, max_fit_size)
    is_bad = settled["is_bad"][:known].to_numpy()

    naive_bayes = _naive_bayes(settled[:known], settled[known:])

    # The tree is grown on balanced classes, as published, and then shifted to the real rate.
    shuffled = np.random.default_rng(seed).permutation(known)
    bad, good = shuffled[is_bad[shuffled]], shuffled[~is_bad[shuffled]]
    balanced = np.concatenate([bad[: len(good)], good[: len(bad)]])
    values = np.column_stack([feature_values(settled, metric) for metric in metrics])
    tree = fit_tree(values[balanced], is_bad[balanced], tree_min_leaf, tree_confidence, seed)
    shares = tree.predict_proba(values[known:]).clip(0.001, 0.999)
    tree_log_odds = logit(shares) + logit(is_bad.mean())
    return pa.table([settled["question_id"][known:], tree_log_odds, naive_bayes], schema=_SCHEMA)


def _naive_bayes(train: pa.Table, test: pa.Table) -> Floats:
    """The second paper's baseline, on single words."""
    is_bad, vectorizer = train["is_bad"].to_numpy(), CountVectorizer(token_pattern=WORD)
    if not any(map(vectorizer.build_analyzer(), _texts(train))):
        return np.full(len(test), logit(is_bad.mean()))
    model = MultinomialNB().fit(vectorizer.fit_transform(_texts(train)), is_bad)
    good, bad = model.predict_joint_log_proba(vectorizer.transform(_texts(test))).T
    return bad - good


def _texts(questions: pa.Table) -> Iterator[str]:
    for parts in zip(questions["title"], questions["prose"], questions["code"], strict=True):
        yield " ".join(part.as_py() for part in parts)
