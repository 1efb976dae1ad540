"""The model card's part on how the risks that `askgrade sync` gave have turned out."""

import streamlit as st

import charts
import markup
import results
import wording
from results import Row

SERIES = {"As given": charts.GOOD, "Backtest": charts.AMBER}
# A rebuild is worth its time once it would add this share to the questions that the model has seen.
_WORTH_LEARNING = 0.05
_MONTHS_SHOWN = 12


def show_running_score(backtest: Row) -> None:
    if not results.read_journal():
        return
    months = results.rows("from studies.live_scores(journal := 'journal')")
    st.subheader("How its live predictions turned out", anchor=False)
    settled = [month for month in months if month["settled_count"]]
    given = sum(month["questions"] for month in months)
    st.markdown(
        f"`askgrade sync` has scored {wording.count(given)}, and "
        f"{sum(month['settled_count'] for month in settled):,} of them have settled."
    )
    markup.notice(_advice(settled, backtest))
    if not settled:
        return
    settled = settled[-_MONTHS_SHOWN:]
    left, right = st.columns(2, gap="large")
    with left:
        measured = [month for month in settled if month["roc_auc"] is not None]
        dots = [_area(backtest, "The test period", "Backtest")]
        dots += [_area(month, f"{month['month']:%b %Y}", "As given") for month in measured]
        charts.dots(dots, charts.axis("AUC", ".2f", zero=False), SERIES, charts.guide(x=0.5))
        st.caption("A month needs five bad and five good questions for an AUC.")
    with right:
        cells = {
            "Month": [f"{month['month']:%b %Y}" for month in settled],
            "Mean risk": [wording.percent(month["mean_risk"]) for month in settled],
            "Turned out bad": [wording.rate(m["bad_count"], m["settled_count"]) for m in settled],
            "Flagged and bad": [wording.rate(m["caught"], m["flagged"]) for m in settled],
        }
        markup.table({name: [(text, "") for text in texts] for name, texts in cells.items()})


def _area(score: Row, label: str, series: str) -> Row:
    ends = {"value": score["roc_auc"], "low": score["roc_auc_low"], "high": score["roc_auc_high"]}
    return ends | {"label": label, "series": series, "note": f"{score['roc_auc']:.3f}"}


def _advice(settled: list[Row], backtest: Row) -> str:
    unlearnt = sum(month["unlearnt_count"] for month in settled)
    [learnt] = results.column("select count(*) from marts.question_risk where split != 'new'")
    latest = next((month for month in settled[::-1] if month["roc_auc"] is not None), None)
    if latest and latest["roc_auc_high"] < backtest["roc_auc_low"]:
        worse = f"In {latest['month']:%B %Y} the risk ranked clearly worse than in the backtest."
        if latest["unlearnt_count"]:
            return f"Rebuild now, with `askgrade build`. {worse}"
        return f"{worse} This build has learnt from that month. A newer dump would add its votes."
    if unlearnt > _WORTH_LEARNING * learnt:
        return (
            f"Rebuild now, with `askgrade build`. {wording.count(unlearnt)} have settled since "
            "this model was fitted."
        )
    return "There is no need to rebuild yet."
