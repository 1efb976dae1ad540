"""The review queue: the riskiest questions first, and a cut-off chosen in the reviewer's terms."""

from collections import Counter
from datetime import date
from functools import partial

import streamlit as st

import choices
import controls
import marking
import markup
import results
import uploads
import wording
from askgrade import table_formats
from cutoff_panel import choose_cutoff
from results import Row

SOURCES = {"queue": "Waiting now", "replay": "Replay the test period", "file": "A newer file"}
FILTERS = ("tags", "from", "to", "duplicates")


def waiting_questions() -> list[Row]:
    return results.rows(
        """
        with originals as (
            select question_id as original_question_id, title as original_title
            from marts.questions
        )
        select
            question_id, title, risk, text_risk,
            [part.reason for part in reasons if part.effect > 0] as reasons,
            tags, asked_at, link, author_name, author_link,
            question_id in (select question_id from marts.question_risk) as is_stored,
            problem, duplicate_risk, is_likely_duplicate, original_question_id, original_title
        from marts.queue(1, journal := 'journal') left join originals using (original_question_id)
        order by rank
        """
    )


def replayed_questions() -> list[Row]:
    return results.rows(
        """
        with risks as (
            select question_id, risk, text_risk, duplicate_risk, is_likely_duplicate
            from marts.question_risk where split = 'test'
        ),
        problems as (select question_id, problem from marts.question_problems where is_likely),
        originals as (
            select candidate.question_id, original_question_id, title as original_title
            from marts.duplicate_candidates as candidate semi join risks using (question_id)
            join marts.questions as original on original.question_id = original_question_id
            where rank = 1
        ),
        raising as (
            select question_id, list(reason order by rank) as reasons
            from marts.question_reasons semi join risks using (question_id)
            where effect > 0 group by question_id
        )
        select
            question_id, title, risk, text_risk, reasons, tags, asked_at, is_bad, close_reason,
            (select site_url from meta.build) || '/q/' || question_id as link,
            problem, duplicate_risk, is_likely_duplicate, original_question_id, original_title
        from risks join marts.questions using (question_id) left join raising using (question_id)
        left join problems using (question_id) left join originals using (question_id)
        order by risk desc, question_id
        """
    )


def narrow(questions: list[Row]) -> list[Row]:
    used = Counter(tag for each in questions for tag in each["tags"])
    with st.container(horizontal=True):
        options = [tag for tag, _ in used.most_common()]
        tags = set(choices.some_of("Tags", options, key="tags", placeholder="Any"))
        days = [each["asked_at"].date() for each in questions if each["asked_at"]]
        with st.container(horizontal=True, wrap=False, width="content"):
            first = choices.day("Asked from", days, key="from", width=150)
            last = choices.day("Asked up to", days, key="to", width=150)
    if first and last and first > last:
        markup.notice("The first day is after the last, so no question lies between them.")
    if tags:
        questions = [each for each in questions if tags.intersection(each["tags"])]
    if first or last:
        start, end = first or date.min, last or date.max
        questions = [q for q in questions if q["asked_at"] and start <= q["asked_at"].date() <= end]
    duplicates = [each for each in questions if each["is_likely_duplicate"]]
    label = f"Only the likely duplicates ({len(duplicates):,}), which need a look at any risk"
    is_offered = duplicates or "duplicates" in choices.address()
    if is_offered and choices.switch(label, key="duplicates", wrap=True):
        return duplicates
    return questions


def show_list(questions: list[Row], cutoff: float | None, *, can_mark: bool) -> None:
    if not questions:
        st.caption("No question matches these filters.")
        st.button("Clear the filters", on_click=partial(choices.choose, **dict.fromkeys(FILTERS)))
        return
    for each in questions:
        each["is_flagged"] = cutoff is not None and each["risk"] >= cutoff
    flagged = sum(each["is_flagged"] for each in questions)
    duplicates = sum(each["is_likely_duplicate"] and not each["is_flagged"] for each in questions)
    with st.container(horizontal=True, vertical_alignment="center"):
        more = f", and {wording.count(duplicates, 'likely duplicate')}" if duplicates else ""
        st.markdown(
            f"**{flagged:,} to review** of {wording.count(len(questions))}{more}", width="stretch"
        )
        st.download_button(
            "Download CSV",
            lambda: table_formats.to_csv(questions),
            "review-queue.csv",
            "text/csv",
            on_click="ignore",
            icon=":material/download:",
        )
    controls.paged(questions, marking.mark_buttons if can_mark else None)


results.require("risk")
controls.warn_if_weak()
synced_at = results.read_journal()
listing, panel = st.columns([3, 2], gap="large")
with panel, st.container(border=True):
    cutoff = choose_cutoff()
with listing:
    waiting = waiting_questions()
    source = controls.choice(
        "Questions",
        SOURCES | {"queue": "Today's list"} if synced_at else SOURCES,
        default="queue" if waiting or synced_at else "replay",
        key="source",
        label_visibility="collapsed",
    )
    if source == "queue":
        marking.sync_bar(synced_at)
        if not (questions := waiting):
            markup.notice("No open, unmarked question is waiting for a verdict.")
    elif source == "replay":
        st.caption("The newest settled questions, ranked by a model that never saw their outcomes.")
        questions = replayed_questions()
    else:
        questions = uploads.uploaded_questions()
    if questions:
        show_list(narrow(questions), cutoff, can_mark=source == "queue")
    if source == "queue":
        marking.marked_questions()
