"""The main journeys, through `askgrade dashboard` and a real Chromium."""

import csv
import os
import shutil
import socket
import subprocess
import time
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from askgrade.warehouse import connect
from tests.app.reading import ODD_TITLE, make_odd
from tests.building import BIN, value

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")
expect.set_options(timeout=30_000)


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
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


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


def test_every_page_is_drawn_from_the_menu(page):
    page.goto("/")
    landmarks = {
        "Review queue": ".vega-embed .mark-line path",
        "Question": ".questions a",
        "Tails": ".vega-embed .mark-area path",
        "Leaves": ".stGraphVizChart .node",
        "Papers": ".vega-embed .mark-symbol path",
        "Check a draft": "textarea",
        "Model card": ".vega-embed .mark-line path",
        "Overview": ".st-key-tags_chart .mark-rect path",
    }
    for title, landmark in landmarks.items():
        page.get_by_test_id("stSidebarNav").get_by_text(title, exact=True).click()
        expect(page.get_by_role("heading", name=title, level=1)).to_be_visible()
        expect(page.locator("[data-test-script-state=notRunning]")).to_be_attached()
        expect(page.locator(landmark).first).to_be_attached()
        expect(page.get_by_test_id("stException")).to_have_count(0)


def test_a_click_in_the_queue_opens_the_question_and_its_text_does_nothing(page, server):
    page.goto("/review_queue")
    with page.expect_popup() as opened:
        page.get_by_role("link", name=ODD_TITLE).click()
    tab = opened.value
    expect(tab.locator("article h2")).to_have_text(ODD_TITLE)
    tab.get_by_text("Kept words").click()
    assert tab.url == f"{server.url}/question?id={server.riskiest}"
    assert tab.evaluate("window.ran") is None


def test_the_queue_downloads_as_csv(page, server):
    page.goto("/review_queue")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        lines = list(csv.DictReader(file))
    assert len(lines) == value(server.warehouse, "select count(*) from marts.review_queue")
    assert lines[0]["title"] == f"'{ODD_TITLE}"


def test_a_newer_file_is_ranked_and_links_only_to_the_web(page):
    content = b"title,body,link\nplz help,now,javascript:void(0)\nWhy?,So.,https://site.example/q/1"
    page.goto("/review_queue")
    page.get_by_text("A newer file").click()
    file = {"name": "new.csv", "mimeType": "text/csv", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator(".questions li")).to_have_count(2)
    expect(page.locator(".questions a")).to_have_attribute("href", "https://site.example/q/1")


def test_a_draft_gets_advice(page):
    page.goto("/draft")
    page.get_by_label("Title").fill("plz help urgent")
    page.get_by_label("Body, in Markdown").fill("it doesnt work")
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_text("This draft's risk")).to_be_visible()
    expect(page.locator(".reasons")).to_contain_text("raises")


def test_moving_a_cutoff_changes_the_intersection(page):
    page.goto("/tails")
    size = page.locator(".figures strong").first
    before = size.inner_text()
    page.get_by_role("slider").first.press("End")
    expect(page.get_by_text("rules nothing out")).to_be_visible()
    expect(size).not_to_have_text(before)


def test_an_open_dashboard_keeps_no_writer_out_and_recovers_after_one(page, server):
    page.goto("/")
    expect(page.get_by_text("The SQL behind this page")).to_be_visible()
    with connect(server.warehouse, read_only=False) as build:
        build.execute("update meta.build set site = 'rebuilt'")
        page.reload()
        expect(page.locator(".notice")).to_contain_text("open for writing")
    page.get_by_role("button", name="Look again").click()
    expect(page.locator(".site")).to_contain_text("rebuilt")


def test_a_result_table_downloads_as_csv(page, server):
    page.goto("/papers")
    page.get_by_text("published figures").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").first.click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        lines = list(csv.DictReader(file))
    assert len(lines) == value(server.warehouse, "select count(*) from studies.paper_comparison")
