"""Finds the words that raise or lower a question's risk most, as its author wrote them."""

import re
from collections import defaultdict
from functools import cache

import numpy as np
import pyarrow as pa
from scipy import sparse

from askgrade.risk.model import RiskModel

_MOST_PHRASES = 3
# The rest of a question's terms are too weak to change which of its words tell most.
_STRONGEST_TERMS = 40
# In log odds, and as a share of the strongest word's push. Weaker words are noise.
_LEAST_PUSH = 0.04
_LEAST_SHARE = 0.3
_STEM_LETTERS = 5
# Web addresses are matched only to be passed over. A name such as C# or node.js is one word.
_WORD = re.compile(
    r"https?://\S+|(?<![\w'\u2019])([^\W\d_]\w*(?:-\w+|\.[a-z]+\b)*[+#]*)(?![\w'\u2019])"
)
_TAG = re.compile(r"(\S+)")
_SOURCES = {"wording": ["title", "prose"], "code_words": ["code"], "tag_names": ["tags"]}


class TellingWords:
    """A word's push is the sum of those of the terms that hold it: itself, its stem, its pairs."""

    def __init__(self, model: RiskModel, questions: pa.Table, terms: sparse.csr_array) -> None:
        self._vocabulary, self._weights, self._terms = model.vocabulary, model.term_weights, terms
        self._questions = questions
        recipe = model.vocabulary.recipe
        self._stop_words = recipe.stop_words
        self._most_characters = min(field.max_characters for field in recipe.fields.values())
        self._names = model.vocabulary.table["term"]
        # The same few terms and words recur throughout a batch.
        self._key, self._keys_of = cache(self._find_key), cache(self._find_keys)

    def of(self, row: int, topic: str, scored_by: int, direction: float) -> list[str]:
        """Up to three phrases of the question's own text that push its risk in this direction."""
        pushes = self._pushes(row, topic, scored_by, direction)
        least = max(_LEAST_PUSH, _LEAST_SHARE * max(pushes.values(), default=0))
        strong = {key: push for key, push in pushes.items() if push >= least}
        if not strong:
            return []
        parts = (self._questions[name][row].as_py() for name in _SOURCES[topic])
        text = "\n".join(part[: self._most_characters] for part in parts)
        # Each word is taken where it first stands, and neighbours there make one phrase.
        spans: list[tuple[float, int, int]] = []
        for match in (_TAG if topic == "tag_names" else _WORD).finditer(text):
            if match[1] and (push := strong.pop(self._key(match[1], topic), None)):
                start, end = match.span()
                if topic == "wording" and spans and text[spans[-1][2] : start] == " ":
                    earlier_push, start, _ = spans.pop()
                    push += earlier_push
                spans.append((push, start, end))
                if not strong:
                    break
        return [text[start:end] for _, start, end in sorted(spans, reverse=True)[:_MOST_PHRASES]]

    def _pushes(self, row: int, topic: str, scored_by: int, direction: float) -> dict[str, float]:
        entries = slice(*self._terms.indptr[row : row + 2])
        columns = self._terms.indices[entries]
        of_terms = self._terms.data[entries] * self._weights[columns, scored_by] * direction
        of_terms *= self._vocabulary.in_topic[topic][columns]
        strongest = np.argsort(-np.abs(of_terms), kind="stable")[:_STRONGEST_TERMS]
        pushes: dict[str, float] = defaultdict(float)
        strongest = strongest[of_terms[strongest] != 0]
        for column, push in zip(
            columns[strongest].tolist(), of_terms[strongest].tolist(), strict=True
        ):
            for key, share in self._keys_of(column, topic):
                pushes[key] += push * share
        return pushes

    def _find_keys(self, column: int, topic: str) -> list[tuple[str, float]]:
        """The keys of a term's words, each with its share of the term."""
        keys = [self._key(token, topic) for token in self._names[column].as_py().split()]
        return [(key, 1 / len(keys)) for key in keys if key]

    def _find_key(self, word: str, topic: str) -> str:
        """What the forms of a word share. It is empty for a word that is no evidence."""
        if topic == "tag_names":
            return word
        lowered = word.lower()
        if len(word) < 3 or lowered in self._stop_words or not word[0].isalpha():
            return ""
        return lowered[:_STEM_LETTERS] if topic == "wording" else word
