from collections import Counter

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from askgrade.studies.expansion import documents
from askgrade.studies.expansion.documents import Documents, document_keys, ngram_batches


def batch(question_id, text, answers_html=None):
    return pa.record_batch(
        {
            "question_id": [question_id],
            "with_answers": [answers_html is not None],
            "text": [text],
            "answers_html": pa.array([answers_html], pa.string()),
        }
    )


@pytest.mark.parametrize("step", [1, -1])
def test_words_get_the_same_numbers_in_whatever_order_they_come(step):
    batches = [batch(2, "Malt, ale"), batch(1, "a hop"), batch(1, "a hop", "<p>yeast</p>ale")]
    selected = Documents(batches[::step]).select(document_keys([1, 2], [True, False]))
    assert selected["words"].to_pylist() == [[1, 3, 0], [2, 0]]


@given(
    st.lists(st.lists(st.integers(0, 4), max_size=9), min_size=1, max_size=5), st.integers(2, 40)
)
def test_every_ngram_is_counted_exactly_once(texts, batch_words):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(documents, "BATCH_WORDS", batch_words)
        batches = list(ngram_batches(pa.array(texts, pa.large_list(pa.int32())), 3))
    for size in (1, 2, 3):
        counts = [
            Counter(tuple(text[start : start + size]) for start in range(len(text) - size + 1))
            for text in texts
        ]
        expected = [[each[ngram] for each in counts] for ngram in set().union(*counts)]
        found = np.hstack(
            [b.counts.toarray().repeat(b.copies.astype(int), 1) for b in batches if b.size == size]
        )
        assert sorted(found.T.tolist()) == sorted(expected)
