"""The warehouse's names and numbers in plain words."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

CLASSES = {"A": "A: best", "B": "B: better", "C": "C: worse", "D": "D: worst"}
METRIC_SETS = {"surface": "Surface", "readability": "Readability", "popularity": "Author's record"}
DATASETS = {
    "forward": "Newest questions",
    "mixed": "Old and new",
    "extremes": "Best and worst",
    "graded": "All four classes",
    "focus_tag": "One tag",
}
DATASET_NOTES = {
    "forward": "Learned from older questions and tested on the newest fifth: what you would get.",
    "mixed": "Good and bad questions of all ages in equal numbers, since too few of the newest are "
    "bad. Easier than real moderation.",
    "extremes": "Classes A and D in equal numbers, as in the paper. Easier than real moderation.",
    "graded": "As many good questions (A and B) as bad (C and D). Easier than real moderation.",
    "focus_tag": "The test questions of all four classes that have the focus tag.",
}
METHODS = {
    "risk": "askgrade's risk",
    "text_risk": "Without the author",
    "tree": "First paper's tree",
    "expansion": "Second paper's expansion",
    "naive_bayes": "Naive Bayes on words",
    "tfidf_logistic": "Regression on tf-idf",
}
DAYS_IN = {"day": 1, "week": 7, "month": 30.44, "quarter": 91.31, "year": 365.25}
_PACES = ("day", "week", "month", "year")
AUC = "AUC is the chance that a bad question is ranked above a good one. A coin gets 0.5."


def count(number: int, noun: str = "question") -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(share: float | None) -> str:
    if share is None:
        return "none"
    # A rare thing must not read as none, nor a near certainty as all.
    if 0 < share < 0.001 or 0.999 < share < 1:
        return "<0.1%" if share < 0.5 else ">99.9%"
    return f"{share:.1%}" if 0 < share < 0.01 or 0.99 < share < 1 else f"{share:.0%}"


def rate(hits: int, total: int) -> str:
    return f"{hits:,} of {total:,} ({percent(hits / total)})" if total else "0 of 0"


def span(low: float, high: float) -> str:
    return f"95% interval {low:.0%} to {high:.0%}"


def number(value: float | None) -> str:
    if value is None:
        return "unknown"
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def period(per_day: float) -> str:
    """The shortest period in which a workload comes to one review."""
    return next((name for name in _PACES if per_day * DAYS_IN[name] >= 1), "year")


def pace(per_day: float) -> str:
    name = period(per_day)
    amount = per_day * DAYS_IN[name]
    return f"{amount:,.0f} a {name}" if amount >= 10 else f"{amount:.2g} a {name}"


def day(moment: date) -> str:
    return f"{moment.day} {moment:%b %Y}"


def period_name(first_day: date, unit: str) -> str:
    return {
        "year": f"{first_day.year}",
        "quarter": f"Q{(first_day.month + 2) // 3} {first_day.year}",
        "month": f"{first_day:%b %Y}",
        "week": f"the week of {day(first_day)}",
        "day": day(first_day),
    }[unit]


def listed(parts: Sequence[str], joint: str) -> str:
    return f" {joint} ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the later letters alone."""
    return text[:1].upper() + text[1:]


def method(name: str) -> str:
    return METHODS.get(name) or capitalised(name.replace("_", " "))


def metric_sets(names: str) -> str:
    parts = names.split("+")
    return "All three" if len(parts) == 3 else " + ".join(METRIC_SETS[part] for part in parts)


def rule(conditions: Sequence[Mapping[str, Any]], labels: Mapping[str, str]) -> str:
    """Put the conditions of a tree's node into words."""
    parts = []
    for condition in conditions:
        metric, low, high = condition["metric"], condition["lower_bound"], condition["upper_bound"]
        bounds = [
            bound(metric, value, is_upper=is_upper)
            for value, is_upper in ((low, False), (high, True))
            if value is not None
        ]
        unknown = ", or unknown" if condition["includes_null"] else ""
        parts.append(f"{labels[metric]}: {' but '.join(bounds)}{unknown}")
    return capitalised("; ".join(parts)) or "Every question"


def bound(metric: str, value: float, *, is_upper: bool) -> str:
    if metric == "capital_title":
        return "no" if is_upper else "yes"
    if value == 0 and metric.endswith(
        ("_count", "_votes", "_badges", "_percentage", "_suggestions")
    ):
        return "none" if is_upper else "some"
    return f"{'at most' if is_upper else 'over'} {value:,.15g}"
