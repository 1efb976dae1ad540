"""What the pages of the two papers say of a site that cannot supply the papers' values."""

import re

import pytest

from result_tables import in_plain_words
from tests.app.reading import charts, figures, markup_of, notices, text_of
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
    kept = "Surface 50%, Readability 50%, Author's record 50%"
    assert intersections.iloc[0].tolist()[:4] == ["Bad", "10-20%", kept, "80% of 22,063"]
    assert intersections.iloc[0, 4].startswith(f"{precision:.0%} of {size} ")


def test_a_tail_of_ties_is_shaded_and_explained(visit, real_warehouse):
    travel = real_warehouse("travel-2017-08")
    size = value(
        travel,
        "select size from studies.quality_function_tails"
        " where (dataset, metric_set, variant, side, quantile)"
        " = ('forward', 'popularity', 'tuned', 'bad', 0.25)",
    )
    app = visit(travel, "tails")
    spec, bins = charts(app)[1]
    start, end = (spec["layer"][0]["encoding"][edge]["datum"] for edge in ("x", "x2"))
    shaded = [each for each in bins if start <= each["start"] < each["end"] <= end]
    assert sum(each["value"] for each in shaded if not each["is_outside"]) == size
    assert size > sum(each["value"] for each in bins) / 2

    low, high = map(int, re.search(r"anywhere from (\d+)% to (\d+)%", text_of(app)).groups())
    for share, is_same in ((low, True), (high, True), (high + 1, False)):
        app.slider("popularity").set_value(share).run()
        assert (f"of {size:,} (" in text_of(app)) == is_same


def test_tails_that_rule_nothing_out_are_explained(visit, site):
    app = visit(site, "tails", surface=100, readability=100, popularity=100)
    assert "no tail to measure. Move a slider" in notices(app)


def test_a_deep_leafs_path_is_spelt_out_step_by_step(visit, real_warehouse):
    site = real_warehouse("so-2018")
    nodes = rows(
        site,
        "select node_id, left_id, right_id, size, rule from studies.tree_nodes"
        " where dataset = 'forward' and metric_sets = 'surface+readability' order by node_id",
    )
    paths = {0: []}
    for node_id, *children, _, _ in nodes:
        paths |= {child: [*paths[node_id], child] for child in children if child is not None}
    leaf = max((n for n in paths if " is null" in nodes[n][4]), key=lambda n: len(paths[n]))
    app = visit(site, "leaves", leaf=leaf)
    steps = markup_of(app).find_class("path")[0]
    sizes = [int(step.findtext("small").split()[0].replace(",", "")) for step in steps]
    assert sizes == [nodes[node_id][3] for node_id in paths[leaf]]
    assert len(sizes) > 8
    assert "or unknown" in steps.text_content()
    named = app.radio("leaf").options[app.radio("leaf").index]
    assert named.count("or unknown") == nodes[leaf][4].count(" is null")


@pytest.mark.parametrize("page", ["leaves", "papers"])
def test_the_one_tag_is_named(visit, site, page):
    tag = value(site, "select mode(tag) from (select unnest(tags) as tag from marts.questions)")
    captions = markup_of(visit(site, page, dataset="focus_tag")).find_class("caption")
    assert captions[0].text_content().endswith(f"That tag is {tag}")


@pytest.mark.parametrize("page", ["papers", "tails", "leaves", "model_card"])
def test_result_tables_use_no_name_from_the_warehouse(visit, site, page):
    tables = markup_of(visit(site, page)).find_class("table")
    words = {word for table in tables for text in table.itertext() for word in text.split()}
    assert len(words) > 20
    assert [word for word in words if "_" in word] == []


def test_a_result_table_loses_no_column():
    same = {"sample_size": 2000}
    table, notes = in_plain_words(
        [
            same
            | {"fields": "T_TB", "f_bad": 0.5, "f_bad_low": 0.25, "f_bad_high": 0.75}
            | {"rule": "words_count <= 9", "reason": None},
            same
            | {"fields": "T_T", "f_bad": None, "f_bad_low": None, "f_bad_high": None}
            | {"rule": "true", "reason": "Too few."},
        ],
        {"words_count": "words"},
    )
    assert table == {
        "Search": [("Title in whole text", ""), ("Title in titles", "")],
        "F-score for bad": [("0.500", "0.250 to 0.750"), ("", "")],
        "Rule": [("Words ≤ 9", ""), ("True", "")],
        "Why none": [("", ""), ("note 1", "")],
    }
    assert notes[1:] == ["The same in every row. Sample size: 2,000.", "Note 1. Too few."]
