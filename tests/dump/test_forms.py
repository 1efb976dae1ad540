"""Each form of a dump loads as its clean twin does."""

import csv
import gzip
import re
from datetime import datetime, timedelta

import duckdb
import py7zr
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from askgrade.dump.columns import TABLES
from askgrade.dump.load import load_dump
from askgrade.errors import AskgradeError
from tests.dump.rewriting import BZIP2, LZMA, attributes, loaded, pack, write_csv, write_files

SITE = "beer.stackexchange.com"


def test_the_clean_form_holds_what_a_plain_xml_parser_reads(files, twin):
    read = {"integer": int, "time": datetime.fromisoformat, "flag": "True".__eq__, "text": str}
    for table, kinds in TABLES.items():
        rows = attributes(files[table.title().replace("_", "") + ".xml"])
        assert rows
        assert twin[table] == [
            {name: read[kind](row[name]) if row.get(name) else None for name, kind in kinds.items()}
            | {"RowNumber": number}
            for number, row in enumerate(rows, start=1)
        ]


def in_folder(files, name="inner"):
    return {f"{name}/{file}": content for file, content in files.items()}


def archive_a_table(folder, files):
    for name, content in files.items():
        pack(folder / f"{SITE}-{name[:-4]}.7z", {name: content}, BZIP2)
    return folder


def several_blocks(folder, files):
    for number, (name, content) in enumerate(files.items()):
        mode, filters = "a" if number else "w", BZIP2 if number % 2 else None
        with py7zr.SevenZipFile(folder / f"{SITE}.7z", mode, filters=filters) as archive:
            archive.writestr(content, name)
    return folder


def nested(folder, files, outer):
    inner = pack(folder.parent / "inner.7z", files)
    return pack(folder / outer, {f"{SITE}.7z": inner.read_bytes(), "license.txt": b"CC"})


PACKAGINGS = {
    "LZMA2": lambda to, files: pack(to / f"{SITE}.7z", files),
    "BZip2": lambda to, files: pack(to / f"{SITE}.7z", {"a.txt": b"CC"} | files, BZIP2),
    "LZMA": lambda to, files: pack(to / f"{SITE}.7z", files, LZMA),
    "zip": lambda to, files: pack(to / f"{SITE}.zip", files),
    "a folder with the archive": lambda to, files: pack(to / f"{SITE}.7z", files).parent,
    "an archive a table": archive_a_table,
    "an archive of several blocks": several_blocks,
    "a folder in the archive": lambda to, files: pack(to / "x.7z", in_folder(files, SITE)),
    "a folder in the folder": lambda to, files: write_files(to, in_folder(files, SITE)),
    "an archive in a .7z": lambda to, files: nested(to, files, "download.7z"),
    "an archive in a .zip": lambda to, files: nested(to, files, "download.zip"),
    "unpacked beside its archive": lambda to, files: write_files(
        pack(to / SITE / f"{SITE}.7z", files).parent, files
    ),
}


@pytest.mark.parametrize("form", PACKAGINGS)
def test_packaging_changes_nothing_and_names_the_site(form, files, twin, folder, cache):
    dump = PACKAGINGS[form](folder, files)
    assert loaded(dump, cache) == twin
    assert set(load_dump(str(dump), cache)["site"].to_pylist()) == {SITE}
    assert {path.stem for path in cache.rglob("*")} == {"load", *TABLES}


def utf16(xml, order):
    return ("\ufeff" + xml.decode().replace("utf-8", "utf-16", 1)).encode(f"utf-16-{order}")


REWRITES = {
    "lower-case names": lambda name, xml: (name.lower(), xml),
    "upper-case names": lambda name, xml: (name.upper(), xml),
    "with deleted": lambda name, xml: (name.replace("Posts", "PostsWithDeleted"), xml),
    "gzipped": lambda name, xml: (name + ".gz", gzip.compress(xml)),
    "a UTF-8 mark": lambda name, xml: (name, b"\xef\xbb\xbf" + xml),
    "CRLF": lambda name, xml: (name, xml.replace(b"\n", b"\r\n")),
    "one line": lambda name, xml: (name, re.sub(rb"\n *", b"", xml)),
    "UTF-16LE": lambda name, xml: (name, utf16(xml, "le")),
    "UTF-16BE": lambda name, xml: (name, utf16(xml, "be")),
    "a licence": lambda name, xml: (name, xml.replace(b"?>", b"?><!--\n<a>CC</a>\n-->", 1)),
    "comments": lambda name, xml: (name, xml.replace(b"<row", b"<!-- a > b --><row")),
    "rows in comments": lambda name, xml: (
        name,
        xml.replace(b"<row", b'<!-- <row Id="0"/> --><row') + b"<!-- <row> </posts> -->",
    ),
    "closing tags": lambda name, xml: (name, xml.replace(b"/>", b"></row>")),
    "a bare >": lambda name, xml: (name, xml.replace(b"&gt;", b">")),
    "new attributes": lambda name, xml: (name, xml.replace(b"<row ", b'<row Mood="calm" ')),
    "days alone": lambda name, xml: (name, xml.replace(b"T00:00:00.000", b"")),
    "empty numbers": lambda name, xml: (
        name,
        xml.replace(b'PostTypeId="2"', b'PostTypeId="2" ViewCount=""'),
    ),
}


@pytest.mark.parametrize("form", REWRITES)
def test_the_spelling_of_the_xml_changes_nothing(form, files, twin, folder, cache):
    rewritten = dict(REWRITES[form](name, xml) for name, xml in files.items())
    assert rewritten != files
    assert loaded(write_files(folder, rewritten | {"readme.txt": b"Hello"}), cache) == twin


def dates_as(pattern, hours=0):
    def cell(name, value):
        if not name.endswith("Date"):
            return value
        return (datetime.fromisoformat(value) + timedelta(hours=hours)).strftime(pattern)

    return {"cell": cell}


EXPORTS = {
    "plain": {},
    "Data Explorer": {"quoting": csv.QUOTE_ALL, **dates_as("%Y-%m-%d %H:%M:%S.%f")},
    "semicolons and a mark": {"delimiter": ";", "encoding": "utf-8-sig"},
    "tabs in UTF-16": {"delimiter": "\t", "encoding": "utf-16"},
    "spaced headings": {"heading": lambda name: re.sub("(?=[A-Z])", " ", name).upper()},
    "a title above": {"above": "Title,Our export\n\n"},
    "empty rows": {"between": ",,\r\n\r\n"},
    "ids as 12.0": {"cell": lambda name, value: value + ".0" * name.endswith("Id")},
    "a zone": dates_as("%Y-%m-%dT%H:%M:%S.%f+02:00", hours=2),
    "day first": dates_as("%d/%m/%Y %H:%M:%S.%f"),
    "month first": dates_as("%m/%d/%Y %I:%M:%S.%f %p"),
    "month names": dates_as("%d %b %Y %H:%M:%S.%f"),
}


@pytest.mark.parametrize("form", EXPORTS)
def test_csv_as_people_save_it_changes_nothing(form, files, twin, folder, cache):
    for name in ("Posts", "Votes", "Badges"):
        write_csv(folder / f"{name}.csv", attributes(files[f"{name}.xml"]), **EXPORTS[form])
    tables = loaded(folder, cache)
    assert all(tables[table] == twin[table] for table in ("posts", "votes", "badges"))


@pytest.mark.parametrize("wrap", ["loose", "gzipped", "archived"])
def test_parquet_with_other_types_changes_nothing(wrap, twin, folder, cache):
    posts = pa.Table.from_pylist(twin["posts"])
    other = {"OwnerUserId": pa.float64(), "Id": pa.int32(), "Score": pa.string()}
    other |= {"CreationDate": pa.timestamp("ns", "Asia/Tokyo"), "Body": pa.large_string()}
    columns = {n.lower(): posts[n].cast(other.get(n, posts[n].type)) for n in posts.column_names}
    pq.write_table(pa.table(columns), file := folder / "posts.parquet")
    if wrap == "gzipped":
        write_files(folder, {"posts.parquet.gz": gzip.compress(file.read_bytes())})
    if wrap == "archived":
        pack(folder / "site.7z", {file.name: file.read_bytes()})
    if wrap != "loose":
        file.unlink()
    assert loaded(folder, cache)["posts"] == twin["posts"]


@pytest.mark.parametrize("name", ["Posts.xml", "my questions.xml"])
def test_posts_alone_leave_the_other_tables_empty(name, files, twin, folder, cache):
    write_files(folder, {name: files["Posts.xml"]})
    assert loaded(folder / name, cache) == {t: [] for t in TABLES} | {"posts": twin["posts"]}
    assert pq.read_schema(cache / "load/badges.parquet").field("TagBased").type == pa.bool_()


def test_an_export_without_post_types_or_vote_ids_gets_them(folder, cache):
    exports = {
        "QueryResults (2).csv": b"Id,Title,ParentId,CreationDate\n"
        b"7,Why?,,2020-01-01\n8,,7,2020-01-02\nId,Title,ParentId,CreationDate\n",
        "Votes.csv": b"PostId,VoteTypeId\n7,2\n7,3\n",
    }
    tables = loaded(write_files(folder, exports), cache)
    assert [(row["Id"], row["PostTypeId"]) for row in tables["posts"]] == [(7, 1), (8, 2)]
    assert [row["Id"] for row in tables["votes"]] == [1, 2]


def test_spaces_after_commas_go_only_where_the_header_has_them(folder, cache):
    for comma, expected in ((b", ", "code"), (b",", "    code")):
        header = comma.join([b"Id", b"PostTypeId", b"CreationDate", b"Body"])
        write_files(folder, {"Posts.csv": header + b"\n1e+05,1,2020-01-01,    code\n"})
        [row] = loaded(folder, cache)["posts"]
        assert (row["Id"], row["Body"]) == (100_000, expected)


def test_odd_characters_in_paths_are_no_trouble(files, twin, tmp_path):
    odd = tmp_path / 'l\'été [2] "x" #1 *?%s'
    assert loaded(pack(odd / "a b.7z", files), odd / "ca'che") == twin
    assert loaded(write_files(odd / "[xml]", files), odd / "ca'che") == twin


def test_real_dumps_have_the_rows_that_a_separate_reading_counted(real_dumps, cache):
    with (real_dumps / "expected.csv").open() as file:
        for expected in csv.DictReader(file):
            for row in load_dump(str(real_dumps / expected["dump"]), cache).to_pylist():
                assert row["rows_read"] == int(expected[row["table_name"].replace("_", "")])
                assert not row["is_synthetic"]


@pytest.mark.parametrize("wrap", ["", "site.zip", "site.7z"])
def test_a_folder_of_parquet_parts_is_one_table(wrap, files, twin, folder, cache):
    parts = {"Users.xml": files["Users.xml"], "votes.parquet/_SUCCESS": b""}
    for table, name in (("posts", "posts/{}.parquet"), ("votes", "votes.parquet/part-{}.parquet")):
        for number, rows in enumerate([twin[table][:9], twin[table][9:]]):
            rows = pa.Table.from_pylist(rows).drop_columns("RowNumber")
            pq.write_table(rows, sink := pa.BufferOutputStream())
            parts[name.format(number)] = sink.getvalue().to_pybytes()
    parts["posts/_temporary/9.parquet"] = b"unfinished"
    tables = loaded(pack(folder / wrap, parts) if wrap else write_files(folder, parts), cache)
    assert all(tables[table] == twin[table] for table in ("posts", "votes", "users"))


def test_a_partitioned_table_takes_columns_from_its_folders(folder, cache):
    duckdb.sql(
        "from values (7, 1, 5, date '2020-01-01'), (8, 2, null, date '2020-01-02') "
        "as posts(Id, PostTypeId, OwnerUserId, CreationDate)"
    ).write_parquet(str(folder / "posts"), partition_by=["PostTypeId", "OwnerUserId"])
    for dump in (folder, folder / "posts"):
        posts = loaded(dump, cache)["posts"]
        found = [(row["Id"], row["PostTypeId"], row["OwnerUserId"]) for row in posts]
        assert found == [(7, 1, 5), (8, 2, None)]


@pytest.mark.parametrize(
    "epoch", ["1970-01-01", "1969-12-31 16:00", "1/1/1970 1:00", "0", "0000-00-00", "1900-01-01"]
)
def test_an_export_that_writes_zero_for_null_changes_nothing(epoch, twin, folder, cache):
    for table, kinds in TABLES.items():
        nulls = {name: 0 for name in kinds if name.endswith("Id")}
        nulls |= {name: epoch for name in kinds if kinds[name] == "time"}
        with (folder / f"{table}.csv").open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, kinds, extrasaction="ignore")
            writer.writeheader()
            for row in twin[table]:
                writer.writerow(nulls | {k: v for k, v in row.items() if v is not None})
    assert loaded(folder, cache) == twin


def test_a_parent_of_zero_does_not_make_an_answer(folder, cache):
    export = b"Id,Title,ParentId,CreationDate\n7,Why?,0,2020-01-01\n8,How?,NULL,2020-01-01\n"
    posts = loaded(write_files(folder, {"Posts.csv": export}), cache)["posts"]
    assert [row["PostTypeId"] for row in posts] == [1, 1]


@pytest.mark.parametrize(
    ("name", "site"),
    [
        ("asp.net questions.xml", "dump"),
        ("amazon.com.xml", "dump"),
        ("stackoverflow.com asp.net.xml", "stackoverflow.com"),
        ("ru.meta.stackoverflow.com-Posts.xml", "ru.meta.stackoverflow.com"),
        ("MathOverflow.net.xml", "mathoverflow.net"),
    ],
)
def test_only_a_host_of_the_network_names_the_site(name, site, files, folder, cache):
    write_files(folder, {name: files["Posts.xml"]})
    assert load_dump(str(folder / name), cache)["site"][0].as_py() == site


def test_a_late_windows_1252_accent_is_read_or_else_named(folder, cache):
    def export(before):
        rows = ["Id,Title,CreationDate", *[f"1,{'x' * 999},2020-01-01"] * before, "2,€5,2020-01-01"]
        return write_files(folder, {"Posts.csv": "\r\n".join(rows).encode("cp1252")})

    assert loaded(export(3000), cache)["posts"][-1]["Title"] == "€5"
    with pytest.raises(AskgradeError, match="row 5,001: column Title is not UTF-8"):
        loaded(export(5000), cache)


def test_a_spreadsheets_million_empty_rows_are_passed_over(folder, cache):
    rows = b"Id,Title,CreationDate\n1,a,2020-01-01\n" + (b"," * 40 + b"\r\n") * 1_000_000
    assert len(loaded(write_files(folder, {"Posts.csv": rows}), cache)["posts"]) == 1


def test_a_csv_far_longer_than_the_limit_of_a_row_loads_whole(folder, cache):
    rows = "Id,Title,CreationDate\n" + f"1,{'é' * 5_000_000},2020-01-01\n" * 4
    posts = loaded(write_files(folder, {"Posts.csv": rows.encode()}), cache)["posts"]
    assert [len(row["Title"]) for row in posts] == [5_000_000] * 4
