"""The queue's panel: a cut-off chosen in the reviewer's terms, and what it delivered."""

from math import floor

import streamlit as st

import charts
import choices
import controls
import markup
import results
import wording
from results import Row

GOALS = {"per_day": "Workload", "precision": "Precision", "recall": "Recall"}
CURVES = {"precision": "Reviewed that are bad", "recall": "Bad that are caught"}
WORKLOADS = {
    "year": (4,),
    "month": (1, 2),
    "week": (1, 2, 3, 5),
    "day": (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100, 200, 500, 1000),
}
_USUAL_PRECISION = 60


def workloads(usual: float, most: float) -> dict[str, float]:
    """Reviews a day by their exact names: round steps up to `most`, and the site's own setting."""
    steps = {
        f"{number} a {period}": number / wording.DAYS_IN[period]
        for period, numbers in WORKLOADS.items()
        for number in numbers
    }
    # Sites range from a question a week to thousands a day, so the steps end where the site does.
    offered = {
        name: step for place, (name, step) in enumerate(steps.items()) if step <= most or place < 2
    }
    offered[f"{usual:g} a day"] = usual
    return dict(sorted(offered.items(), key=lambda step: step[1]))


def precision_range() -> tuple[int, int] | None:
    """The least and the most precision that any cut-off promises, in whole percent."""
    ends = results.row(
        "select min(promise) as least, max(promise) as most"
        " from marts.threshold_promises where goal = 'precision'"
    )
    return None if ends["most"] is None else (floor(100 * ends["least"]), floor(100 * ends["most"]))


def choose_target(goal: str, cutoffs: list[Row]) -> float:
    if goal == "precision":
        default = max(1, min(_USUAL_PRECISION, sum(precision_range() or (0, 0)) // 2))
        label = "At least this share of reviews find a bad one"
        return choices.percentage(label, 1, 99, default=default, key="precision") / 100
    if goal == "recall":
        label = "Catch at least this share of bad ones"
        return choices.percentage(label, 5, 100, default=50, key="recall") / 100
    [usual] = results.column("select reviews_per_day from meta.build")
    most = max(max(each["promised_per_day"], each["delivered_per_day"]) for each in cutoffs)
    steps = workloads(usual, most)
    label, own = "The most reviews that you can do", f"{usual:g} a day"
    return steps[choices.one_of(st.select_slider, label, steps, default=own, key="workload")]


def choose_cutoff() -> float | None:
    st.subheader("How much to review", anchor=False)
    cutoffs = results.rows("from marts.thresholds order by threshold")
    if not cutoffs:
        st.caption("There were too few questions to measure a cut-off.")
        return None
    goal = controls.choice("Choose by", GOALS, key="goal")
    target = choose_target(goal, cutoffs)
    query = "from marts.pick_threshold($goal, $target, journal := 'journal')"
    if picked := results.row(query, goal=goal, target=target):
        show_outcome(picked, is_workload=goal == "per_day")
    else:
        reach = goal == "precision" and precision_range()
        hint = f" The most that one reached is {reach[1]}%." if reach else ""
        markup.notice(f"No cut-off met that goal on enough older questions.{hint}")
    period = wording.period(cutoffs[0]["delivered_per_day"] / 5)
    days = wording.DAYS_IN[period]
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
            height=250,
        )
    return picked.get("threshold")


def show_outcome(picked: Row, *, is_workload: bool) -> None:
    caught, flagged = picked["delivered_caught"], picked["delivered_flagged"]
    bad = results.column(
        "select count(*) filter (is_bad) from marts.question_risk where split = 'test'"
    )[0]
    rule = f"Review those with a **risk of {picked['threshold']:.1%} or more**."
    st.markdown(
        f"{rule if picked['threshold'] else 'That is enough to **review every question**.'} "
        f"In the test period that goal meant {wording.pace(picked['delivered_per_day'])}:"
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
        st.caption(
            "The cut-off follows the last two weeks' risks, so it moves. The list uses today's, "
            "and these figures use each day's own."
        )
        return
    has_drifted = not 2 / 3 < picked["delivered_per_day"] / picked["promised_per_day"] < 3 / 2
    drift = " The site's traffic or its questions may have changed." if has_drifted else ""
    st.caption(
        "The cut-off was chosen on older questions, where "
        f"{wording.rate(picked['promised_caught'], picked['promised_flagged'])} of the reviewed "
        f"were bad, at {wording.pace(picked['promised_per_day'])}.{drift}"
    )
