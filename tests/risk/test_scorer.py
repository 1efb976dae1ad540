"""The scorer reads `serving` alone, wherever the warehouse lies, and only as it was fitted."""

import shutil

import duckdb
import pytest

from askgrade.drafts.records import Draft
from askgrade.errors import AskgradeError
from askgrade.scoring.score import Scorer
from askgrade.text import markup
from askgrade.warehouse import cache_of
from tests.building import askgrade

DRAFTS = [Draft("How do I sort a list?", "I call `sort`.", ("python",), author_id=5)]


@pytest.mark.parametrize("name", ["meta.stackoverflow.duckdb", "serving.duckdb"])
def test_a_renamed_warehouse_with_a_cache_that_cannot_be_written_scores(
    synthetic_warehouse, tmp_path, name
):
    copy = shutil.copy(synthetic_warehouse, tmp_path / name)
    cache_of(copy).write_text("a file in the folder's place")
    score = ["score", "--title", "How do I sort a list?"]
    assert askgrade(copy, *score).stdout == askgrade(synthetic_warehouse, *score).stdout


def test_scoring_writes_nothing_and_reads_no_other_schema(synthetic_warehouse, tmp_path):
    copy = shutil.copy(synthetic_warehouse, tmp_path / "copy.duckdb")
    shutil.copytree(cache_of(synthetic_warehouse), cache_of(copy))
    for lock in cache_of(copy).rglob("*.lock"):
        lock.unlink()
    files = {file: file.stat().st_mtime_ns for file in cache_of(copy).rglob("*")}
    with duckdb.connect(copy) as db:
        for schema in ("intermediate", "marts", "studies", "staging", "raw"):
            db.execute(f"drop schema {schema} cascade")
    assert Scorer(copy).score(DRAFTS) == Scorer(synthetic_warehouse).score(DRAFTS)
    assert {file: file.stat().st_mtime_ns for file in cache_of(copy).rglob("*")} == files


def test_code_that_reads_text_in_a_new_way_refuses_the_old_model(synthetic_warehouse, monkeypatch):
    monkeypatch.setattr(markup, "PLACEHOLDER", "")
    with pytest.raises(AskgradeError, match="reads questions differently"):
        Scorer(synthetic_warehouse).score(DRAFTS)
