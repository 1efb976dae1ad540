"""Where the site is heading, how well prediction works on it, and what its dump cannot tell."""

from dataclasses import replace
from urllib.parse import urlencode

import streamlit as st

import charts
import controls
import markup
import results
import trend_figures
import wording
from blind_spots import blind_spots
from results import Row

OUTCOMES = {
    "voted_up_count": ("Voted up", charts.GOOD),
    "no_net_votes_count": ("No net votes", charts.SKY),
    "undecided_count": ("No verdict yet", charts.GREY),
    "voted_down_count": ("Voted down", charts.AMBER),
    "rejected_count": ("Rejected", charts.BAD),
}
TAGS_SHOWN = 5


def queue_figure() -> tuple[str, str, str]:
    if results.why_skipped("risk"):
        return "In the review queue", "none", "no model, so no queue"
    results.read_journal()
    [waiting] = results.column("select count(*) from marts.queue(1, journal := 'journal')")
    return "In the review queue", f"{waiting:,}", "recent, open and not marked"


def show_figures(site: Row) -> None:
    total = site["questions"]
    closed = "closed for any reason" if site["may_be_duplicates"] else "rejected"
    markup.figures(
        ("Questions", f"{total:,}", f"over {wording.count(site['days'], 'day')}"),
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
        queue_figure(),
    )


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


def show_trends(site: Row) -> None:
    _, unit = trend_figures.suitable_units()
    periods = trend_figures.site_periods(unit)
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader(f"The share that turned out bad, by {unit}", anchor=False)
        trend_figures.show_shares(unit, periods)
        part = trend_figures.part_periods(unit, trend_figures.settled(periods), "A hollow dot")
        st.caption(f"Of settled questions, with 95% intervals. {part}")
    with right:
        st.subheader(f"Questions each {unit}, by outcome", anchor=False)
        counts = [
            {"first_day": each["first_day"], "is_partial": each["is_partial"]}
            | {"series": series, "value": each[column]}
            | {"note": f"{series}, {name}: {each[column]:,}"}
            for each in periods
            for name in [wording.period_name(each["first_day"], unit)]
            for column, (series, _) in OUTCOMES.items()
        ]
        charts.timeline(counts, unit, charts.axis("Questions", ",~f"), dict(OUTCOMES.values()))
        exception = "" if site["may_be_duplicates"] else " but being a duplicate"
        part = trend_figures.part_periods(unit, periods, "A faint column")
        st.caption(f"Rejected means deleted, or closed for any reason{exception}. {part}")


def show_tags() -> None:
    if not (tags := trend_figures.leading_tags("share", TAGS_SHOWN)):
        return
    st.subheader("Tags with the highest bad share", anchor=False)
    bars = [trend_figures.tag_bar(tag, "share") for tag in tags]
    markup.bars([replace(bar, address=f"trends?{urlencode({'tag': bar.label})}") for bar in bars])
    st.caption("The bold figure is drawn towards the site's, so that a tiny tag cannot lead.")


def show_classes(site: Row) -> None:
    st.subheader("The first paper's four classes", anchor=False)
    counted = results.rows("select quality_class, count(*) as size from marts.questions group by 1")
    sizes = {each["quality_class"]: each["size"] for each in counted}
    markup.bars(
        [
            markup.Bar(
                label,
                size := sizes.get(name, 0),
                f"{size:,}",
                wording.percent(size / site["questions"]),
                charts.CLASS_COLOURS[label],
            )
            for name, label in wording.CLASSES.items()
        ]
    )
    st.caption(
        f"A and B have an accepted answer and a positive score: {site['very_good_score']} or more "
        "for A. C is a part of the voted down, and D a part of the rejected. The other "
        f"{wording.rate(sizes.get(None, 0), site['questions'])} are in no class, mostly because "
        "they were edited, have a score of zero or have no accepted answer."
    )


controls.require_questions()
site = results.row(
    """
    select
        count(*) as questions,
        count(*) filter (is_bad) as bad,
        count(*) filter (is_duplicate) as duplicates,
        count(*) filter (may_be_duplicate) as may_be_duplicates,
        max(asked_at)::date - min(asked_at)::date + 1 as days,
        (select very_good_score from meta.build) as very_good_score
    from marts.questions
    """
)
if has_trends := trend_figures.are_built():
    trend_figures.show_verdict()
else:
    markup.notice(trend_figures.REBUILD)
show_figures(site)
controls.warn_of_unknown_reasons()
show_prediction()
if has_trends:
    show_trends(site)
left, right = st.columns(2, gap="large")
with left:
    if has_trends:
        show_tags()
    show_classes(site)
with right:
    st.subheader("What this dump cannot tell", anchor=False)
    markup.points(blind_spots())
