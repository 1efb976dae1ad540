"""The controls that several pages share."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil
from typing import Any

import streamlit as st

import choices
import markup
import question_markup
import results
import wording
from askgrade import caveats
from askgrade.errors import AskgradeError
from askgrade.scoring import diagnosis
from results import Row

_PAGE = 10


def choice(label: str, labels: Mapping[str, str], **details: Any) -> str:
    """One of a few options, by default the first."""
    details |= {"format_func": labels.__getitem__, "required": True, "wrap": True}
    return choices.one_of(st.segmented_control, label, labels, **details)


def dataset(experiment: str, datasets: Sequence[str], clears: Sequence[str] = ()) -> str:
    """One of the first paper's datasets, by default the first on which the experiment ran."""
    planned = results.experiments(experiment)
    labels = {name: wording.DATASETS[name] for name in datasets if name in planned}
    ran = [name for name in labels if planned[name]["status"] == "ran"]
    return choice("Questions", labels, default=[*ran, *labels][0], key="dataset", clears=clears)


def describe_dataset(dataset: str) -> None:
    tag = None
    if dataset == "focus_tag":
        [tag] = results.column(
            "select coalesce(focus_tag, (select max(focus_tag) from studies.samples))"
            " from meta.build"
        )
    markup.caption(wording.DATASET_NOTES[dataset], tag)


def require_questions() -> None:
    if not results.rows("select question_id from marts.questions limit 1"):
        raise AskgradeError("This dump has no questions. To build another: `askgrade build DUMP`")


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


def warn_if_weak(more: str = " The Model card has the figures.") -> None:
    """Say so where the risk has not been shown to beat a coin by a useful margin."""
    if warning := results.caveat(caveats.weak_risk):
        markup.notice(warning + more)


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
        question_markup.originals(originals)


def paged(questions: Sequence[Row], under_each: Callable[[Row], None] | None = None) -> None:
    """A long list of questions, ten at a time."""
    place = st.container()
    pages = ceil(len(questions) / _PAGE)
    page = choices.page_number(pages) if pages > 1 else 1
    shown = questions[(page - 1) * _PAGE : page * _PAGE]
    with place:
        if under_each is None:
            question_markup.question_list(shown)
            return
        for question in shown:
            with st.container(gap=None):
                question_markup.question_list([question])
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
