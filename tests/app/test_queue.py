"""The queue's goals, filters and uploads."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askgrade.drafts.records import Draft
from askgrade.scoring.score import score_drafts
from cutoff_panel import workloads
from tests.app.reading import figures, listed, markup_of, notices, text_of
from tests.building import rows, value

DAYS = {"day": 1, "week": 7, "month": 365.25 / 12, "year": 365.25}


@given(st.floats(0.01, 1e5).map(lambda usual: round(usual, 3)), st.floats(0, 1e4))
def test_every_step_of_the_workload_is_what_its_name_says(usual, most):
    steps = workloads(usual, most)
    assert usual in steps.values()
    assert len(steps) > 1
    for name, per_day in steps.items():
        number, period = name.split(" a ")
        assert per_day == pytest.approx(float(number) / DAYS[period], rel=1e-4)


@pytest.mark.parametrize(("step", "per_day"), [("3 a day", 3), ("2 a week", 2 / 7)])
def test_a_workload_flags_what_the_queue_of_that_workload_flags(visit, site, step, per_day):
    flagged = value(site, "select count_if(is_flagged) from marts.queue(?)", per_day)
    app = visit(site, "review_queue", workload="1 a month")
    assert f"**{flagged} to review**" in text_of(app.select_slider[0].set_value(step).run())


@pytest.mark.parametrize(("end", "sign"), [("from", ">="), ("to", "<=")])
def test_one_date_alone_is_a_filter(visit, site, end, sign):
    day = value(site, "select quantile_disc(asked_at, 0.5)::date from marts.review_queue")
    query = (
        f"select question_id from marts.review_queue where asked_at::date {sign} ? order by rank"
    )
    expected = [question_id for (question_id,) in rows(site, query, day)]
    app = visit(site, "review_queue").date_input(end).set_value(day).run()
    assert listed(app) == expected[:10]
    assert f"of {len(expected)} questions" in text_of(app)


def test_precision_opens_on_a_goal_that_can_be_met_and_says_how_far_one_can_go(
    visit, real_warehouse
):
    travel = real_warehouse("travel-2017-08")
    query = "select max(promised_precision) from marts.thresholds where promised_flagged >= 20"
    best = int(100 * value(travel, query))
    app = visit(travel, "review_queue", goal="precision")
    assert app.slider[0].value <= best < 60
    assert "Reviewed that are bad" in figures(app)
    assert f"reached is {best}%" in notices(app.slider[0].set_value(best + 1).run())
    assert "Reviewed that are bad" in figures(app.slider[0].set_value(best).run())


def upload(visit, site, content):
    app = visit(site, "review_queue", source="file")
    return app.file_uploader[0].set_value(("new.jsonl", content, "text/plain")).run()


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def test_an_upload_is_ranked_by_the_risks_that_the_library_gives(visit, site):
    titles = ["Why does the parser return an empty list?", "plz help urgent!!!"]
    scores = score_drafts([Draft(title) for title in titles], site)
    app = upload(visit, site, lines(*({"title": title, "body": ""} for title in titles)))
    ranked = [score["title"] for score in sorted(scores, key=lambda score: -score["risk"])]
    assert sorted(titles, key=text_of(app).index) == ranked


def test_every_bad_record_of_an_upload_is_named(visit, site):
    records = [{"title": "Why?", "body": "So."}, *[{"tags": []}, {"title": "x" * 1001}] * 4]
    said = notices(upload(visit, site, lines(*records)))
    assert "8 records" in said
    assert "Lines 2, 4, 6 and 8: A draft needs a title or a body" in said
    assert "Lines 3, 5, 7 and 9: The title has 1,001 characters" in said


@pytest.mark.parametrize(
    ("content", "remedy"),
    [(b'{"body": "a"}\n' * 2001, "score FILE"), (b"PK\x03\x04", "save it as CSV")],
    ids=["too many", "workbook"],
)
def test_a_refused_upload_has_its_remedy_right_under_the_uploader(visit, site, content, remedy):
    listing = upload(visit, site, content).columns[0]
    *_, uploader, notice = listing.children.values()
    assert uploader.type == "file_uploader"
    assert remedy in notice.proto.body


def test_uploaded_questions_with_no_title_are_told_apart(visit, site):
    bodies = ["My *stout* is flat & <i>dull</i>", "    print(1)", "word " * 50, "word " * 50]
    app = upload(visit, site, lines(*({"title": " ", "body": body} for body in bodies)))
    names = sorted(markup_of(app).xpath("//ol[@class='questions']/li/div[2]/p[1]/text()"))
    assert names[:2] == [
        "Record 1, with no title: My stout is flat & dull",
        "Record 2, with no title: print(1)",
    ]
    assert all(re.fullmatch("Record [34], with no title: (word )+…", name) for name in names[2:])
    assert len(set(names)) == 4
