"""The six readability indexes, beside textstat called on each question."""

from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import textstat

from askgrade.dbt_glue import stream
from askgrade.text.markup import PLACEHOLDER
from askgrade.text.readability import readability_counts
from benchmarks.timing import Comparison, timed

INDEXES = (
    "automated_readability_index",
    "flesch_kincaid_grade",
    "flesch_reading_ease",
    "gunning_fog",
    "smog_index",
    "coleman_liau_index",
)
# textstat's time is linear, so it runs on this many questions and is scaled to all of them.
BASELINE_QUESTIONS = 20_000
FORMULAS = """
    with counted as (
        select *, '' as code, '' as prose, 0 as terms, 0 as total_term_entropy,
            0 as character_entropy
        from counts
    )
    select question_id, automated_readability_index, flesch_kincaid_grade, flesch_reading_ease,
        gunning_fog_index, smog_grade, coleman_liau_index
    from intermediate.readability_metrics('counted')
    where words_count > 0
"""


def compare_readability(warehouse: Path) -> Comparison | None:
    """None when the dump has no prose."""
    with duckdb.connect(warehouse, read_only=True) as db:
        questions = db.sql("select question_id, prose from intermediate.int_question_text")

        def measure() -> pa.Table:
            db.register("counts", stream(readability_counts, questions, "").read_all())
            return db.sql(FORMULAS).to_arrow_table()

        ours, seconds = timed(measure)
        db.register("ours", ours)
        sample = db.sql(
            f"""
            select prose, ours.* exclude (question_id)
            from (from ours order by hash(question_id) limit {BASELINE_QUESTIONS}) as ours
            join intermediate.int_question_text using (question_id)
            """
        ).fetchall()
    if not sample:
        return None

    functions = [getattr(textstat, name) for name in INDEXES]
    theirs, baseline = timed(lambda: [[index(row[0]) for index in functions] for row in sample])
    # textstat rounds a constant of Coleman and Liau's, so the last index is not compared.
    same = np.isclose([row[1:-1] for row in sample], np.array(theirs)[:, :-1]).all(axis=1)
    # textstat does not know the mark that keeps inline code's place, so those texts are only timed.
    agrees = same[[PLACEHOLDER not in row[0] for row in sample]].mean()
    if agrees < 0.999:
        raise ValueError(f"Only {agrees:.2%} of the questions have textstat's indexes.")
    scaled = baseline * len(ours) / len(sample)
    return Comparison("readability", "textstat", scaled, seconds, f"{agrees:.2%} the same")
