from collections import Counter

import numpy as np
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from askgrade.search.analysis import BREAK, analyze, term_key
from askgrade.search.counting import analyze_all, forward_index

PIECES = st.sampled_from(
    ["C", "c", "#", "+", "++", " ", "The", "running", "_", "É", "\x01", "数", "\u00a0"]
)
TEXTS = st.lists(st.lists(PIECES | st.text(max_size=4), max_size=12).map("".join), max_size=6)


def test_words_are_stemmed_and_stop_words_dropped():
    assert analyze("Sorting the Lists, in place") == ["sort", "list", "place"]


def test_c_and_its_namesakes_stay_apart():
    assert analyze("C, C# or C++11 in Notepad++?") == ["c", "c#", "c++", "11", "notepad"]


def test_scripts_without_spaces_are_split_into_characters():
    assert analyze("Привет python数组") == ["привет", "python", "数", "组"]


@given(TEXTS)
def test_a_shard_is_analysed_and_counted_as_each_text_alone_would_be(texts):
    sliced = pa.chunked_array([pa.array(["padding", *texts]).slice(1)])
    analysed = analyze_all(sliced)
    counted = forward_index(analysed)

    alone = [analyze(text.replace(BREAK, " ")) for text in texts]
    assert analysed.to_pylist() == alone
    for row, terms in enumerate(alone):
        span = slice(counted.starts[row], counted.starts[row] + counted.sizes[row])
        stored = dict(zip(counted.keys[span], counted.counts[span], strict=True))
        assert stored == Counter(map(term_key, terms))
        if stored:
            keys = np.array([0, *stored, 2**32 - 1], np.uint32)
            found = counted.count(np.full(len(keys), row), keys)
            assert found.tolist() == [stored.get(key, 0) for key in keys]
        assert counted.lengths[row] == len(terms)
