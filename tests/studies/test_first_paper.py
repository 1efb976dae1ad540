"""The first paper's tables, checked against the questions that they describe."""

import re
from collections import Counter
from itertools import product

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.metrics import roc_auc_score

from tests.building import rows, value

SETS = ("surface", "readability", "popularity")
EXPERIMENTS = "intermediate.int_first_paper_experiments"


def frame(db, query):
    return db.sql(query).df()


def in_tail(qualities, metric_set, side, quantile):
    values = qualities[metric_set] * (1 if side == "bad" else -1)
    return values <= np.quantile(values[qualities.role == "train"], quantile, method="inverted_cdf")


@pytest.fixture
def qualities(db):
    wide = frame(db, "pivot studies.question_qualities on metric_set using max(quality)")
    return dict(list(wide.groupby(["dataset", "variant"])))


def test_every_experiment_runs_on_the_synthetic_community(db):
    assert db.sql(f"select status, reason from {EXPERIMENTS}").fetchall() == [("ran", None)] * 7
    assert len(frame(db, "from studies.tree_scores")) == 4 * 7


def test_a_tiny_site_skips_every_experiment_and_says_why(tiny_warehouse):
    skipped = rows(tiny_warehouse, f"select reason from {EXPERIMENTS} where status = 'skipped'")
    assert len(skipped) == 9
    assert all(
        re.fullmatch(r"It needs \d+ [^.]+, and there are \d+\.", reason) for [reason] in skipped
    )
    for table in ("samples", "tree_scores", "tree_leaves", "tail_intersections"):
        assert value(tiny_warehouse, f"select count(*) from studies.{table}") == 0


@pytest.mark.parametrize(("dataset", "classes"), [("extremes", "AD"), ("graded", "ABCD")])
def test_the_smallest_class_is_halved_and_the_others_match_it(db, dataset, classes):
    settled = frame(db, "from marts.questions where is_settled and has_text").set_index(
        "question_id"
    )
    smallest = min((settled.quality_class == name).sum() for name in classes)
    sample = frame(db, f"from studies.samples where dataset = '{dataset}'")
    drawn = settled.loc[sample.question_id]
    sizes = {"train": smallest // 2, "test": smallest - smallest // 2}
    assert Counter(zip(sample.role, drawn.quality_class, strict=True)) == {
        (role, name): sizes[role] for role in sizes for name in classes
    }
    assert roc_auc_score(sample.role == "train", sample.question_id) == pytest.approx(0.5, abs=0.05)


def test_forward_tests_on_the_whole_newest_fifth_and_trains_on_a_balanced_past(db):
    settled = frame(db, "from marts.questions where is_settled and has_text order by asked_at")
    oldest, newest = settled[: len(settled) * 4 // 5], settled[len(settled) * 4 // 5 :]
    sample = frame(db, "from studies.samples where dataset = 'forward'")
    train, test = sample[sample.role == "train"], sample[sample.role == "test"]
    assert set(test.question_id) == set(newest.question_id)
    assert set(train.question_id) <= set(oldest.question_id)
    assert train.is_bad.sum() == (~train.is_bad).sum() == oldest.is_bad.sum()


def test_focus_tag_is_the_graded_test_set_under_the_most_used_tag(db):
    sample = frame(db, "from studies.samples join marts.questions using (question_id)")
    graded = sample.query("dataset == 'graded' and role == 'test'")
    expected = graded[["python" in tags for tags in graded.tags]]
    assert set(sample.query("dataset == 'focus_tag'").question_id) == set(expected.question_id)


def test_the_conditions_of_a_leaf_select_its_questions(db):
    tested = db.sql(
        """from studies.samples join marts.question_metrics using (question_id)
        where dataset = 'extremes' and role = 'test'"""
    ).df()
    leaves = db.sql("select conditions, size from studies.tree_leaves where dataset = 'extremes'")
    assert len(leaves) > 7
    for conditions, size in leaves.fetchall():
        meets = np.ones(len(tested), bool)
        for condition in conditions:
            metric, low, high, includes_null = condition.values()
            values = tested[metric].astype(float)
            within = values.between(
                -np.inf if low is None else low, np.inf if high is None else high, "right"
            )
            meets &= within | (values.isna() & includes_null)
        assert meets.sum() == size


def check_leaves(warehouse):
    leaves = rows(
        warehouse,
        "select dataset, rule, predicts_bad, size, precision, held_out_size, held_out_precision"
        " from studies.tree_leaves",
    )
    assert any("is null" in leaf[1] for leaf in leaves)
    queries = []
    for place, (dataset, rule, predicts_bad, *_) in enumerate(leaves):
        test, train = (f"dataset = '{dataset}' and role = '{role}'" for role in ("test", "train"))
        tagged = "dataset = 'graded' and role = 'train' and focus_tag is not null"
        held_out = {"forward": test, "focus_tag": tagged}.get(dataset, train)
        figures = ", ".join(
            f"count(*) filter ({role}), avg((is_bad = {predicts_bad})::int) filter ({role})"
            for role in (test, held_out)
        )
        queries.append(f"select {place}, {figures} from sampled where {rule}")
    sampled = "from studies.samples join marts.question_metrics using (question_id)"
    found = rows(warehouse, f"with sampled as ({sampled}) {' union all '.join(queries)} order by 1")
    for leaf, figures in zip(leaves, found, strict=True):
        assert figures[1:] == pytest.approx(leaf[3:]), leaf
    shares = rows(
        warehouse, "select sum(share) from studies.tree_leaves group by dataset, metric_sets"
    )
    assert np.allclose(shares, 1)


def test_each_leaf_rule_selects_the_questions_that_its_figures_describe(synthetic_warehouse):
    check_leaves(synthetic_warehouse)


def test_relevant_leaves_are_large_precise_and_better_than_the_base_rate(db):
    leaves = frame(
        db, "from studies.tree_leaves join studies.tree_scores using (dataset, metric_sets)"
    )
    total = leaves.good_count + leaves.bad_count
    base_rate = np.where(leaves.predicts_bad, leaves.bad_count, leaves.good_count) / total
    expected = (leaves["size"] > total / 100) & (leaves.precision > np.maximum(0.75, base_rate))
    assert leaves.is_relevant.tolist() == expected.tolist()
    assert 0 < expected.sum() < len(leaves)


def test_tree_scores_agree_with_scikit_learn_and_scipy(db):
    fits = "from studies.tree_scores join intermediate.int_tree_fits using (dataset, metric_sets)"
    dated = frame(
        db, "from studies.samples join marts.questions using (question_id) where role = 'test'"
    )
    for fit in frame(db, fits).itertuples():
        is_bad, called_bad = np.array(fit.test_is_bad), np.array(fit.test_risks) > 0.5
        assert fit.roc_auc == pytest.approx(roc_auc_score(is_bad, fit.test_risks))
        assert fit.precision_good == pytest.approx(1 - is_bad[~called_bad].mean())
        hits = binomtest(is_bad[called_bad].sum(), fit.predicted_bad)
        assert (fit.precision_bad, fit.precision_bad_low, fit.precision_bad_high) == pytest.approx(
            (hits.statistic, *hits.proportion_ci(method="wilson")), abs=1e-4
        )
        test = dated[dated.dataset == fit.dataset]
        assert fit.date_roc_auc == pytest.approx(roc_auc_score(test.is_bad, test.asked_at.rank()))


def test_a_published_quality_is_the_weighted_sum_of_min_max_scaled_metrics(db):
    chosen = "dataset = 'extremes' and metric_set = 'popularity' and variant = 'published'"
    weights = frame(db, f"from studies.quality_function_weights where {chosen}")
    questions = frame(
        db,
        "from studies.question_qualities join marts.question_metrics using (question_id)"
        f" where {chosen}",
    )
    metrics = questions[weights.metric].astype(float).fillna(0)
    scaled = ((metrics - metrics.min()) / (metrics.max() - metrics.min())).fillna(0)
    assert len(weights) == 18
    assert np.allclose(scaled.to_numpy() @ weights.weight, questions.quality, atol=1e-4)

    fitness = frame(db, f"from studies.quality_function_fitness where {chosen} order by generation")
    train = questions[questions.role == "train"]
    assert fitness.generation.tolist() == list(range(21))
    assert fitness.best_fitness.iloc[-1] == ((train.quality < 0) == train.is_bad).mean()


def test_tails_are_cut_on_train_and_measured_on_test(db, qualities):
    expected = {}
    for (dataset, variant), questions in qualities.items():
        for tail in product(SETS, ("bad", "good"), (0.25, 0.1, 0.05, 0.01)):
            inside = questions[in_tail(questions, *tail) & (questions.role == "test")]
            if len(inside) >= 20:
                precision = (inside.is_bad == (tail[1] == "bad")).mean()
                expected[dataset, variant, *tail] = (len(inside), precision)
    stored = db.sql(
        "select dataset, variant, metric_set, side, quantile, size, precision"
        " from studies.quality_function_tails"
    ).fetchall()
    assert {tail[:5]: tail[5:] for tail in stored} == expected


@pytest.mark.parametrize(("dataset", "side"), [("graded", "bad"), ("forward", "good")])
def test_intersections_are_complete_and_picked_on_train(db, qualities, dataset, side):
    questions = qualities[dataset, "tuned"]
    is_test, is_hit = questions.role == "test", questions.is_bad == (side == "bad")
    expected, best = {}, {}
    for quantiles in list(product([None, 0.5, 0.25, 0.2, 0.1, 0.05], repeat=3))[1:]:
        tails = zip(SETS, quantiles, strict=True)
        inside = np.all([in_tail(questions, name, side, q) for name, q in tails if q], axis=0)
        if (inside & is_test).sum() >= 20:
            expected[quantiles] = ((inside & is_test).sum(), is_hit[inside & is_test].mean())
            share = inside[~is_test].mean()
            for name, low, high in [("1-5%", 1, 5), ("5-10%", 5, 10), ("10-20%", 10, 20 + 1e-9)]:
                if low / 100 <= share < high / 100:
                    best[name] = max(best.get(name, 0), is_hit[inside & ~is_test].mean())
    stored = db.sql(
        "select surface_quantile, readability_quantile, popularity_quantile, size, precision,"
        " size_range, train_precision, is_pick from studies.tail_intersections"
        f" where dataset = '{dataset}' and variant = 'tuned' and side = '{side}'"
    ).fetchall()
    assert {row[:3]: row[3:5] for row in stored} == expected
    assert sorted(row[5:7] for row in stored if row[7]) == sorted(best.items())
    assert len(best) == 3


def test_the_curve_holds_every_test_question_in_order_of_quality(db, qualities):
    test = qualities["graded", "tuned"].query("role == 'test'").sort_values("surface")
    curve = frame(
        db,
        "from studies.quality_function_curve"
        " where (dataset, metric_set, variant) = ('graded', 'surface', 'tuned') order by quantile",
    )
    bands = np.split(test.is_bad.to_numpy(), curve["size"].cumsum()[:-1])
    assert curve.bad_share.tolist() == [band.mean() for band in bands]
    assert np.allclose(curve["size"].cumsum() / len(test), np.arange(1, 21) / 20, atol=0.005)


def test_planted_causes_are_found(db):
    areas = frame(db, "from studies.tree_scores where dataset = 'extremes'").set_index(
        "metric_sets"
    )
    assert areas.roc_auc["surface+readability+popularity"] > 0.75
    assert areas.roc_auc_low["popularity"] > 0.55
    weights = frame(db, "from studies.quality_function_weights where variant = 'tuned'")
    mean = weights.groupby("metric").weight.mean()
    assert min(mean.loc_percentage, mean.capital_title) > 0.2
    assert mean.text_speak_count < -0.2


def test_without_planted_causes_nothing_is_found(unplanted_warehouse):
    areas = np.array(rows(unplanted_warehouse, "select roc_auc from studies.tree_scores"))
    assert areas.mean() == pytest.approx(0.5, abs=0.03)
    assert areas.max() < 0.6
    precisions = "select sum(precision * size) / sum(size) from studies.quality_function_tails"
    assert value(unplanted_warehouse, precisions) == pytest.approx(0.5, abs=0.03)


def test_on_travel_popularity_predicts_without_the_questions_own_votes(real_warehouse):
    warehouse = real_warehouse("travel-2017-08")
    [[area, by_date]] = rows(
        warehouse,
        "select roc_auc, date_roc_auc from studies.tree_scores"
        " where dataset = 'extremes' and metric_sets = 'popularity'",
    )
    assert 0.66 < area < 0.78
    assert by_date == pytest.approx(0.7, abs=0.04)
    check_leaves(warehouse)


def test_on_stack_overflow_three_datasets_run(real_warehouse):
    ran = f"select dataset from {EXPERIMENTS} where status = 'ran' and dataset <> 'focus_tag'"
    counts = Counter(dataset for [dataset] in rows(real_warehouse("so-2018"), ran))
    assert counts == {"extremes": 2, "graded": 2, "forward": 2}


@pytest.mark.parametrize(
    ("dump", "unfilled", "why"),
    [("travel-2017-08", "readability", "bodies"), ("so-2018", "popularity", "votes")],
)
def test_a_metric_set_that_the_dump_cannot_fill_is_absent_with_the_reason(
    real_warehouse, dump, unfilled, why
):
    warehouse = real_warehouse(dump)
    filled = [name for name in SETS if name != unfilled]
    for table in ("quality_function_weights", "quality_function_tails", "question_qualities"):
        used = rows(warehouse, f"select distinct metric_set from studies.{table}")
        assert {name for (name,) in used} == set(filled)
    trees = rows(warehouse, "select distinct metric_sets from studies.tree_scores")
    assert {name for (name,) in trees} == {*filled, "+".join(filled)}
    used = f"select count({unfilled}_quantile), count(*) > 0 from studies.tail_intersections"
    assert rows(warehouse, used) == [(0, True)]
    [(measured, reason)] = rows(
        warehouse,
        "select distinct measured, reason from studies.paper_comparison"
        " where contains(configuration, ?)",
        unfilled,
    )
    assert measured is None
    assert why in reason
