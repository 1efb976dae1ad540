import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer

from askgrade.text.terms import count_terms, tokenize

PATTERN = r"\w+|[^\w\s]"


@given(st.lists(st.text("ab é.\n", max_size=20), min_size=1, max_size=6), st.integers(1, 3))
def test_ngram_counts_are_those_of_scikit_learn(texts, size):
    found = count_terms(tokenize(pa.array(texts), PATTERN), size)
    grams = CountVectorizer(token_pattern=PATTERN, ngram_range=(1, size)).build_analyzer()
    for text, counts in zip(texts, found.counts.toarray(), strict=True):
        terms = zip(found.terms.to_pylist(), counts, strict=True)
        assert sorted(term for term, n in terms for _ in range(int(n))) == sorted(grams(text))
