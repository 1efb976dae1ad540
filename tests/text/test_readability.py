import duckdb
import pyarrow as pa
import pytest
import textstat
from hypothesis import given
from hypothesis import strategies as st

from askgrade.text.markup import PLACEHOLDER
from askgrade.text.readability import readability_counts
from askgrade.text.syllables import count_syllables

PIECES = [*"ab é_1.!?,'-\n", "I", "don't", "It's", "beautiful", "Idiosyncrasy", "e.g.", "'til", " "]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_the_counts_are_those_of_textstat(prose):
    [counts] = readability_counts(
        pa.record_batch({"question_id": [1], "prose": [prose]})
    ).to_pylist()
    assert counts["words"] == textstat.lexicon_count(prose)
    assert counts["characters"] == textstat.char_count(prose)
    assert counts["letters"] == textstat.letter_count(prose)
    assert counts["syllables"] == textstat.syllable_count(prose)
    assert counts["polysyllables"] == textstat.polysyllabcount(prose)
    assert counts["sentences"] == (textstat.sentence_count(prose) if counts["words"] else 0)


def test_the_indexes_of_real_questions_are_those_of_textstat(real_warehouse):
    with duckdb.connect(real_warehouse("italian-2014-05"), read_only=True) as db:
        questions = db.sql(
            "from marts.question_metrics join intermediate.int_question_text using (question_id)"
        ).to_arrow_table()
    assert len(questions) == 266
    for row in questions.to_pylist():
        if PLACEHOLDER in (prose := row["prose"]):
            continue
        # textstat rounds Coleman and Liau's 0.0588 to 0.058.
        rounding = 0.08 * textstat.avg_letter_per_word(prose)
        expected = {
            "automated_readability_index": textstat.automated_readability_index(prose),
            "coleman_liau_index": textstat.coleman_liau_index(prose) + rounding,
            "flesch_kincaid_grade": textstat.flesch_kincaid_grade(prose),
            "flesch_reading_ease": textstat.flesch_reading_ease(prose),
            "gunning_fog_index": textstat.gunning_fog(prose),
            "smog_grade": textstat.smog_index(prose),
        }
        assert {name: row[name] for name in expected} == pytest.approx(expected), prose


@given(st.lists(st.text("abcdeghilmnoprstuyé_1", min_size=1, max_size=25), min_size=1))
def test_the_syllables_of_any_word_are_those_of_textstat(words):
    words += ["hyphenation", "supercalifragilistic", "associate", "couldn't", "fire"]
    assert count_syllables(pa.array(words)).tolist() == [*map(textstat.syllable_count, words)]
