"""How long each page of the dashboard takes to answer."""

import logging
import os
from pathlib import Path
from unittest.mock import patch

import duckdb
import streamlit as st
from streamlit.testing.v1 import AppTest

from askgrade.project import ROOT
from benchmarks.timing import timed


def time_pages(warehouse: Path) -> dict[str, float]:
    """Each page's seconds on the server, with nothing cached. Drawing in a browser is not counted.

    Every page is timed at its first visit, with its own imports, and at its heaviest: the queue
    replays the test period, the question is the newest, and the draft is sent.
    """
    with duckdb.connect(warehouse, read_only=True) as db:
        [(question_id, title)] = db.sql(
            "select question_id, title from marts.questions where title is not null"
            " order by asked_at desc limit 1"
        ).fetchall()
    # Outside a server, Streamlit warns on every cached call.
    logging.disable(logging.WARNING)
    seconds = {}
    with patch.dict(os.environ, ASKGRADE_WAREHOUSE=str(warehouse)):
        app = AppTest.from_file(ROOT / "app" / "streamlit_app.py", default_timeout=120).run()
        for page in sorted(file.stem for file in (ROOT / "app" / "views").glob("*.py")):
            app.switch_page(f"views/{page}.py")
            app.query_params = {"id": str(question_id), "source": "replay"}
            st.cache_data.clear()
            _, seconds[page] = timed(app.run)
            if page == "draft" and app.text_input:
                app.text_input("title").set_value(title)
                app.text_area("body").set_value(title)
                app.button[0].click()
                _, seconds[page] = timed(app.run)
            if app.exception:
                raise RuntimeError(f"The page {page} failed: {app.exception[0].message}")
    return seconds
