"""What the Overview and the Trends page both show of where a site is heading."""

from collections.abc import Sequence

import streamlit as st

import charts
import markup
import results
import wording
from results import Row

REBUILD = "This warehouse was built before askgrade had trends. `askgrade build` adds them."
UNITS = ("year", "quarter", "month", "week", "day")
VERDICTS = {
    "worse": "Quality is falling.",
    "better": "Quality is rising.",
    "no clear change": "Quality shows no clear change.",
}
WITHOUT_DELETED = (
    "The dump has no deleted questions. Older bad ones have had longer to be deleted, which "
    "flatters the past."
)
# For each ranking, a tag's lead over the whole site, and the questions that it rests on.
# A tag that only worsened less than the site has not improved, so a change must pass zero too.
_SMALLER_GROUP = "least(tags.earlier_count, tags.recent_count)"
_RANKINGS = {
    "share": ("tags.shrunk_bad_share - site.bad_share", "tags.settled_count"),
    "rise": ("tags.shrunk_change - greatest(site.change, 0)", _SMALLER_GROUP),
    "fall": ("least(site.change, 0) - tags.shrunk_change", _SMALLER_GROUP),
}
# On a small site most tags have a question or two, and would fill a list once the others ran out.
_FEWEST_LISTED, _LEAST_LEAD = 5, 0.005
_FEWEST_PERIODS, _MOST_PERIODS = 4, 110


def are_built() -> bool:
    return results.has_table("marts.site_trend")


def show_verdict() -> None:
    site = results.row("from marts.site_change")
    if site["verdict"] not in VERDICTS:
        markup.headline(
            "It is too early to tell whether quality is changing.",
            f"The site has {wording.count(site['earlier_count'] + site['recent_count'])} old "
            "enough for a verdict, and too few of them are earlier or recent to compare.",
        )
        return
    change, low, high = (100 * site[f"change{end}"] for end in ("", "_low", "_high"))
    verdict, doubt = VERDICTS[site["verdict"]], ""
    if site["verdict"] == "worse" and not has_deleted_questions():
        verdict, doubt = "Quality may be falling.", f" {WITHOUT_DELETED}"
    markup.headline(
        f"{verdict} Since {wording.day(site['recent_since'])}, "
        f"{site['recent_share']:.1%} of questions have turned out bad, against "
        f"{site['earlier_share']:.1%} before.",
        f"That is {change:+.1f} points (95% interval {low:+.1f} to {high:+.1f}), from "
        f"{site['earlier_count']:,} earlier settled questions to the newest "
        f"{site['recent_count']:,}.{doubt}",
    )


def has_deleted_questions() -> bool:
    return bool(results.column("select count(deleted_at) from marts.questions")[0])


def suitable_units() -> tuple[list[str], str]:
    """The units that a chart can hold, and the longest of them that still shows a shape."""
    [days] = results.column(
        "select max(first_day) - min(first_day) + 1 from marts.site_trend where unit = 'day'"
    )
    periods = {unit: days / wording.DAYS_IN[unit] for unit in UNITS}
    units = [unit for unit in UNITS if 1 <= periods[unit] <= _MOST_PERIODS] or ["year"]
    return units, next((unit for unit in units if periods[unit] >= _FEWEST_PERIODS), units[-1])


def site_periods(unit: str) -> list[Row]:
    return results.rows("from marts.site_trend where unit = $unit order by first_day", unit=unit)


def settled(periods: Sequence[Row]) -> list[Row]:
    """The periods that have a share to draw."""
    return [each for each in periods if each["settled_count"]]


def show_shares(unit: str, periods: Sequence[Row], of_tag: Sequence[Row] | None = None) -> None:
    """The site's bad share in each period, or a tag's in front of the site's."""
    site = _points(periods, "Whole site", unit, has_interval=of_tag is None)
    if not site:
        st.caption("No question is old enough for a verdict yet.")
    elif of_tag is None:
        charts.trend(site, unit, {"Whole site": charts.BAD})
    else:
        points = site + _points(of_tag, "This tag", unit, has_interval=True)
        charts.trend(points, unit, {"This tag": charts.BAD, "Whole site": charts.GREY})


def part_periods(unit: str, periods: Sequence[Row], mark: str) -> str:
    """A sentence that names the periods which the questions cover only in part."""
    names = [wording.period_name(each["first_day"], unit) for each in periods if each["is_partial"]]
    if not names:
        return ""
    return f"{mark} marks a period that is covered only in part: {' and '.join(names)}."


def leading_tags(ranking: str, most: int) -> list[Row]:
    """The tags that differ most from the site, once their figures are shrunk."""
    lead, size = _RANKINGS[ranking]
    return results.rows(
        f"""
        select tags.*, {lead} as lead
        from marts.tag_quality as tags, marts.site_change as site
        where lead >= $least and {size} >= $fewest
        order by lead desc, tag limit $most
        """,
        least=_LEAST_LEAD,
        fewest=_FEWEST_LISTED,
        most=most,
    )


def tag_bar(tag: Row, ranking: str) -> markup.Bar:
    if ranking == "share":
        figure, length = wording.percent(tag["shrunk_bad_share"]), tag["shrunk_bad_share"]
        counts = wording.rate(tag["bad_count"], tag["settled_count"])
        return markup.Bar(tag["tag"], length, figure, counts, charts.BAD)
    earlier, recent = (
        f"{wording.percent(tag[f'{group}_bad_count'] / size)} of {size:,}"
        for group, size in (("earlier", tag["earlier_count"]), ("recent", tag["recent_count"]))
    )
    change = tag["shrunk_change"]
    colour = charts.BAD if change > 0 else charts.GOOD
    figure = f"{100 * change:+.1f} points"
    return markup.Bar(tag["tag"], abs(change), figure, f"{earlier}, then {recent}", colour)


def _points(periods: Sequence[Row], series: str, unit: str, *, has_interval: bool) -> list[Row]:
    return [
        {
            "first_day": each["first_day"],
            "series": series,
            "value": each["bad_share"],
            "low": each["bad_share_low"] if has_interval else None,
            "high": each["bad_share_high"] if has_interval else None,
            "is_partial": each["is_partial"],
            "note": f"{series}, {wording.period_name(each['first_day'], unit)}: "
            f"{wording.rate(each['bad_count'], each['settled_count'])}, "
            f"{wording.span(each['bad_share_low'], each['bad_share_high'])}",
        }
        for each in settled(periods)
    ]
