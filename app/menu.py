"""The pages, and the menu whose links lead back to each page as it was left."""

import streamlit as st
from streamlit.navigation.page import Page

import choices

PAGES = {
    "Moderate": [
        ("overview", "Overview", "home"),
        ("trends", "Trends", "monitoring"),
        ("review_queue", "Review queue", "checklist"),
        ("question", "Question", "search"),
        ("draft", "Check a draft", "edit_note"),
    ],
    "Understand": [
        ("tails", "Tails", "align_horizontal_left"),
        ("leaves", "Leaves", "account_tree"),
        ("papers", "Papers", "menu_book"),
        ("model_card", "Model card", "fact_check"),
    ],
}


def current_page() -> Page:
    """Draw the menu, and return the page that the address asks for."""
    sections = {
        section: [
            st.Page(f"views/{name}.py", title=title, icon=f":material/{icon}:", url_path=name)
            for name, title, icon in pages
        ]
        for section, pages in PAGES.items()
    }
    pages = [page for section in sections.values() for page in section]
    # Streamlit serves its default page at / alone, so the Overview is listed twice.
    root = st.Page("views/overview.py", title=pages[0].title, icon=pages[0].icon, url_path="home")
    current = st.navigation([root, *pages], position="hidden")
    addresses = st.session_state.setdefault("addresses", {})
    addresses[current.title] = choices.address()

    def link(page: Page) -> None:
        page = current if page.title == current.title else page
        st.page_link(page, query_params=addresses.get(page.title))

    # The style sheet shows the sidebar on a wide screen, and the row on a narrow one.
    with st.sidebar, st.container(gap="xsmall"):
        for name, section in sections.items():
            st.caption(name)
            for page in section:
                link(page)
    with st.container(horizontal=True, gap="xsmall", key="menu_row"):
        for page in pages:
            link(page)
    return current
