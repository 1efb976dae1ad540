"""Choices live in the address: they can be shared, they outlast a tab, and bad ones are named."""

import re
from urllib.parse import parse_qsl

import pytest

from tests.app.reading import figures, listed, notices, press, text_of
from tests.building import ROOT, rows, value

LEAVES = (
    "select node_id from studies.tree_leaves where dataset = ? and metric_sets = ?"
    " order by size desc, node_id"
)


def test_the_queues_choices_outlast_its_tabs_and_open_again_from_its_address(visit, site):
    tag = value(site, "select mode(tags[1]) from marts.review_queue")
    app = visit(site, "review_queue")
    app.select_slider("workload").set_value("2 a week")
    before = listed(app.multiselect("tags").set_value([tag]).run()), figures(app)
    app.segmented_control("source").set_value("file")
    app.segmented_control("goal").set_value("recall").run()
    app.segmented_control("source").set_value("queue")
    app.segmented_control("goal").set_value("per_day").run()
    assert (listed(app), figures(app)) == before
    assert (app.select_slider[0].value, app.multiselect[0].value) == ("2 a week", [tag])

    shared = visit(site, "review_queue", **app.query_params)
    assert (listed(shared), figures(shared)) == before
    assert figures(visit(site, "review_queue")) != before[1]


def test_a_tree_and_a_leaf_open_from_the_address_and_another_tree_forgets_the_leaf(visit, site):
    [_, (leaf,), *_] = rows(site, LEAVES, "graded", "surface")
    app = visit(site, "leaves", dataset="graded", metrics="surface", leaf=leaf)
    assert app.radio("leaf").value == leaf
    app.segmented_control("order").set_value("precision").run()
    assert app.radio("leaf").value == leaf
    app.segmented_control("order").set_value("size")
    app.selectbox("metrics").set_value("readability").run()
    assert "leaf" not in app.query_params
    assert app.radio("leaf").value == rows(site, LEAVES, "graded", "readability")[0][0]


def test_a_list_goes_back_to_its_first_page_when_its_leaf_or_its_tail_changes(visit, site):
    [_, (leaf,), *_] = rows(site, LEAVES, "forward", "surface+readability+popularity")
    app = visit(site, "leaves", page=5)
    assert listed(app) == [each for (each,) in rows(site, app.code[0].value)][40:50]
    app.radio("leaf").set_value(leaf).run()
    assert listed(app) == [each for (each,) in rows(site, app.code[0].value)][:10]

    app = visit(site, "tails", page=5)
    app.segmented_control("side").set_value("good").run()
    assert listed(app) == listed(visit(site, "tails", side="good"))


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("review_queue", {"source": "<b>x</b>", "workload": "nan", "from": "2020-13-01"}),
        ("review_queue", {"page": "0", "goal": "safety"}),
        ("tails", {"surface": "101", "page": "²", "dataset": "'; --"}),
        ("leaves", {"leaf": "0", "metrics": ""}),
        ("trends", {"tag": "no such tag", "by": "day"}),
    ],
)
def test_a_bad_value_in_the_address_is_named_and_ignored(visit, site, name, address):
    app = visit(site, name, **address)
    assert all(f"{key}={text}" in notices(app) for key, text in address.items())
    assert listed(app) == listed(visit(site, name)) != []


def test_filters_that_match_nothing_say_so_and_can_be_cleared(visit, site):
    address = {"tags": ":red[none]", "from": "9999-12-31", "to": "0001-01-01"}
    app = visit(site, "review_queue", **address)
    assert "first day is after the last" in notices(app)
    assert "No question matches" in text_of(app)
    assert len(listed(press(app, "Clear the filters"))) == 10


@pytest.mark.parametrize(
    "address", re.findall(r"`(/\w+\?.+?)`", (ROOT / "docs/dashboard.md").read_text("utf-8"))
)
def test_the_addresses_in_the_docs_are_understood(visit, site, address):
    name, query = address[1:].split("?")
    assert "cannot use" not in notices(visit(site, name, **dict(parse_qsl(query))))
