import csv
import gzip
import html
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


def read(content, encoding="utf-8", needs_body=False):
    content = content.encode(encoding) if isinstance(content, str) else content
    return list(read_drafts(io.BytesIO(content), needs_body))


def outline(records):
    return [record.line if isinstance(record, BadRecord) else record.title for record in records]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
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
    page = "\n" + json.dumps({"items": [ITEM, {"title": "a"}, 3]}, indent=2)
    _, bodiless, number = read(page, needs_body=True)
    assert (bodiless.line, number.line) == (2, 2)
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
        b'{"title": "caf\xc3\xa9 \xe9"}',
        b"[" * 100_000,
    ],
    ids=lambda bad: repr(bad[:40]),
)
def test_a_bad_line_anywhere_does_not_stop_the_others(bad):
    good = b'{"title": "a"}'
    assert outline(read(b"\n".join([bad, good, b"", bad, good, bad]))) == [1, "a", 4, "a", 6]


def test_a_bad_csv_row_is_reported_by_the_line_it_starts_on():
    rows = b'title,author_id\n"a\nb",1\nc,me\nd\n\ncaf\x81,3\ng,4\n'
    assert outline(read(rows)) == ["a\nb", 4, 5, 7, "g"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("question,answer\na,b\n", "no header"),
        ("id,tags\n1,a\n", "neither a title nor a body column"),
        (json.dumps({"items": [ITEM]}, indent=2)[:-40], r"line 14: .* not valid JSON"),
        (json.dumps({"items": [ITEM]})[:-40], "page is damaged or cut short"),
        (json.dumps(RECORDS)[:-40], "line 1: the array or page is damaged or cut short"),
        (json.dumps({"error_id": 502, "error_message": "wait " * 20 + "85909"}), "wait 85909"),
        (gzip.compress(b"{}"), "compressed"),
        ("{}\n" + "x" * 2**24, "line 2 passes the limit of 16 MiB"),
    ],
    ids=["no header", "no text", "cut", "cut line", "cut array", "API error", "gzip", "long line"],
)
def test_an_unreadable_file_is_refused(content, message):
    with pytest.raises(AskgradeError, match=message):
        read(content)


@pytest.mark.parametrize("content", ["", "\n\n", "title,body\n", '{"items": []}'])
def test_a_file_without_records_gives_none(content):
    assert read(content) == []


def test_only_json_lines_may_pass_the_limit_of_a_file(monkeypatch):
    monkeypatch.setattr("askgrade.drafts.files.MAX_FILE_BYTES", 99)
    assert read(JSON_LINES) == DRAFTS
    with pytest.raises(AskgradeError, match=r"passes the limit .* Use JSON Lines"):
        read(CSV)


def test_json_lines_are_read_as_they_arrive():
    class Pipe(io.BytesIO):
        def seekable(self):
            return False

        def read1(self, size):
            return self.readline()

    pipe = Pipe(JSON_LINES.encode())
    assert next(read_drafts(pipe)) == DRAFTS[0]
    assert pipe.tell() == JSON_LINES.index("\n") + 1


@given(st.text(max_size=50).filter(str.strip), st.text(), st.booleans())
def test_any_text_survives_json_lines(title, body, ensure_ascii):
    line = json.dumps({"title": title, "body": body}, ensure_ascii=ensure_ascii)
    assert read(f"{line}\n{line}") == [Draft(title, body)] * 2


def test_the_reader_runs_without_heavy_libraries():
    script = (
        "import io, sys, askgrade.drafts.files as files\n"
        f"[*files.read_drafts(io.BytesIO({SPREADSHEET.encode()}))]\n"
        "print({'pandas', 'pyarrow'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


@pytest.mark.parametrize("later", ["plain", '"quoted, later"'])
def test_an_unclosed_quote_refuses_the_file_whole_with_its_line(later):
    rows = [f"{line},row {line},b" for line in range(2, 202)]
    rows[9], rows[99] = '11,"unclosed,b', f"101,{later},b"
    with pytest.raises(AskgradeError, match=r"line 11 .* stray quote"):
        next(read_drafts(io.BytesIO("\n".join(["id,title,body", *rows]).encode())))


def test_the_lines_between_two_stray_quotes_are_named():
    bad, good = read('id,title,body\n1,"a,b\n2,c,d\n3,e,f"\n4,g,h\n')
    assert (bad.line, good.id) == (2, 4)
    assert "run on to line 4" in bad.error


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "second",
    ["id,title,body\n2,b,y\n", '"Body","ID","Title",x\ny,2,b,0\n'],
    ids=["the same header", "another header"],
)
def test_joined_files_give_only_their_own_drafts(second, encoding):
    joined = "id,title,body\n1,a,x\n".encode(encoding) + second.encode(encoding)
    assert read(joined) == [Draft("a", "x", id=1), Draft("b", "y", id=2)]
    assert read(JSON_LINES.encode(encoding) * 2) == DRAFTS * 2


@pytest.mark.parametrize(
    "content",
    ["title,body,x;y\na,b,c\n", "title;body;x, y\na;b;c\n", "title, body,\na, b,\n"],
)
def test_an_odd_header_does_not_hide_the_delimiter_or_its_spaces(content):
    assert read(content) == [Draft("a", "b")]


def test_a_csv_whose_first_cell_looks_like_json_is_csv():
    assert read('body,title\n{"a":1} fails,why\n') == [Draft("why", '{"a":1} fails')]


@pytest.mark.parametrize(
    "title",
    ["Why won\u2019t it?", "é", "£5", "Où est l\u2019été à Noël ?", "„groß“", "Hyvää päivää"],
)
def test_a_short_windows_1252_file_is_read_and_said_to_be(title, caplog):
    assert read(f"title\r\n{title}\r\n", "cp1252") == [Draft(title)]
    assert "read as Windows-1252" in caplog.text


def test_a_windows_1252_line_that_is_also_valid_utf8_follows_the_lines_before_it():
    assert outline(read("title\né\nJOSÉ\u2019S\n", "cp1252")) == ["é", "JOSÉ\u2019S"]


@pytest.mark.parametrize(
    ("title", "encoding"),
    [("Почему так", "cp1251"), ("なぜですか", "cp932"), ("为什么不工作", "gbk")],
)
def test_another_script_is_reported_and_not_read_as_windows_1252(title, encoding):
    assert outline(read(f"title\n{title}\nfine\n", encoding)) == [2, "fine"]


@given(st.lists(st.text(min_size=1, max_size=30).map("a {}".format), min_size=1, max_size=4))
def test_any_text_survives_a_utf8_csv(bodies):
    file = io.StringIO()
    csv.writer(file).writerows([("title", "body"), *(("t", body) for body in bodies)])
    assert read(file.getvalue()) == [Draft("t", body) for body in bodies]


@pytest.mark.parametrize(
    "content",
    [
        '{"title": "a", "body_markdown": "*b* &lt;"}',
        "Title,BodyMarkdown\na,*b* &lt;",
        "Title,Body,Body Markdown,CreationDate\na,<p>c</p>,*b* &lt;,",
        json.dumps(
            {"items": [{"title": "a", "body": "<p>c</p>", "body_markdown": "*b* &amp;lt;"}]}
        ),
    ],
)
def test_a_markdown_body_is_read_and_preferred(content):
    assert read(content, needs_body=True) == [Draft("a", "*b* &lt;")]


@pytest.mark.parametrize(
    "content",
    ["title,text\na,b\n", '{"title": "a", "text": "b"}\n', '{"items": [{"title": "a"}]}'],
)
def test_a_file_without_a_body_field_is_refused_only_where_bodies_are_needed(content):
    assert read(content) == [Draft("a")]
    with pytest.raises(AskgradeError, match=r"no body field.*body or body_markdown"):
        next(read_drafts(io.BytesIO(content.encode()), needs_body=True))


def test_one_record_with_a_body_field_is_enough():
    lines = '{"title": "a"}\nbad\n{"title": "b", "body": ""}\n{"title": "c"}'
    assert outline(read(lines, needs_body=True)) == ["a", 2, "b", "c"]


@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"items": [{"answer_id": 3, "question_id": 9, "body": "b"}]}),
        json.dumps(ITEM | {"answer_id": 3}),
        json.dumps({"items": [{"post_id": 3, "post_type": "answer", "body": "b"}]}),
        "Id,PostTypeId,Title,Body\n3,2,,b",
    ],
)
def test_an_answer_is_not_taken_for_a_question(content):
    [record] = read(content, needs_body=True)
    assert "is an answer" in record.error


def test_recorded_api_pages_are_read_from_their_markdown(real_dumps):
    api = real_dumps.parent / "api"
    if not api.is_dir():
        pytest.skip("There are no recorded API pages beside the real dumps")
    for name in ("questions-with-closings.json", "questions-with-a-migration.json"):
        page = (api / name).read_bytes()
        assert [(draft.id, draft.body, draft.is_html) for draft in read(page, needs_body=True)] == [
            (item["question_id"], html.unescape(item["body_markdown"]), False)
            for item in json.loads(page)["items"]
        ]
    with pytest.raises(AskgradeError, match="available in 85909 seconds"):
        read((api / "error-quota-spent.json").read_bytes())
