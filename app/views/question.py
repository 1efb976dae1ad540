"""One question: its text, its risk, its metrics and its earlier look-alikes."""

import re

import streamlit as st

import controls
import markup
import results
import wording
from askgrade.scoring.similar import similar_questions
from results import Row

COMPARED = 10_000


def find(text: str) -> Row:
    if not re.fullmatch(r"[0-9]{1,18}", text):
        return {}
    return results.row(
        """
        select
            question_id, title, body_html, tags, asked_at, has_text, is_text_as_asked, score,
            close_reason, if(is_settled or is_bad, is_bad, null) as is_bad,
            (select site_url from meta.build) || '/q/' || question_id as link
        from marts.questions where question_id = $id
        """,
        id=int(text),
    )


def show_risk(question: Row, reasons: list[Row]) -> None:
    risk = results.row(
        "select risk, text_risk, duplicate_risk from marts.question_risk where question_id = $id",
        id=question["question_id"],
    )
    if not risk:
        markup.notice(
            results.why_skipped("risk")
            or "Risk is stored only for the newest questions with text. To reach further back: "
            "`askgrade build --set recent_questions=NUMBER`"
        )
        return
    markup.figures(
        ("Risk", wording.percent(risk["risk"]), "of turning out bad"),
        ("Without the author", wording.percent(risk["text_risk"]), "from the question alone"),
    )
    markup.reasons(reasons)
    problems = results.rows(
        "from marts.question_problems where question_id = $id order by probability desc",
        id=question["question_id"],
    )
    originals = results.rows(
        """
        select original.question_id, original.title, probability
        from marts.duplicate_candidates as candidate
        join marts.questions as original on original.question_id = original_question_id
        where candidate.question_id = $id order by rank
        """,
        id=question["question_id"],
    )
    controls.diagnosis_of(problems, risk["duplicate_risk"], originals)


def show_metrics(question: Row) -> None:
    metrics = results.rows(
        """
        with newest as (
            select question_id from marts.questions where has_text
            order by asked_at desc, question_id limit $compared
        ),
        site as (
            unpivot (from marts.question_metrics semi join newest using (question_id))
            on columns(* exclude question_id)::double into name metric value other
        ),
        own as (
            unpivot (from marts.question_metrics where question_id = $id)
            on columns(* exclude question_id)::double into name metric value value
        )
        select
            metric_set, label, description, value, median(other) as median,
            avg(sign(value - other) + 1) / 2 as place
        from own join site using (metric) join meta.metrics using (metric)
        group by position, metric_set, label, description, value
        having min(other) <> value or max(other) <> value order by position
        """,
        id=question["question_id"],
        compared=COMPARED,
    )
    st.subheader("Its metrics against the site's", anchor=False)
    st.caption(
        f"Typical is the median of the site's newest questions, {COMPARED:,} at most. "
        "Metrics that are unknown, or the same for all, are left out."
    )
    for place, (name, label) in zip(
        st.columns(3, gap="medium"), wording.METRIC_SETS.items(), strict=True
    ):
        with place:
            st.markdown(f"**{label}**")
            if of_set := [each for each in metrics if each["metric_set"] == name]:
                markup.metric_table(of_set)
            else:
                st.caption("Nothing to compare.")


def show_question(question: Row) -> None:
    reasons = results.rows(
        "from marts.question_reasons where question_id = $id order by rank",
        id=question["question_id"],
    )
    left, right = st.columns([3, 2], gap="large")
    with left:
        markup.question_text(question, reasons)
        text = (
            "as first asked"
            if question["is_text_as_asked"]
            else "the latest, as the dump has no other"
        )
        st.caption(
            f"Question {question['question_id']}, with a score of "
            f"{wording.number(question['score'])}. The text is {text}."
        )
        st.subheader("Similar earlier questions", anchor=False)
        if similar := similar_questions(question["question_id"]):
            markup.question_list(similar)
        else:
            st.caption("No earlier question shares a word with its title.")
    with right:
        show_risk(question, reasons)
    if question["has_text"]:
        show_metrics(question)


def show_matches(text: str) -> None:
    if matches := similar_questions(text):
        st.subheader("Best matches", anchor=False)
        markup.question_list(matches)
    else:
        markup.notice("No question has that id or any of those words.")


def show_newest() -> None:
    st.subheader("The newest questions", anchor=False)
    markup.question_list(
        results.rows(
            """
            select question_id, title, tags, asked_at from marts.questions
            where has_text order by asked_at desc, question_id limit 10
            """
        )
    )


typed = st.text_input(
    "Find a question",
    placeholder="A question's id, or a few words",
    icon=":material/search:",
    max_chars=300,
    label_visibility="collapsed",
    key="search",
).strip()
wanted = typed or st.query_params.get("id", "")
if question := find(wanted):
    st.query_params["id"] = str(question["question_id"])
    show_question(question)
elif typed:
    st.query_params.pop("id", None)
    show_matches(typed)
else:
    if wanted:
        markup.notice("This dump has no question with the id in that address. Try a search.")
    show_newest()
