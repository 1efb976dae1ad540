"""Studies fit themselves to a small site, say how, and advise only commands that work."""

import os
import re
import shlex
import shutil
from collections import Counter
from pathlib import Path

import duckdb
import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from tests.building import askgrade, rows, value

FOLDER = os.environ.get("ASKGRADE_TEST_DUMPS")
DUMPS = sorted(path.name for path in Path(FOLDER).iterdir() if path.is_dir()) if FOLDER else [""]
APPLE = "apple.meta-2017-08"


def frame(warehouse, query):
    with duckdb.connect(warehouse, read_only=True) as db:
        return db.sql(query).df()


def experiment(warehouse, name, dataset):
    found = frame(warehouse, "from studies.experiments").set_index(["name", "dataset"])
    return found.loc[name, dataset]


def ran(warehouse):
    return set(
        rows(warehouse, "select name, dataset from studies.experiments where status = 'ran'")
    )


def apply_remedies(warehouse, folder):
    """Run each command that the summary prints on a copy, and check it. Returns the commands."""
    printed = set(re.findall(r"askgrade build .*", askgrade(warehouse, "summary").stdout))
    promises = rows(warehouse, "select remedy, name, dataset from studies.experiments")
    assert printed == {remedy for remedy, *_ in promises if remedy}
    for number, command in enumerate(sorted(printed)):
        copy = shutil.copy(warehouse, folder / f"remedy{number}.duckdb")
        askgrade(copy, *shlex.split(command)[1:])
        promised = {(name, dataset) for remedy, name, dataset in promises if remedy == command}
        # `mixed` only stands in for `forward`.
        kept = {each for each in ran(warehouse) if each[1] != "mixed"}
        assert promised | kept <= ran(copy), command
    return printed


@pytest.mark.parametrize("dump", DUMPS)
def test_fifty_bad_questions_are_enough_and_every_printed_remedy_works(
    real_warehouse, dump, tmp_path
):
    warehouse = real_warehouse(dump)
    [(bad, negative)] = rows(
        warehouse,
        "select count(*) filter (is_bad), count(*) filter (score < 0) from marts.questions"
        " where is_settled",
    )
    for table in ("tree_scores", "tree_leaves", "quality_function_tails"):
        assert bad < 50 or value(warehouse, f"select count(*) from studies.{table}"), table
    assert value(warehouse, "select count(*) from studies.expansion_verdict") == (negative >= 50)
    apply_remedies(warehouse, tmp_path)


def test_a_given_view_floor_is_never_relaxed_even_if_it_is_the_papers(real_warehouse, tmp_path):
    warehouse = shutil.copy(real_warehouse(APPLE), tmp_path / "set.duckdb")
    askgrade(warehouse, "build", "--set", "min_views=1000")
    assert experiment(warehouse, "expansion", "viewed").reason.endswith(
        "below zero and at least 1,000 views, and there are 0."
    )
    assert apply_remedies(warehouse, tmp_path) == {"askgrade build --set min_views=0"}


def test_a_given_score_and_leaf_size_are_never_relaxed(real_warehouse, tmp_path):
    free = real_warehouse("economics-2012-05")
    warehouse = shutil.copy(free, tmp_path / "set.duckdb")
    askgrade(warehouse, "build", "--set", "very_good_score=7", "--set", "tree_min_leaf=50")
    assert ran(free) - ran(warehouse) == {("trees", "extremes"), ("quality_functions", "extremes")}
    assert experiment(warehouse, "trees", "extremes").reason.startswith(
        "It needs 75 questions of class A"
    )
    used = experiment(free, "trees", "extremes")
    score = f"askgrade build --set very_good_score={used.very_good_score}"
    both = f"{score} --set tree_min_leaf={used.tree_min_leaf}"
    assert apply_remedies(warehouse, tmp_path) == {score, both}


def test_unsettled_questions_are_advised_only_where_they_help(real_warehouse, tmp_path):
    # Here they would leave the newest fifth too few bad questions to test on.
    query = "select count(remedy) from studies.experiments"
    assert value(real_warehouse("economics-2012-05"), query) == 0
    warehouse = shutil.copy(real_warehouse("atheism-2011-03"), tmp_path / "young.duckdb")
    askgrade(warehouse, "build", "--set", "settle_days=36500")
    assert apply_remedies(warehouse, tmp_path) == {"askgrade build --set settle_days=0"}


def test_travel_keeps_the_papers_values_where_it_can_and_relaxes_no_further_than_it_must(
    real_warehouse,
):
    warehouse = real_warehouse("travel-2017-08")
    extremes, graded = (experiment(warehouse, "trees", name) for name in ("extremes", "graded"))
    assert (extremes.is_as_published, extremes.evaluation) == (True, "cross-validation")
    assert (graded.is_as_published, graded.balance) == (False, "good against bad")
    assert (graded.tree_min_leaf, graded.includes_edited) == (50, False)
    assert "good against bad (not four equal classes)" in graded.values_used
    bad = value(warehouse, "select count_if(quality_class in ('C', 'D')) from marts.questions")
    sample = frame(warehouse, "from studies.samples where dataset = 'graded'")
    assert Counter(sample.is_bad) == {True: bad, False: bad}
    assert experiment(warehouse, "quality_functions", "graded").evaluation == "held-out set"


def test_a_relaxed_sample_is_drawn_as_its_row_says(real_warehouse):
    warehouse = real_warehouse("economics-2012-05")
    used = experiment(warehouse, "quality_functions", "extremes")
    assert used.includes_edited
    assert used.very_good_score < 7
    questions = frame(warehouse, "from marts.questions where is_settled and score <> 0")
    is_open = questions.closed_at.isna() & ~questions.is_rejected
    best = is_open & questions.has_accepted_answer & (questions.score >= used.very_good_score)
    sample = frame(warehouse, "from studies.samples where dataset = 'extremes'")
    size = min(best.sum(), questions.is_rejected.sum())
    assert Counter(sample.quality_class) == {"A": size, "D": size}
    assert set(sample.question_id[~sample.is_bad]) <= set(questions.question_id[best])
    assert questions.quality_class[questions.is_edited].isna().all()


def test_an_edited_question_stays_out_if_its_first_text_is_unknown(real_warehouse):
    query = "select count(*) filter (includes_edited) from intermediate.int_sample_designs"
    assert value(real_warehouse("atheism-2011-03"), query) == 0


def test_a_repeated_area_is_the_mean_within_folds_over_each_question_once(real_warehouse):
    [fit] = frame(
        real_warehouse(APPLE),
        "from studies.tree_scores join intermediate.int_tree_fits using (dataset, metric_sets)"
        " where dataset = 'mixed' and metric_sets = 'surface'",
    ).itertuples()
    folds, risks, is_bad = map(np.array, (fit.test_folds, fit.test_risks, fit.test_is_bad))
    tested = [folds == fold for fold in range(30)]
    areas = [roc_auc_score(is_bad[each], risks[each]) for each in tested]
    pairs = [is_bad[each].sum() * (~is_bad[each]).sum() for each in tested]
    assert fit.roc_auc == pytest.approx(np.average(areas, weights=pairs))
    assert (fit.good_count, fit.bad_count) == (66, 66)


def test_near_a_coins_accuracy_the_verdict_says_so(real_warehouse):
    query = "select verdict, is_as_published from studies.expansion_verdict"
    assert rows(real_warehouse(APPLE), query) == [("no better than a coin", False)]
