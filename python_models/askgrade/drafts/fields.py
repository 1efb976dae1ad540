"""Makes a draft of one record, under askgrade's field names or Stack Exchange's own."""

import html
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from askgrade.drafts.records import Draft, parse_tags
from askgrade.dump.columns import fold
from askgrade.dump.spellings import ANY_ORDER, parse_flag, parse_integer, parse_time
from askgrade.dump.streams import excerpt
from askgrade.errors import AskgradeError

_OWN_NAMES = ("title", "body", "tags", "author_id", "asked_at", "is_html", "id", "link")
_SITE_NAMES = {"owner_user_id": "author_id", "creation_date": "asked_at", "question_id": "id"}
NAMES = {fold(name): name for name in (*_OWN_NAMES, *_SITE_NAMES, "body_markdown", "post_type_id")}
DATE_NAMES = ("asked_at", "creation_date")


def fields_of(record: object) -> dict[str, Any]:
    """The fields that we know, under our spelling of their names."""
    items = record.items() if isinstance(record, dict) else ()
    return {NAMES[fold(key)]: value for key, value in items if fold(key) in NAMES}


def has_body_field(record: object) -> bool:
    return bool(fields_of(record).keys() & {"body", "body_markdown"})


def draft_of(record: object, orders: frozenset[str] = ANY_ORDER) -> Draft:
    """Read a JSON object or a CSV row, whose dates are in one of `orders`."""
    if not isinstance(record, dict):
        raise AskgradeError("The record is not an object with a title, a body and tags.")
    fields = fields_of(record)
    # What names its columns as the site does comes from the site, where a body is HTML.
    is_from_site = "creation_date" in fields
    fields = {name: value for name, value in fields.items() if value not in (None, "")}
    fields = {_SITE_NAMES[name]: fields[name] for name in _SITE_NAMES if name in fields} | fields
    if str(fields.get("post_type_id")).removesuffix(".0") in ("2", "answer"):
        raise AskgradeError("The post is an answer, and only questions can be scored.")
    # The model learnt from our rendering of Markdown, which the site's HTML differs from.
    if "body_markdown" in fields:
        fields |= {"body": fields["body_markdown"], "is_html": False}
    is_html = _parse(fields, "is_html", parse_flag)
    return Draft(
        title=fields.get("title", ""),
        body=fields.get("body", ""),
        tags=_tags(fields.get("tags", "")),
        author_id=_parse(fields, "author_id", parse_integer),
        asked_at=_parse(fields, "asked_at", partial(parse_time, orders=orders)),
        is_html=is_from_site if is_html is None else is_html,
        id=_own_id(fields.get("id")),
        link=fields.get("link"),
    )


def draft_of_api_item(item: object, needs_body: bool = True) -> Draft:
    """Read a question of the Stack Exchange API, which escapes titles and Markdown as HTML."""
    if not isinstance(item, dict):
        return draft_of(item)
    if item.keys() & {"answer_id", "comment_id"}:
        raise AskgradeError("It is an answer or a comment. Ask the API for /questions.")
    if needs_body and not has_body_field(item):
        raise AskgradeError("The question has no body. Ask the API for it with filter=withbody.")
    owner = item.get("owner")
    draft = draft_of(
        {"author_id": owner.get("user_id") if isinstance(owner, dict) else None}
        | item
        | {"is_html": "body" in item, "post_type_id": item.get("post_type")}
    )
    body = draft.body if draft.is_html else _unescape(draft.body)
    return replace(draft, title=_unescape(draft.title), body=body)


def is_api_item(record: object) -> bool:
    """Whether a record was lifted out of an API page, as `jq -c '.items[]'` does."""
    return (
        isinstance(record, dict)
        and "question_id" in record
        and isinstance(record.get("creation_date"), int)
    )


def _unescape(text: str) -> str:
    try:
        return html.unescape(text)
    except ValueError:
        raise AskgradeError("The text holds a character reference of absurd length.") from None


def _parse[Value](
    fields: Mapping[str, Any], name: str, parse: Callable[[str], Value]
) -> Value | None:
    if name not in fields:
        return None
    try:
        return parse(str(fields[name]))
    except ValueError as error:
        raise AskgradeError(f"The {name} {excerpt(fields[name])} {error}.") from None


def _tags(tags: object) -> tuple[str, ...]:
    if isinstance(tags, list) and all(isinstance(tag, str) for tag in tags):
        tags = " ".join(tags)
    if not isinstance(tags, str):
        raise AskgradeError('The tags must be a list of words, or text such as "python,pandas".')
    return parse_tags(tags)


def _own_id(value: Any) -> Any:
    # A spreadsheet writes 12 as 12.0, but 007 is a name and must come back as it went in.
    if isinstance(value, str | float) and re.fullmatch(r"[1-9]\d{0,14}(\.0+)?", str(value).strip()):
        return int(float(value))
    return value
