"""Writes what the API said into the journal."""

import html
import json
import time
from collections.abc import Iterable
from typing import Any

from askgrade.drafts.fields import draft_of_api_item
from askgrade.drafts.records import Draft
from askgrade.errors import AskgradeError
from askgrade.live.journal import Journal

Item = dict[str, Any]
_FACTS = (
    "score",
    "accepted_answer_id",
    "last_edited_at",
    "closed_at",
    "closed_reason",
    "original_ids",
    "migrated_at",
)


def record_questions(journal: Journal, items: Iterable[Item], as_of: int) -> int:
    """Keep each question's first text and its latest facts. Returns how many are new."""
    new = 0
    for item in items:
        key = {"question_id": item["question_id"]}
        of_it = "where site_id = :site and question_id = :question_id"
        if journal.rows(f"select 1 from erased {of_it}", **key):
            continue
        new += not journal.rows(f"select 1 from questions {of_it}", **key)
        journal.insert("questions", asked_at=item["creation_date"], **key)
        if journal.value(f"select first_seen_at from questions {of_it}", **key) is None:
            text = _text_of(item) | {"first_seen_at": int(time.time()), "first_seen_as_of": as_of}
            changes = ", ".join(f"{name} = :{name}" for name in text)
            journal.execute(f"update questions set {changes} {of_it}", **text, **key)
        views = item.get("view_count")
        journal.execute(f"update questions set view_count = :views {of_it}", views=views, **key)
        _observe(journal, item["question_id"], as_of, _facts_of(item))
    return new


def record_deletions(journal: Journal, question_ids: Iterable[int], as_of: int) -> None:
    """A deleted question keeps its last facts. If it is seen again, that undoes this."""
    for question_id in question_ids:
        _observe(journal, question_id, as_of, {"is_deleted": 1})


def record_span(journal: Journal, first: int, last: int) -> None:
    """Note that every question of this span has been fetched, joining it to those it touches."""
    touching = "from fetched where site_id = :site and first <= :last + 1 and last >= :first - 1"
    ends = {"first": first, "last": last}
    spans = [(first, last), *map(tuple, journal.rows(f"select first, last {touching}", **ends))]
    journal.execute(f"delete {touching}", **ends)
    journal.insert("fetched", first=min(spans)[0], last=max(end for _, end in spans))


def _observe(journal: Journal, question_id: int, as_of: int, facts: Item) -> None:
    of_it = "where site_id = :site and question_id = :id"
    update = f"update questions set checked_as_of = :as_of {of_it}"
    if not journal.execute(update, as_of=as_of, id=question_id).rowcount:
        return
    query = f"select is_deleted, {', '.join(_FACTS)} from latest_observations {of_it}"
    before = next(map(dict, journal.rows(query, id=question_id)), {})
    if (after := before | facts) != before:
        journal.insert(
            "observations", question_id=question_id, seen_at=int(time.time()), as_of=as_of, **after
        )


def _text_of(item: Item) -> Item:
    try:
        draft = draft_of_api_item(item, needs_body=False)
    except AskgradeError:
        # One odd question must not stop every later sync.
        draft = Draft(html.unescape(str(item.get("title")))[:150] or "(no title)")
    owner = item.get("owner") or {}
    return {
        "title": draft.title,
        "body": draft.body or None,
        "is_markdown": not draft.is_html,
        "is_as_asked": "last_edit_date" not in item,
        "tags": "|".join(draft.tags),
        "link": item.get("link"),
        "licence": item.get("content_license"),
        "author_id": owner.get("user_id"),
        "author_name": html.unescape(owner.get("display_name", "")) or None,
        "author_link": owner.get("link"),
    }


def _facts_of(item: Item) -> Item:
    details = item.get("closed_details") or {}
    originals = [original["question_id"] for original in details.get("original_questions", [])]
    reason = item.get("closed_reason") or details.get("reason")
    return {
        "is_deleted": 0,
        "score": item.get("score"),
        "accepted_answer_id": item.get("accepted_answer_id"),
        "last_edited_at": item.get("last_edit_date"),
        "closed_at": item.get("closed_date"),
        "closed_reason": reason and html.unescape(reason),
        "original_ids": json.dumps(sorted(originals)) if originals else None,
        "migrated_at": (item.get("migrated_to") or {}).get("on_date"),
    }
