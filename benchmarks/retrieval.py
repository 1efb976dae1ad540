"""The top nine earlier questions, against a plain date-filtered Tantivy query."""

import tempfile
from datetime import datetime
from functools import partial
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.compute as pc
import tantivy
from tantivy import Occur, Query

from askgrade.scoring.snapshot import open_snapshot
from askgrade.search.analysis import analyze
from askgrade.search.counting import analyze_all
from askgrade.search.hits import NEIGHBOURS
from askgrade.search.indexing import searched_texts
from askgrade.search.searcher import find_similar
from benchmarks.timing import Comparison, timed


def compare_retrieval(warehouse: Path, queries: int = 2000) -> Comparison:
    """Time both on one thread, on a sample of the questions whose neighbours are stored."""
    with duckdb.connect(warehouse, read_only=True) as db, tempfile.TemporaryDirectory() as folder:
        sample = db.sql(
            "select title, asked_at from intermediate.int_question_text"
            " semi join intermediate.int_recent_questions using (question_id)"
        ).order("md5(title), asked_at")
        titles, moments = zip(*sample.limit(queries).fetchall(), strict=True)
        search = partial(find_similar, open_snapshot(warehouse).index, titles, moments)
        plain = PlainIndex(db.table("intermediate.int_question_text"), folder)

        # The plain index was just written, so the product's is read into memory as well.
        search()
        found, seconds = timed(search)
        expected, plain_seconds = timed(
            lambda: list(map(plain.similar, titles, moments, strict=True))
        )

    ours = {(row["query"], row["similar_question_id"]) for row in found.to_pylist()}
    theirs = {(query, hit) for query, hits in enumerate(expected) for hit in hits}
    same = len(ours & theirs) / max(len(ours), len(theirs), 1)
    return Comparison(
        stage="top 9 earlier questions",
        baseline="date-filtered Tantivy query",
        baseline_seconds=plain_seconds,
        seconds=seconds,
        note=f"{same:.1%} the same results; {len(titles):,} titles, one thread each",
    )


class PlainIndex:
    """One Tantivy index of the same terms, asked the obvious way."""

    def __init__(self, questions: duckdb.DuckDBPyRelation, folder: str) -> None:
        builder = tantivy.SchemaBuilder()
        builder.add_text_field("text", tokenizer_name="whitespace", index_option="freq")
        builder.add_integer_field("question_id", fast=True)
        builder.add_integer_field("asked_at", fast=True)
        self.schema = builder.build()
        index = tantivy.Index(self.schema, folder)
        writer = index.writer(1_000_000_000, num_threads=1)
        for shard in searched_texts(questions.order("asked_at, question_id")):
            texts = pc.binary_join(analyze_all(shard["text"]).cast(pa.list_(pa.string())), " ")
            columns = shard["question_id"], shard["asked_at"], texts
            for question_id, asked_at, terms in zip(*(c.to_pylist() for c in columns), strict=True):
                document = tantivy.Document(text=terms)
                document.add_integer("question_id", question_id)
                document.add_integer("asked_at", _microseconds(asked_at))
                writer.add_document(document)
        writer.commit()
        writer.wait_merging_threads()
        index.reload()
        self.searcher = index.searcher()

    def similar(self, title: str, before: datetime) -> list[object]:
        terms = [Query.term_query(self.schema, "text", t, "freq") for t in set(analyze(title))]
        any_term = Query.boolean_query([(Occur.Should, term) for term in terms])
        is_earlier = Query.range_query(
            self.schema, "asked_at", tantivy.FieldType.Integer, None, _microseconds(before) - 1
        )
        query = Query.boolean_query([(Occur.Must, any_term), (Occur.Must, is_earlier)])
        hits = self.searcher.search(query, NEIGHBOURS, count=False).hits
        return list(self.searcher.fast_field_values("question_id", [hit for _, hit in hits]))


def _microseconds(moment: datetime) -> int:
    return (moment - datetime(1970, 1, 1)) // datetime.resolution
