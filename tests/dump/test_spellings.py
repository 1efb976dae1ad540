from contextlib import suppress
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askgrade.dump.spellings import date_orders, parse_flag, parse_integer, parse_time


@pytest.mark.parametrize(
    "text", ["1200", " +1200 ", "1200.0", "1200,00", "1,200", "1 200", "1,200.00", "1.2E+03"]
)
def test_spellings_of_a_whole_number_agree(text):
    assert parse_integer(text) == 1200


@pytest.mark.parametrize(
    "text", ["1.5", "1.000", "12,34", "0,500", "1234,000", "1.23457E+11", "9" * 19, "inf"]
)
def test_a_number_that_is_ambiguous_rounded_or_not_whole_is_refused(text):
    with pytest.raises(ValueError, match=r"^is "):
        parse_integer(text)


@pytest.mark.parametrize(
    "text",
    [
        "2018-03-25T14:16:00Z",
        "2018-03-25 16:16+02:00",
        "2018-03-25 16:16 UTC+2",
        "2018/3/25 14:16",
        "25.03.2018 14:16",
        "3/25/18 2:16 PM",
        "Sun, 25 Mar 2018 14:16:00 GMT",
        "March 25, 2018 2:16pm",
        "3/25/2018 2:16\u202fp.m.",
        "Sun Mar 25 14:16:00 2018",
        "25-Mar-18 14:16:00,000",
        "1521987360",
    ],
)
def test_spellings_of_a_time_agree(text):
    assert parse_time(text) == datetime(2018, 3, 25, 14, 16)


@pytest.mark.parametrize(
    "text",
    [
        "March 2018",
        "14:16",
        "43166.59",
        "2018",
        "2018-03-25 14:16 CST",
        "2018-25-03",
        "infinity",
        "25/03/2018 25:00",
    ],
)
def test_a_time_that_would_need_a_guess_is_refused(text):
    with pytest.raises(ValueError, match="is not a date"):
        parse_time(text)


def test_the_order_of_day_and_month_comes_from_other_dates_or_is_refused():
    assert parse_time("03/07/2018", date_orders(["25/01/2018"])) == datetime(2018, 7, 3)
    assert parse_time("03/07/2018", date_orders(["01/25/2018"])) == datetime(2018, 3, 7)
    for others in ([], ["25/01/2018", "01/25/2018"]):
        with pytest.raises(ValueError, match="may mean 2018-03-07 or 2018-07-03"):
            parse_time("03/07/2018", date_orders(others))


def test_a_two_digit_year_that_may_come_first_is_refused_until_another_date_settles_it():
    for text in ("18/04/25", "18-04-25", "18.04.25 10:00"):
        with pytest.raises(ValueError, match="may mean 2018-04-25 or 2025-04-18"):
            parse_time(text, date_orders(["18/03/07", text]))
    assert parse_time("18/04/25", date_orders(["18/04/2025"])) == datetime(2025, 4, 18)
    assert parse_time("03/07/18", date_orders(["3/25/18"])) == datetime(2018, 3, 7)


def test_spellings_of_a_flag_agree():
    assert {parse_flag(text) for text in ("TRUE", "t", " yes", "1", "1.0")} == {True}
    assert {parse_flag(text) for text in ("False", "F", "no", "0", "0.0")} == {False}
    with pytest.raises(ValueError, match="neither"):
        parse_flag("2")


@pytest.mark.parametrize("parse", [parse_integer, parse_time, parse_flag])
def test_the_blanks_of_databases_and_data_frames_are_null(parse):
    assert {parse(text) for text in ("", " ", "NULL", "NA", "NaN", "\\N")} == {None}


@given(st.text("0123456789/.-:+ TZMarpm,", max_size=30))
def test_any_text_is_a_naive_time_or_a_refusal(text):
    with suppress(ValueError):
        moment = parse_time(text)
        assert moment is None or moment.tzinfo is None
