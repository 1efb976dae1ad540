"""Numbers, dates and flags as people and spreadsheets spell them, for dumps and drafts alike.

`Decimal` and dateutil read the values. Both would guess at an ambiguous one, which is refused
here. Each parser returns None for a blank and raises ValueError with words that follow the value.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal

from dateutil import parser as dateutil  # type: ignore[import-untyped,unused-ignore]

ANY_ORDER = frozenset(["%d %m %y", "%m %d %y", "%y %m %d"])

_BLANKS = {"", "null", "none", "na", "n/a", "nan", "nat", "<na>", "\\n"}
_FLAGS = dict.fromkeys(["true", "t", "yes", "y", "1", "1.0"], True) | dict.fromkeys(
    ["false", "f", "no", "n", "0", "0.0"], False
)
_LONGEST = 64
_THOUSANDS = re.compile(r"(?<=\d)(?<!\d{4})(?<!\b0)[,'\s](?=\d{3}(?!\d))")
_SHORT_DATE = re.compile(r"(?<![\w:./-])(\d\d?)([./-])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
_YEAR_FIRST_OR_NAMED_MONTH = re.compile(
    r"\b\d{4}[./-]\d\d?[./-]|^\d{8}(T|$)|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", re.I
)


def parse_integer(text: str) -> int | None:
    """Read `12`, `12.0`, `1,234` or `1e+05`."""
    if text.strip().lower() in _BLANKS:
        return None
    plain = _THOUSANDS.sub("", text).replace(",", ".").replace("\N{MINUS SIGN}", "-")
    with suppress(ArithmeticError):
        number = Decimal(plain)
        places = -int(number.as_tuple().exponent) if number.is_finite() else 0
        # From twelve digits on, a spreadsheet writes an exponent and drops digits.
        limit = 10**11 if places < 0 else 2**63
        # With three decimal places, 1.000 is either one or a thousand.
        if abs(number) < limit and number == int(number) and places != 3:
            return int(number)
    raise ValueError("is not a plain whole number. Write it in up to 18 digits, such as 1234")


def parse_flag(text: str) -> bool | None:
    """Read `True`, `no` or `1`."""
    text = text.strip().lower()
    if text not in _FLAGS and text not in _BLANKS:
        raise ValueError("is neither True nor False")
    return _FLAGS.get(text)


def date_orders(dates: Iterable[str], earlier: frozenset[str] = ANY_ORDER) -> frozenset[str]:
    """The orders of day, month and year that fit all the dates, and if possible `earlier` too."""
    orders = ANY_ORDER.intersection(*filter(None, map(_readings, dates)))
    return orders & earlier or orders or ANY_ORDER


def parse_time(text: str, orders: frozenset[str] = ANY_ORDER) -> datetime | None:
    """Read a date, with or without a time and a zone, as naive UTC."""
    text = text.strip()
    # Databases that have no null write a zero in its place.
    if text.lower() in _BLANKS or re.fullmatch(r"0[0 :./-]*", text):
        return None
    if days := {day for order, day in _readings(text).items() if order in orders}:
        if len(days) > 1:
            readings = " or ".join(sorted(days))
            raise ValueError(f"may mean {readings}. Write dates with the year first and in full")
        text = _SHORT_DATE.sub(days.pop(), text, count=1)
    try:
        moment = _read_time(text)
        return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
    except (ValueError, ArithmeticError):
        raise ValueError("is not a date. Write it as 2018-03-07 14:16:59, in UTC") from None


def _readings(text: str) -> dict[str, str]:
    """The day that a date such as 03/07/18 stands for in each order that it can have."""
    days = {}
    if match := _SHORT_DATE.search(text[:_LONGEST]):
        for order in ANY_ORDER:
            pattern = order.replace("y", "Y") if len(match[4]) == 4 else order
            with suppress(ValueError):
                day = datetime.strptime(" ".join(match.group(1, 3, 4)), pattern)
                # Otherwise 31/03/18 could be in 2031, and no date could prove that days are first.
                if not order.startswith("%y") or day.year <= datetime.now().year:
                    days[order] = day.date().isoformat()
    return days


def _read_time(text: str) -> datetime:
    if re.fullmatch(r"\d{9,10}(\.\d+)?", text):
        return datetime.fromtimestamp(float(text), UTC)
    if len(text) > _LONGEST or not _YEAR_FIRST_OR_NAMED_MONTH.search(text):
        raise ValueError(text)
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    # dateutil reads UTC+2 as POSIX does, two hours behind, where people mean ahead.
    text = re.sub(r"(UTC|GMT)(?=[+-])", "", text)
    # It fills a missing year, month or day from `default`, so two defaults give two results.
    [moment] = {
        dateutil.parse(text, default=datetime(year, day, day), tzinfos=_zone_offset)
        for year, day in ((2000, 1), (2004, 3))
    }
    return moment


def _zone_offset(name: str | None, offset: int | None) -> int:
    # An abbreviation such as CST names several zones.
    if name and offset is None:
        raise ValueError(name)
    return offset or 0
