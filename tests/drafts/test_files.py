import gzip
import io
import json
import subprocess
import sys
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askgrade.drafts.files import read_drafts
from askgrade.drafts.records import BadRecord, Draft
from askgrade.errors import AskgradeError

DRAFTS = [
    Draft("Why, café?", 'a "b"\n\nc', ("c#", "b"), 12, datetime(2018, 3, 7, 14, 16), id=1),
    Draft("Second", asked_at=datetime(2018, 3, 25), id="007", link="https://example.com/q/7"),
]
RECORDS = [
    {"id": 1, "title": "Why, café?", "body": 'a "b"\n\nc', "tags": ["C#", "b"], "author_id": 12}
    | {"asked_at": "2018-03-07T15:16:00+01:00", "unknown": [1]},
    {"id": "007", "Title": "Second", "body": None, "asked_at": "2018-03-25"}
    | {"link": "https://example.com/q/7"},
]
JSON_LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)
CSV = (
    "id,title,body,tags,author_id,asked_at,link\n"
    '1,"Why, café?","a ""b""\n\nc","c#,b",12,2018-03-07 14:16,\n'
    "007,Second,,,,2018-03-25,https://example.com/q/7\n"
)
SPREADSHEET = (
    "New questions\r\n\r\nID;Title;Body;Tags;Author ID;Asked at;Link;\r\n"
    '1.0;Why, café?;"a ""b""\n\nc";<c#><b>;12.0;07/03/2018 14:16;;\r\n;;;;;;;\r\n'
    "007;Second;;;;25/03/2018;https://example.com/q/7;\r\n"
)
ITEM = {
    "tags": ["c++"],
    "owner": {"user_id": 5, "link": "https://example.com/u/5"},
    "creation_date": 1520432160,
    "question_id": 9,
    "link": "https://example.com/q/9",
    "title": "Why &quot;a &amp;lt; b&quot;?",
    "body": "<p>a &lt; b</p>",
}
ITEM_DRAFT = Draft(
    'Why "a &lt; b"?',
    ITEM["body"],
    ("c++",),
    5,
    datetime(2018, 3, 7, 14, 16),
    True,
    9,
    ITEM["link"],
)


def read(content, encoding="utf-8"):
    content = content.encode(encoding) if isinstance(content, str) else content
    return list(read_drafts(io.BytesIO(content)))


def outline(records):
    return [record.line if isinstance(record, BadRecord) else record.title for record in records]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        JSON_LINES,
        "\n" + JSON_LINES.replace("\n", "\r\n\r\n"),
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2),
        "\n".join(json.dumps(record, indent=2) for record in RECORDS),
        CSV,
        SPREADSHEET,
    ],
    ids=["lines", "spaced lines", "array", "pretty array", "pretty objects", "csv", "spreadsheet"],
)
def test_every_format_gives_the_same_drafts(text, encoding):
    assert read(text, encoding) == DRAFTS


@pytest.mark.parametrize("indent", [None, 2])
def test_api_pages_are_read_with_their_titles_unescaped_once(indent):
    page = json.dumps({"items": [ITEM, ITEM], "has_more": True}, indent=indent)
    assert read(page) == [ITEM_DRAFT] * 2
    assert read(page + page) == read(f"{page}\n{page}") == [ITEM_DRAFT] * 4


def test_an_item_lifted_out_of_its_page_is_still_an_api_item():
    assert read(json.dumps(ITEM)) == [ITEM_DRAFT]


def test_an_item_with_markdown_and_no_owner_is_read():
    item = {"title": "a", "body_markdown": "`a &lt; b`", "owner": {"user_type": "does_not_exist"}}
    assert read(json.dumps({"items": [item]})) == [Draft("a", "`a < b`")]


def test_a_bad_item_is_reported_by_its_line_and_place():
    page = f'{{\n "items": [\n  {json.dumps(ITEM)},\n  {{"title": "a"}},\n  3\n ]\n}}'
    _, bodiless, number = read(page)
    assert (bodiless.line, number.line) == (4, 5)
    assert bodiless.error.startswith("Item 2: The question has no body")


def test_a_data_explorer_export_has_html_bodies():
    export = "Id,Title,Body,OwnerUserId,CreationDate\n9,a,<p>b</p>,5,2018-03-07\n"
    assert read(export) == [Draft("a", "<p>b</p>", (), 5, datetime(2018, 3, 7), True, 9)]


@pytest.mark.parametrize(
    "bad",
    [
        b"not json",
        b"{",
        b'{"title": "cut',
        b"[1, 2]",
        b"{}",
        b'{"title": 5}',
        b'{"title": "a", "tags": [1]}',
        b'{"title": "a", "author_id": "me"}',
        b'{"title": "a", "asked_at": "03/07/2018"}',
        b'{"title": "\\ud83d"}',
        b'{"title": "caf\xe9"}',
        b"[" * 100_000,
    ],
    ids=lambda bad: repr(bad[:40]),
)
def test_a_bad_line_anywhere_does_not_stop_the_others(bad):
    good = b'{"title": "a"}'
    assert outline(read(b"\n".join([bad, good, b"", bad, good, bad]))) == [1, "a", 4, "a", 6]


def test_a_bad_csv_row_is_reported_by_the_line_it_starts_on():
    rows = b'title,author_id\n"a\nb",1\nc,me\nd\n"e"f,2\ncaf\xe9,3\ng,4\n"cut'
    assert outline(read(rows)) == ["a\nb", 4, 5, 6, 7, "g", 9]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("question,answer\na,b\n", "no header"),
        ("id,tags\n1,a\n", "neither a title nor a body column"),
        (json.dumps({"items": [ITEM]}, indent=2)[:-40], r"line \d+: It is not valid JSON"),
        (json.dumps({"items": [ITEM]})[:-40], "page is damaged or cut short"),
        ('{"error_id": 502, "error_message": "too many requests"}', "too many requests"),
        (gzip.compress(b"{}"), "compressed"),
        ("x" * 2**24, "limit of 16 MiB"),
    ],
    ids=["no header", "no text", "cut", "cut line", "API error", "gzip", "long line"],
)
def test_an_unreadable_file_is_refused(content, message):
    with pytest.raises(AskgradeError, match=message):
        read(content)


@pytest.mark.parametrize("content", ["", "\n\n", "title,body\n", '{"items": []}'])
def test_a_file_without_records_gives_none(content):
    assert read(content) == []


def test_json_lines_are_read_as_they_arrive():
    class Pipe(io.BytesIO):
        def read1(self, size):
            return self.readline()

    pipe = Pipe(JSON_LINES.encode())
    assert next(read_drafts(pipe)) == DRAFTS[0]
    assert pipe.tell() == JSON_LINES.index("\n") + 1


@given(st.text(max_size=50).filter(str.strip), st.text(), st.booleans())
def test_any_text_survives_json_lines(title, body, ensure_ascii):
    line = json.dumps({"title": title, "body": body}, ensure_ascii=ensure_ascii)
    assert read(f"{line}\n{line}") == [Draft(title, body)] * 2


def test_the_reader_starts_without_heavy_libraries():
    script = "import sys, askgrade.drafts.files; print({'pandas', 'pyarrow'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
