"""The dashboard can be read on a phone, a tablet and a desk, and worked from the keyboard."""

from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import TimeoutError, expect

from tests.app.browsing import go, settle
from tests.building import value

WIDTHS = (375, 820, 1024, 1400)
LANDMARKS = {
    "Trends": ".vega-embed .mark-rule line",
    "Review queue": ".vega-embed .mark-line path",
    "Question": ".questions a",
    "Check a draft": "textarea",
    "Tails": ".vega-embed .mark-area path",
    "Leaves": ".stGraphVizChart .node",
    "Papers": ".vega-embed .mark-symbol path",
    "Model card": ".vega-embed .mark-line path",
    "Overview": ".vega-embed .mark-rect path",
}


@pytest.fixture
def page(page):
    page.add_init_script(path=Path(__file__).with_name("legibility.js"))
    return page


def faults_at(page, width):
    page.set_viewport_size({"width": width, "height": 900})
    # Charts are drawn again a moment after the screen changes.
    with suppress(TimeoutError):
        page.wait_for_function("() => !legibility.layout().length", polling=200, timeout=20_000)
    return page.evaluate("legibility.layout()")


def test_every_page_is_reached_from_the_menu_and_read_at_every_width(page, server):
    query = (
        "select arg_max(node_id, len(conditions)) from studies.tree_leaves"
        " where dataset = 'forward' and metric_sets = 'surface+readability+popularity'"
    )
    page.goto(f"/leaves?leaf={value(server.warehouse, query)}")
    settle(page)
    widths = list(WIDTHS)
    for title, landmark in LANDMARKS.items():
        go(page, title)
        expect(page.locator(landmark).first).to_be_attached()
        # Starting at the width that the last page ended on saves drawing it once more.
        widths.reverse()
        for width in widths:
            assert faults_at(page, width) == [], f"{title} at {width} px"

    page.add_style_tag(content=".vega-embed text { font-size: 5px } .legend span { width: 200vw }")
    page.add_style_tag(content=".role-axis-title text { translate: -200px }")
    found = page.evaluate("legibility.layout()")
    assert {"5.0 px: Questions", "cut off: Questions"} <= set(found)


def test_on_a_phone_no_menu_lies_over_the_page(page):
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto("/question")
    go(page, "Check a draft")
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    page.get_by_label("Title").click()
    expect(page.get_by_label("Title")).to_be_focused()


def test_the_full_tables_of_the_papers_fit_a_desk(page):
    page.goto("/papers")
    for title in ("published figures", "Every classifier"):
        page.get_by_text(title).click()
    expect(page.locator(".table").filter(visible=True)).to_have_count(2)
    hidden = page.locator(".table").evaluate_all(
        "all => all.map(t => t.scrollWidth - t.clientWidth)"
    )
    assert hidden == [0, 0]


def test_in_the_dark_filled_controls_have_contrast_and_focused_buttons_show(page):
    page.emulate_media(color_scheme="dark")
    page.goto("/review_queue?tags=python")
    settle(page)
    expect(page.get_by_test_id("stApp")).to_have_css("color-scheme", "dark")
    ratio = "element => legibility.contrast(element)"
    assert page.get_by_test_id("stMultiSelect").get_by_text("python").evaluate(ratio) >= 4.5

    toolbar = page.get_by_test_id("stElementToolbar").first
    expect(toolbar).to_have_css("opacity", "0")
    toolbar.get_by_role("button").first.focus()
    expect(toolbar).to_have_css("opacity", "1")

    go(page, "Check a draft")
    assert page.get_by_role("button", name="Check").get_by_text("Check").evaluate(ratio) >= 4.5
