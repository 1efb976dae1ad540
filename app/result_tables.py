"""A study's table in full: in plain words on the page, and as the warehouse has it to download."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import streamlit as st

import markup
import results
import wording
from askgrade import table_formats
from results import Row

_FORMATS: dict[str, tuple[str, Callable[[table_formats.Rows], str | bytes]]] = {
    "CSV": ("csv", table_formats.to_csv),
    "Markdown": ("md", table_formats.to_markdown),
    "LaTeX": ("tex", table_formats.to_latex),
}
# A column's name, where replacing its underscores is not enough. A `measure` is such a name too.
_COLUMNS = {
    "accuracy_gain": "gain over the best baseline",
    "bad_count": "bad questions",
    "brier": "Brier score",
    "cutoff": "cut-off",
    "dataset": "questions",
    "date_roc_auc": "AUC of the date alone",
    "f_bad": "F-score for bad",
    "f_good": "F-score for good",
    "fields": "search",
    "good_count": "good questions",
    "held_out_precision": "precision on others",
    "held_out_size": "size on others",
    "is_as_published": "paper's values",
    "is_best_baseline": "best baseline",
    "is_pick": "best of its size",
    "is_relevant": "over 75% right",
    "is_useful": "clearly beats a coin",
    "k": "similar ones used",
    "measured": "this site",
    "measured_on": "out of",
    "metric_set": "metrics",
    "metric_sets": "metrics",
    "ngram": "words in a row",
    "node_id": "leaf",
    "popularity_quantile": "author's record kept",
    "precision_bad": "precision for bad",
    "precision_good": "precision for good",
    "predicted_bad": "called bad",
    "predicted_good": "called good",
    "predicts_bad": "says bad",
    "published": "the paper",
    "quantile": "share kept",
    "readability_quantile": "readability kept",
    "reason": "why none",
    "recall_at_90_precision": "recall at 90% precision",
    "recall_bad": "recall for bad",
    "recall_good": "recall for good",
    "risk_lead": "the risk's lead",
    "roc_auc": "AUC",
    "sample_count": "samples",
    "side": "tail",
    "source_table": "table",
    "surface_quantile": "surface kept",
    "train_precision": "precision in training",
    "train_size": "size in training",
    "variant": "formulas",
}
_TERMS = {
    "T_T": "title in titles",
    "T_TB": "title in whole text",
    "TB_TB": "whole text in whole text",
    "bm25": "BM25",
    "lm": "language model",
    "tfidf": "tf-idf",
    "knn": "vote of similar ones",
    "score_sum": "scores of similar ones",
    "naive_bayes": "Naive Bayes",
    "popularity": "author's record",
    "null": "unknown",
    "tree_scores": "trees",
    "published_leaves": "leaves",
    "quality_function_tails": "tails",
    "quality_function_weights": "weights",
    "tail_intersections": "intersections",
    "expansion_scores": "classifiers",
}
_SENTENCES = ("values_used", "reason")
_MARGINS = ("_low", "_high", "_sd")


def result_table(title: str, name: str, rows: Sequence[Row]) -> None:
    """A folded table, with a button to download it in each format."""
    if not rows:
        return
    with st.expander(title, icon=":material/table:"):
        with st.container(horizontal=True):
            for label, (suffix, write) in _FORMATS.items():
                file = f"{name}.{suffix}"
                st.download_button(
                    label,
                    partial(write, rows),
                    file,
                    key=file,
                    on_click="ignore",
                    icon=":material/download:",
                )
        markup.table(*in_plain_words(rows, results.metric_labels()))


def in_plain_words(
    rows: Sequence[Row], metrics: Mapping[str, str]
) -> tuple[dict[str, list[tuple[str, str]]], list[str]]:
    """Each heading's cells, as a value and its margins, and the notes to go with them.

    So that the table fits a page, a sentence becomes a numbered note, and so does a column that
    is the same in every row.
    """
    terms = _TERMS | dict(metrics)
    sentences = list(dict.fromkeys(filter(None, (r.get(n) for r in rows for n in _SENTENCES))))
    columns, constant, notes = {}, [], []
    for name in rows[0]:
        if any(name.endswith(end) and name.removesuffix(end) in rows[0] for end in _MARGINS):
            continue
        values = [row[name] for row in rows]
        cells = [(_plain(name, row[name], terms), _margins(name, row)) for row in rows]
        if len(rows) > 1 and len(set(cells)) == 1:
            if text := " ".join(filter(None, cells[0])):
                constant.append(f"{_heading(name)}: {text.removesuffix('.')}.")
            continue
        if name in _SENTENCES:
            cells = [(f"note {sentences.index(text) + 1}" if text else "", "") for text in values]
            notes += [sentences.index(text) for text in set(values) if text]
        columns[_heading(name)] = cells
    remarks = []
    if any(margins for cells in columns.values() for _, margins in cells):
        remarks.append("A range is a 95% interval, and SD a standard deviation over samples.")
    if constant:
        remarks.append(" ".join(["The same in every row.", *constant]))
    return columns, remarks + [f"Note {place + 1}. {sentences[place]}" for place in sorted(notes)]


def _heading(name: str) -> str:
    return wording.capitalised(_COLUMNS.get(name, name.replace("_", " ")))


def _plain(name: str, value: Any, terms: Mapping[str, str]) -> str:
    if not isinstance(value, str):
        return _number(value)
    if name in _SENTENCES:
        return value
    if name == "measure":
        return _heading(value)
    if name == "dataset":
        return wording.DATASETS[value]
    if name == "method" and value not in terms:
        return wording.method(value)
    text = re.sub(r"\bk (\d+)", r"\1 similar", value.replace("+", " + ").replace("<=", "≤"))
    return wording.capitalised(re.sub(r"\w+", lambda word: terms.get(word[0], word[0]), text))


def _margins(name: str, row: Row) -> str:
    low, high, deviation = (row.get(name + end) for end in _MARGINS)
    parts = [] if low is None else [f"{_number(low)} to {_number(high)}"]
    return "\n".join(parts if deviation is None else [*parts, f"SD {_number(deviation)}"])


def _number(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return table_formats.printed(value)
    return f"{value:,.0f}" if isinstance(value, int) or abs(value) >= 10 else f"{value:.3f}"
