"""The Overview and the Trends page, against the questions counted another way."""

import shutil

import pytest

from tests.app.reading import (
    PAGES,
    bars,
    change,
    charts,
    figures,
    listed,
    markup_of,
    notices,
    press,
    text_of,
)
from tests.building import rows, value

ODD_TAG = "<i>c++</i>&:red[x]'"


def test_the_overview_leads_with_travels_fall_and_marks_its_part_years(visit, real_warehouse):
    travel = real_warehouse("travel-2017-08")
    app = visit(travel, "overview")
    # Travel's dump has no deleted questions, which could explain some of the rise.
    [headline] = markup_of(app).find_class("headline")
    assert headline.findtext("p").startswith("Quality may be falling.")
    assert "no deleted questions" in headline.findtext("small")
    [(_, shares), (_, counts)] = charts(app)
    by_year = {each["first_day"][:4]: each for each in shares}
    assert [f"{by_year[year]['value']:.1%}" for year in ("2012", "2017")] == ["6.4%", "14.7%"]
    assert all(each["low"] < each["value"] < each["high"] for each in shares)
    assert {each["first_day"][:4] for each in counts if each["is_partial"]} == {"2011", "2017"}
    assert "only in part: 2011 and 2017" in text_of(app)


def test_tags_are_ranked_by_their_share_and_not_by_their_size(visit, real_warehouse):
    ranked = bars(visit(real_warehouse("so-2018"), "overview"))
    assert next(iter(ranked)) == "linux"
    assert ranked["linux"][0].endswith("(39%)")
    assert "javascript" not in ranked


def test_on_a_worsening_site_the_worst_changes_lead_and_a_smaller_one_is_no_improvement(
    visit, real_warehouse
):
    site = real_warehouse("so-2012")
    ranked = bars(visit(site, "trends", rank="rise"))
    changes = [float(figure.split()[0]) for _, figure in ranked.values()]
    assert len(changes) == 10
    assert changes == sorted(changes, reverse=True)
    assert changes[-1] > 100 * value(site, "select change from marts.site_change") > 0
    assert "No tag has improved" in notices(visit(site, "trends", rank="fall"))


def test_an_improving_tag_is_listed_unless_it_has_too_few_questions(visit, site, tmp_path):
    copy = shutil.copy(site, tmp_path / "copy.duckdb")
    improve = "update marts.tag_quality set shrunk_change = -0.2"
    change(copy, f"{improve} where tag = 'python' or least(earlier_count, recent_count) < 5")
    ranked = bars(visit(copy, "trends", rank="fall"))
    assert {tag: figure for tag, (_, figure) in ranked.items()} == {"python": "-20.0 points"}


def test_choosing_a_tag_shows_its_trend_and_its_questions(visit, site):
    app = visit(site, "trends")
    tag = list(bars(app))[1]
    app.button("show_1").click().run()
    assert app.selectbox("tag").value == app.query_params["tag"] == tag
    tagged = rows(
        site,
        "select question_id, year(asked_at), is_bad, is_settled from marts.questions"
        " where list_contains(tags, ?) order by asked_at desc",
        tag,
    )
    assert listed(app) == [question_id for question_id, _, is_bad, _ in tagged if is_bad][:10]
    outcomes = {}
    for _, year, is_bad, is_settled in tagged:
        if is_settled:
            outcomes.setdefault(f"{year}-01-01", []).append(is_bad)
    drawn = {p["first_day"]: p["value"] for p in charts(app)[-1][1] if p["series"] == "This tag"}
    assert drawn == {year: sum(bad) / len(bad) for year, bad in outcomes.items()}
    app.segmented_control("show").set_value("all").run()
    assert listed(app) == [question_id for question_id, *_ in tagged][:10]


def test_close_reasons_are_drawn_as_shares_of_each_period(visit, site):
    expected = rows(
        site,
        "select strftime(date_trunc('quarter', asked_at), '%Y-%m-%d'),"
        " avg((close_reason is not distinct from 'duplicate')::int)"
        " from marts.questions where is_settled group by all",
    )
    _, parts = charts(visit(site, "trends", by="quarter"))[1]
    drawn = {each["first_day"]: each["value"] for each in parts if each["series"] == "Duplicate"}
    assert drawn == pytest.approx(dict(expected))


def test_a_tag_stays_text_in_the_ranking_its_link_and_the_sql(visit, site, tmp_path):
    odd = shutil.copy(site, tmp_path / "odd.duckdb")
    leader = value(odd, "select arg_max(tag, shrunk_bad_share) from marts.tag_quality")
    change(odd, "update marts.tag_quality set tag = ? where tag = ?", ODD_TAG, leader)
    [link, *_] = markup_of(visit(odd, "overview")).xpath("//div[@class='bar']//a")
    assert link.text == ODD_TAG
    assert link.get("href") == "trends?tag=%3Ci%3Ec%2B%2B%3C%2Fi%3E%26%3Ared%5Bx%5D%27"
    app = press(visit(odd, "trends", tag=ODD_TAG), "Show")
    assert ODD_TAG in bars(app)
    assert not any("red" in each.label for each in app.button)
    assert not any(":red" in each.value for each in (*app.markdown, *app.caption))
    rows(odd, app.code[-1].value)


def test_a_warehouse_from_before_the_trends_opens_and_asks_for_a_build(visit, tiny_copy):
    for table in ("site_trend", "site_change", "close_reason_trend", "tag_quality"):
        change(tiny_copy, f"drop table marts.{table}")
    change(tiny_copy, "drop macro table marts.tag_trend")
    asking = [page for page in PAGES if "build adds them" in notices(visit(tiny_copy, page))]
    assert asking == ["overview", "trends"]
    assert figures(visit(tiny_copy, "overview"))["Questions"][0] == "40"


def test_a_site_too_small_to_compare_gets_no_verdict(visit, tiny_warehouse):
    assert "too early to tell" in text_of(visit(tiny_warehouse, "trends"))


def test_a_word_on_the_overview_stands_for_one_count(visit, site):
    app = visit(site, "overview")
    _, counts = charts(app)[1]
    drawn = {each["series"].lower() for each in counts}
    [(rejected, undecided)] = rows(
        site,
        "select count_if(is_rejected), count_if(not (is_settled or is_bad)) from marts.questions",
    )
    for series, total in (("Rejected", rejected), ("No verdict yet", undecided)):
        assert sum(each["value"] for each in counts if each["series"] == series) == total
    # The classes and the queue count other questions, so they must not borrow these words.
    others = " ".join([*bars(app), *figures(app)["In the review queue"]]).lower()
    assert [word for word in drawn if word in others] == []


def test_a_site_with_no_model_has_no_queue_and_not_an_empty_one(visit, real_warehouse):
    app = visit(real_warehouse("genai-2023-12"), "overview")
    assert figures(app)["In the review queue"] == ("none", "no model, so no queue")


def test_what_a_dump_cannot_tell_follows_its_questions_and_not_its_files(visit, real_warehouse):
    def blind_spots(name):
        return markup_of(visit(real_warehouse(name), "overview")).find_class("points")[0]

    travel = blind_spots("travel-2017-08").text_content()
    assert "no bodies" in travel
    assert "no tags" in travel
    overflow = {each[0].text: each[0].tail for each in blind_spots("so-2018")}
    assert "votes" in overflow["Missing tables."]
    assert "tags" not in overflow["Missing tables."]
    assert not any("no tags" in text or "no bodies" in text for text in overflow.values())


@pytest.mark.parametrize("page", ["overview", "trends"])
def test_a_site_whose_questions_are_all_new_has_no_share_to_draw(visit, tiny_copy, page):
    change(tiny_copy, "update marts.site_trend set settled_count = 0, bad_share = null")
    change(tiny_copy, "delete from marts.close_reason_trend; delete from marts.tag_quality")
    assert "No question is old enough" in text_of(visit(tiny_copy, page))
