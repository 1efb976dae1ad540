"""Numbers, dates and flags as people and spreadsheets spell them, for dumps and drafts alike.

Babel reads numbers, pydantic flags, DuckDB's `try_strptime` days and dateutil the time of day. Days
have a list of formats because the readers that need none guess: DuckDB's cast puts 18/04/25 in the
year 18, and dateutil in 2025. Each parser returns None for a blank, and raises ValueError with
words that follow the value.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from itertools import product

import duckdb
from babel.numbers import parse_decimal
from dateutil import parser as dateutil  # type: ignore[import-untyped,unused-ignore]
from pydantic import TypeAdapter

_BLANKS = {"", "null", "none", "na", "n/a", "nan", "nat", "<na>", "\\n"}
_FLAG = TypeAdapter(bool)
_NAMED_MONTHS = product(("", "%a ", "%A "), ("%d %b ", "%d %B ", "%b %d ", "%B %d "), ("%y", "%Y"))
_IN_ANY_ORDER = [*map("".join, _NAMED_MONTHS), "%Y %b %d", "%Y %m %d"]
_ORDERS = {
    "day first": ["%d %m %y", "%d %m %Y", *_IN_ANY_ORDER],
    "month first": ["%m %d %y", "%m %d %Y", *_IN_ANY_ORDER],
    "year first": ["%y %m %d", *_IN_ANY_ORDER],
}
ANY_ORDER = frozenset(_ORDERS)
_READ_DAY = "select " + ", ".join(f"try_strptime($1, {formats})" for formats in _ORDERS.values())
_SHORT_DATE = re.compile(r"(?<![\w:])\d\d?[./-]\d\d?[./-]\d+")
_CLOCK = re.compile(r"T?(\d\d?:[\d:.,]*\d(?:\s?[ap]\.?m\.?)?) ?(?:Z|UTC|GMT)? ?([+-][\d:]+)?", re.I)


def parse_integer(text: str) -> int | None:
    """Read `12`, `12.0`, `1,234` or `1e+05`."""
    if text.strip().lower() in _BLANKS:
        return None
    text = "\N{NO-BREAK SPACE}".join(text.replace("\N{MINUS SIGN}", "-").split())
    # These locales group thousands with a comma, a space and an apostrophe.
    for locale in ("en", "sv", "de_CH"):
        with suppress(ValueError, ArithmeticError):
            number = parse_decimal(text, locale, strict=True)
            places = -int(number.as_tuple().exponent)
            # From twelve digits on, a spreadsheet writes an exponent and drops digits.
            limit = 10**11 if places < 0 else 2**63
            # With three decimal places, 1.000 is either one or a thousand.
            if abs(number) < limit and number == int(number) and places != 3:
                return int(number)
    raise ValueError("is not a plain whole number. Write it in up to 18 digits, such as 1234")


def parse_flag(text: str) -> bool | None:
    """Read `True`, `no` or `1`."""
    text = text.strip().lower()
    with suppress(ValueError):
        return None if text in _BLANKS else _FLAG.validate_python(text.removesuffix(".0"))
    raise ValueError("is neither True nor False")


def date_orders(dates: Iterable[str]) -> frozenset[str]:
    """The orders of day, month and year that fit all the dates, or every order if none does."""
    readings = (_days(match[0]) for match in map(_SHORT_DATE.search, dates) if match)
    return ANY_ORDER.intersection(*filter(None, readings)) or ANY_ORDER


def parse_time(text: str, orders: frozenset[str] = ANY_ORDER) -> datetime | None:
    """Read a date, with or without a time and a zone, as naive UTC."""
    text = text.strip()
    # Databases that have no null write a zero in its place.
    if text.lower() in _BLANKS or re.fullmatch(r"0[0 :./-]*", text):
        return None
    if re.fullmatch(r"\d{9,10}(\.\d+)?", text):
        return _naive(datetime.fromtimestamp(float(text), UTC))
    with suppress(ValueError, OverflowError):
        return _naive(datetime.fromisoformat(text))
    readings = _days(_CLOCK.sub(" ", text, count=1).strip())
    days = sorted({day for order, day in readings.items() if order in orders})
    if len(days) > 1:
        meanings = " or ".join(str(day.date()) for day in days)
        raise ValueError(f"may mean {meanings}. Write dates with the year first and in full")
    with suppress(ValueError, OverflowError, IndexError):
        clock = _CLOCK.search(text)
        return _naive(dateutil.parse(clock.expand(r"\1 \2"), default=days[0]) if clock else days[0])
    raise ValueError("is not a date. Write it as 2018-03-07 14:16:59, in UTC")


@lru_cache(maxsize=1 << 14)
def _days(text: str) -> dict[str, datetime]:
    """The day that the text stands for in each order that it can have."""
    words = re.sub(r"[\s,./-]+", " ", text).encode("ascii", "replace").decode()
    with duckdb.cursor() as cursor:
        [days] = cursor.execute(_READ_DAY, [words]).fetchall()
    return {
        order: day
        for order, day in zip(_ORDERS, days, strict=True)
        # If 31/03/18 could be in 2031, or in the year 31, no date could prove that days are first.
        if isinstance(day, datetime)
        and (f"{day.year:04}" in text or 1969 <= day.year <= datetime.now().year)
    }


def _naive(moment: datetime) -> datetime:
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
