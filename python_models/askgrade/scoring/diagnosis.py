"""What a score says is wrong with a question, as the commands and the dashboard both put it."""

from collections.abc import Mapping, Sequence
from typing import Any

# Originals that are less likely than this are not worth a reader's click.
_LEAST_PROBABILITY = 0.02
_MOST_ORIGINALS = 3
_FATES = {"deleted": "deleted", "voted down": "voted down", "migrated": "moved to another site"}

Record = Mapping[str, Any]


def likely_problem(problems: Sequence[Record]) -> Record | None:
    return next((problem for problem in problems if problem["is_likely"]), None)


def fate(problem: str) -> str:
    """What happens to a question with this problem, such as `closed as off-topic`."""
    return _FATES.get(problem, f"closed as {problem}")


def problem_sentence(problems: Sequence[Record]) -> str | None:
    if likely := likely_problem(problems):
        chance = min(likely["probability"], 0.99)
        return f"If it goes badly, it will probably be {fate(likely['problem'])} ({chance:.0%})."
    return None


def originals_to_show(duplicates: Sequence[Record]) -> list[Record]:
    likeliest = duplicates[:_MOST_ORIGINALS]
    return [each for each in likeliest if (each["probability"] or 0) >= _LEAST_PROBABILITY]


def unknown_tag_sentence(unknown: Record) -> str:
    nearest = f' The nearest that it has is "{unknown["nearest"]}".' if unknown["nearest"] else ""
    return f'The site has no tag "{unknown["tag"]}" on record, so it was left out.{nearest}'
