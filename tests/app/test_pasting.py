"""What is pasted into the dashboard is understood, and what is copied out of it runs."""

import os
import subprocess

import duckdb
import pytest
from hypothesis import given
from hypothesis import strategies as st

from askgrade.errors import AskgradeError
from commands import runnable
from question_ids import question_id_in
from results import portable
from tests.app.reading import listed, markup_of, notices, text_of
from tests.building import BIN, value

SITE = "https://travel.stackexchange.com"


@pytest.mark.parametrize(
    "text",
    [
        "4021",
        "#4021",
        f"{SITE}/questions/4021/is-a-visa-needed-for-24-hours?noredirect=1#comment77_4021",
        f"{SITE}/questions/4021/is-a-visa-needed/5000#5000",
        f"{SITE}/q/4021/88",
        "travel.stackexchange.com/q/4021",
        "http://www.Travel.StackExchange.com/questions/4021",
        "/questions/4021/",
        "http://127.0.0.1:8501/question?id=4021",
    ],
)
def test_an_id_is_read_from_every_form_of_address(text):
    assert question_id_in(text, SITE) == 4021


@pytest.mark.parametrize("text", ["visa for 24 hours", "c# 4021", "#include", "asp.net/mvc", "²"])
def test_words_are_no_id(text):
    assert question_id_in(text, SITE) is None


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("https://stackoverflow.com/q/4021", "on stackoverflow.com, and this dump is of travel"),
        (f"{SITE}/a/4021", "not a question's address"),
        (f"{SITE}/questions/tagged/4021", "not a question's address"),
        ("https://[/q/1", "cannot be read"),
    ],
)
def test_another_address_is_not_taken_for_this_sites_question(text, said):
    with pytest.raises(AskgradeError, match=said):
        question_id_in(text, SITE)


@pytest.mark.parametrize("form", ["#{}", "https://site.example/questions/{}/why-is-it-so"])
def test_a_pasted_address_opens_its_question_or_says_that_there_is_none(visit, site, form):
    question_id = value(site, "select max(question_id) from marts.review_queue")
    app = visit(site, "question")
    app.text_input("search").set_value(form.format(question_id)).run()
    assert f"Question {question_id}," in text_of(app)
    app.text_input("search").set_value(form.format(10**9)).run()
    assert "no question with the id" in notices(app)
    assert listed(app) == []


@given(
    st.text("a'\"$;-\\\n journal") | st.integers(-(2**63), 2**63 - 1),
    st.lists(st.floats(allow_nan=False), max_size=3),
)
def test_written_out_parameters_have_the_values_that_were_bound(one, many):
    query = portable("select $one, $many::double[]", {"one": one, "many": many})
    assert duckdb.sql(query).fetchall() == [(one, many)]


def test_a_notices_command_runs_as_shown_without_askgrade_on_the_path(visit, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", os.defpath)
    app = visit(tmp_path / "it's here.duckdb", "overview")
    [own, dbt] = (code.text for code in markup_of(app).iter("code"))
    assert dbt.endswith("dbt build")
    # The same command with a bad setting stops at once, and only askgrade can say why.
    shell = {"env": {"PATH": os.defpath}, "shell": True, "capture_output": True, "text": True}
    assert "no_such_setting" in subprocess.run(f"{own} --set no_such_setting=1", **shell).stderr
    summary = subprocess.run(own.replace(" build", " summary"), **shell)
    assert "it's here.duckdb" in summary.stderr


def test_a_command_is_left_short_where_it_runs_as_it_is(monkeypatch):
    monkeypatch.delenv("ASKGRADE_WAREHOUSE", raising=False)
    monkeypatch.setenv("PATH", str(BIN))
    assert runnable("askgrade build --set seed=1") == "askgrade build --set seed=1"
    monkeypatch.setenv("PATH", os.defpath)
    monkeypatch.chdir(BIN.parents[1])
    assert runnable("askgrade sync") == f"{BIN.parent.name}/bin/askgrade sync"
    assert runnable("settle_days") == "settle_days"
