import threading
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from askgrade.dump.download import refresh
from askgrade.dump.load import dump_fingerprint, load_dump
from askgrade.errors import AskgradeError
from tests.dump.rewriting import loaded, pack

NAME = "beer.stackexchange.com.7z"
VERSIONS = {"tagged": ("ETag", "If-None-Match"), "dated": ("Last-Modified", "If-Modified-Since")}


class Archive(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        route = self.path.split("/")[1]
        content = b"<html>Sign in</html>" if route == "page" else self.server.archive
        status = {"moved": 302, "absent": 404}.get(route, 200)
        header, condition = VERSIONS.get(route, ("X-Version", "X-None"))
        version = formatdate(len(content), usegmt=True)
        if self.headers[condition] == version:
            status, content = 304, b""
        self.server.statuses.append(status)
        self.send_response(status)
        self.send_header(header, version)
        self.send_header("Location", f"/here/{NAME}")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        is_dropped = route == "flaky" and len(self.server.requests) == 1
        self.wfile.write(content[:100] if is_dropped else content)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(files, folder, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Archive) as server:
        server.archive, server.requests = pack(folder / NAME, files).read_bytes(), []
        server.statuses = []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_a_url_is_followed_and_downloaded_once(server, twin, cache):
    url = f"{server.url}/moved/{NAME}?download=1"
    assert loaded(url, cache) == twin
    report = load_dump(url, cache).to_pylist()[0]
    assert (report["dump"], report["site"]) == (url, "beer.stackexchange.com")
    assert server.requests == [f"/moved/{NAME}?download=1", f"/here/{NAME}"]


def test_a_dropped_connection_keeps_nothing_and_the_next_load_retries(server, twin, cache):
    with pytest.raises(AskgradeError, match="broke off"):
        load_dump(f"{server.url}/flaky/{NAME}", cache)
    assert not [path for path in cache.rglob("*") if path.is_file()]
    assert loaded(f"{server.url}/flaky/{NAME}", cache) == twin


@pytest.mark.parametrize(("route", "unchanged"), [("tagged", 304), ("dated", 304), ("here", 200)])
def test_a_refresh_changes_the_copy_only_if_the_file_is_newer(route, unchanged, server, cache):
    url = f"{server.url}/{route}/{NAME}"
    refresh(url, cache / "downloads")
    before = dump_fingerprint(url, cache)
    refresh(url, cache / "downloads")
    assert dump_fingerprint(url, cache) == before
    server.archive = b"newer"
    assert refresh(url, cache / "downloads").read_bytes() == b"newer"
    assert dump_fingerprint(url, cache) != before
    assert server.statuses == [200, unchanged, 200]


def test_a_refresh_that_breaks_off_keeps_the_earlier_copy(server, twin, cache):
    url = f"{server.url}/flaky/{NAME}"
    server.requests.append("a request that lets the next one through")
    refresh(url, cache / "downloads")
    server.archive, server.requests = b"newer" * 100, []
    with pytest.raises(AskgradeError, match="broke off"):
        refresh(url, cache / "downloads")
    assert loaded(url, cache) == twin


@pytest.mark.parametrize(
    ("path", "message"),
    [
        (f"absent/{NAME}", "answered 404"),
        (f"page/{NAME}", f"(?s)not an archive.*delete .*{NAME}"),
        ("details/stackexchange", "does not end in the name of a dump's file"),
    ],
)
def test_a_wrong_url_says_what_is_wrong(path, message, server, cache):
    with pytest.raises(AskgradeError, match=message):
        load_dump(f"{server.url}/{path}", cache)
