"""Moves about the dashboard in a browser."""

from playwright.sync_api import expect


def settle(page):
    expect(page.get_by_text("The SQL behind this page")).to_be_visible()
    expect(page.locator("[data-test-script-state=notRunning]")).to_be_attached()
    expect(page.get_by_test_id("stException")).to_have_count(0)


def go(page, title):
    """Follow whichever menu the screen shows."""
    page.get_by_test_id("stPageLink-NavLink").filter(has_text=title, visible=True).click()
    expect(page.get_by_role("heading", name=title, level=1)).to_be_visible()
    settle(page)
