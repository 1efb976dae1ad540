import pytest

from tests.building import rows


def test_every_published_tree_and_classifier_finds_its_figure_on_this_site(db):
    unmatched = "from studies.paper_comparison where measured is null"
    assert {row[2] for row in db.sql(unmatched).fetchall()} == {
        # Their narrowest tails hold too few of this site's questions.
        "quality_function_tails",
        "tail_intersections",
    }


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
            ("VI", None, "expansion, T_TB, bm25, k 3, 2-grams", "accuracy"),
            0.7365,
            "accuracy, null, null from studies.expansion_scores where not with_answers"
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
