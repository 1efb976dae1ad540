"""One question: its text, its risk, its metrics and its earlier look-alikes."""

import streamlit as st

import choices
import controls
import markup
import question_markup
import results
import wording
from askgrade.scoring.similar import similar_questions
from question_ids import question_id_in
from results import Row

COMPARED, LONGEST_SEARCH = 10_000, 300


def find(question_id: int) -> Row:
    return results.row(
        """
        select
            question_id, title, body_html, tags, asked_at, has_text, is_text_as_asked, score,
            close_reason, if(is_settled or is_bad, is_bad, null) as is_bad,
            (select site_url from meta.build) || '/q/' || question_id as link
        from marts.questions where question_id = $id
        """,
        id=question_id,
    )


def why_no_risk(question: Row) -> str:
    if not question["has_text"]:
        return "This question has no text, so it has no risk."
    [total] = results.column("select count(*) from marts.questions")
    return (
        "Risk is stored only for the newest questions. To reach them all: "
        f"`askgrade build --set recent_questions={total}`"
    )


def show_risk(question: Row, reasons: list[Row]) -> None:
    risk = results.row(
        "select risk, text_risk, duplicate_risk from marts.question_risk where question_id = $id",
        id=question["question_id"],
    )
    if not risk:
        markup.notice(results.why_skipped("risk") or why_no_risk(question))
        return
    markup.figures(
        ("Risk", wording.percent(risk["risk"]), "of turning out bad"),
        ("Without the author", wording.percent(risk["text_risk"]), "from the question alone"),
    )
    controls.warn_if_weak()
    question_markup.reasons(reasons)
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
                question_markup.metric_table(of_set)
            else:
                st.caption("Nothing to compare.")


def show_question(question: Row) -> None:
    reasons = results.rows(
        "from marts.question_reasons where question_id = $id order by rank",
        id=question["question_id"],
    )
    left, right = st.columns([3, 2], gap="large")
    with left:
        question_markup.question_text(question, reasons)
        text = (
            "as first asked"
            if question["is_text_as_asked"]
            else "the latest, as the dump has no other"
        )
        score = question["score"]
        scored = "" if score is None else f", with a score of {wording.number(score)}"
        st.caption(f"Question {question['question_id']}{scored}. The text is {text}.")
        st.subheader("Similar earlier questions", anchor=False)
        if similar := similar_questions(question["question_id"]):
            question_markup.question_list(similar)
        else:
            st.caption("No earlier question shares a word with its title.")
    with right:
        show_risk(question, reasons)
    if question["has_text"]:
        show_metrics(question)


def show_matches(text: str) -> None:
    if matches := similar_questions(text):
        st.subheader("Best matches", anchor=False)
        question_markup.question_list(matches)
    else:
        markup.notice("No question has any of those words.")


def show_newest() -> None:
    st.subheader("The newest questions", anchor=False)
    question_markup.question_list(
        results.rows(
            """
            select question_id, title, tags, asked_at from marts.questions
            where has_text order by asked_at desc, question_id limit 10
            """
        )
    )


def record_search() -> None:
    typed = st.session_state["search"].strip()
    is_id = typed.isascii() and typed.isdigit()
    choices.choose(id=typed if is_id else None, q=None if is_id else typed)


def show_wanted(text: str, *, is_search: bool) -> None:
    [site_url] = results.column("select site_url from meta.build")
    question_id = question_id_in(text, site_url)
    if question_id is not None and (question := find(question_id)):
        show_question(question)
    elif question_id is None and is_search:
        show_matches(text)
    else:
        markup.notice("This dump has no question with the id that was asked for.")
        # A bare number may be a word too, such as an error's code.
        if text.isdigit() and similar_questions(text):
            show_matches(text)


words = st.query_params.get("q", "").strip()[:LONGEST_SEARCH]
wanted = st.session_state["search"] = words or st.query_params.get("id", "")[:LONGEST_SEARCH]
st.text_input(
    "Find a question",
    placeholder="A question's id or address, or a few words",
    icon=":material/search:",
    max_chars=LONGEST_SEARCH,
    label_visibility="collapsed",
    key="search",
    on_change=record_search,
)
if wanted:
    show_wanted(wanted, is_search=bool(words))
else:
    show_newest()
