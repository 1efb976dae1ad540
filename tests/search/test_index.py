import shutil

import pytest

from askgrade.errors import AskgradeError
from askgrade.search import indexing
from askgrade.search.index import MANIFEST
from askgrade.search.searcher import find_similar
from tests.search.corpus import indexed, question, zipf_questions

QUESTIONS = [question(1, "brew a stout"), question(2, "bottle a lager", tags=["glass"])]


def found(index, title):
    return find_similar(index, [title])["similar_question_id"].to_pylist()


def test_the_same_questions_in_any_order_reuse_the_index(tmp_path):
    manifest = indexed(QUESTIONS, tmp_path).folder / MANIFEST
    written = manifest.stat().st_mtime_ns
    indexed(QUESTIONS[::-1], tmp_path)
    assert manifest.stat().st_mtime_ns == written


@pytest.mark.parametrize(
    "change", [{"title": "cider"}, {"prose": "cider"}, {"code": "cider"}, {"tags": ["cider"]}]
)
def test_a_new_index_leaves_the_one_that_is_being_read_alone(tmp_path, change):
    first = indexed(QUESTIONS, tmp_path)
    assert found(indexed([QUESTIONS[0] | change, QUESTIONS[1]], tmp_path), "cider") == [1]
    assert found(first, "cider") == []


@pytest.mark.parametrize(
    "damage",
    [
        shutil.rmtree,
        lambda folder: (folder / MANIFEST).unlink(),
        lambda folder: (folder / MANIFEST).write_text('{"form'),
        lambda folder: (folder / "text.keys").write_bytes(b""),
        lambda folder: next(folder.glob("*.weights")).unlink(),
    ],
    ids=["deleted", "no manifest", "half a manifest", "a cut array", "a lost block"],
)
def test_a_damaged_index_is_rebuilt(tmp_path, damage):
    damage(indexed(QUESTIONS, tmp_path).folder)
    assert found(indexed(QUESTIONS, tmp_path), "stout") == [1]


@pytest.mark.parametrize("questions", [[], [question(1, "the")]], ids=["no rows", "no terms"])
def test_an_index_of_nothing_finds_nothing(tmp_path, questions):
    assert found(indexed(questions, tmp_path), "the stout") == []


def test_a_cache_that_cannot_be_written_is_explained(tmp_path):
    (tmp_path / "cache").write_text("a file in the folder's place")
    with pytest.raises(AskgradeError, match="search index cannot be written"):
        indexed(QUESTIONS, tmp_path / "cache")


def test_shards_leave_no_trace_in_the_index(tmp_path, monkeypatch):
    questions = zipf_questions(300)
    whole = indexed(questions, tmp_path / "whole")
    monkeypatch.setattr(indexing, "SHARD_SIZE", 37)
    pieced = indexed(questions[::-1], tmp_path / "pieced")

    in_order = sorted(questions, key=lambda row: (row["asked_at"], row["question_id"]))
    assert pieced.question_ids.tolist() == [row["question_id"] for row in in_order]
    titles = [row["title"] for row in questions]
    assert find_similar(pieced, titles) == find_similar(whole, titles)
