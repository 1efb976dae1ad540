from datetime import datetime

import pytest

from askgrade.drafts.records import Draft, parse_tags
from askgrade.errors import AskgradeError


@pytest.mark.parametrize(
    "text", ["C#,.net", "c#, .NET, c#", "<c#><.net>", "|c#|.net|", "c# .net", "['c#', '.net']"]
)
def test_spellings_of_tags_agree(text):
    assert parse_tags(text) == ("c#", ".net")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"title": " "}, "needs a title or a body"),
        ({"title": "x" * 1001}, "title has 1,001 characters; the limit is 1,000"),
        ({"body": "x" * 200_001}, "body has 200,001 characters"),
        ({"body": "\ud83d"}, "body is not valid Unicode"),
        ({"body": None}, "body must be text"),
        ({"tags": "python"}, "tags must be a list"),
        ({"tags": ("a",) * 51}, "51 tags"),
        ({"author_id": 2**63}, "author_id"),
        ({"author_id": True}, "author_id"),
        ({"asked_at": "2020-01-01"}, "asked_at"),
        ({"id": {}}, "id must be text"),
    ],
)
def test_an_invalid_draft_cannot_be_made(fields, message):
    with pytest.raises(AskgradeError, match=message):
        Draft(**{"title": "Why?"} | fields)


def test_a_time_with_a_zone_becomes_naive_utc():
    draft = Draft("Why?", asked_at=datetime.fromisoformat("2020-01-01T01:00+02:00"))
    assert draft.asked_at == datetime(2019, 12, 31, 23)


@pytest.mark.parametrize("before", ["", "a\n", "a\r", "- a\n    "])
@pytest.mark.parametrize("marker", [">", "> ", ">\t", "-\t", "1. "])
def test_the_nesting_limit_holds_after_any_line_ending_or_indent(before, marker):
    Draft("Why?", before + marker * 500)
    with pytest.raises(AskgradeError, match="over 500 deep"):
        Draft("Why?", before + marker * 501)
