"""Whether the site's quality is falling, for what reasons, and in which tags."""

from collections import Counter
from functools import partial
from itertools import product

import streamlit as st

import charts
import choices
import controls
import markup
import results
import trend_figures
import wording
from askgrade.errors import AskgradeError
from results import Row

RANKINGS = {"share": "Highest share", "rise": "Worsening", "fall": "Improving"}
NONE_LEADS = {
    "share": "No tag stands out from the site as a whole, once chance is allowed for.",
    "rise": "No tag has worsened more than the site as a whole, once chance is allowed for.",
    "fall": "No tag has improved more than the site as a whole, once chance is allowed for.",
}
KINDS = {"bad": "Bad ones", "all": "All"}
TAGS_RANKED, QUESTIONS_SHOWN = 10, 100
UNRECORDED = "not on record"


def show_shares(unit: str, periods: list[Row]) -> None:
    st.subheader("The share that turned out bad", anchor=False)
    trend_figures.show_shares(unit, periods)
    bias = "" if trend_figures.has_deleted_questions() else f" {trend_figures.WITHOUT_DELETED}"
    st.caption(
        f"Of settled questions, by the {unit} of asking, with 95% intervals. "
        f"{trend_figures.part_periods(unit, periods, 'A hollow dot')}{bias}"
    )


def show_close_reasons(unit: str, periods: list[Row]) -> None:
    st.subheader("Why questions were closed", anchor=False)
    closings = results.rows(
        "from marts.close_reason_trend where unit = $unit order by first_day, close_reason",
        unit=unit,
    )
    if not closings:
        st.caption("No settled question was closed.")
        return
    totals: Counter[str] = Counter()
    for each in closings:
        totals[each["close_reason"]] += each["closed_count"]
    reasons = [reason for reason, _ in totals.most_common() if reason != UNRECORDED]
    colours = charts.colours_for(reason.capitalize() for reason in reasons)
    if UNRECORDED in totals:
        colours[UNRECORDED.capitalize()] = charts.GREY
    # Every period gets every reason, so that the axis is that of the chart beside this one.
    found = {(each["first_day"], each["close_reason"]): each for each in closings}
    parts = []
    for period, reason in product(periods, totals):
        closed = found.get((period["first_day"], reason), {"closed_count": 0, "closed_share": 0})
        name, series = wording.period_name(period["first_day"], unit), reason.capitalize()
        counts = wording.rate(closed["closed_count"], period["settled_count"])
        parts.append(
            {"first_day": period["first_day"], "is_partial": period["is_partial"], "series": series}
            | {"value": closed["closed_share"], "note": f"{series}, {name}: {counts}"}
        )
    if len(colours) == 1:
        markup.legend(colours)
    charts.timeline(parts, unit, charts.axis("Closed", ".1~%"), colours)
    st.caption(
        "As a share of the settled questions. Being closed as a duplicate does not make a question "
        f"bad. {trend_figures.part_periods(unit, periods, 'A faint column')}"
    )


def show_ranking() -> list[str]:
    ranking = controls.choice("Rank tags by", RANKINGS, key="rank", label_visibility="collapsed")
    leaders = trend_figures.leading_tags(ranking, TAGS_RANKED)
    if not leaders:
        markup.notice(NONE_LEADS[ranking])
        return []
    bars = [trend_figures.tag_bar(tag, ranking) for tag in leaders]
    longest = max(bar.length for bar in bars)
    with st.container(gap="xsmall"):
        for place, bar in enumerate(bars):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                markup.bars([bar], longest)
                choose = partial(choices.choose, tag=bar.label)
                st.button("Show", key=f"show_{place}", on_click=choose)
    measure = "share" if ranking == "share" else "change, from earlier to recent questions,"
    st.caption(
        f"The bold figure is the tag's {measure} drawn towards the whole site's: the fewer its "
        "questions, the further. So a tiny tag cannot lead by luck."
    )
    return [bar.label for bar in bars]


def show_tag(tag: str, unit: str, periods: list[Row]) -> None:
    own = results.row("from marts.tag_quality where tag = $tag", tag=tag)
    [usual] = results.column("select bad_share from marts.site_change")
    st.markdown(
        f"With this tag, **{wording.rate(own['bad_count'], own['settled_count'])}** turned out bad "
        f"({wording.span(own['bad_share_low'], own['bad_share_high'])}). On the whole site it is "
        f"{wording.percent(usual)}."
    )
    of_tag = results.rows(
        "from marts.tag_trend($tag) where unit = $unit order by first_day", tag=tag, unit=unit
    )
    trend_figures.show_shares(unit, periods, of_tag)
    kind = controls.choice(f"Its newest questions, {QUESTIONS_SHOWN} at most", KINDS, key="show")
    questions = results.rows(
        """
        select
            question_id, title, asked_at, close_reason,
            if(is_settled or is_bad, is_bad, null) as is_bad
        from marts.questions
        where list_contains(tags, $tag) and (questions.is_bad or $kind = 'all')
        order by asked_at desc, question_id limit $most
        """,
        tag=tag,
        kind=kind,
        most=QUESTIONS_SHOWN,
    )
    if questions:
        controls.paged(questions)
    else:
        st.caption("None of its questions has turned out bad.")


def show_tags(unit: str, periods: list[Row]) -> None:
    st.header("In which tags?", anchor=False)
    tags = results.column("select tag from marts.tag_quality order by settled_count desc, tag")
    if not tags:
        markup.notice("No settled question in this dump has a tag.")
        return
    left, right = st.columns([2, 3], gap="large")
    with left:
        leaders = show_ranking()
    with right:
        tag = choices.one_of(st.selectbox, "Tag", tags, key="tag", default=(leaders or tags)[0])
        show_tag(tag, unit, periods)


if not trend_figures.are_built():
    raise AskgradeError(trend_figures.REBUILD)
controls.require_questions()
trend_figures.show_verdict()
controls.warn_of_unknown_reasons()
units, usual_unit = trend_figures.suitable_units()
unit = controls.choice(
    "Period",
    {unit: f"By {unit}" for unit in units},
    key="by",
    default=usual_unit,
    label_visibility="collapsed",
)
periods = trend_figures.settled(trend_figures.site_periods(unit))
left, right = st.columns(2, gap="large")
with left:
    show_shares(unit, periods)
with right:
    show_close_reasons(unit, periods)
show_tags(unit, periods)
