"""The setting `encoder` in a build: what is kept, what is left out, and the rule of time."""

import shutil
import signal
import time
from collections import Counter
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pytest

from askgrade.encoder.files import from_table
from askgrade.synthetic.community import synthesize
from tests.building import askgrade, contents, dbt_build, rows, start_dbt_build, value
from tests.cutting import assert_a_cut_changes_nothing


def test_cutting_the_dump_changes_no_earlier_original(synthetic_with_encoder, tmp_path):
    weights = value(synthetic_with_encoder, "select original_weights from serving.release")
    assert "meaning_cosine" in weights
    assert_a_cut_changes_nothing(synthetic_with_encoder, 0.5, tmp_path)
    later = """
        select count(*) from marts.duplicate_candidates join marts.questions using (question_id)
        join marts.questions as originals on original_question_id = originals.question_id
        where originals.asked_at >= questions.asked_at
    """
    assert value(synthetic_with_encoder, later) == 0


def test_the_nearest_in_meaning_count_as_they_stood_at_the_asking(synthetic_with_encoder):
    changes = rows(
        synthetic_with_encoder,
        "select question_id, known_after, bad_change from intermediate.int_verdict_changes",
    )
    questions = rows(
        synthetic_with_encoder,
        """
        select asked_at, nearest_ids, nearest_cosines, bad_percentage_in_meaning, usual_meaning
        from intermediate.int_nearest_in_meaning
        join intermediate.int_risk_features using (question_id) where question_id % 50 = 7
        """,
    )
    assert sum(percentage > 0 for *_, percentage, _ in questions) > 20
    for asked_at, nearest, cosines, percentage, usual in questions:
        standings = Counter()
        for question_id, known_after, change in changes:
            standings[question_id] += change * (known_after < asked_at)
        shares = np.average([standings[n] for n in nearest], weights=np.exp(np.array(cosines) * 10))
        assert (percentage, usual) == pytest.approx((100 * shares, np.mean(cosines)), abs=1e-3)


def test_a_question_is_read_by_weights_that_rest_only_on_earlier_periods(synthetic_with_encoder):
    from askgrade.encoder.reading import read_questions
    from askgrade.encoder.tuning import tune

    with duckdb.connect(synthetic_with_encoder, read_only=True) as db:
        files = from_table(db.table("raw.encoder_files").to_arrow_table())
        examples = db.sql("from intermediate.int_encoder_examples order by 1").to_arrow_table()
        periods = db.sql(
            """
            select min(asked_at), max(asked_at) from intermediate.int_encoder_inputs
            join marts.questions using (question_id) group by period order by period
            """
        ).fetchall()
    moments = [moment for period in periods for moment in period]
    assert (len(examples), len(moments), moments) == (500, 8, sorted(moments))

    def readings(learnt, period):
        questions = examples.filter(pc.field("period") == period)
        return read_questions(files, tune(files, learnt), questions)

    flipped = pa.array(pc.not_equal(examples["is_bad"], pc.equal(examples["period"], 2)))
    changed = examples.drop_columns("is_bad").append_column("is_bad", flipped)
    for period in (2, 3):
        cut = examples.filter(pc.field("period") < period)
        assert readings(cut, period) == readings(examples, period)
    assert readings(changed, 3) != readings(examples, 3)


def test_embeddings_outlast_a_newer_dump_and_unsetting_the_encoder_undoes_it(
    small_model, tiny_warehouse, tmp_path
):
    warehouse = shutil.copy(tiny_warehouse, tmp_path / "site.duckdb")
    model = shutil.copytree(small_model, tmp_path / "model")
    summary = askgrade(warehouse, "build", f"--set=encoder={model}").stdout
    assert "The site is too small to gain" in summary
    marked = "select list(question_id order by 1) from serving.embeddings where embedding = ?"
    mark = b"m" * 24
    with duckdb.connect(warehouse) as db:
        db.execute("update intermediate.int_embeddings set embedding = ?", [mark])
        first, *others = db.execute(marked, [mark]).fetchone()[0]
    title = value(warehouse, "select title from marts.questions where question_id = ?", first)

    shutil.rmtree(model)
    synthesize(newer := tmp_path / "newer", questions=40, seed=1)
    for table in ("Posts", "PostHistory"):
        text = (newer / f"{table}.xml").read_text()
        (newer / f"{table}.xml").write_text(text.replace(title, "Another title"))
    dbt_build(warehouse, dump=newer)
    assert sorted(value(warehouse, marked, mark)) == sorted(others)
    assert value(warehouse, "select count(*) from serving.embeddings") == len(others) + 1

    dbt_build(warehouse, dump=value(tiny_warehouse, "select dump from meta.build"), encoder="")
    assert contents(warehouse) == contents(tiny_warehouse)
    assert rows(warehouse, "from serving.encoder_files") == []


def test_a_missing_extra_is_named_before_the_dump_is_read(without_the_extra, tmp_path):
    arguments = ["build", tmp_path / "no-such-dump", "--set=encoder=any/model"]
    refused = askgrade(tmp_path / "new.duckdb", *arguments, succeeds=False)
    assert 'pip install ".[encoder]"' in refused.stderr
    assert not (tmp_path / "new.duckdb").exists()


def test_a_warehouse_from_before_the_encoder_still_scores(synthetic_warehouse, tmp_path):
    older = shutil.copy(synthetic_warehouse, tmp_path / "older.duckdb")
    with duckdb.connect(older) as db:
        db.execute(
            """
            drop view serving.embeddings; drop view serving.encoder_files;
            alter table serving.release drop encoder; update serving.release set version = 2;
            alter table serving.text_recipe drop reading_sample
            """
        )
    old, new = (askgrade(each, "score", "--title=Why?") for each in (older, synthetic_warehouse))
    assert old.stdout == new.stdout


def test_ctrl_c_ends_a_step_of_the_encoder_without_finishing_it(synthetic_with_encoder, tmp_path):
    warehouse = shutil.copy(synthetic_with_encoder, tmp_path / "site.duckdb")
    steps = ["--select", "int_encoder_examples", "int_tuned_encoders", "--full-refresh"]
    process = start_dbt_build(warehouse, *steps, plain=True)
    for line in process.stdout:
        if "START" in line and "int_tuned_encoders" in line:
            time.sleep(0.5)
            process.send_signal(signal.SIGINT)
            break
    output, _ = process.communicate()
    assert "The build was stopped." in output + Path(f"{warehouse}.dbt/dbt.log").read_text()
