"""Both papers' methods, fitted on the risk model's training questions and run on its test ones."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse
from scipy.special import logit

from askgrade.risk.curves import feature_values
from askgrade.studies.expansion.documents import Documents, document_keys
from askgrade.studies.expansion.naive_bayes import bad_log_odds
from askgrade.studies.trees.tree import fit_tree

_SHARD_ROWS = 4096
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

    counts = _word_counts(settled)
    naive_bayes = bad_log_odds(counts[:known], is_bad, counts[known:])

    # The tree is grown on balanced classes, as published, and then shifted to the real rate.
    shuffled = np.random.default_rng(seed).permutation(known)
    bad, good = shuffled[is_bad[shuffled]], shuffled[~is_bad[shuffled]]
    balanced = np.concatenate([bad[: len(good)], good[: len(bad)]])
    values = np.column_stack([feature_values(settled, metric) for metric in metrics])
    tree = fit_tree(values[balanced], is_bad[balanced], tree_min_leaf, tree_confidence, seed)
    shares = tree.predict_proba(values[known:]).clip(0.001, 0.999)
    tree_log_odds = logit(shares) + logit(is_bad.mean())
    return pa.table([settled["question_id"][known:], tree_log_odds, naive_bayes], schema=_SCHEMA)


def _word_counts(questions: pa.Table) -> sparse.csr_array:
    """Count words as the second paper's study does."""
    text = pc.binary_join_element_wise(*questions.select(["title", "prose", "code"]).columns, " ")
    rows, size = np.arange(len(questions)), len(questions)
    texts = pa.table(
        {
            "question_id": rows,
            "with_answers": pa.repeat(False, size),
            "text": text,
            "answers_html": pa.nulls(size, pa.string()),
        }
    )
    documents = Documents(texts.to_batches(_SHARD_ROWS)).select(document_keys(rows, False))
    words = documents["words"].combine_chunks()
    columns = words.flatten().to_numpy()
    shape = (size, columns.max(initial=0) + 1)
    return sparse.csr_array((np.ones(len(columns), np.float32), columns, words.offsets), shape)
