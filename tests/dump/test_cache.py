"""What a load leaves in the cache, after success, failure, a kill or a full disk."""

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
        "import os, resource, sys, pathlib\n"
        "from askgrade.dump.load import AskgradeError, load_dump\n"
        f"{setup}\n"
        "try: load_dump(sys.argv[1], pathlib.Path(sys.argv[2]))\n"
        "except AskgradeError as error: print(error)\n"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    command = [sys.executable, "-c", script, dump, cache]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def snapshot(cache):
    return {path: path.stat().st_mtime_ns for path in cache.rglob("*")}


def test_the_report_describes_each_table(tiny_dump, folder, cache, monkeypatch):
    assert all(load_dump(str(tiny_dump), cache)["is_synthetic"].to_pylist())
    monkeypatch.chdir(write_files(folder, ONE_POST))
    posts, users, *others = load_dump(".", cache).drop_columns("fingerprint").to_pylist()
    shared = {"dump": str(folder), "site": "dump", "is_synthetic": False}
    assert posts == {"table_name": "posts", "source_file": "Posts.xml", "rows_read": 1} | shared
    assert users == {"table_name": "users", "source_file": None, "rows_read": 0} | shared
    assert len(others) == 6
    assert loaded(".", cache)["users"] == []


def test_an_unchanged_dump_is_not_read_again(folder, cache):
    report = load_dump(str(write_files(folder, ONE_POST)), cache)
    before = snapshot(cache)
    assert load_dump(str(folder), cache) == report
    assert snapshot(cache) == before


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


@pytest.mark.parametrize("victim", ["load/votes.parquet", "load.json"])
def test_a_spoilt_cache_is_made_again(victim, tiny_dump, twin, cache):
    load_dump(str(tiny_dump), cache)
    (cache / victim).write_bytes(b"{")
    assert loaded(tiny_dump, cache) == twin


def test_a_cache_inside_the_dumps_folder_is_not_taken_for_a_second_dump(folder):
    write_files(folder / "site", ONE_POST)
    assert loaded(folder, folder / "cache") == loaded(folder, folder / "cache")


def test_a_failed_load_leaves_the_earlier_one_as_it_was(tiny_dump, files, folder, cache):
    load_dump(str(tiny_dump), cache)
    before = snapshot(cache)
    with pytest.raises(AskgradeError, match="Votes"):
        load_dump(str(write_files(folder, files | {"Votes.xml": b"<votes>"})), cache)
    assert snapshot(cache) == before


@posix_only
@pytest.mark.parametrize("renames", [0, 1, 2])
def test_a_load_killed_while_it_swaps_files_is_redone(renames, tiny_dump, twin, folder, cache):
    load_dump(str(tiny_dump), cache)
    die = (
        f"steps = iter([os.rename] * {renames} + [lambda *_: os._exit(9)])\n"
        "pathlib.Path.rename = lambda old, new: next(steps)(old, new)"
    )
    assert load_in_a_process(write_files(folder, ONE_POST), cache, die).returncode == 9
    assert loaded(tiny_dump, cache) == twin
    assert not (cache / "load.partial").exists()


@posix_only
def test_a_full_disk_says_so_and_loses_nothing(tiny_dump, folder, cache):
    load_dump(str(write_files(folder, ONE_POST)), cache)
    before = snapshot(cache)
    limit = "resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))"
    result = load_in_a_process(tiny_dump, cache, limit)
    assert (result.stdout[:16], result.stderr) == ("The disk is full", "")
    assert snapshot(cache) == before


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
