"""The review queue: the riskiest questions first, and a cut-off chosen in the reviewer's terms."""

from collections import Counter

import streamlit as st

import charts
import controls
import marking
import markup
import results
import uploads
import wording
from askgrade import table_formats
from results import Row

SOURCES = {"queue": "Waiting now", "replay": "Replay the test period", "file": "A newer file"}
GOALS = {"per_day": "Workload", "precision": "Precision", "recall": "Recall"}
CURVES = {"precision": "Reviewed that are bad", "recall": "Bad that are caught"}
WORKLOADS = (0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100, 200, 500, 1000)


def choose_target(goal: str, cutoffs: list[Row]) -> float:
    if goal == "precision":
        return (
            st.slider("At least this share of reviews find a bad one", 5, 99, 60, 1, "%d%%") / 100
        )
    if goal == "recall":
        return st.slider("Catch at least this share of bad ones", 5, 100, 50, 1, "%d%%") / 100
    # Sites range from a question a week to thousands a day, so the steps end where the site does.
    [usual] = results.column("select reviews_per_day from meta.build")
    everything = max(max(each["promised_per_day"], each["delivered_per_day"]) for each in cutoffs)
    options = sorted({usual, WORKLOADS[0], *(step for step in WORKLOADS if step <= everything)})
    return float(st.select_slider("The most reviews that you can do", options, usual, wording.pace))


def choose_cutoff() -> float | None:
    st.subheader("How much to review", anchor=False)
    cutoffs = results.rows("from marts.thresholds order by threshold")
    if not cutoffs:
        st.caption("There were too few questions to measure a cut-off.")
        return None
    goal = controls.choice("Choose by", list(GOALS), GOALS.__getitem__, key="goal")
    target = choose_target(goal, cutoffs)
    query = "from marts.pick_threshold($goal, $target, journal := 'journal')"
    if picked := results.row(query, goal=goal, target=target):
        show_outcome(picked, is_workload=goal == "per_day")
    else:
        markup.notice("No cut-off met that goal on enough older questions. Try another value.")
    period = wording.period(cutoffs[0]["delivered_per_day"] / 5)
    days = wording.PERIODS[period]
    curves = [
        {"series": label, "x": each["delivered_per_day"] * days, "y": each[f"delivered_{name}"]}
        | {"note": f"{each['delivered_caught']:,} bad in {each['delivered_flagged']:,} reviews"}
        for each in cutoffs
        for name, label in CURVES.items()
        if each["delivered_flagged"]
    ]
    if curves:
        charts.lines(
            curves,
            charts.axis(f"Reviews a {period}", ",~f", nice=False),
            charts.axis(None, domain=[0, 1]),
            dict(zip(CURVES.values(), (charts.BAD, charts.GOOD), strict=True)),
            *([charts.guide(x=picked["delivered_per_day"] * days)] if picked else []),
            height=280,
        )
    return picked.get("threshold")


def show_outcome(picked: Row, *, is_workload: bool) -> None:
    caught, flagged = picked["delivered_caught"], picked["delivered_flagged"]
    bad = results.column(
        "select count(*) filter (is_bad) from marts.question_risk where split = 'test'"
    )[0]
    st.markdown(
        f"Review those with a **risk of {picked['threshold']:.1%} or more**. In the test period "
        f"that goal meant {wording.pace(picked['delivered_per_day'])}:"
    )
    margin = f"\n{wording.span(*results.interval(caught, flagged))}" if flagged else ""
    markup.figures(
        (
            CURVES["precision"],
            wording.percent(picked["delivered_precision"]),
            f"{caught:,} of {flagged:,}{margin}",
        ),
        (CURVES["recall"], wording.percent(picked["delivered_recall"]), f"{caught:,} of {bad:,}"),
    )
    if is_workload:
        st.caption("The cut-off follows the last two weeks' risks, so it moves from day to day.")
        return
    has_drifted = not 2 / 3 < picked["delivered_per_day"] / picked["promised_per_day"] < 3 / 2
    drift = " The site's traffic or its questions may have changed." if has_drifted else ""
    st.caption(
        "The cut-off was chosen on older questions, where "
        f"{wording.rate(picked['promised_caught'], picked['promised_flagged'])} of the reviewed "
        f"were bad, at {wording.pace(picked['promised_per_day'])}.{drift}"
    )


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


def uploaded_questions() -> list[Row]:
    file = st.file_uploader(
        "JSON Lines, CSV, or a saved page of the Stack Exchange API",
        max_upload_size=uploads.MAX_MEGABYTES,
    )
    if file is None:
        st.caption("A dump is always some weeks old. Newer questions need only a title or a body:")
        st.code('{"title": "Why is my stout flat?", "body": "It sat for a week."}', language="json")
        return []
    questions, unread = uploads.rank_file(file.getvalue(), results.build_key())
    if unread:
        errors = "".join(f"\nLine {each.line}: {each.error}" for each in unread[:5])
        markup.notice(f"{wording.count(len(unread), 'record')} could not be read.{errors}")
    elif not questions:
        markup.notice("The file holds no questions.")
    return questions


def narrow(questions: list[Row], source: str) -> list[Row]:
    left, right = st.columns(2)
    duplicates = [each for each in questions if each["is_likely_duplicate"]]
    label = f"Only the likely duplicates ({len(duplicates):,}), which need a look at any risk"
    if duplicates and st.toggle(label, key=f"{source}_duplicates"):
        questions = duplicates
    used = Counter(tag for each in questions for tag in each["tags"])
    options = [tag for tag, _ in used.most_common()]
    if tags := set(left.multiselect("Tags", options, placeholder="Any", key=f"{source}_tags")):
        chosen = [each for each in questions if tags.intersection(each["tags"])]
    else:
        chosen = questions
    if days := [each["asked_at"].date() for each in questions if each["asked_at"]]:
        whole = min(days), max(days)
        dates = right.date_input("Asked", whole, *whole, format="YYYY-MM-DD")
        if len(dates) == 2 and dates != whole:
            first, last = dates
            return [q for q in chosen if q["asked_at"] and first <= q["asked_at"].date() <= last]
    return chosen


def show_list(questions: list[Row], cutoff: float | None, *, can_mark: bool) -> None:
    if not questions:
        st.caption("No question matches these filters.")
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
        list(SOURCES),
        (SOURCES | {"queue": "Today's list"} if synced_at else SOURCES).__getitem__,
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
        questions = uploaded_questions()
    if questions:
        show_list(narrow(questions, source), cutoff, can_mark=source == "queue")
    if source == "queue":
        marking.marked_questions()
