"""What a load reports and leaves in the cache, and the disk and memory that it needs."""

import gzip
import os
import subprocess
import sys

import pyarrow.parquet as pq
import pytest

from askgrade.dump.load import dump_fingerprint, load_dump
from askgrade.errors import AskgradeError
from tests.dump.rewriting import loaded, post, posts_xml, write_files

ONE_POST = {"Posts.xml": posts_xml(post(1))}
posix_only = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's resource limits")


def load_in_a_process(dump, cache, setup):
    script = (
        "import resource, sys, pathlib\n"
        "from askgrade.dump.load import AskgradeError, load_dump\n"
        f"{setup}\n"
        "try: load_dump(sys.argv[1], pathlib.Path(sys.argv[2]))\n"
        "except AskgradeError as error: print(error)\n"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    command = [sys.executable, "-c", script, dump, cache]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_report_describes_each_table(tiny_dump, folder, cache, monkeypatch):
    assert all(load_dump(str(tiny_dump), cache)["is_synthetic"].to_pylist())
    monkeypatch.chdir(write_files(folder, ONE_POST))
    posts, users, *others = load_dump(".", cache).drop_columns("fingerprint").to_pylist()
    shared = {"dump": str(folder), "site": "dump", "is_synthetic": False}
    assert posts == {"table_name": "posts", "source_file": "Posts.xml", "rows_read": 1} | shared
    assert users == {"table_name": "users", "source_file": None, "rows_read": 0} | shared
    assert len(others) == 6
    assert loaded(".", cache)["users"] == []


@pytest.mark.parametrize("change", ["a touch", "a new table"])
def test_a_changed_dump_has_a_new_fingerprint(change, folder, cache):
    before = load_dump(str(write_files(folder, ONE_POST)), cache)
    if change == "a touch":
        os.utime(folder / "Posts.xml", (1, 1))
    else:
        write_files(folder, {"Tags.xml": b"<tags/>"})
    assert load_dump(str(folder), cache)["fingerprint"] != before["fingerprint"]


def test_the_fingerprint_is_known_without_loading(folder, cache, monkeypatch):
    monkeypatch.chdir(write_files(folder, ONE_POST))
    fingerprint = dump_fingerprint(".", cache)
    assert not cache.exists()
    assert load_dump(str(folder), cache)["fingerprint"][0].as_py() == fingerprint
    for absent in ("absent", "http://127.0.0.1/site.7z"):
        with pytest.raises(AskgradeError, match="no dump at"):
            dump_fingerprint(absent, cache)


def test_another_warehouses_cache_is_not_taken_for_the_dump(tiny_dump, folder, cache):
    load_dump(str(tiny_dump), folder / "other.cache")
    with pytest.raises(AskgradeError, match="holds no posts"):
        load_dump(str(folder), cache)
    assert len(loaded(write_files(folder / "site", ONE_POST).parent, cache)["posts"]) == 1


def test_a_load_replaces_whatever_an_earlier_one_left(tiny_dump, twin, cache):
    write_files(cache / "load", {"votes.parquet": b"{", "scratch/posts.copy": b"{", "old": b""})
    assert loaded(tiny_dump, cache) == twin


def test_a_cache_inside_the_dumps_folder_is_not_taken_for_a_second_dump(folder):
    write_files(folder / "site", ONE_POST)
    assert loaded(folder, folder / "cache") == loaded(folder, folder / "cache")


@posix_only
def test_a_full_disk_says_so(tiny_dump, cache):
    limit = "resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))"
    result = load_in_a_process(tiny_dump, cache, limit)
    assert (result.stdout[:16], result.stderr) == ("The disk is full", "")


def gzipped(head, megabyte, times, tail=b""):
    return gzip.compress(head) + gzip.compress(megabyte) * times + gzip.compress(tail)


@posix_only
@pytest.mark.parametrize(
    ("name", "head", "filler"),
    [
        ("Posts.xml.gz", b'<posts><row Body="', b"x"),
        ("Posts.csv.gz", b"Id,Body\n1,", b"x"),
        ("Posts.csv.gz", b"Id,Body\n1,", b'"' + b"x" * 99 + b'\n",'),
    ],
    ids=["XML", "a CSV line", "CSV cells"],
)
def test_a_row_of_gigabytes_is_refused_in_little_memory(name, head, filler, folder, cache):
    write_files(folder, {name: gzipped(head, filler * (2**20 // len(filler)), 4000)})
    limit = "resource.setrlimit(resource.RLIMIT_CPU, (20, 20))"
    message, peak_kb = load_in_a_process(folder, cache, limit).stdout.splitlines()
    assert "passes the limit of 16 MiB" in message
    assert int(peak_kb) < 500_000


@posix_only
def test_a_dump_larger_than_the_memory_used_loads_in_modest_row_groups(folder, cache):
    megabyte = post(1, f'Body="{"x" * 10_000}"').encode() * 100
    write_files(folder, {"Posts.xml.gz": gzipped(b"<posts>", megabyte, 700, b"</posts>")})
    assert int(load_in_a_process(folder, cache, "").stdout) < 600_000
    metadata = pq.read_metadata(cache / "load/posts.parquet")
    assert metadata.num_rows == 70_000
    assert metadata.row_group(0).total_byte_size < 32 << 20
