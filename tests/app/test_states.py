"""What the dashboard says when there is little or nothing to show."""

import shutil

import pytest

from askgrade.build.attempt import Attempt
from askgrade.warehouse import cache_of
from tests.app.reading import PAGES, change, figures, listed, notices, text_of
from tests.building import rows, value


@pytest.mark.parametrize(
    ("page", "experiment"),
    [
        ("overview", "risk"),
        ("review_queue", "risk"),
        ("question", "risk"),
        ("draft", "risk"),
        ("model_card", "risk"),
        ("tails", "quality_functions"),
        ("leaves", "trees"),
        ("papers", "expansion"),
    ],
)
def test_a_skipped_study_is_explained(visit, tiny_warehouse, page, experiment):
    query = "select arg_max(reason, dataset = 'forward') from studies.experiments where name = ?"
    newest = value(tiny_warehouse, "select max(question_id) from marts.questions")
    said = notices(visit(tiny_warehouse, page, id=newest))
    assert value(tiny_warehouse, query, experiment) in said
    # No setting would help so small a site.
    assert "askgrade build" not in said


@pytest.mark.parametrize("page", PAGES)
def test_without_a_warehouse_every_page_says_how_to_build_one(visit, tmp_path, page):
    assert "askgrade build" in notices(visit(tmp_path / "none.duckdb", page))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("error", "said"), [(None, "was stopped"), ("<disk> full", "<disk> full")])
def test_after_an_unfinished_build_the_last_results_stay_with_a_line(visit, tiny_copy, error, said):
    app = visit(tiny_copy, "overview")
    before = figures(app)
    assert said not in notices(app)
    cache_of(tiny_copy).mkdir(exist_ok=True)
    Attempt(error=error).write(cache_of(tiny_copy))
    assert figures(app.run()) == before
    assert said in notices(app)
    assert f"{value(tiny_copy, 'select built_at from meta.build'):%H:%M} UTC" in notices(app)


def test_an_open_page_lets_go_of_the_file_and_then_shows_the_new_results(visit, tiny_copy):
    app = visit(tiny_copy, "overview")
    assert figures(app)["Questions"][0] == "40"
    change(tiny_copy, "delete from intermediate.int_questions where rowid < 15")
    assert figures(app.run())["Questions"][0] == "25"


def test_a_dump_without_questions_is_explained(visit, tiny_copy):
    change(tiny_copy, "delete from intermediate.int_questions")
    assert "no questions" in notices(visit(tiny_copy, "overview"))
    assert "no questions" in notices(visit(tiny_copy, "trends"))
    assert listed(visit(tiny_copy, "question")) == []


def test_the_overview_names_the_metrics_that_do_not_vary(visit, tiny_copy):
    change(
        tiny_copy,
        "update marts.metric_ranges set is_constant = metric in ('title_length', 'smog_grade')",
    )
    text = text_of(visit(tiny_copy, "overview"))
    assert "title length" in text
    assert "SMOG grade" in text
    assert "body length" not in text


@pytest.mark.parametrize("wanted", ["999999999", "9" * 40, "1 or true", "²"])
def test_an_address_of_no_question_is_explained(visit, tiny_warehouse, wanted):
    assert "no question with the id" in notices(visit(tiny_warehouse, "question", id=wanted))


@pytest.mark.parametrize("page", ["overview", "model_card"])
def test_a_dump_that_cannot_tell_duplicates_says_what_bad_includes(visit, real_warehouse, page):
    assert "closed for any reason" in notices(visit(real_warehouse("genai-2023-12"), page))
    assert "closed for any reason" not in notices(visit(real_warehouse("beer-2016-12"), page))


def test_the_model_card_of_a_small_site_warns_and_shows_intervals(visit, real_warehouse, site):
    apple = real_warehouse("apple.meta-2017-08")
    query = "select bad_count, roc_auc_low, roc_auc_high from studies.risk_scores where method = ?"
    [(bad, low, high)] = rows(apple, query, "risk")
    app = visit(apple, "model_card")
    assert "little better than a coin" in notices(app)
    assert "duplicates, so mostly noise" in figures(app)["It is among the top nine"][1]
    assert f"only {bad} bad questions to test on, the figures on this page are mostly noise" in (
        notices(app)
    )
    assert figures(app)["askgrade's risk"][0] == f"{low:.2f} to {high:.2f}"
    assert notices(visit(site, "model_card")) == ""


@pytest.mark.parametrize("page", ["overview", "review_queue", "question", "draft"])
def test_a_weak_risk_is_never_shown_without_its_warning(visit, real_warehouse, page):
    apple = real_warehouse("apple.meta-2017-08")
    newest = value(apple, "select max(question_id) from marts.question_risk")
    assert "little better than a coin" in notices(visit(apple, page, id=newest))


def test_the_model_card_shows_a_method_that_it_has_no_name_for(visit, site, tmp_path):
    copy = shutil.copy(site, tmp_path / "copy.duckdb")
    for table in ("studies.risk_scores", "studies.risk_curves"):
        copied = f"select * replace ('new_rival' as method) from {table} where method = 'tree'"
        change(copy, f"insert into {table} {copied}")
    shown = figures(visit(copy, "model_card"))
    assert shown["New rival"] == shown["First paper's tree"]
