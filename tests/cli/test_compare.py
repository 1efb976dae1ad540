import csv
import io
import shutil

import duckdb
import lxml.html
import pyromark
import pytest
from click.testing import CliRunner

from askgrade import table_formats
from askgrade.cli.main import main
from tests.building import rows, value

ODD = r"=a|b <i>_x_</i> *y* [z](w) `c` & 5% $1 #2 \input{f} ~^"


def compare(*arguments, succeeds=True):
    done = CliRunner().invoke(main, ["compare", *map(str, arguments)], catch_exceptions=False)
    assert (done.exit_code == 0) == succeeds, done.output
    return done.output


def records(*arguments):
    return list(csv.DictReader(io.StringIO(compare(*arguments, "--format=csv").lstrip("\ufeff"))))


@pytest.fixture
def odd_site(tiny_warehouse, tmp_path):
    copy = shutil.copy(tiny_warehouse, tmp_path / "odd.duckdb")
    with duckdb.connect(copy) as db:
        db.execute("update meta.build set site = ?, is_synthetic = false", [ODD])
    return copy


def test_each_figure_has_a_row_for_each_site_beside_the_papers(synthetic_warehouse, odd_site):
    found = records(synthetic_warehouse, odd_site, "--table=6", "--measure=roc_auc")
    stored = rows(
        synthetic_warehouse, "select dataset, metric_sets, roc_auc from studies.tree_scores"
    )
    ours, theirs = found[::2], found[1::2]
    assert {(row["dataset"], row["configuration"], float(row["measured"])) for row in ours} == {
        row for row in stored if row[0] in ("extremes", "graded")
    }
    assert all(row["site"].endswith("(synthetic data)") for row in ours)
    assert {(row["site"], row["measured"], row["reason"][:8]) for row in theirs} == {
        (f"'{ODD}", "", "It needs")
    }
    assert (ours[0]["configuration"], ours[0]["published"]) == ("popularity", "0.795")


def test_the_risk_and_its_rivals_are_compared_too(synthetic_warehouse):
    found = {
        row["configuration"]: float(row["measured"])
        for row in records(synthetic_warehouse, "--table=risk")
    }
    assert found == dict(
        rows(synthetic_warehouse, "select method, roc_auc from studies.risk_scores")
    )


def test_two_warehouses_of_one_site_are_told_apart(synthetic_warehouse, tiny_warehouse, tmp_path):
    site = value(synthetic_warehouse, "select site from meta.build")
    copy = shutil.copy(tiny_warehouse, tmp_path / "second.duckdb")
    with duckdb.connect(copy) as db:
        db.execute("update meta.build set site = ?", [site])
    assert {row["site"] for row in records(synthetic_warehouse, copy)} == {
        f"{site} (synthetic data) ({name})" for name in ("synthetic.duckdb", "second.duckdb")
    }


def test_markdown_shows_a_sites_name_as_it_is_and_notes_what_is_missing(
    synthetic_warehouse, odd_site
):
    text = compare(synthetic_warehouse, odd_site, "--table=IV", "--format=markdown")
    page = lxml.html.fromstring(pyromark.html(text, options=pyromark.Options.ENABLE_TABLES))
    *_, site, measured, _, note = page.xpath("//tbody/tr[2]/td")
    assert (site.text, len(site), measured.text) == (ODD, 0, None)
    assert "with a score below zero" in page.xpath("//ol/li")[int(note.text) - 1].text


def test_latex_escapes_whatever_it_would_read_as_a_command():
    assert table_formats.to_latex([{"a_b": "[1] 5% & \\x{y} <", "n": 0.12345}]).splitlines()[
        2:5
    ] == [
        r"a\_b & n \\",
        r"\midrule",
        r"{[}1] 5\% \& \textbackslash{}x\{y\} \textless{} & 0.123 \\",
    ]


def test_text_is_aligned_and_holds_no_control_code():
    found = table_formats.to_text(
        [{"site": "a\x1b\nb", "ok": True}, {"site": "x" * 60, "ok": None}]
    )
    assert found.splitlines() == ["site".ljust(61) + "ok", "a  b".ljust(61) + "yes", "x" * 60]


def test_wrong_input_is_explained(synthetic_warehouse, tiny_warehouse, tmp_path):
    assert "Use one of: 6, 7, 8" in compare(synthetic_warehouse, "--table=5", succeeds=False)
    assert "None of these sites" in compare(tiny_warehouse, succeeds=False)
    assert "does not exist" in compare(tmp_path / "none.duckdb", succeeds=False)
    (tmp_path / "notes.txt").write_text("words")
    assert "notes.txt" in compare(synthetic_warehouse, tmp_path / "notes.txt", succeeds=False)
