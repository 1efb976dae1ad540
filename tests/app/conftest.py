import shutil

import pytest


@pytest.fixture
def tiny_copy(tiny_warehouse, tmp_path):
    return shutil.copy(tiny_warehouse, tmp_path / "copy.duckdb")
