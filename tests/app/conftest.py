import shutil
import sys

import pytest
from streamlit.testing.v1 import AppTest

from tests.app.reading import APP

sys.path.insert(0, str(APP))


@pytest.fixture
def visit(monkeypatch):
    """`visit(warehouse, page, **query)` opens a page of the dashboard, which must not fail."""

    def opened(warehouse, page, **query):
        monkeypatch.setenv("ASKGRADE_WAREHOUSE", str(warehouse))
        app = AppTest.from_file(APP / "streamlit_app.py", default_timeout=60).run()
        app.switch_page(f"views/{page}.py")
        app.query_params.update({name: str(value) for name, value in query.items()})
        assert not app.run().exception
        return app

    return opened


@pytest.fixture
def tiny_copy(tiny_warehouse, tmp_path):
    return shutil.copy(tiny_warehouse, tmp_path / "copy.duckdb")
