import pytest

from tests.building import rows, value


def test_every_published_tree_and_classifier_finds_its_figure_on_this_site(db):
    unmatched = "select study, reason from studies.paper_comparison where measured is null"
    for study, reason in db.sql(unmatched).fetchall():
        assert study not in ("tree_scores", "expansion_scores")
        assert reason.startswith("The metric does not vary" if "weights" in study else "Too few")


def test_the_published_weights_name_metrics_of_their_own_set(db):
    named = db.sql(
        "select metric_sets = metric_set from studies.published_results"
        " left join meta.metrics using (metric) where source_table = '10'"
    )
    assert named.fetchall() == [(True,)] * 2 * 3 * 9


def test_a_published_leaf_is_measured_on_the_questions_that_its_rule_selects(db):
    leaves = db.sql(
        "select dataset, rule, side, size, share, precision from studies.published_leaves"
    )
    assert len(leaves) == 8
    for dataset, rule, side, size, share, precision in leaves.fetchall():
        [found] = db.sql(
            f"""
            select count(*) filter ({rule}), count(*),
                avg((is_bad = {side == "bad"})::int) filter ({rule})
            from studies.samples join marts.question_metrics using (question_id)
            where dataset = '{dataset}' and role = 'test'
            """
        ).fetchall()
        assert (size, share) == (found[0], found[0] / found[1])
        assert precision == (pytest.approx(found[2]) if size >= 20 else None)


def test_travel_fills_most_of_what_a_dump_of_titles_can(real_warehouse):
    query = "select count(measured) from studies.paper_comparison"
    assert value(real_warehouse("travel-2017-08"), query) >= 110


@pytest.mark.parametrize(
    ("figure", "published", "source"),
    [
        (
            ("6", "extremes", "popularity", "precision_bad"),
            0.732,
            "precision_bad, precision_bad_low, predicted_bad from studies.tree_scores"
            " where dataset = 'extremes' and metric_sets = 'popularity'",
        ),
        (
            ("9", "graded", "surface, bad tail, quantile 0.1", "precision"),
            0.666,
            "precision, precision_low, size from studies.quality_function_tails"
            " where (dataset, metric_set, variant, side, quantile)"
            " = ('graded', 'surface', 'published', 'bad', 0.1)",
        ),
        (
            ("11", "graded", "good tail, readability 0.5, popularity 0.25", "precision"),
            0.743,
            "precision, precision_low, size from studies.tail_intersections"
            " where (dataset, variant, side) = ('graded', 'published', 'good') and surface_quantile"
            " is null and readability_quantile = 0.5 and popularity_quantile = 0.25",
        ),
        (
            ("10", "graded", "surface, text_speak_count", "weight"),
            -0.98,
            "weight, null, null from studies.quality_function_weights"
            " where (dataset, variant, metric) = ('graded', 'published', 'text_speak_count')",
        ),
        (
            ("VI", None, "expansion, T_TB, bm25, k 3, 2-grams", "accuracy"),
            0.7365,
            "accuracy, accuracy_low, null from studies.expansion_scores where not with_answers"
            " and (fields, ranking, k, ngram) = ('T_TB', 'bm25', 3, 2)",
        ),
    ],
)
def test_a_published_figure_stands_beside_the_same_configuration(db, figure, published, source):
    found = db.execute(
        "select published, measured, measured_low, measured_on from studies.paper_comparison"
        " where source_table = ? and dataset is not distinct from ?"
        " and configuration = ? and measure = ?",
        figure,
    ).fetchall()
    assert found == [(published, *db.sql(f"select {source}").fetchall()[0])]


def test_a_site_too_small_to_study_still_lists_both_papers(tiny_warehouse):
    query = "select paper, count(measured) from studies.paper_comparison group by all order by all"
    assert rows(tiny_warehouse, query) == [("Arora 2015", 0), ("Ponzanelli 2014", 0)]
