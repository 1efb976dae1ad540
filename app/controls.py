"""The controls that several pages share."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import ceil
from typing import Any

import streamlit as st

import markup
import results
import wording
from askgrade import caveats, table_formats
from askgrade.scoring import diagnosis
from results import Row

_PAGE = 10
_FORMATS: dict[str, tuple[str, Callable[[table_formats.Rows], str | bytes]]] = {
    "CSV": ("csv", table_formats.to_csv),
    "Markdown": ("md", table_formats.to_markdown),
    "LaTeX": ("tex", table_formats.to_latex),
}


def choice(label: str, options: Sequence[str], name: Callable[[str], str], **details: Any) -> str:
    """One of a few options, by default the first."""
    details.setdefault("default", options[0])
    return str(st.segmented_control(label, options, format_func=name, required=True, **details))


def dataset(experiment: str, datasets: Sequence[str]) -> str:
    """One of the first paper's datasets, by default the first on which the experiment ran."""
    planned = results.experiments(experiment)
    datasets = [name for name in datasets if name in planned]
    ran = [name for name in datasets if planned[name]["status"] == "ran"]
    return choice(
        "Questions",
        datasets,
        wording.DATASETS.__getitem__,
        default=(ran or datasets)[0],
        key="dataset",
    )


def say_how_it_ran(experiment: str, dataset: str) -> bool:
    """Give the values that an experiment used, or why it was skipped. Returns whether it ran."""
    if reason := results.why_skipped(experiment, dataset):
        markup.notice(reason)
        return False
    st.caption(results.experiments(experiment)[dataset]["values_used"])
    return True


def note_unfilled_sets() -> None:
    if reasons := results.unfilled_sets():
        markup.notice(" ".join([*reasons.values(), "Every figure that uses them is left out."]))


def result_table(title: str, name: str, rows: Sequence[Row]) -> None:
    """A folded table, with a button to download it in each format."""
    if not rows:
        return
    with st.expander(title, icon=":material/table:"):
        with st.container(horizontal=True):
            for label, (suffix, write) in _FORMATS.items():
                file = f"{name}.{suffix}"
                st.download_button(
                    label, partial(write, rows), file, key=file, icon=":material/download:"
                )
        st.dataframe(rows, hide_index=True, placeholder="")


def warn_if_weak() -> None:
    """Say so where the risk has not been shown to beat a coin by a useful margin."""
    if warning := results.caveat(caveats.weak_risk):
        markup.notice(f"{warning} The Model card has the figures.")


def warn_of_unknown_reasons() -> None:
    if warning := results.caveat(caveats.unknown_reasons):
        markup.notice(warning)


def diagnosis_of(
    problems: Sequence[Mapping[str, Any]],
    duplicate_risk: float,
    duplicates: Sequence[Mapping[str, Any]],
) -> None:
    """A question's likely problem and its possible originals, where it has any."""
    if sentence := diagnosis.problem_sentence(problems):
        markup.notice(sentence)
    if originals := diagnosis.originals_to_show(duplicates):
        st.markdown(f"**Risk of being closed as a duplicate: {wording.percent(duplicate_risk)}**")
        markup.originals(originals)


def paged(questions: Sequence[Row], under_each: Callable[[Row], None] | None = None) -> None:
    """A long list of questions, ten at a time."""
    place = st.container()
    pages = ceil(len(questions) / _PAGE)
    page = st.pagination(pages) if pages > 1 else 1
    shown = questions[(page - 1) * _PAGE : page * _PAGE]
    with place:
        if under_each is None:
            markup.question_list(shown)
            return
        for question in shown:
            with st.container(gap=None):
                markup.question_list([question])
                under_each(question)


def examples(question_ids: Sequence[int]) -> None:
    """Settled questions with their outcomes, in the given order."""
    found = results.rows(
        """
        select question_id, title, tags, asked_at, is_bad, close_reason
        from marts.questions
        where question_id in (select unnest($ids::bigint[]))
        order by list_position($ids::bigint[], question_id)
        """,
        ids=list(question_ids),
    )
    paged(found)
