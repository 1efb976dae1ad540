"""Each page on the synthetic community, against the tables read another way."""

import re

import pytest
import yaml

from askgrade.drafts.records import Draft
from askgrade.scoring.score import score_drafts
from tests.app.reading import APP, PAGES, figures, listed, markup_of, notices, text_of
from tests.building import ROOT, rows, value


@pytest.mark.parametrize("page", PAGES)
def test_every_page_names_the_site_and_says_that_it_is_synthetic(visit, site, page):
    last = value(site, "select strftime(max(asked_at), '%-d %b %Y') from marts.questions")
    text = text_of(visit(site, page))
    assert "Synthetic data" in text
    assert f"to {last}" in text


def test_the_overview_counts_the_bad_questions_and_states_the_auc(visit, site):
    outcomes = [is_bad for (is_bad,) in rows(site, "select is_bad from marts.questions")]
    auc = value(site, "select roc_auc from studies.risk_scores where method = 'risk'")
    app = visit(site, "overview")
    share, note = figures(app)["Turned out bad"]
    assert share == f"{sum(outcomes) / len(outcomes):.0%}"
    assert note.startswith(f"{sum(outcomes):,} ")
    assert f"{auc:.0%} of the time" in text_of(app)


def test_the_queue_is_riskiest_first_and_filters_by_tag_and_date(visit, site):
    queue = rows(
        site, "select question_id, tags, asked_at::date from marts.review_queue order by rank"
    )
    app = visit(site, "review_queue")
    assert listed(app) == [question_id for question_id, _, _ in queue[:10]]

    _, (tag, *_), day = queue[12]
    tagged = [question_id for question_id, tags, _ in queue if tag in tags]
    assert listed(app.multiselect[0].set_value([tag]).run()) == tagged[:10]

    app.multiselect[0].set_value([])
    that_day = [question_id for question_id, _, asked in queue if asked == day]
    app.date_input("from").set_value(day)
    assert listed(app.date_input("to").set_value(day).run()) == that_day[:10]


@pytest.mark.parametrize(("goal", "target"), [("precision", 70), ("recall", 80)])
def test_a_replay_flags_what_the_chosen_cutoff_flags(visit, site, goal, target):
    cutoff = value(site, "select threshold from marts.pick_threshold(?, ?)", goal, target / 100)
    tested = rows(site, "select risk, is_bad from marts.question_risk where split = 'test'")
    flagged = [is_bad for risk, is_bad in tested if risk >= cutoff]
    app = visit(site, "review_queue")
    app.segmented_control("source").set_value("replay")
    app.segmented_control("goal").set_value(goal).run()
    app.slider[0].set_value(target).run()
    assert figures(app)["Reviewed that are bad"][1].startswith(
        f"{sum(flagged)} of {len(flagged)}\n"
    )
    assert f"**{len(flagged):,} to review** of {len(tested):,}" in text_of(app)
    assert "✕ bad" in text_of(app)


def test_a_question_opens_by_its_address_with_its_reasons_and_neighbours(visit, site):
    [(question_id, title, risk)] = rows(
        site, "select question_id, title, risk from marts.review_queue where rank = 1"
    )
    reasons = value(
        site, "select list(reason) from marts.question_reasons where question_id = ?", question_id
    )
    query = (
        "select similar_question_id from marts.similar_questions"
        " where question_id = ? order by rank"
    )
    app = visit(site, "question", id=question_id)
    assert figures(app)["Risk"][0] == f"{risk:.0%}"
    assert all(words in text_of(app) for words in [title, *reasons, "body length"])
    assert listed(app) == [similar for (similar,) in rows(site, query, question_id)]


def test_a_question_is_found_by_its_words_or_its_id(visit, site):
    [(question_id, title)] = rows(
        site, "select question_id, title from marts.review_queue where rank = 1"
    )
    app = visit(site, "question")
    assert question_id in listed(app.text_input("search").set_value(title).run())
    app.text_input("search").set_value(f" {question_id} ").run()
    assert f"Question {question_id}," in text_of(app)
    assert app.query_params["id"] in (str(question_id), [str(question_id)])


def test_a_draft_gets_the_risk_that_the_library_gives(visit, site):
    [score] = score_drafts([Draft("plz help", "it doesnt work", ("python", "sql"))], site)
    app = visit(site, "draft")
    assert "needs a title or a body" in notices(app.button[0].click().run())
    app.text_input("title").set_value("plz help")
    app.text_area("body").set_value("it doesnt work")
    app.text_input("draft_tags").set_value("python, sql")
    app.button[0].click().run()
    assert figures(app)["This draft's risk"][0] == f"{score['risk']:.0%}"
    assert all((each["advice"] or each["reason"]) in text_of(app) for each in score["reasons"])


@pytest.mark.parametrize("dataset", ["forward", "extremes", "graded"])
@pytest.mark.parametrize(("side", "variant"), [("bad", "published"), ("good", "tuned")])
def test_the_sliders_reproduce_a_stored_intersection(visit, site, dataset, side, variant):
    [(*quantiles, size, precision, low, high)] = rows(
        site,
        """
        select surface_quantile, readability_quantile, popularity_quantile,
            size, precision, precision_low, precision_high
        from studies.tail_intersections
        where dataset = ? and side = ? and variant = ?
            and surface_quantile is not null and popularity_quantile is not null
        order by all limit 1
        """,
        *(dataset, side, variant),
    )
    app = visit(site, "tails")
    for name, chosen in {"dataset": dataset, "side": side, "variant": variant}.items():
        app.segmented_control(name).set_value(chosen)
    for slider, quantile in zip(app.run().slider, quantiles, strict=True):
        slider.set_value(round(100 * (quantile or 1)))
    expected = f"{round(size * precision)} of {size}, 95% interval {low:.0%} to {high:.0%}"
    assert figures(app.run())[f"Of those, really {side}"][1] == expected
    assert len(listed(app)) == 10


@pytest.mark.parametrize("dataset", ["forward", "extremes", "graded", "focus_tag"])
def test_the_sql_of_a_leaf_selects_its_questions(visit, site, dataset):
    [_, (node_id, size), *_] = rows(
        site,
        "select node_id, size from studies.tree_leaves"
        " where dataset = ? and metric_sets = 'surface+readability+popularity' order by size desc",
        dataset,
    )
    app = visit(site, "leaves")
    app.segmented_control("dataset").set_value(dataset).run()
    app.radio[0].set_value(node_id).run()
    selected = [question_id for (question_id,) in rows(site, app.code[0].value)]
    assert len(selected) == size
    assert listed(app) == selected[:10]


def test_the_papers_page_gives_the_verdict_and_the_dates_own_auc(visit, site):
    gain = value(
        site, "select expansion_accuracy - baseline_accuracy from studies.expansion_verdict"
    )
    app = visit(site, "papers")
    assert figures(app)["Change, in points"][0] == f"{100 * gain:+.1f}"
    query = "select distinct date_roc_auc from studies.tree_scores where dataset = ?"
    for dataset in ("graded", "focus_tag"):
        app.segmented_control("dataset").set_value(dataset).run()
        assert f"worse gets {value(site, query, dataset):.2f}" in text_of(app)


def test_the_model_card_counts_the_newcomers_false_alarms(visit, site):
    [(alarms, good)] = rows(
        site,
        "select false_alarms, good_count from studies.risk_by_asker"
        " where method = 'risk' and asker = 'newcomer'",
    )
    assert f"newcomers' good questions, **{alarms} of {good} " in text_of(visit(site, "model_card"))


@pytest.mark.parametrize("page", PAGES)
def test_the_sql_behind_a_page_runs_as_it_is_pasted(visit, site, db, page):
    newest = value(site, "select max(question_id) from marts.review_queue")
    statements = db.extract_statements(visit(site, page, id=newest).code[-1].value)
    assert len(statements) > 1
    for statement in statements:
        db.execute(statement)


def test_the_exposure_lists_every_table_that_the_dashboard_names():
    source = "".join(file.read_text() for file in APP.rglob("*.py"))
    named = set(re.findall(r"\b(?:marts|studies|meta)\.(\w+)", source))
    [exposure] = yaml.safe_load((ROOT / "dbt_project/models/exposures.yml").read_text())[
        "exposures"
    ]
    through_the_library = {"risk_model", "release"}
    assert set(exposure["depends_on"]) == {f"ref('{name}')" for name in named | through_the_library}


def test_a_drafts_telling_words_are_marked_and_its_unknown_tag_is_named(visit, site):
    title, body = "plz help <b>urgent</b>", "It doesnt work & [urgent](http://a.example/urgent) plz"
    [score] = score_drafts([Draft(title, body)], site)
    app = visit(site, "draft")
    app.text_input("title").set_value(title)
    app.text_area("body").set_value(body)
    app.text_input("draft_tags").set_value("pyhton")
    [shown] = markup_of(app.button[0].click().run()).xpath("//article")
    phrases = {phrase.lower() for reason in score["reasons"] for phrase in reason["phrases"]}
    assert {mark.text.lower() for mark in shown.iter("mark")} == phrases != set()
    assert shown.find("h2").text_content() == title
    assert shown.xpath(".//a/@href") == ["http://a.example/urgent"]
    assert 'The nearest that it has is "python"' in notices(app)


def test_a_duplicates_page_links_to_its_original_and_the_card_measures_that(visit, site):
    [(question_id, original)] = rows(
        site,
        "select post_id, related_post_id from staging.stg_post_links join marts.question_risk"
        " on post_id = question_id where link_type_id = 3 order by duplicate_risk desc limit 1",
    )
    page = markup_of(visit(site, "question", id=question_id))
    assert page.xpath("//ul[@class='originals']//a/@href")[0] == f"question?id={original}"
    baseline = value(
        site,
        "select score from studies.diagnosis_scores"
        " where measure = 'original_first' and method = 'text_search'",
    )
    note = figures(visit(site, "model_card"))["A duplicate's original comes first"][1]
    assert f"{baseline:.0%} by the list of similar questions" in note
