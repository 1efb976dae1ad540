"""Reads a question's id from whatever a person pastes."""

import re
from urllib.parse import urlsplit

from askgrade.errors import AskgradeError

_ID = r"([0-9]{1,18})(?![0-9])"
_ADDRESS = re.compile(r"https?://\S+|[\w.:-]*\.[\w.:-]+/(?:q|questions|a)/\S*|/(?:q|questions)/\S*")


def question_id_in(text: str, site_url: str | None) -> int | None:
    """The id in `123`, `#123`, or an address of the question on its site or on this dashboard.

    Words give None. An address of anything else raises AskgradeError.
    """
    if number := re.fullmatch(rf"#?\s*{_ID}", text):
        return int(number[1])
    if not _ADDRESS.fullmatch(text):
        return None
    try:
        parts = urlsplit(text if "://" in text or text.startswith("/") else f"//{text}")
    except ValueError:
        raise AskgradeError("That address cannot be read.") from None
    if parts.path == "/question" and (own := re.search(rf"(?:^|&)id={_ID}", parts.query)):
        return int(own[1])
    if not (number := re.match(rf"/(?:q|questions)/{_ID}(?:/|$)", parts.path)):
        raise AskgradeError("That is not a question's address, which has /questions/ and its id.")
    site = urlsplit(site_url or "").hostname
    if site and parts.hostname and parts.hostname.removeprefix("www.") != site:
        raise AskgradeError(f"That question is on {parts.hostname}, and this dump is of {site}.")
    return int(number[1])
