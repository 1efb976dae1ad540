"""Takes an uploaded file of questions, keeps it for the session, and ranks it."""

import io
from collections import defaultdict
from itertools import islice

import pyarrow as pa
import streamlit as st

import choices
import markup
import results
import wording
from askgrade.drafts.files import read_drafts
from askgrade.drafts.records import BadRecord, Draft
from askgrade.errors import AskgradeError
from askgrade.scoring.diagnosis import likely_problem
from askgrade.scoring.score import Score, shared_scorer
from askgrade.text.markup import split_html, to_html
from askgrade.warehouse import warehouse_path
from results import Row

# This keeps the work of one page to seconds.
MAX_RECORDS = 2_000
MAX_MEGABYTES = 20
_EXCERPT_LETTERS = 90


def uploaded_questions() -> list[Row]:
    """The uploader, what is wrong with its file, and the questions that could be ranked."""
    in_uploader = st.file_uploader(
        "JSON Lines, CSV, or a saved page of the Stack Exchange API",
        max_upload_size=MAX_MEGABYTES,
        key="uploader",
        on_change=lambda: _keep(st.session_state["uploader"]),
    )
    if (file := st.session_state.get("upload")) is None:
        st.caption("A dump is always some weeks old. Newer questions need only a title or a body:")
        example = '{"title": "Why is my stout flat?", "body": "It sat for a week."}'
        st.code(example, language="json", wrap_lines=True)
        return []
    # The uploader forgets its file when it is out of sight.
    if in_uploader is None:
        with st.container(horizontal=True, vertical_alignment="center"):
            markup.caption(f"This is still your file {file.name}.")
            st.button("Remove it", on_click=_keep, args=(None,))
    try:
        questions, unread = rank_file(file.getvalue(), results.build_key())
    except AskgradeError as error:
        markup.notice(str(error))
        return []
    if unread:
        markup.notice(_report(unread))
    elif not questions:
        markup.notice("The file holds no questions.")
    return questions


def _keep(file: object) -> None:
    st.session_state["upload"] = file
    choices.choose()


def _report(unread: list[BadRecord]) -> str:
    lines = defaultdict(list)
    for record in unread:
        lines[record.error].append(str(record.line))
    named = (
        f"Line{'s' * (len(numbers) > 1)} {wording.listed(numbers, 'and')}: {error}"
        for error, numbers in lines.items()
    )
    return "\n".join([f"{wording.count(len(unread), 'record')} could not be read.", *named])


@st.cache_data(max_entries=4, show_spinner="Scoring the questions")
def rank_file(content: bytes, build: str) -> tuple[list[Row], list[BadRecord]]:
    """The file's questions, riskiest first, and the records that are no questions."""
    model = shared_scorer(warehouse_path()).model()
    in_file = read_drafts(io.BytesIO(content), needs_body=model.reads_bodies)
    records = list(islice(in_file, MAX_RECORDS + 1))
    if len(records) > MAX_RECORDS:
        raise AskgradeError(
            f"This page ranks up to {MAX_RECORDS:,} questions, and the file has more. "
            "For any number, run `askgrade score FILE`."
        )
    drafts = {place: each for place, each in enumerate(records, 1) if isinstance(each, Draft)}
    scores = model.score(list(drafts.values()))
    ranked: list[Row] = [
        {
            "id": draft.id,
            "title": draft.title if draft.title.strip() else "",
            "risk": score["risk"],
            "text_risk": score["text_risk"],
            "reasons": [each["reason"] for each in score["reasons"] if each["effect"] > 0],
            "tags": draft.tags,
            "asked_at": draft.asked_at,
            "link": draft.link,
        }
        | _diagnosis(score)
        | {"record": place, "excerpt": _excerpt(draft)}
        for (place, draft), score in zip(drafts.items(), scores, strict=True)
    ]
    ranked.sort(key=lambda question: -question["risk"])
    return ranked, [record for record in records if isinstance(record, BadRecord)]


def _excerpt(draft: Draft) -> str:
    """How the body starts, to tell apart the drafts that have no title."""
    if draft.title.strip():
        return ""
    prose, code = split_html(pa.array([draft.body if draft.is_html else to_html(draft.body)]))
    text = " ".join(f"{prose[0]} {code[0]}".split())
    return text if len(text) <= _EXCERPT_LETTERS else f"{text[:_EXCERPT_LETTERS]}…"


def _diagnosis(score: Score) -> Row:
    problem, original = likely_problem(score["problems"]), next(iter(score["duplicates"]), None)
    return {
        "problem": problem and problem["problem"],
        "duplicate_risk": score["duplicate_risk"],
        "is_likely_duplicate": score["is_likely_duplicate"],
        "original_question_id": original and original["question_id"],
        "original_title": original and original["title"],
    }
