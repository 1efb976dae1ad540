"""Reads what a page of the dashboard shows."""

import json

import duckdb
import lxml.html
import pyarrow as pa

from tests.building import ROOT

APP = ROOT / "app"
PAGES = sorted(file.stem for file in (APP / "views").glob("*.py"))
ODD_TITLE = "=1+1 <b>bold</b> :red[alarm] **strong** $x$ ![a](/pixel.png)"


def markup_of(app):
    assert not app.exception
    return lxml.html.fromstring(f"<div>{''.join(e.proto.body for e in app.main.get('html'))}</div>")


def text_of(app):
    said = [each.value for each in (*app.markdown, *app.caption, *app.subheader)]
    return " ".join([*markup_of(app).itertext(), *said])


def notices(app):
    return " ".join(each.text_content() for each in markup_of(app).find_class("notice"))


def figures(app):
    """Each large figure's value and small print, by its label."""
    cards = markup_of(app).xpath("//div[@class='figures']/div")
    return {label.text: (value.text, note.text) for label, value, note in cards}


def listed(app):
    """The ids of the questions that are linked to, in order."""
    links = markup_of(app).xpath("//ol[@class='questions']//p/a/@href")
    return [int(link.removeprefix("question?id=")) for link in links]


def charts(app):
    """Each chart's specification and rows."""
    found = []
    for chart in app.get("vega_lite_chart"):
        rows = pa.ipc.open_stream(chart.proto.data.data).read_all().to_pylist()
        found.append((json.loads(chart.proto.spec), rows))
    return found


def bars(app):
    """Each labelled bar's counts and figure, by its label."""
    found = markup_of(app).find_class("bar")
    return {label.text_content(): (counts.text, figure.text) for label, counts, figure, _ in found}


def press(app, label):
    return next(button for button in app.button if button.label == label).click().run()


def change(warehouse, statement, *parameters):
    with duckdb.connect(warehouse) as connection:
        connection.execute(statement, parameters)


def make_odd(warehouse, question_id, image):
    """Give a question text that would do something if it were taken for markup."""
    body = (
        f'<p onclick="window.ran = 1" style="background: url({image})">Kept <em>words</em></p>'
        f'<script>window.ran = 1</script><img src="{image}" onerror="window.ran = 1">'
        f'<iframe src="{image}"></iframe><a href="javascript:window.ran = 1">link</a>'
        "<style>p { display: none }</style></article><pre><code>if a &lt; b:\n    go()</code></pre>"
    )
    statement = "update intermediate.{} set {} where question_id = ?"
    heading = statement.format("int_questions", "title = ?, tags = ?")
    change(warehouse, heading, ODD_TITLE, ["<i>tag</i>"], question_id)
    change(warehouse, statement.format("int_question_text", "body_html = ?"), body, question_id)
