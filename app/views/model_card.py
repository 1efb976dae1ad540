"""How far the risk can be trusted, and on whom its mistakes fall."""

import streamlit as st

import charts
import controls
import markup
import results
import wording
from askgrade.errors import AskgradeError
from result_tables import result_table
from results import Row
from running_score import show_running_score

FAMILIES = {
    "words": "The words used",
    "structure": "Layout and punctuation",
    "author": "Author's earlier posts",
    "popularity": "Author's votes and badges",
    "tag_record": "The tags' record",
    "neighbours": "Similar questions",
    "time": "The site's recent rate",
    "encoder": "The text encoder",
}
DIAGNOSES = {
    "duplicate_roc_auc": "Telling duplicates from the rest, as AUC",
    "original_first": "A duplicate's original comes first",
    "original_in_top_9": "It is among the top nine",
    "problem_right": "A bad question's likeliest problem is right",
    "likely_problem_right": "The same, where a problem is named",
}
BASELINES = {
    "tf_idf": "regression on the words alone",
    "text_search": "the list of similar questions",
    "commonest_guess": "always guessing the commonest",
}
# With fewer of one kind than this, an AUC's 95% interval is some 0.15 wide or more.
FEW = 50
ONE = {"risk": charts.GOOD}
SHARE: charts.Spec = {"domain": [0, 1]}


def dot(row: Row, measure: str, label: str, note: str, series: str = "risk") -> Row:
    ends = {"value": row[measure], "low": row[f"{measure}_low"], "high": row[f"{measure}_high"]}
    return ends | {"label": label, "series": series, "note": note}


def is_few(score: Row) -> bool:
    return bool(min(score["bad_count"], score["good_count"]) < FEW)


def show_scores(scores: dict[str, Row]) -> None:
    risk = scores["risk"]
    st.markdown(
        f"Everything here is measured on the newest "
        f"{wording.count(risk['bad_count'] + risk['good_count'], 'settled question')}, of which "
        f"{risk['bad_count']:,} were bad. No model saw them while it learned. {wording.AUC}"
    )
    fewest, kind = min((risk[f"{kind}_count"], kind) for kind in ("bad", "good"))
    controls.warn_if_weak(more="")
    if is_few(risk):
        markup.notice(
            f"With only {wording.count(fewest, f'{kind} question')} to test on, the figures on "
            "this page are mostly noise. Read the intervals, and do not rank the methods, the "
            "kinds of evidence or the askers by them."
        )
    cards = []
    for name, score in scores.items():
        ends = f"{score['roc_auc_low']:.2f} to {score['roc_auc_high']:.2f}"
        if is_few(risk):
            cards.append(
                (
                    wording.method(name),
                    ends,
                    f"95% interval of the AUC, around {score['roc_auc']:.2f}",
                )
            )
        else:
            cards.append(
                (wording.method(name), f"{score['roc_auc']:.3f}", f"AUC\n95% interval {ends}")
            )
    markup.figures(*cards)
    result_table("The scores, and the risk's lead over each", "risk-scores", list(scores.values()))


def show_curves(scores: dict[str, Row]) -> None:
    risk, colours = scores["risk"], charts.colours_for(map(wording.method, scores))
    points = results.rows("from studies.risk_curves order by method, flagged")
    for each in points:
        caught = round(each["precision"] * each["flagged"])
        each["series"] = wording.method(each["method"])
        each["note"] = f"{each['series']}: {wording.rate(caught, each['flagged'])} reviewed are bad"
    caught_axis = charts.axis("Bad that are caught", **SHARE)
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("Catching more means more wasted reviews", anchor=False)
        charts.lines(
            [each | {"x": each["recall"], "y": each["precision"]} for each in points],
            caught_axis,
            charts.axis("Reviewed that are bad", **SHARE),
            colours,
            charts.guide(y=risk["bad_count"] / (risk["bad_count"] + risk["good_count"])),
        )
        st.caption("Precision against recall. Higher is better; the dashed line is chance.")
    with right:
        st.subheader("Catches against false alarms", anchor=False)
        charts.lines(
            [each | {"x": each["false_alarm_rate"], "y": each["recall"]} for each in points],
            charts.axis("Good that are flagged", **SHARE),
            caught_axis,
            colours,
            charts.guide(x=0, y=0, x2=1, y2=1),
        )
        st.caption("The ROC curve. AUC is the area under it.")


def show_calibration() -> None:
    st.subheader("Does a risk of 30% mean 30%?", anchor=False)
    tenths = results.rows("from studies.risk_calibration where method = 'risk' order by decile")
    points = [
        dot(each, "bad_rate", "", wording.rate(each["bad_count"], each["questions"]))
        | {"x": each["mean_risk"], "y": each["bad_rate"]}
        for each in tenths
    ]
    top = max(max(each["x"], each["high"]) for each in points)
    x, y = (charts.axis(title, domain=[0, top]) for title in ("Risk given", "Turned out bad"))
    charts.lines(points, x, y, ONE, charts.guide(x=0, y=0, x2=top, y2=top))
    st.caption(
        f"Ten groups of about {wording.count(tenths[0]['questions'])}, with their 95% band. On the "
        "dashed line, the risk means just what it says."
    )


def show_ablation(risk: Row) -> None:
    st.subheader("What each kind of evidence adds", anchor=False)
    families = results.rows(
        "from studies.risk_ablation where family <> 'nothing' order by roc_auc_added desc, family"
    )
    bars = [
        {
            "label": FAMILIES.get(each["family"], each["family"].capitalize()),
            "value": each["roc_auc_added"],
            "series": "risk",
            "note": f"AUC without it: {each['roc_auc']:.3f}",
        }
        for each in families
    ]
    charts.bars(bars, charts.axis("AUC lost without it", "~f"), ONE)
    noise = "all of this may be" if is_few(risk) else "a few thousandths either way is"
    st.caption(
        "The model was fitted again without each. Kinds of evidence overlap, so one can add little "
        f"and still matter, and {noise} noise."
    )


def show_askers() -> None:
    st.subheader("Are newcomers treated fairly?", anchor=False)
    askers = results.rows("from studies.risk_by_asker order by asker <> 'newcomer', asker desc")
    alarms = {
        each["asker"]: wording.rate(each["false_alarms"], each["good_count"])
        for each in askers
        if each["method"] == "risk"
    }
    if alarms.keys() >= {"newcomer", "established"}:
        st.markdown(
            f"Of newcomers' good questions, **{alarms['newcomer']}** were wrongly flagged. "
            f"For established askers, it was **{alarms['established']}**."
        )
    st.caption(
        "At the cut-off that flags as many questions as usually turn out bad. A newcomer's account "
        "was under 30 days old."
    )
    colours = charts.colours_for(map(wording.method, ("risk", "text_risk")))
    errors = [
        ("Good questions that were flagged", "false_alarm_rate", "false_alarms", "good_count"),
        ("Bad questions that were missed", "miss_rate", "misses", "bad_count"),
    ]
    for (title, measure, hits, total), place in zip(
        errors, st.columns(2, gap="large"), strict=True
    ):
        dots = [
            dot(
                each,
                measure,
                f"{each['asker'].capitalize()} ({each[total]:,})",
                wording.rate(each[hits], each[total]),
                wording.method(each["method"]),
            )
            for each in askers
            if each[total]
        ]
        with place:
            st.markdown(f"**{title}**")
            charts.dots(dots, charts.axis(None), colours)


def show_kinds() -> None:
    st.subheader("Which bad questions it catches", anchor=False)
    kinds = results.rows(
        "from studies.risk_by_close_reason where method = 'risk'"
        " order by bad_count desc, close_reason"
    )
    dots = [
        dot(
            each,
            "recall",
            f"{each['close_reason'].capitalize()} ({each['bad_count']:,})",
            wording.rate(each["caught"], each["bad_count"]),
        )
        for each in kinds
    ]
    charts.dots(dots, charts.axis("Caught", **SHARE), ONE)
    st.caption("At the same cut-off. A long line means few questions, and its dot is mostly noise.")


def show_diagnoses() -> None:
    st.subheader("Duplicates, and the kind of problem", anchor=False)
    found = results.rows("from studies.diagnosis_scores order by method")
    cards = []
    for measure, label in DIAGNOSES.items():
        if rows := [each for each in found if each["measure"] == measure]:
            own, baseline = rows
            form = ".2f" if measure == "duplicate_roc_auc" else ".0%"
            noun = "bad question" if "problem" in measure else "duplicate"
            doubt = ", so mostly noise" if own["questions"] < FEW else ""
            note = (
                f"95% interval {own['score_low']:{form}} to {own['score_high']:{form}}, on "
                f"{wording.count(own['questions'], noun)}{doubt}\n"
                f"{baseline['score']:{form}} by {BASELINES[baseline['method']]}"
            )
            cards.append((label, f"{own['score']:{form}}", note))
    markup.figures(*cards)
    measured = {each["measure"] for each in found}
    if "original_first" not in measured:
        st.caption("No test question links to its original, so that ranking is not measured.")
    if "problem_right" not in measured:
        st.caption(
            "No problem is named for the test questions. That takes two kinds with 100 examples "
            "each, and a model that beats the commonest guess."
        )


controls.warn_of_unknown_reasons()
results.require("risk")
found = {each["method"]: each for each in results.rows("from studies.risk_scores order by method")}
scores = {name: found[name] for name in [*wording.METHODS, *found] if name in found}
if not scores:
    raise AskgradeError("The test questions all had the same outcome, so nothing can be measured.")
show_scores(scores)
show_running_score(scores["risk"])
show_curves(scores)
left, right = st.columns(2, gap="large")
with left:
    show_calibration()
with right:
    show_ablation(scores["risk"])
show_diagnoses()
show_askers()
left, right = st.columns(2, gap="large")
with left:
    show_kinds()
with right:
    st.subheader("Use it with care", anchor=False)
    st.markdown(
        "- The risk predicts **how this community reacts**, with its biases, and not what a "
        "question is worth.\n"
        "- It is advice for a person who then reads the question. It should close nothing.\n"
        "- Sites change, so rebuild about once a week while you sync, and with each new dump."
    )
