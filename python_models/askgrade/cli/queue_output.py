"""Writes the queue as text for a terminal, as Markdown, or as JSON Lines."""

import sys
from collections.abc import Iterator
from urllib.parse import quote

from askgrade.caveats import sync_age, weak_risk
from askgrade.cli.output import chance, note_unfinished_build, say, warn_if_weak, write_json
from askgrade.escaping import escape_markdown
from askgrade.live.queue import Queue, Row
from askgrade.scoring.diagnosis import problem_sentence
from askgrade.warehouse import open_results, warehouse_path

_MOST_REASONS = 3
_CREDIT = "The questions are by their authors on {site}, under CC BY-SA."


def show_queue(queue: Queue, *, markdown: bool, as_json: bool) -> None:
    note_unfinished_build()
    if not markdown and (as_json or not sys.stdout.isatty()):
        for question in queue.questions:
            write_json(question)
        warn_if_weak(err=True)
        return
    with open_results(warehouse_path()) as connection:
        notes = [*_heading(queue), *filter(None, [weak_risk(connection)])]
    for line in _markdown(queue, notes) if markdown else _text(queue, notes):
        say(line)


def _heading(queue: Queue) -> Iterator[str]:
    if queue.site.is_synthetic:
        yield "This is made-up data, not a real site."
    flagged = sum(question["is_flagged"] for question in queue.questions)
    duplicates = sum(q["is_likely_duplicate"] and not q["is_flagged"] for q in queue.questions)
    yield (
        f"{flagged + duplicates or 'Nothing'} to review. For {queue.per_day:g} a day, "
        f"the cut-off is a risk of {queue.cutoff or 0:.1%}."
    )
    if duplicates:
        yield f"Likely duplicates are listed whatever their risk, which adds {duplicates}."
    yield sync_age(queue.synced_at)


def _reasons(question: Row) -> list[str]:
    raising = [each["reason"] for each in question["reasons"] if each["effect"] > 0]
    return raising[:_MOST_REASONS]


def _original(question: Row) -> Row | None:
    return next(iter(question["duplicates"]), None) if question["is_likely_duplicate"] else None


def _duplicate(question: Row) -> str:
    return f"Likely a duplicate ({chance(question['duplicate_risk'])}), perhaps of"


def _asked(question: Row) -> str:
    return f"{question['asked_at'][:16].replace('T', ' ')} UTC"


def _text(queue: Queue, notes: list[str]) -> Iterator[str]:
    yield f"The queue of {queue.site.name}"
    yield from notes
    for question in queue.questions:
        author = " ".join(filter(None, [question["author_name"], question["author_link"]]))
        yield ""
        yield f"{chance(question['risk']):>8}  {question['title']}"
        details = [
            f"{question['question_id']}  {question['link'] or ''}",
            f"asked {_asked(question)} by {author or 'a deleted account'}",
            *(f"- {reason}" for reason in _reasons(question)),
        ]
        details += filter(None, [problem_sentence(question["problems"])])
        if original := _original(question):
            details.append(f"{_duplicate(question)}: {original['title']}")
            details.append(f"  {original['question_id']}  {original['link'] or ''}")
        yield from (f"{'':10}{detail}" for detail in details)
    if queue.questions:
        yield ""
        yield "To take one off the queue: askgrade mark ID bad, good or skip"


def _markdown(queue: Queue, notes: list[str]) -> Iterator[str]:
    yield f"# The queue of {escape_markdown(queue.site.name)}"
    yield ""
    yield " ".join(notes)
    for question in queue.questions:
        author = _link(question["author_name"] or "a deleted account", question["author_link"])
        yield ""
        yield f"- **{chance(question['risk'])}** {_link(question['title'], question['link'])}"
        yield f"  - Question {question['question_id']}, asked {_asked(question)} by {author}"
        yield from (f"  - Why: {escape_markdown(reason)}" for reason in _reasons(question))
        if sentence := problem_sentence(question["problems"]):
            yield f"  - {escape_markdown(sentence)}"
        if original := _original(question):
            title = _link(original["title"] or "(no title)", original["link"])
            yield f"  - {_duplicate(question)} question {original['question_id']}: {title}"
    if queue.questions and not queue.site.is_synthetic:
        yield ""
        yield _CREDIT.format(site=escape_markdown(queue.site.name))


def _link(text: str, address: str | None) -> str:
    if not (address or "").startswith(("http://", "https://")):
        return escape_markdown(text)
    return f"[{escape_markdown(text)}]({quote(address or '', safe=':/?=&%#')})"
