"""The quality functions: cut a tail off each, and see which questions are in all of them."""

from math import inf

import streamlit as st

import charts
import choices
import controls
import markup
import results
import wording
from result_tables import result_table
from results import Row

SIDES = {"bad": "Worst", "good": "Best"}
DIRECTIONS = {"bad": 1, "good": -1}
VARIANTS = {"tuned": "Tuned", "published": "As published"}
VARIANT_NOTES = {
    "tuned": "Tuned formulas use each metric's rank, so a few huge values cannot drown the rest.",
    "published": "The formulas are found just as the paper describes.",
}
BINS, EXAMPLES = 30, 100
# A tie is explained when it holds the tail still over this many steps of its slider.
NOTICEABLE_TIE = 2
QUALITIES = """qualities as (
            from studies.question_qualities where dataset = $dataset and variant = $variant
        )"""


def show_distribution(study: Row, name: str, cutoff: float | None, side: str) -> None:
    # The outermost hundredths go into the end bins, or one outlier would flatten the picture.
    bins = results.rows(
        f"""
        with {QUALITIES},
        tested as (from qualities where metric_set = $name and role = 'test'),
        ends as (
            select
                quantile_disc(quality, 0.01) as low,
                coalesce(nullif(quantile_disc(quality, 0.99) - low, 0), 1) / $bins as width
            from tested
        )
        select
            low + width * least($bins - 1, greatest(0, floor((quality - low) / width))) as start,
            start + width as "end",
            if($dataset in ('extremes', 'graded'), quality_class, if(tested.is_bad, 'Bad', 'Good'))
                as series,
            $direction * quality > $reach as is_outside,
            count(*) as value
        from tested join studies.samples using (dataset, question_id), ends
        group by all order by all
        """,
        name=name,
        bins=BINS,
        direction=DIRECTIONS[side],
        reach=inf if cutoff is None else DIRECTIONS[side] * cutoff,
        **study,
    )
    for each in bins:
        each["series"] = wording.CLASSES.get(each["series"], each["series"])
        each["note"] = f"{each['series']}, {wording.count(each['value'])}"
    colours = {"Good": charts.GOOD, "Bad": charts.BAD} | charts.CLASS_COLOURS
    shown = {each["series"] for each in bins}
    marks = []
    # The shade covers whole bins, since a tail of ties has no width of its own.
    if cutoff is not None and (tail := [each for each in bins if not each["is_outside"]]):
        marks = [charts.shade(tail[0]["start"], tail[-1]["end"])]
    charts.histogram(bins, {key: colours[key] for key in colours if key in shown}, *marks)


def cutoffs_of(study: Row, name: str, side: str) -> dict[int, float]:
    """The cut-off at each percentage, without those whose tail would hold every question."""
    found = results.rows(
        """
        select round(100 * quantile)::integer as percentage, direction * reach as cutoff
        from studies.tail_cutoffs($shares)
        where dataset = $dataset and variant = $variant and metric_set = $name and side = $side
        """,
        name=name,
        side=side,
        shares=[percentage / 100 for percentage in range(1, 100)],
        **study,
    )
    return {each["percentage"]: each["cutoff"] for each in found}


def inside(study: Row, side: str, cutoffs: dict[str, float]) -> Row:
    """The test questions that are in every one of these tails."""
    return results.row(
        f"""
        with {QUALITIES},
        cutoffs as (select unnest($names) as metric_set, unnest($cutoffs) as cutoff),
        members as (
            select question_id, is_bad, sum($direction * quality) as depth
            from qualities join cutoffs using (metric_set)
            where role = 'test' and $direction * quality <= $direction * cutoff
            group by all having count(*) = len($names)
        )
        select
            count(*) as size,
            count(*) filter (is_bad = ($direction = 1)) as hits,
            min_by(question_id, (depth, question_id), {EXAMPLES}) as deepest
        from members
        """,
        names=list(cutoffs),
        cutoffs=list(cutoffs.values()),
        direction=DIRECTIONS[side],
        **study,
    )


def show_tail(study: Row, name: str, side: str) -> float | None:
    """One function's slider and picture. Returns its cut-off, unless it is switched off."""
    percentage = choices.percentage(f"{SIDES[side]} share to keep", 1, 100, default=25, key=name)
    cutoffs = cutoffs_of(study, name, side)
    cutoff = cutoffs.get(percentage)
    show_distribution(study, name, cutoff, side)
    if cutoff is None:
        ties = "" if percentage == 100 else ", because all the remaining questions tie"
        st.markdown(f"At this share, it rules nothing out{ties}.")
        return None
    tail = inside(study, side, {name: cutoff})
    st.markdown(f"In this tail, **{wording.rate(tail['hits'], tail['size'])}** are {side}.")
    alike = [other for other in cutoffs if cutoffs[other] == cutoff]
    if max(alike) - min(alike) >= NOTICEABLE_TIE:
        st.caption(
            "Many questions tie at this cut-off, and a tie is never split. So the tail is the same "
            f"anywhere from {min(alike)}% to {max(alike)}%."
        )
    return cutoff


def show_intersection(study: Row, side: str, cutoffs: dict[str, float]) -> list[int]:
    tail = inside(study, side, cutoffs)
    whole = results.row(
        """
        select count(*) as size, count(*) filter (is_bad = ($side = 'bad')) as hits
        from studies.samples where dataset = $dataset and role = 'test'
        """,
        dataset=study["dataset"],
        side=side,
    )
    size, hits = tail["size"], tail["hits"]
    factor = results.experiments("quality_functions")[study["dataset"]]["variance_factor"]
    ends = results.interval(hits / factor, size / factor)
    markup.figures(
        ("In every tail at once", f"{size:,}", f"of {whole['size']:,} test questions"),
        (
            f"Of those, really {side}",
            wording.percent(hits / size if size else None),
            f"{hits:,} of {size:,}, {wording.span(*ends)}" if size else "Widen a tail.",
        ),
        (
            "Picking at random",
            wording.percent(whole["hits"] / whole["size"]),
            f"{whole['hits']:,} of {whole['size']:,} are {side}",
        ),
    )
    return list(tail["deepest"] or [])


def show_curve(study: Row, name: str) -> None:
    bands = results.rows(
        """
        select quantile as x, bad_share as y, bad_share_low as low, bad_share_high as high, size
        from studies.quality_function_curve
        where dataset = $dataset and variant = $variant and metric_set = $name order by x
        """,
        name=name,
        **study,
    )
    for each in bands:
        each |= {
            "series": "bad",
            "note": wording.rate(round(each["y"] * each["size"]), each["size"]),
        }
    x, y = charts.axis("Rank: worst → best", domain=[0, 1]), charts.axis("Bad", domain=[0, 1])
    charts.lines(bands, x, y, {"bad": charts.BAD}, height=200)


def show_weights(study: Row, name: str) -> None:
    weights = results.rows(
        """
        select label, weight as value, if(weight > 0, 'good', 'bad') as series,
            format('{}: {:+.2f}', label, weight) as note
        from studies.quality_function_weights join meta.metrics using (metric, metric_set)
        where dataset = $dataset and variant = $variant and metric_set = $name and weight <> 0
        order by weight desc
        """,
        name=name,
        **study,
    )
    colours = {"good": charts.GOOD, "bad": charts.BAD}
    charts.bars(weights, charts.axis("Weight", "~f", domain=[-1, 1]), colours)


st.markdown(
    "Three formulas rate a question: by how it looks, how it reads, and who asked. They are surest "
    "at their far ends, the tails. Drag to cut each tail."
)
with st.container(horizontal=True, gap="medium"):
    dataset = controls.dataset("quality_functions", ["forward", "mixed", "extremes", "graded"])
    side = controls.choice("Tail", SIDES, key="side")
    variant = controls.choice("Formulas", VARIANTS, key="variant")
results.require("quality_functions", dataset)
st.caption(f"{wording.DATASET_NOTES[dataset]} {VARIANT_NOTES[variant]}")
controls.say_how_it_ran("quality_functions", dataset)
unfilled = results.unfilled_sets()
study = {"dataset": dataset, "variant": variant}
varying = results.column(
    """
    select metric_set from studies.quality_function_curve
    where dataset = $dataset and variant = $variant
    group by metric_set having max(size) < 0.95 * sum(size)
    """,
    **study,
)
cutoffs = {}
for (name, label), place in zip(
    wording.METRIC_SETS.items(), st.columns(3, border=True), strict=True
):
    with place:
        st.subheader(label, anchor=False)
        if name in unfilled:
            st.caption(unfilled[name])
        elif name not in varying:
            st.caption("Nearly all these questions get the same quality, so there is no tail.")
        elif (cutoff := show_tail(study, name, side)) is not None:
            cutoffs[name] = cutoff
deepest = show_intersection(study, side, cutoffs) if cutoffs else []
if not cutoffs:
    advice = " Move a slider to the left." if varying else ""
    markup.notice(f"No formula rules anything out, so there is no tail to measure.{advice}")
method = "Cut-offs are set on the training questions and measured on the test questions."
if results.experiments("quality_functions")[dataset]["evaluation"] != "held-out set":
    method = "Each question is rated by formulas that were found without it."
st.caption(
    f"{method} Questions that tie stay together, so a tail can be larger than its slider says."
)
if varying:
    st.subheader("Bad questions along each formula, and what it weighs", anchor=False)
    st.caption(
        "A line that falls steeply is a useful formula. A weight to the right raises quality."
    )
    shown = [name for name in wording.METRIC_SETS if name in varying]
    for name, place in zip(shown, st.columns(len(shown), gap="medium"), strict=True):
        with place:
            st.markdown(f"**{wording.METRIC_SETS[name]}**")
            show_curve(study, name)
            show_weights(study, name)
if deepest:
    st.subheader("The questions deepest in the tails", anchor=False)
    controls.examples(deepest)
for title, name, query in [
    ("The tails", "tails", "from studies.quality_function_tails"),
    ("Their intersections", "intersections", "from studies.tail_intersections"),
    ("The weights", "weights", "from studies.quality_function_weights"),
]:
    found = results.rows(f"{query} where dataset = $dataset and variant = $variant", **study)
    result_table(f"{title}, as a table", f"{name}-{dataset}-{variant}", found)
