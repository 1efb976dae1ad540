"""Rewrites a folder of XML into other forms of dump, and reads back what was loaded."""

import csv
import zipfile
from xml.etree import ElementTree

import py7zr
import pyarrow.parquet as pq

from askgrade.dump.load import load_dump

BZIP2 = [{"id": py7zr.FILTER_BZIP2}]
LZMA = [{"id": py7zr.FILTER_LZMA, "preset": 1}]
LZMA2 = [{"id": py7zr.FILTER_LZMA2, "preset": 1}]


def loaded(dump, cache):
    """Every table's rows, by table name."""
    load_dump(str(dump), cache)
    return {file.stem: pq.ParquetFile(file).read().to_pylist() for file in cache.glob("load/*")}


def contents(folder):
    return {file.name: file.read_bytes() for file in sorted(folder.glob("*.xml"))}


def attributes(xml):
    return [row.attrib for row in ElementTree.fromstring(xml)]


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def pack(archive, files, filters=LZMA2):
    archive.parent.mkdir(parents=True, exist_ok=True)
    is_zip = archive.suffix == ".zip"
    with (
        zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED)
        if is_zip
        else py7zr.SevenZipFile(archive, "w", filters=filters)
    ) as packed:
        for name, content in files.items():
            packed.writestr(*((name, content) if is_zip else (content, name)))
    return archive


def write_csv(
    file, rows, heading=str, cell=lambda name, value: value, above="", between="", **options
):
    names = sorted({name for row in rows for name in row})
    with file.open("w", newline="", encoding=options.pop("encoding", "utf-8")) as text:
        text.write(above)
        writer = csv.writer(text, **options)
        cells = ([cell(n, row[n]) if row.get(n) else "" for n in names] for row in rows)
        for line in (map(heading, names), *cells):
            writer.writerow(line)
            text.write(between)


def post(number, rest=""):
    return f'  <row Id="{number}" PostTypeId="1" CreationDate="2020-01-02T03:04:05.678" {rest}/>\n'


def posts_xml(*rows):
    text = f'<?xml version="1.0" encoding="utf-8"?>\n<posts>\n{"".join(rows)}</posts>'
    return text.encode(errors="surrogateescape")
