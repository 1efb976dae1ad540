"""What the pages of the two papers say of a site that cannot supply the papers' values."""

import pytest

from tests.app.reading import figures, notices, text_of
from tests.building import rows, value


@pytest.mark.parametrize(
    ("page", "name", "dataset"),
    [
        ("tails", "quality_functions", "mixed"),
        ("leaves", "trees", "mixed"),
        ("papers", "trees", "graded"),
    ],
)
def test_a_page_opens_on_a_study_that_ran_and_gives_its_values(
    visit, real_warehouse, page, name, dataset
):
    site = real_warehouse("apple.meta-2017-08")
    query = "select values_used from studies.experiments where name = ? and dataset = ?"
    sentence = value(site, query, name, dataset)
    assert "departs from the paper" in sentence
    assert sentence in text_of(visit(site, page))


def test_a_slider_widens_its_interval_as_the_tables_do(visit, real_warehouse):
    site = real_warehouse("apple.meta-2017-08")
    [(low, high)] = rows(
        site,
        "select precision_low, precision_high from studies.quality_function_tails"
        " where (dataset, metric_set, variant, side, quantile)"
        " = ('mixed', 'surface', 'tuned', 'bad', 0.25)",
    )
    app = visit(site, "tails")
    for slider in app.slider[1:]:
        slider.set_value(100)
    assert figures(app.run())["Of those, really bad"][1].endswith(f"{low:.0%} to {high:.0%}")


def test_a_dump_without_votes_shows_no_popularity(visit, real_warehouse):
    site = real_warehouse("so-2018")
    assert "need votes" in notices(visit(site, "papers"))
    assert len(visit(site, "tails").slider) == 2
    offered = visit(site, "leaves").selectbox[0].options
    assert sorted(offered) == ["Readability", "Surface", "Surface + Readability"]


def test_the_papers_leaves_and_intersections_stand_beside_this_sites(visit, synthetic_warehouse):
    tables = [table.value for table in visit(synthetic_warehouse, "papers").table]
    leaves, intersections = (table for table in tables if "Right in the paper" in table)
    assert sorted(leaves["Right in the paper"])[:2] == ["75% of 28,091", "85% of 17,480"]
    [(size, precision)] = rows(
        synthetic_warehouse,
        "select size, precision from studies.tail_intersections where variant = 'published'"
        " and (dataset, side, surface_quantile, readability_quantile, popularity_quantile)"
        " = ('extremes', 'bad', 0.5, 0.5, 0.5)",
    )
    assert intersections.iloc[0].tolist()[:6] == [
        "Bad",
        "10-20%",
        "50%",
        "50%",
        "50%",
        "80% of 22,063",
    ]
    assert intersections.iloc[0, 6].startswith(f"{precision:.0%} of {size} ")
