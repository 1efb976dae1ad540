"""A draft's risk, what would improve it, and the questions that it resembles."""

import streamlit as st

import controls
import markup
import question_markup
import results
import wording
from askgrade.drafts.records import Draft, parse_tags
from askgrade.errors import AskgradeError
from askgrade.scoring import diagnosis
from askgrade.scoring.score import Score, score_drafts
from askgrade.text.markup import to_html


def show_score(draft: Draft, score: Score) -> None:
    usual = results.row(
        """
        select count(*) filter (is_bad) as bad, count(*) as size
        from marts.question_risk where split = 'test'
        """
    )
    markup.figures(
        ("This draft's risk", wording.percent(score["risk"]), "of being closed or voted down"),
        (
            "Usual on this site",
            wording.percent(usual["bad"] / usual["size"]),
            f"{usual['bad']:,} of the newest {usual['size']:,} were",
        ),
    )
    for unknown in score["unknown_tags"]:
        markup.notice(diagnosis.unknown_tag_sentence(unknown))
    st.subheader("Why, and what to improve", anchor=False)
    question_markup.reasons(score["reasons"])
    controls.diagnosis_of(score["problems"], score["duplicate_risk"], score["duplicates"])
    if any(reason["phrases"] for reason in score["reasons"]):
        written = {"title": draft.title, "body_html": to_html(draft.body), "link": None}
        question_markup.question_text(written, score["reasons"])
    st.subheader("Similar earlier questions", anchor=False)
    if score["similar"]:
        question_markup.question_list(score["similar"])
    else:
        st.caption("No earlier question shares a word with this title.")


results.require("risk")
controls.warn_if_weak()
left, right = st.columns(2, gap="large")
# A form would hold its text back until it is sent, and lose it when the page is left.
with left, st.container(border=True):
    title = st.text_input("Title", key="title", persist_state="session")
    body = st.text_area("Body, in Markdown", height=300, key="body", persist_state="session")
    tags = st.text_input(
        "Tags",
        placeholder="Separated by spaces or commas",
        key="draft_tags",
        persist_state="session",
    )
    author = st.number_input(
        "Author's user id",
        value=None,
        step=1,
        placeholder="Optional: adds the author's record",
        key="author",
        persist_state="session",
    )
    if st.button("Check", type="primary"):
        st.session_state["is_checked"] = True
with right:
    if st.session_state.get("is_checked"):
        try:
            draft = Draft(title, body, parse_tags(tags), author)
            show_score(draft, score_drafts([draft])[0])
        except AskgradeError as error:
            markup.notice(str(error))
    else:
        markup.notice(
            "Write or paste a question, and press Check. You get its risk of being closed or "
            "voted down, what to improve, and how similar questions fared.\n"
            "The draft is not stored, and does not leave this machine."
        )
