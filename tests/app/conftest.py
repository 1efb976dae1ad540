import os
import shutil
import socket
import subprocess
import time
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.app.reading import make_odd
from tests.building import BIN, value

expect.set_options(timeout=30_000)


@pytest.fixture
def tiny_copy(tiny_warehouse, tmp_path):
    return shutil.copy(tiny_warehouse, tmp_path / "copy.duckdb")


@pytest.fixture
def site(synthetic_warehouse):
    return synthetic_warehouse


@pytest.fixture(scope="module")
def server(synthetic_warehouse, tmp_path_factory):
    """A dashboard on a copy of the synthetic community, whose riskiest question has odd text."""
    folder = tmp_path_factory.mktemp("dashboard")
    warehouse = shutil.copy(synthetic_warehouse, folder / "askgrade.duckdb")
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    riskiest = value(warehouse, "select question_id from marts.review_queue where rank = 1")
    make_odd(warehouse, riskiest, f"{url}/pixel.png")
    environment = os.environ | {"ASKGRADE_WAREHOUSE": str(warehouse)}
    command = [BIN / "askgrade", "dashboard", "--port", str(port)]
    with subprocess.Popen(command, cwd=folder, env=environment) as process:
        try:
            while not is_listening(port):
                assert process.poll() is None
                time.sleep(0.1)
            yield SimpleNamespace(url=url, warehouse=warehouse, riskiest=riskiest)
        finally:
            process.terminate()
    warehouse.unlink()


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, server):
    """A tab that must ask for nothing but the dashboard's own files."""
    strays = []

    def is_stray(url):
        return not url.startswith(f"{server.url}/") or "pixel" in url

    def refuse(route):
        strays.append(route.request.url)
        route.abort()

    with browser.new_context(base_url=server.url, viewport={"width": 1400, "height": 1000}) as tabs:
        tabs.route(is_stray, refuse)
        yield tabs.new_page()
    assert strays == []
