"""Bad input is refused with its place, and never loads as a smaller dump."""

import gzip
import io
import threading
import zipfile
from datetime import UTC, datetime, timedelta

import py7zr
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from tqdm import TMonitor

from askgrade.dump.columns import TABLES
from askgrade.dump.load import load_dump
from askgrade.errors import AskgradeError
from tests.dump.rewriting import BZIP2, LZMA, LZMA2, pack, post, posts_xml, write_files

THREE = posts_xml(post(1), post(2), post(3))
HEADER = b"Id,PostTypeId,CreationDate,Title\n1,1,2020-01-01,a\n"


def second(row):
    return posts_xml(post(1), row, post(3))


def parquet(**columns):
    pq.write_table(pa.table(columns), file := io.BytesIO())
    return file.getvalue()


DAMAGE = [
    ("Posts.xml", b"", "not a dump's XML"),
    ("Posts.xml", b"<html><body>Not found</body></html>", "root element is <html>"),
    ("Posts.xml", THREE.replace(b"posts>", b"users>"), "root element is <users>"),
    ("Posts.xml", b"<posts />", "has no rows"),
    ("Posts.xml", THREE[:-8], "row 3: the file is cut short"),
    ("Posts.xml", THREE[:-30], "row 3: the file is cut short"),
    ("Posts.xml", THREE + THREE, "row 4: ill-formed"),
    ("Posts.xml", THREE + b"\0\0", "follows </posts>"),
    ("Posts.xml", THREE.decode().encode("utf-16")[:-1], "damaged or cut short.*utf-16"),
    ("Posts.xml", second(post(2)[:30]), "row 2: ill-formed"),
    ("Posts.xml", second(post(2)[30:]), "row 2: ill-formed"),
    ("Posts.xml", second("\0" * 99), "row 2: ill-formed"),
    ("Posts.xml", second(post(2, 'Id="9"')), "row 2: ill-formed"),
    ("Posts.xml", second(post(2).replace("row", "rwo")), "row 2: ill-formed"),
    ("Posts.xml", second(post(2).replace("row ", "row")), "row 2: ill-formed"),
    ("Posts.xml", second(post(2).replace("row ", "row\f ")), "row 2: ill-formed"),
    (
        "Posts.xml",
        second(post(2).replace("2020", "0000")),
        "row 2: column CreationDate is empty, or holds",
    ),
    ("Posts.xml", b"<?xml " + post(0).encode() + THREE, "not a dump's XML"),
    ("Posts.xml", second(post(2, 'Title="caf\udce9"')), "row 2: ill-formed.*utf-8"),
    ("Posts.xml", second(post(2, 'Title="&secret;"')), "row 2: ill-formed.*secret"),
    ("Posts.xml", b'<!DOCTYPE posts [<!ENTITY a "b">]><posts></posts>', "DOCTYPE"),
    ("Posts.xml", second(post(2, 'Score="many"')), "row 2: column Score: 'many'"),
    ("Posts.xml", second(post(2, 'ClosedDate="2020-02-30"')), "row 2: column ClosedDate"),
    ("Posts.xml", second(post("")), "row 2: column Id is empty"),
    ("Posts.xml", second('<row Id="2" PostTypeId="1"/>'), "row 2: column CreationDate is empty"),
    ("Posts.xml.gz", gzip.compress(THREE, mtime=0)[:-9], "damaged or cut short"),
    ("Posts.csv", HEADER + b'2,1,2020-01-01,"cut', "row on line 3 is cut short"),
    ("Posts.csv", HEADER.decode().encode("utf-16")[:-1], "UTF-16 that is damaged"),
    ("Posts.csv", HEADER + b"\n2,1", "row 2: on line 4, it has 2 cells"),
    ("Posts.csv", HEADER + b"2,1,2020-01-01,a,b", "row 2: on line 3, it has 5 cells"),
    (
        "Posts.csv",
        HEADER + "2,1,2020-01-01,Пиво".encode("cp1251"),
        "row 2: column Title is not UTF-8",
    ),
    ("Posts.csv", HEADER + b"2,1,18/04/25,a", "row 2: .* may mean 2018-04-25 or 2025-04-18"),
    (
        "Posts.csv",
        b'Id,"Title"x,CreationDate\n1,a,2020-01-01',
        "on line 1 .* has a stray quote",
    ),
    ("Posts.xml", b"<posts><row><Id>1</Id></row></posts>", "row 1: it has the child element <Id>"),
    ("Posts.xml", b"<data>\n<post>\n<id>1</id></post></data>", "row 1: it has the child element"),
    ("Posts.xml", second('<row Id="2"><Body>a</Body></row>'), "row 2: .*child element <Body>"),
    ("Posts.xml", second("<!-- never closed"), "cut short"),
    ("site.7z.001", b"7z", "one volume of a split archive. Unpack the first"),
    ("site.zip.002", b"PK", "one volume of a split archive"),
    ("Posts.csv", HEADER + b"2,1,03/07/2020,a", "row 2: .* may mean 2020-03-07 or 2020-07-03"),
    ("Posts.csv", HEADER + b"2.5,1,2020-01-01,a", "row 2: column Id: '2.5'"),
    ("Posts.csv", b"Id,Title\n1,a\n", "no column CreationDate"),
    ("Posts.csv", b"Id,Title,ID\n1,a,2\n", "two Id columns"),
    ("Posts.csv", b"1,1,2020-01-01\n", "no header"),
    ("Posts.parquet", parquet(Id=[1])[:-5], "not a whole Parquet file"),
    ("Posts.parquet", parquet(Title=["a"]).replace(b"Title", b"T\xfftle"), "not a whole Parquet"),
    ("Posts.parquet", parquet(Id=[[1]], PostTypeId=[1], CreationDate=["2020-01-01"]), "Id holds"),
    ("Posts.7z", THREE, "damaged, cut short or not an archive"),
    ("Posts.zip", THREE, "damaged, cut short or not an archive"),
]


@pytest.mark.parametrize(("name", "content", "message"), DAMAGE, ids=[case[2] for case in DAMAGE])
def test_damage_is_named_with_its_file_and_place(name, content, message, folder, cache):
    with pytest.raises(AskgradeError, match=f"{name}.*{message}"):
        load_dump(str(write_files(folder, {name: content})), cache)


def test_a_row_is_numbered_rightly_many_blocks_into_a_file(folder, cache):
    rows = [post(number, f'Body="{"x" * 500}"') for number in range(1, 15_001)]
    rows[14_320] = post(1, 'Score="?"')
    with pytest.raises(AskgradeError, match="row 14,321: column Score"):
        load_dump(str(write_files(folder, {"Posts.xml": posts_xml(*rows)})), cache)


@pytest.mark.parametrize("filters", [LZMA, LZMA2, BZIP2], ids=["LZMA", "LZMA2", "BZip2"])
@pytest.mark.parametrize("is_cut", [True, False], ids=["cut", "flipped"])
def test_a_damaged_archive_is_refused(filters, is_cut, files, folder, cache):
    archive = pack(folder / "site.7z", files, filters)
    content = bytearray(archive.read_bytes())
    content[len(content) // 2] ^= 1
    archive.write_bytes(content[: len(content) // 2] if is_cut else content)
    with pytest.raises(AskgradeError, match=r"site\.7z"):
        load_dump(str(archive), cache)


@pytest.mark.parametrize("filters", [LZMA, LZMA2], ids=["LZMA", "LZMA2"])
def test_damage_early_in_a_long_member_stops_the_unpacking(filters, folder, cache):
    xml = posts_xml(post(""), post(2, f'Body="{"x" * 999}"') * 40_000)
    threads = set(threading.enumerate())
    with pytest.raises(AskgradeError, match="row 1: column Id"):
        load_dump(str(pack(folder / "a.7z", {"Posts.xml": xml}, filters)), cache)
    assert all(isinstance(new, TMonitor) for new in set(threading.enumerate()) - threads)


def test_an_empty_member_is_damage_and_not_a_missing_table(folder, cache):
    with pytest.raises(AskgradeError, match=r"Votes\.xml: it is not a dump's XML"):
        load_dump(str(pack(folder / "a.7z", {"Posts.xml": THREE, "Votes.xml": b""})), cache)


def test_an_archive_with_a_password_says_so(folder, cache):
    with py7zr.SevenZipFile(folder / "a.7z", "w", password="x") as archive:
        archive.writestr(THREE, "Posts.xml")
    with pytest.raises(AskgradeError, match="needs a password"):
        load_dump(str(folder), cache)


def test_a_wrong_path_and_a_folder_without_posts_say_what_to_name(folder, cache):
    with pytest.raises(AskgradeError, match=r"no dump at .*absent\. Name a site's"):
        load_dump(str(folder / "absent"), cache)
    with pytest.raises(AskgradeError, match=r"holds no posts\. Name a site's"):
        load_dump(str(write_files(folder, {"Users.xml": b"<users/>"})), cache)


@pytest.mark.parametrize("form", ["archives", "folders", "in an archive", "unnamed folders"])
def test_two_sites_are_both_named(form, folder, cache):
    sites = ["beer.meta.stackexchange.com", "beer.stackexchange.com"]
    sites = ["meta", "site"] if form == "unnamed folders" else sites
    files = {f"{site}/Posts.xml": THREE for site in sites}
    if form == "archives":
        files = {f"{site}.7z": b"never opened" for site in sites}
    if form == "in an archive":
        pack(folder / "download.7z", files)
    else:
        write_files(folder, files)
    with pytest.raises(AskgradeError, match=f"more than one .*{sites[0]}.*{sites[1]}"):
        load_dump(str(folder), cache)


def test_archives_nest_three_deep_and_no_deeper(folder, cache):
    archive = pack(folder / "1.zip", {"Posts.xml": THREE})
    for depth in (2, 3, 4):
        assert load_dump(str(archive), cache)["rows_read"][0].as_py() == 3
        archive = pack(folder / f"{depth}.zip", {archive.name: archive.read_bytes()})
    with pytest.raises(AskgradeError, match="limit of 3 archives"):
        load_dump(str(archive), cache)


def test_a_member_whose_name_climbs_out_is_not_written_there(folder, cache, tmp_path):
    inner = pack(folder / "inner.zip", {"Posts.xml": THREE})
    with zipfile.ZipFile(folder / "outer.zip", "w") as outer:
        outer.writestr("../../escaped.zip", inner.read_bytes())
    assert load_dump(str(folder / "outer.zip"), cache)["rows_read"][0].as_py() == 3
    assert not list(tmp_path.rglob("escaped*"))


@pytest.mark.parametrize(
    ("table", "column"),
    [(table, name) for table in TABLES for name, kind in TABLES[table].items() if kind == "time"],
)
def test_a_time_over_a_day_ahead_is_refused_with_its_row(table, column, folder, cache):
    now = datetime.now(UTC).replace(tzinfo=None)
    rows = {"Id": [1, 2, 3], "PostTypeId": [1] * 3, "CreationDate": [now] * 3}
    rows[column] = [now + timedelta(hours=hours) for hours in (23, 25, 900_000)]
    write_files(folder, {"posts.parquet": parquet(Id=[1], PostTypeId=[1], CreationDate=[now])})
    write_files(folder, {f"{table}.parquet": parquet(**rows)})
    with pytest.raises(AskgradeError, match=f"{table}.parquet, row 2: column {column}: .* future"):
        load_dump(str(folder), cache)


def test_a_split_archive_is_passed_over_only_once_its_table_is_there(folder, cache):
    write_files(folder, {"Posts.xml": THREE, "superuser.com-Votes.7z.001": b"7z"})
    with pytest.raises(AskgradeError, match=r"Votes\.7z\.001 is one volume"):
        load_dump(str(folder), cache)
    load_dump(str(write_files(folder, {"Votes.xml": b"<votes/>"})), cache)
    with pytest.raises(AskgradeError, match=r"a\.z01 is one volume"):
        load_dump(str(write_files(folder / "zip", {"a.z01": b"PK", "a.zip": b"PK"})), cache)


def test_damage_in_a_parquet_part_is_placed_within_that_part(folder, cache):
    for year, day in ((2022, "2022-01-01"), (2023, "soon")):
        part = parquet(Id=[year], PostTypeId=[1], CreationDate=[day])
        write_files(folder, {f"posts/{year}.parquet": part})
    with pytest.raises(AskgradeError, match=r"posts/2023\.parquet, row 1: column CreationDate"):
        load_dump(str(folder), cache)
