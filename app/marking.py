"""The queue's controls that write to the journal: syncing, marking and undoing a mark."""

from datetime import datetime

import streamlit as st

import markup
import question_markup
import results
from askgrade.caveats import sync_age
from askgrade.errors import AskgradeError
from askgrade.live.marks import MARKS, mark_question
from askgrade.warehouse import warehouse_path
from results import Row

_MARKS_SHOWN = 10


def sync_bar(synced_at: datetime | None) -> None:
    """How old the list is, a button to sync now, and what the last action had to say."""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(sync_age(synced_at), width="stretch")
        is_pressed = st.button("Sync now", icon=":material/sync:")
    if is_pressed:
        with st.spinner("Asking the site for its new questions"):
            st.session_state["said"] = _sync()
        st.rerun()
    if said := st.session_state.pop("said", None):
        markup.notice(said)


def mark_buttons(question: Row) -> None:
    question_id = question["question_id"]
    with st.container(horizontal=True, horizontal_alignment="right", gap="small"):
        for mark in MARKS:
            st.button(
                mark.capitalize(),
                key=f"{mark}_{question_id}",
                on_click=_mark,
                args=(question_id, mark),
            )


def marked_questions() -> None:
    marked = results.rows(
        """
        select question_id, coalesce(questions.title, synced.title) as title, mark
        from query_table('journal') as synced left join marts.questions using (question_id)
        where mark is not null order by mark_id desc limit $most
        """,
        most=_MARKS_SHOWN,
    )
    if not marked:
        return
    with st.expander("The latest marks"):
        for question in marked:
            question_id = question["question_id"]
            with st.container(horizontal=True, vertical_alignment="center"):
                question_markup.question_list([question])
                st.button(
                    f"Undo {question['mark']}",
                    key=f"undo_{question_id}",
                    on_click=_mark,
                    args=(question_id, None),
                )


def _sync() -> str:
    # Imported here, so that the page does not wait for the model's libraries.
    from askgrade.live.sync import sync

    try:
        report = sync(warehouse_path())
    except AskgradeError as error:
        return str(error)
    return "\n".join(filter(None, [*report.lines(), report.error]))


def _mark(question_id: int, mark: str | None) -> None:
    try:
        mark_question(warehouse_path(), question_id, mark)
    except AskgradeError as error:
        st.session_state["said"] = str(error)
