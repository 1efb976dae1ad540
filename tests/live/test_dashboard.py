"""Today's list and the running score, in the dashboard."""

from askgrade.live.queue import list_queue
from askgrade.live.sync import sync
from tests.app.reading import charts, figures, markup_of, notices, text_of
from tests.live.replay import DAY


def to_review(app):
    flagged = markup_of(app).xpath("//li[div[contains(@class, 'flagged')]]/div[2]/p[1]/a")
    return [link.text for link in flagged]


def titles(warehouse):
    return [row["title"] for row in list_queue(warehouse, None).questions][:10]


def test_the_queue_syncs_marks_and_undoes_as_the_commands_do(visit, warehouse, replay):
    app = visit(warehouse, "review_queue")
    assert "Nothing has been synced" in text_of(app)
    replay.clock += 40 * DAY
    next(button for button in app.button if button.label == "Sync now").click().run()
    assert "scored" in notices(app)
    assert "Synced moments ago" in text_of(app)
    before = titles(warehouse)
    assert to_review(app) == before != []

    riskiest = list_queue(warehouse, None).questions[0]["question_id"]
    app.button(key=f"bad_{riskiest}").click().run()
    assert to_review(app) == titles(warehouse) != before
    waiting = len(list_queue(warehouse, None, everything=True).questions)
    assert figures(visit(warehouse, "overview"))["In the review queue"][0] == str(waiting)
    app.button(key=f"undo_{riskiest}").click().run()
    assert to_review(app) == before


def test_the_model_card_keeps_a_running_score_and_says_when_to_rebuild(visit, warehouse, replay):
    assert "live predictions" not in text_of(visit(warehouse, "model_card"))
    replay.clock += 5 * DAY
    sync(warehouse)
    assert "no need to rebuild" in notices(visit(warehouse, "model_card"))
    replay.clock += 200 * DAY
    sync(warehouse)
    app = visit(warehouse, "model_card")
    assert "Rebuild now" in notices(app)
    [months] = markup_of(app).xpath("//table[.//th = 'Mean risk']")
    assert len(months.xpath("tr")) >= 5
    # Each line of the running score has one dot, which must not be moved aside as two would be.
    spec, dots = charts(app)[0]
    assert {dot["series"] for dot in dots} == {"As given", "Backtest"}
    assert not any("yOffset" in layer["encoding"] for layer in spec["layer"])
