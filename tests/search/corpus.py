"""Small collections of questions, and a slow, plain way of ranking them."""

import math
from collections import Counter
from datetime import datetime, timedelta

import duckdb
import numpy as np
import pyarrow as pa

from askgrade.search.analysis import analyze
from askgrade.search.indexing import ensure_index

START = datetime(2020, 1, 1)
SCHEMA = pa.schema(
    {
        "question_id": pa.int64(),
        "asked_at": pa.timestamp("us"),
        "title": pa.string(),
        "prose": pa.string(),
        "code": pa.string(),
        "tags": pa.list_(pa.string()),
    }
)


def question(question_id, title, prose="", code="", tags=(), hour=None):
    asked_at = START + timedelta(hours=question_id if hour is None else hour)
    return dict(zip(SCHEMA.names, [question_id, asked_at, title, prose, code, tags], strict=True))


def indexed(questions, cache, *options):
    relation = duckdb.connect().from_arrow(pa.Table.from_pylist(questions, SCHEMA))
    return ensure_index(relation, str(sorted(map(str, questions))), cache, *options)


def zipf_questions(count, body_words=15, seed=0):
    """Ids are not in the order of time, and some questions share a moment."""
    random = np.random.default_rng(seed)

    def words(length):
        return " ".join(f"w{rank}" for rank in random.zipf(1.3, length) % 2000)

    return [
        question(
            number + 1,
            words(random.integers(1, 8)),
            words(random.integers(body_words)),
            hour=int(random.integers(count // 2)),
        )
        for number in range(count)
    ]


def terms(row, field):
    parts = [row["title"], row["prose"], row["code"], *row["tags"]]
    return Counter(analyze(row["title"] if field == "title" else " ".join(parts)))


class PlainRanker:
    """The textbook formulas. Lengths are exact, so BM25 is Tantivy's only up to 40 terms."""

    def __init__(self, pool, field):
        self.pool = [(row, terms(row, field)) for row in pool]
        self.holders = Counter(term for _, counts in self.pool for term in counts)
        self.occurrences = sum((counts for _, counts in self.pool), Counter())
        self.length = self.occurrences.total()

    def scores(self, query, before, ranking):
        weight = getattr(self, ranking)
        return {
            row["question_id"]: sum(weight(term, counts) for term in query if term in counts)
            for row, counts in self.pool
            if row["asked_at"] < before and query.keys() & counts.keys()
        }

    def idf(self, term):
        holders = self.holders[term]
        return math.log(1 + (len(self.pool) - holders + 0.5) / (holders + 0.5))

    def bm25(self, term, counts):
        relative_length = counts.total() / (self.length / len(self.pool))
        return self.idf(term) * 2.2 * counts[term] / (counts[term] + 0.3 + 0.9 * relative_length)

    def lm(self, term, counts):
        background = 0.5 * self.occurrences[term] / self.length
        return math.log(0.5 * counts[term] / counts.total() + background) - math.log(background)

    def tfidf(self, term, counts):
        return math.sqrt(counts[term]) * self.idf(term) ** 2 / math.sqrt(counts.total())
