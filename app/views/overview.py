"""The site's health, how well prediction works on it, and what its dump cannot tell."""

from collections.abc import Iterator

import streamlit as st

import charts
import controls
import markup
import results
import wording
from results import Row

OUTCOMES = {
    "Voted up": charts.GOOD,
    "No net votes": charts.SKY,
    "No verdict yet": charts.GREY,
    "Voted down": charts.AMBER,
    "Rejected": charts.BAD,
}


def show_prediction() -> None:
    score = results.row("from studies.risk_scores where method = 'risk'")
    if not score:
        markup.notice(
            results.why_skipped("risk")
            or "The newest questions all had the same outcome, so prediction cannot be measured."
        )
        return
    st.markdown(
        f"Shown one bad and one good question that it has never seen, askgrade picks out the bad "
        f"one **{score['roc_auc']:.0%} of the time** "
        f"({wording.span(score['roc_auc_low'], score['roc_auc_high'])}, on "
        f"{score['bad_count']:,} bad and {score['good_count']:,} good questions). "
        "A coin gets 50%."
    )
    controls.warn_if_weak()


def show_outcomes(site: Row) -> None:
    days = site["days"]
    unit = "year" if days > 730 else "month" if days > 60 else "day"
    st.subheader(f"Questions each {unit}, by outcome", anchor=False)
    counts = results.rows(
        """
        select
            date_trunc($unit, asked_at)::date::varchar as start,
            case
                when is_rejected then 'Rejected'
                when is_bad then 'Voted down'
                when not is_settled then 'No verdict yet'
                when score > 0 then 'Voted up'
                else 'No net votes'
            end as series,
            count(*) as value
        from marts.questions group by all order by all
        """,
        unit=unit,
    )
    noted = [c | {"note": f"{c['series']}: {c['value']:,}"} for c in counts]
    charts.timeline(noted, unit, OUTCOMES)
    exception = "" if site["may_be_duplicates"] else " but being a duplicate"
    st.caption(f"Rejected means deleted, or closed for any reason{exception}.")


def show_classes(site: Row) -> None:
    st.subheader("The four classes", anchor=False)
    counted = results.rows("select quality_class, count(*) as size from marts.questions group by 1")
    sizes = {each["quality_class"]: each["size"] for each in counted}
    classes = [
        {"label": label, "series": label, "value": (size := sizes.get(name, 0))}
        | {"note": f"{size:,} ({wording.percent(size / site['questions'])})"}
        for name, label in wording.CLASSES.items()
    ]
    charts.bars(classes, charts.axis(None), charts.CLASS_COLOURS)
    st.caption(
        f"A and B have an accepted answer and a positive score: {site['very_good_score']} or more "
        f"for A. The other {wording.rate(sizes.get(None, 0), site['questions'])} were edited, "
        "have a score of zero or have no accepted answer, and are in no class."
    )


def show_tags() -> None:
    st.subheader("Tags with the most bad questions", anchor=False)
    tags = results.rows(
        """
        select tag as label, count(*) filter (is_bad) as value, count(*) as size
        from (select unnest(tags) as tag, is_bad from marts.questions)
        group by tag having value > 0 order by value desc, tag limit 10
        """
    )
    if not tags:
        st.caption("No bad question in this dump has a tag.")
        return
    noted = [t | {"series": "bad", "note": wording.rate(t["value"], t["size"])} for t in tags]
    with st.container(key="tags_chart"):
        charts.bars(noted, charts.axis(None), {"bad": charts.BAD})


def blind_spots(site: Row) -> Iterator[tuple[str, str]]:
    yield "What a question is worth.", "Votes and closings show only how the community reacted."
    if site["is_synthetic"]:
        yield "Anything about real people.", "Its causes of quality were planted by a generator."
    if not site["deleted"]:
        yield "Deleted questions.", "It has none, so the true share of bad ones may be higher."
    if later := site["with_text"] - site["as_asked"]:
        yield (
            "What was first written.",
            f"For {wording.count(later)} it has only the latest text, perhaps since improved.",
        )
    if missing := results.column(
        "select replace(table_name, '_', ' ') from meta.load_report"
        " where coalesce(rows_read, 0) = 0 order by 1"
    ):
        yield "Missing tables.", f"It has no {', '.join(missing)}."
    constant = results.column(
        "select label from marts.metric_ranges join meta.metrics using (metric)"
        " where is_constant order by position"
    )
    if constant:
        yield (
            f"{len(constant)} of the metrics.",
            f"These are the same for every question, so they explain nothing here: "
            f"{', '.join(constant)}.",
        )
    if skipped := results.column(
        "select distinct replace(name, '_', ' ') from studies.experiments"
        " where status = 'skipped' order by 1"
    ):
        yield (
            "Some studies.",
            f"The dump has too little for all or part of: {', '.join(skipped)}.",
        )


site = results.row(
    """
    select
        count(*) as questions,
        count(*) filter (is_bad) as bad,
        count(*) filter (is_duplicate) as duplicates,
        count(*) filter (may_be_duplicate) as may_be_duplicates,
        count(deleted_at) as deleted,
        count(*) filter (has_text) as with_text,
        count(*) filter (is_text_as_asked) as as_asked,
        max(asked_at)::date - min(asked_at)::date as days,
        (select count(*) from marts.review_queue) as queued,
        (select very_good_score from meta.build) as very_good_score,
        (select is_synthetic from meta.build) as is_synthetic
    from marts.questions
    """
)
if total := site["questions"]:
    closed = "closed for any reason" if site["may_be_duplicates"] else "rejected"
    markup.figures(
        ("Questions", f"{total:,}", f"over {wording.count(site['days'] + 1, 'day')}"),
        (
            "Turned out bad",
            wording.percent(site["bad"] / total),
            f"{site['bad']:,} {closed} or voted down",
        ),
        (
            "Duplicates",
            "unknown" if site["may_be_duplicates"] else wording.percent(site["duplicates"] / total),
            f"{site['duplicates']:,} known to be closed as duplicates",
        ),
        ("In the review queue", f"{site['queued']:,}", "open, with no verdict yet"),
    )
    controls.warn_of_unknown_reasons()
    show_prediction()
    left, right = st.columns([3, 2], gap="large")
    with left:
        show_outcomes(site)
        st.subheader("What this dump cannot tell", anchor=False)
        markup.points(blind_spots(site))
    with right:
        show_classes(site)
        show_tags()
else:
    markup.notice("This dump has no questions. To build another: `askgrade build DUMP`")
