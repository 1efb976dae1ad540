"""The dashboard's frame: the pages, the site that they show, and why they sometimes cannot."""

from functools import partial
from pathlib import Path

import streamlit as st

import choices
import markup
import menu
import results
from askgrade import caveats
from askgrade.errors import AskgradeError
from askgrade.warehouse import warehouse_path


def show_site() -> None:
    site = results.row(
        """
        select site, is_synthetic, first_day, last_day, built_at
        from meta.build, (
            select min(asked_at)::date as first_day, max(asked_at)::date as last_day
            from marts.questions
        )
        """
    )
    markup.site_line(**site)
    if note := results.caveat(partial(caveats.later_build, warehouse=warehouse_path())):
        markup.notice(note)


def show_sql(queries: list[str]) -> None:
    st.space("small")
    with st.expander("The SQL behind this page", icon=":material/code:"):
        st.code("\n\n".join(queries), language="sql", wrap_lines=True)


# The browser would fetch one of Streamlit's named icons from a font service.
icon = Path(__file__).with_name("icon.svg").read_text()
st.set_page_config(page_icon=icon, layout="wide", initial_sidebar_state=210)
st.logo(icon)
st.html(Path(__file__).with_name("style.css"))
page = menu.current_page()
st.set_page_config(page_title=f"{page.title} · askgrade")
st.title(page.title, anchor=False)
try:
    with results.one_build() as queries:
        show_site()
        with choices.reporting_unusable():
            page.run()
    show_sql(queries)
except AskgradeError as error:
    markup.notice(str(error))
    st.button("Look again", icon=":material/refresh:")
