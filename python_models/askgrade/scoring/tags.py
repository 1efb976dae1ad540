"""Tells a draft's real tags from those that the site does not have."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypedDict

from askgrade.drafts.records import Draft
from askgrade.scoring.snapshot import Snapshot

# A tag is offered in place of another only if at most a third of the letters must change.
_NEAREST = """
    select given, arg_min(tag, (damerau_levenshtein(lower(given), tag), -uses, tag))
    from (select unnest($given) as given)
    join serving.site_tags on abs(length(given) - length(tag)) <= length(given) // 3
    where damerau_levenshtein(lower(given), tag) <= length(given) // 3
    group by given
"""


class UnknownTag(TypedDict):
    tag: str
    nearest: str | None


class SiteTags:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        tags = snapshot.cursor().execute("select tag from serving.site_tags").fetchall()
        self._known = {tag for (tag,) in tags}

    def keep_known(self, drafts: Sequence[Draft]) -> list[Draft]:
        """The drafts without their unknown tags, which the model would take for specific ones."""
        return [
            draft
            if self._known.issuperset(draft.tags)
            else replace(draft, tags=tuple(tag for tag in draft.tags if tag in self._known))
            for draft in drafts
        ]

    def unknown(self, drafts: Sequence[Draft]) -> list[list[UnknownTag]]:
        """Each draft's unknown tags, with the real one that is nearest in spelling."""
        nearest = {}
        if given := {tag for draft in drafts for tag in draft.tags} - self._known:
            found = self._snapshot.cursor().execute(_NEAREST, {"given": list(given)})
            nearest = dict(found.fetchall())
        return [
            [UnknownTag(tag=tag, nearest=nearest.get(tag)) for tag in draft.tags if tag in given]
            for draft in drafts
        ]
