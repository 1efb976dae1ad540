"""The controls that several pages share."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Any

import streamlit as st

import markup
import results
import wording
from askgrade import caveats
from results import Row

_PAGE = 10


def choice(label: str, options: Sequence[str], name: Callable[[str], str], **details: Any) -> str:
    """One of a few options, by default the first."""
    details.setdefault("default", options[0])
    return str(st.segmented_control(label, options, format_func=name, required=True, **details))


def dataset(experiment: str, datasets: Sequence[str]) -> str:
    """One of the first paper's datasets, by default the first on which the experiment ran."""
    skipped = {each["dataset"] for each in results.skipped(experiment)}
    ran = [name for name in datasets if name not in skipped]
    return choice(
        "Questions",
        datasets,
        wording.DATASETS.__getitem__,
        default=(ran or datasets)[0],
        key="dataset",
    )


def warn_if_weak() -> None:
    """Say so where the risk has not been shown to beat a coin by a useful margin."""
    if warning := results.caveat(caveats.weak_risk):
        markup.notice(f"{warning} The Model card has the figures.")


def warn_of_unknown_reasons() -> None:
    if warning := results.caveat(caveats.unknown_reasons):
        markup.notice(warning)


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
