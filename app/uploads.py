"""Ranks an uploaded file of questions."""

import io
from itertools import islice

import streamlit as st

from askgrade.drafts.files import read_drafts
from askgrade.drafts.records import BadRecord, Draft
from askgrade.errors import AskgradeError
from askgrade.scoring.diagnosis import likely_problem
from askgrade.scoring.score import Score, shared_scorer
from askgrade.warehouse import warehouse_path
from results import Row

# This keeps the work of one page to seconds.
MAX_RECORDS = 2_000
MAX_MEGABYTES = 20


@st.cache_data(max_entries=4, show_spinner="Scoring the questions")
def rank_file(content: bytes, build: str) -> tuple[list[Row], list[BadRecord]]:
    """The file's questions, riskiest first, and the records that are no questions."""
    model = shared_scorer(warehouse_path()).model()
    unread = read_drafts(io.BytesIO(content), needs_body=model.reads_bodies)
    records = list(islice(unread, MAX_RECORDS + 1))
    if len(records) > MAX_RECORDS:
        raise AskgradeError(
            f"This page ranks up to {MAX_RECORDS:,} questions, and the file has more. "
            "For any number, run `askgrade score FILE`."
        )
    drafts = [record for record in records if isinstance(record, Draft)]
    ranked: list[Row] = [
        {
            "id": draft.id,
            "title": draft.title,
            "risk": score["risk"],
            "text_risk": score["text_risk"],
            "reasons": [each["reason"] for each in score["reasons"] if each["effect"] > 0],
            "tags": draft.tags,
            "asked_at": draft.asked_at,
            "link": draft.link,
        }
        | _diagnosis(score)
        for draft, score in zip(drafts, model.score(drafts), strict=True)
    ]
    ranked.sort(key=lambda question: -question["risk"])
    return ranked, [record for record in records if isinstance(record, BadRecord)]


def _diagnosis(score: Score) -> Row:
    problem, original = likely_problem(score["problems"]), next(iter(score["duplicates"]), None)
    return {
        "problem": problem and problem["problem"],
        "duplicate_risk": score["duplicate_risk"],
        "is_likely_duplicate": score["is_likely_duplicate"],
        "original_question_id": original and original["question_id"],
        "original_title": original and original["title"],
    }
