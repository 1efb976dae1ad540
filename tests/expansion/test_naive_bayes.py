import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.naive_bayes import MultinomialNB

from askgrade.studies.expansion.naive_bayes import CrossValidation


def scikit_log_odds(train, is_bad, test):
    known = train.any(axis=0)
    joint = MultinomialNB().fit(train[:, known], is_bad).predict_joint_log_proba(test[:, known])
    return joint[:, 1] - joint[:, 0]


def random_counts(seed):
    """Fractional counts, with empty rows, unused terms and uneven classes."""
    random = np.random.default_rng(seed)
    counts = random.exponential(2, (30, 60)) * (random.random((30, 60)) < np.linspace(0.3, 0, 60))
    counts[7] = 0
    return counts, np.arange(30) < 11


@given(st.integers(0, 10**6), st.integers(2, 7))
@settings(max_examples=25)
def test_cross_validation_equals_a_fit_for_each_fold(seed, fold_count):
    counts, is_bad = random_counts(seed)
    folds = np.arange(len(counts)) % fold_count
    copies = np.arange(counts.shape[1]) % 3
    validation = CrossValidation(is_bad, folds)
    evidence = sum(
        validation.evidence(sparse.csr_array(counts[:, batch]), copies[batch].astype(float))
        for batch in (slice(25), slice(25, None))
    )
    found = validation.log_odds(evidence)
    counts = counts.repeat(copies, axis=1)
    for tested in (folds == fold for fold in range(fold_count)):
        expected = scikit_log_odds(counts[~tested], is_bad[~tested], counts[tested])
        assert found[tested] == pytest.approx(expected)


def test_without_any_term_the_prior_decides():
    is_bad, folds = np.arange(6) < 4, np.arange(6) % 2
    nothing = sparse.csr_array((6, 0))
    validation = CrossValidation(is_bad, folds)
    evidence = validation.evidence(nothing, np.ones(0))
    assert validation.log_odds(evidence) == pytest.approx([np.log(2)] * 6)
