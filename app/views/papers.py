"""This site's figures beside those that the two papers published for Stack Overflow."""

import streamlit as st

import charts
import controls
import markup
import paper_tables
import results
import wording
from result_tables import result_table
from results import Row

SOURCES = {"This site": charts.GOOD, "The paper": charts.AMBER}
VERDICTS = {
    "helps": "Expansion helps on this site.",
    "hurts": "Expansion hurts on this site.",
    "no clear difference": "Expansion makes no clear difference on this site.",
    "no better than a coin": "With or without expansion, it cannot be told from a coin here.",
}
BASELINES = {
    "naive_bayes, 1-grams": "Naive Bayes on words",
    "naive_bayes, 2-grams": "Naive Bayes on word pairs",
    "naive_bayes, 3-grams": "Naive Bayes on word triples",
    "knn": "Vote of similar questions",
    "score_sum": "Scores of similar questions",
}


def side_by_side(figures: list[Row], labels: dict[str, str], x: charts.Spec, chance: float) -> None:
    by_name = {each["configuration"]: each for each in figures}
    dots = []
    for name, label in labels.items():
        if each := by_name.get(name):
            counted = f" of {each['measured_on']:,.0f}" if each["measured_on"] else ""
            dots += [
                {"label": label, "series": "This site", "value": each["measured"]}
                | {"low": each["measured_low"], "high": each["measured_high"]}
                | {"note": f"{wording.number(each['measured'])}{counted}"},
                {"label": label, "series": "The paper", "value": each["published"]}
                | {"note": wording.number(each["published"])},
            ]
    charts.dots(dots, x, SOURCES, charts.guide(x=chance))


def show_trees(figures: list[Row], dataset: str) -> None:
    st.subheader("How well the trees rank", anchor=False)
    controls.say_how_it_ran("trees", dataset)
    areas = [each for each in figures if each["measure"] == "roc_auc"]
    names = sorted((each["configuration"] for each in areas), key=lambda n: (n.count("+"), n))
    labels = {name: wording.metric_sets(name) for name in names}
    side_by_side(areas, labels, charts.axis("AUC", ".2f", zero=False), 0.5)
    if score := results.row("from studies.tree_scores where dataset = $dataset", dataset=dataset):
        st.caption(
            f"{wording.AUC} On these {wording.count(score['bad_count'] + score['good_count'])}, "
            f"**calling the newer one worse gets {score['date_roc_auc']:.2f}**. Old questions have "
            "had longer to gather votes, so a tree near that figure may be telling only age."
        )


def show_tails(figures: list[Row], dataset: str) -> None:
    st.subheader("How pure the tails are", anchor=False)
    controls.say_how_it_ran("quality_functions", dataset)
    labels = {
        f"{name}, {side} tail, quantile 0.25": f"{label}: {word} quarter"
        for side, word in (("bad", "worst"), ("good", "best"))
        for name, label in wording.METRIC_SETS.items()
    }
    side_by_side(figures, labels, charts.axis("Precision", zero=False), 0.5)
    st.caption(
        "The share of a tail that really is bad, or good; point at a dot for its count. These are "
        "the formulas as published. The Tails page also has a tuned variant, which is not in the "
        "paper. A missing dot means too few questions, or metrics that the dump lacks."
    )


def show_weights(figures: list[Row], labels: dict[str, str]) -> None:
    st.subheader("What the formulas weigh", anchor=False)
    weights = [each for each in figures if each["measure"] == "weight"]
    weights.sort(key=lambda each: -each["published"])
    for (name, title), place in zip(wording.METRIC_SETS.items(), st.columns(3), strict=True):
        of_set = {
            each["configuration"]: labels[each["configuration"].removeprefix(f"{name}, ")]
            for each in weights
            if each["configuration"].startswith(name)
        }
        with place:
            st.markdown(f"**{title}**")
            side_by_side(weights, of_set, charts.axis("Weight", "~f", domain=[-1, 1]), 0)
    st.caption(
        "The paper's Table 10. A weight to the right raises quality. Many sets of weights fit "
        "about equally well, so another seed can move one a long way."
    )


def show_trend(dataset: str) -> None:
    st.subheader("Bad and good questions along a formula", anchor=False)
    bands = results.rows(
        """
        select *, lag(quantile, 1, 0) over (partition by metric_set order by quantile) as start
        from studies.quality_function_curve where dataset = $dataset and variant = 'published'
        order by metric_set, quantile
        """,
        dataset=dataset,
    )
    names = {each["metric_set"]: wording.METRIC_SETS[each["metric_set"]] for each in bands}
    name = controls.choice("Formula", names, key="formula")
    parts = [
        {"start": each["start"], "end": each["quantile"], "series": series, "value": share}
        | {"note": f"{series}: {wording.rate(round(share * each['size']), each['size'])}"}
        for each in bands
        if each["metric_set"] == name
        for series, share in (("Bad", each["bad_share"]), ("Good", 1 - each["bad_share"]))
    ]
    colours = {"Bad": charts.BAD, "Good": charts.GOOD}
    charts.shares(parts, charts.axis("Rank: worst → best", domain=[0, 1]), colours)
    st.caption("The paper's Figure 3, for this site. The paper draws it for the author's record.")


def show_first_paper(figures: list[Row], dataset: str) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        show_trees(figures, dataset)
    if dataset == "focus_tag":
        return
    with right:
        show_tails(figures, dataset)
    labels = results.metric_labels()
    if not results.why_skipped("trees", dataset):
        paper_tables.show_leaves(dataset, labels)
    if not results.why_skipped("quality_functions", dataset):
        show_weights(figures, labels)
        show_trend(dataset)
        paper_tables.show_intersections(dataset)


def show_classifiers(figures: list[Row]) -> None:
    accuracies = [each for each in figures if each["measure"] == "accuracy"]
    labels = {
        each["configuration"]: label
        for start, label in BASELINES.items()
        for each in accuracies
        if each["configuration"].startswith(start)
    }
    best = max(accuracies, key=lambda each: each["published"])
    labels[best["configuration"]] = "Naive Bayes with expansion"
    side_by_side(accuracies, labels, charts.axis("Classed rightly", zero=False), 0.5)


def show_verdict() -> None:
    verdict = results.row("from studies.expansion_verdict")
    if not verdict:
        markup.notice(results.why_skipped("expansion") or "The study gave no verdict.")
        return
    st.subheader(VERDICTS[verdict["verdict"]], anchor=False)
    gain, low, high = (100 * verdict[f"accuracy_gain{end}"] for end in ("", "_low", "_high"))
    markup.figures(
        ("Best without it", f"{verdict['baseline_accuracy']:.1%}", "classed rightly"),
        ("With expansion", f"{verdict['expansion_accuracy']:.1%}", "classed rightly"),
        ("Change, in points", f"{gain:+.1f}", f"95% interval {low:+.1f} to {high:+.1f}"),
    )
    st.caption(
        f"On samples drawn from {wording.count(verdict['question_count'])}, half of each voted "
        "down, so guessing gets 50%. As in the paper, the study uses hindsight: views, and the "
        "final scores of similar questions."
    )
    st.caption(verdict["values_used"])


def show_years() -> None:
    st.subheader("Questions a year, by their score", anchor=False)
    colours = {"Positive": charts.GOOD, "Zero": charts.GREY, "Negative": charts.BAD}
    counts = [
        {"label": year["year"], "series": sign, "value": year[f"{sign.lower()}_count"]}
        for year in results.rows("from studies.questions_by_year order by year")
        for sign in colours
    ]
    if not counts:
        markup.notice("The dump has no scores.")
        return
    for each in counts:
        each["note"] = f"{each['label']}, {each['series'].lower()}: {wording.count(each['value'])}"
    charts.columns(counts, colours)
    st.caption("The paper's Figure 1, for this site. The first and last years may be incomplete.")


figures = results.rows("from studies.paper_comparison order by all")
st.markdown(
    "askgrade reruns two studies of Stack Overflow on this site. A line through a dot is its 95% "
    "interval, and the dashed line is chance."
)
st.header("Can simple metrics tell good from bad?", anchor=False)
st.caption("Ponzanelli and others, 2014")
dataset = controls.dataset("trees", ["extremes", "graded", "focus_tag"], clears=["formula"])
controls.describe_dataset(dataset)
controls.note_unfilled_sets()
show_first_paper([each for each in figures if each["dataset"] == dataset], dataset)

st.header("Does it help to add the words of similar questions?", anchor=False)
st.caption("Arora and others, 2015, who call this expansion")
left, right = st.columns(2, gap="large")
with left:
    show_verdict()
with right:
    show_classifiers(figures)
show_years()

result_table(f"All {len(figures)} published figures", "paper-comparison", figures)
result_table(
    "Every classifier of the second paper",
    "expansion",
    results.rows("from studies.expansion_scores"),
)
