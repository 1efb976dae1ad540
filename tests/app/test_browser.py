"""The main journeys, through `askgrade dashboard` and a real Chromium."""

import csv
import re
from collections import Counter

from playwright.sync_api import expect

from askgrade.warehouse import connect
from tests.app.browsing import go, settle
from tests.app.reading import ODD_TITLE
from tests.building import rows, value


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


def test_an_upload_and_a_draft_outlast_a_visit_to_another_page(page):
    content = b"title,body,link\nplz help,now,javascript:void(0)\nWhy?,So.,https://site.example/q/1"
    page.goto("/review_queue")
    page.get_by_text("A newer file").click()
    file = {"name": "new.csv", "mimeType": "text/csv", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator(".questions li")).to_have_count(2)
    expect(page.locator(".questions a")).to_have_attribute("href", "https://site.example/q/1")

    go(page, "Check a draft")
    page.get_by_label("Title").fill("plz help urgent")
    page.get_by_label("Body, in Markdown").fill("it doesnt work")
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".reasons")).to_contain_text("raises")
    # This is typed and not checked before the page is left.
    page.get_by_label("Tags").fill("python")

    go(page, "Review queue")
    expect(page.get_by_text("This is still your file new.csv")).to_be_visible()
    expect(page.locator(".questions li")).to_have_count(2)
    page.get_by_role("button", name="Remove it").click()
    expect(page.locator(".questions li")).to_have_count(0)

    go(page, "Check a draft")
    expect(page.get_by_label("Body, in Markdown")).to_have_value("it doesnt work")
    expect(page.get_by_label("Tags")).to_have_value("python")
    expect(page.get_by_text("This draft's risk")).to_be_visible()
    assert "?" not in page.url


def test_enter_takes_the_tag_that_was_typed_and_the_menu_and_back_keep_choices(page, server):
    tested = "select unnest(tags) from marts.questions join marts.question_risk using (question_id)"
    used = Counter(tag for (tag,) in rows(server.warehouse, f"{tested} where split = 'test'"))
    # A tag whose name starts that of a commoner one, as java starts javascript.
    tag = min(a for a in used for b in used if b.startswith(a) and used[b] > used[a])
    page.goto("/review_queue?source=replay")
    settle(page)
    page.get_by_role("combobox", name="Tags").press_sequentially(tag)
    expect(page.get_by_role("option").first).to_have_text(tag)
    page.keyboard.press("Enter")
    count = page.get_by_text(re.compile(rf"to review of {used[tag]} questions?\b"))
    expect(count).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("slider").press("ArrowLeft")
    shared = f"{server.url}/review_queue?source=replay&tags={tag}&workload=2+a+day"
    expect(page).to_have_url(shared)
    settle(page)

    go(page, "Leaves")
    go(page, "Review queue")
    expect(page).to_have_url(shared)
    expect(count).to_be_visible()
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", "2 a day")
    page.go_back()
    expect(page.get_by_role("heading", name="Leaves", level=1)).to_be_visible()
    page.go_back()
    expect(count).to_be_visible()
    page.go_back()
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", "3 a day")


def test_back_leaves_a_question_that_was_found_by_its_id(page, server):
    page.goto("/overview")
    expect(page.locator(".headline")).to_be_visible()
    expect(page.get_by_text("Page not found")).to_have_count(0)
    go(page, "Question")
    page.get_by_label("Find a question").fill(str(server.riskiest))
    page.keyboard.press("Enter")
    expect(page.locator("article h2")).to_have_text(ODD_TITLE)
    expect(page).to_have_url(f"{server.url}/question?id={server.riskiest}")
    page.go_back()
    expect(page.get_by_text("The newest questions")).to_be_visible()
    expect(page.get_by_label("Find a question")).to_have_value("")
    page.go_back()
    expect(page.locator(".headline")).to_be_visible()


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
