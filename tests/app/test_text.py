"""Users' text stays text, and the warehouse's figures become plain words."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wording
from askgrade import table_formats
from tests.app.reading import ODD_TITLE, change, make_odd, markup_of, notices
from tests.building import value
from tree_drawing import tree_dot


def test_a_question_keeps_its_prose_and_code_and_loses_all_that_acts(visit, tiny_copy):
    question_id = value(tiny_copy, "select max(question_id) from marts.questions")
    make_odd(tiny_copy, question_id, "/pixel.png")
    change(tiny_copy, "update meta.build set site_url = 'https://site.example'")
    app = visit(tiny_copy, "question", id=question_id)
    [article] = markup_of(app).xpath("//article")
    assert article.findtext("h2") == ODD_TITLE
    assert article.findtext(".//em") == "words"
    assert article.findtext(".//code") == "if a < b:\n    go()"
    assert not article.xpath(".//script | .//iframe | .//style | .//i")
    assert not article.xpath(".//@src | .//@style | .//@onclick | .//@onerror")
    assert article.xpath(".//@href") == [f"https://site.example/q/{question_id}"]
    assert not any("alarm" in each.value for each in (*app.markdown, *app.caption, *app.subheader))


def test_a_search_is_never_read_as_sql(visit, tiny_warehouse):
    app = visit(tiny_warehouse, "question")
    assert "No question has" in notices(app.text_input("search").set_value("zzq'); -- $qqz").run())


def cells_of(content, delimiter=","):
    return list(
        csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=delimiter)
    )


@given(st.text('=+-@;,"\t\r\n a1'), st.sampled_from(",;\t"))
def test_no_cell_opens_as_a_formula(text, delimiter):
    content = table_formats.to_csv([{"id": 1, "title": text, "tags": [text, "b"]}])
    for line in cells_of(content, delimiter):
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in line)


def test_ordinary_cells_are_unchanged():
    row = {"id": -1, "title": 'Is "è" = e, in C++?', "tags": ["a", "b"], "link": None}
    assert cells_of(table_formats.to_csv([row])) == [list(row), ["-1", row["title"], "a | b", ""]]


def test_a_rule_is_read_aloud():
    labels = {"up_votes": "up votes", "words_count": "words", "smog_grade": "SMOG"}
    conditions = [
        {"metric": "up_votes", "lower_bound": None, "upper_bound": 0, "includes_null": True},
        {"metric": "words_count", "lower_bound": 40, "upper_bound": 1200, "includes_null": False},
        {"metric": "smog_grade", "lower_bound": -1.5, "upper_bound": None, "includes_null": False},
    ]
    expected = "Up votes: none, or unknown; words: over 40 but at most 1,200; SMOG: over -1.5"
    assert wording.rule(conditions, labels) == expected
    assert wording.rule([], labels) == "Every question"


@pytest.mark.parametrize(
    ("share", "text"),
    [(0, "0%"), (0.0002, "<0.1%"), (0.004, "0.4%"), (0.996, "99.6%"), (1, "100%")],
)
def test_a_share_is_never_rounded_to_none_or_all(share, text):
    assert wording.percent(share) == text


@pytest.mark.parametrize(
    ("per_day", "text"), [(1234.4, "1,234 a day"), (0.3, "2.1 a week"), (0.01, "3.7 a year")]
)
def test_a_workload_is_given_in_a_period_that_suits_it(per_day, text):
    assert wording.pace(per_day) == text


def test_a_large_tree_is_folded_and_the_fold_with_the_chosen_leaf_is_bold():
    nodes = [
        {"node_id": n, "is_leaf": n >= 31, "left_id": 2 * n + 1, "right_id": 2 * n + 2}
        | {"metric": "m", "threshold": 5, "size": 9, "precision": 0.5, "predicts_bad": True}
        for n in range(63)
    ]
    folds = [line for line in tree_dot(nodes, {"m": "words"}, 62).splitlines() if "2 more" in line]
    assert len(folds) == 16
    assert [line.split()[0] for line in folds if "penwidth=3" in line] == ["30"]
