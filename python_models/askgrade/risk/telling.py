"""Finds the words that raise or lower a question's risk most, as its author wrote them."""

import re
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from askgrade.arrays import Floats, Integers, places_in_runs
from askgrade.risk.model import RiskModel

_MOST_PHRASES = 3
# The rest of a question's terms are too weak to change which of its words tell most.
_STRONGEST_TERMS = 40
# In log odds, and as a share of the strongest word's push. Weaker words are noise.
_LEAST_PUSH = 0.04
_LEAST_SHARE = 0.3
# Web addresses are matched only to be passed over. A name such as C# or node.js is one word.
_WORD = re.compile(
    r"https?://\S+|(?<![\w'\u2019])([^\W\d_]\w*(?:-\w+|\.[a-z]+\b)*[+#]*)(?![\w'\u2019])"
)
_TAG = re.compile(r"(\S+)")
_SOURCES = {"wording": ["title", "prose"], "code_words": ["code"], "tag_names": ["tags"]}


class TellingWords:
    """The words of one topic. A word's push is the sum of those of the terms that hold it.

    Those are itself, its stem and its pairs. `scored_by` has each question's column of the weights,
    and `directions` is 1 to find what raises its risk, -1 for what lowers it, and 0 for nothing.
    """

    def __init__(
        self,
        model: RiskModel,
        topic: str,
        questions: pa.Table,
        terms: sparse.csr_array,
        scored_by: Integers,
        directions: Floats,
    ) -> None:
        recipe = model.vocabulary.recipe
        fields = [field for field in recipe.fields.values() if field.topic == topic]
        self._topic, self._stop_words = topic, recipe.stop_words
        self._stem_letters = next((each.stem_letters for each in fields if each.stem_letters), None)
        self._most_characters = min(field.max_characters for field in fields)
        self._sources = [questions[name] for name in _SOURCES[topic]]
        # The same few words recur throughout a batch.
        self._key = cache(self._find_key)
        of_terms = _strongest_terms(model, topic, terms, scored_by, directions)
        self._strong = self._strong_words(of_terms, model.vocabulary.table["term"])

    def of(self, row: int) -> list[str]:
        """Up to three phrases of the question's own text that push its risk most."""
        if not (strong := self._strong[row]):
            return []
        text = "\n".join(source[row].as_py()[: self._most_characters] for source in self._sources)
        # Each word is taken where it first stands, and neighbours there make one phrase.
        spans: list[tuple[float, int, int]] = []
        unseen, key_of = set(strong), self._key
        for match in (_TAG if self._topic == "tag_names" else _WORD).finditer(text):
            if (key := key_of(match[1])) in unseen:
                push, (start, end) = strong[key], match.span()
                if self._topic == "wording" and spans and text[spans[-1][2] : start] == " ":
                    earlier_push, start, _ = spans.pop()
                    push += earlier_push
                spans.append((push, start, end))
                unseen.remove(key)
                if not unseen:
                    break
        return [text[start:end] for _, start, end in sorted(spans, reverse=True)[:_MOST_PHRASES]]

    def _strong_words(
        self, of_terms: sparse.csr_array, names: pa.ChunkedArray
    ) -> list[dict[str, float]]:
        """For each question, the keys of its words that are no mere noise, with their pushes."""
        used, columns = np.unique(of_terms.indices, return_inverse=True)
        tokens = pc.split_pattern(names.take(used).combine_chunks(), " ")
        sizes, distinct = np.diff(tokens.offsets), tokens.flatten().dictionary_encode()
        keys = pa.array(map(self._key, distinct.dictionary.to_pylist()), pa.string())
        keys = keys.dictionary_encode().take(distinct.indices)
        # Each word of a term has an equal share in it.
        shares = (1 / sizes).repeat(sizes) * keys.is_valid().to_numpy(zero_copy_only=False)
        entries = shares, keys.indices.fill_null(0).to_numpy(), tokens.offsets.to_numpy()
        words = sparse.csr_array(entries, (len(used), len(keys.dictionary) + 1))
        count = of_terms.shape[0]
        pushes = sparse.csr_array((of_terms.data, columns, of_terms.indptr), (count, len(used)))
        pushes = (pushes @ words).tocoo()

        least = np.full(count, _LEAST_PUSH)
        np.maximum.at(least, pushes.row, _LEAST_SHARE * pushes.data)
        kept = pushes.data >= least[pushes.row]
        spelt = keys.dictionary.take(pushes.col[kept]).to_pylist()
        strong: list[dict[str, float]] = [{} for _ in range(count)]
        for row, key, push in zip(
            pushes.row[kept].tolist(), spelt, pushes.data[kept].tolist(), strict=True
        ):
            strong[row][key] = push
        return strong

    def _find_key(self, word: str | None) -> str | None:
        """What the forms of a word share. It is None for a word that is no evidence."""
        if word is None or self._topic == "tag_names":
            return word
        lowered = word.lower()
        if len(word) < 3 or lowered in self._stop_words or not word[0].isalpha():
            return None
        return lowered[: self._stem_letters] if self._stem_letters else word


def _strongest_terms(
    model: RiskModel, topic: str, terms: sparse.csr_array, scored_by: Integers, directions: Floats
) -> sparse.csr_array:
    """The pushes of each question's strongest terms of this topic, strongest first."""
    rows = np.arange(terms.shape[0]).repeat(np.diff(terms.indptr))
    wanted = np.flatnonzero(
        model.vocabulary.in_topic[topic][terms.indices] & (directions != 0)[rows]
    )
    rows, columns = rows[wanted], terms.indices[wanted]
    pushes = terms.data[wanted] * model.term_weights[columns, scored_by[rows]] * directions[rows]

    # Sorting bare numbers is quick, and leaves few terms for the exact order.
    rough = rows - np.abs(pushes).clip(max=1) / 2
    last_kept = rows.searchsorted(np.arange(terms.shape[0])) + _STRONGEST_TERMS - 1
    near = np.flatnonzero(rough <= np.sort(rough).take(last_kept[rows], mode="clip"))
    near = near[np.lexsort((-np.abs(pushes[near]), rows[near]))]
    kept = near[places_in_runs(rows[near]) < _STRONGEST_TERMS]
    starts = rows[kept].searchsorted(np.arange(terms.shape[0] + 1))
    return sparse.csr_array((pushes[kept], columns[kept], starts), terms.shape)
