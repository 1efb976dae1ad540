"""Marks the phrases that a question's reasons quote, in its title and its cleaned body."""

import html
import re
from collections.abc import Iterable, Mapping
from typing import Any

from markupsafe import Markup

# nh3 quotes every attribute, and escapes each < that starts no tag.
_TAG = re.compile(r'(<(?:[^">]|"[^"]*")*>)')


class Marker:
    def __init__(self, reasons: Iterable[Mapping[str, Any]]) -> None:
        self._kinds = {
            phrase.lower(): "raises" if reason["effect"] > 0 else "lowers"
            for reason in reasons
            for phrase in reason["phrases"]
        }
        longest_first = sorted(map(re.escape, self._kinds), key=len, reverse=True)
        self._pattern = re.compile(rf"(?<!\w)({'|'.join(longest_first) or '(?!)'})(?!\w)", re.I)

    def text(self, text: str) -> Markup:
        """Escape plain text, and mark it."""
        mark = Markup('<mark class="{}">{}</mark>')
        return Markup().join(
            mark.format(self._kinds.get(part.lower(), ""), part) if index % 2 else part
            for index, part in enumerate(self._pattern.split(text))
        )

    def cleaned_html(self, body: str) -> Markup:
        """Mark the text between the tags of HTML that nh3 has cleaned."""
        return Markup().join(
            Markup(part) if index % 2 else self.text(html.unescape(part))
            for index, part in enumerate(_TAG.split(body))
        )
