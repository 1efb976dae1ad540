"""Numbers, dates and flags as people and spreadsheets spell them.

Each parser returns None for a blank and raises ValueError with words that follow the value.
"""

import re
from collections.abc import Iterable
from datetime import UTC, datetime

from dateutil import parser as dateutil  # type: ignore[import-untyped,unused-ignore]

_BLANKS = {"", "null", "none", "na", "n/a", "nan", "nat", "<na>", "\\n"}
_FLAGS = dict.fromkeys(["true", "t", "yes", "y", "1", "1.0"], True) | dict.fromkeys(
    ["false", "f", "no", "n", "0", "0.0"], False
)
_LONGEST = 64
# A lone dot before three digits is left out: 1.000 is one, or a thousand.
_WHOLE = re.compile(
    r"([+-]?(?:\d+|[1-9]\d{0,2}(?:(?:[,'\s]\d{3})+|(?:\.\d{3}){2,})))(?:[.,](?:00?|0{4,}))?"
)
_EXPONENT = re.compile(r"[+-]?\d(?:\.\d{1,16})?[eE]\+?\d\d?")
_YEAR_LAST = re.compile(r"(?<![\w:./-])(\d\d?)([./-])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
# dateutil would guess at anything else, such as 18-03-07 or 3 7 2018.
_KNOWN_ORDER = re.compile(
    r"^\d{4}[./-]\d\d?[./-]|^\d{8}(T|$)|^\d\d?([./]\d\d?[./]|-\d\d?-\d{4})"
    r"|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec",
    re.I,
)
_UNIX_SECONDS = re.compile(r"\d{9,10}(\.\d+)?")


def parse_integer(text: str) -> int | None:
    """Read `12`, `12.0` or `1,234`."""
    text = text.strip().replace("\N{MINUS SIGN}", "-")
    if text.lower() in _BLANKS:
        return None
    # R writes 100000 as 1e+05. From twelve digits on, a spreadsheet writes so and drops digits.
    if _EXPONENT.fullmatch(text) and (number := float(text)).is_integer() and abs(number) < 1e11:
        return int(number)
    match = _WHOLE.fullmatch(text) if len(text) <= _LONGEST else None
    if not match:
        raise ValueError("is not a plain whole number. Write it in digits alone, such as 1234")
    whole = int(re.sub(r"[^\d-]", "", match[1]))
    if abs(whole) >= 2**63:
        raise ValueError("is too large for a 64-bit whole number")
    return whole


def parse_flag(text: str) -> bool | None:
    """Read `True`, `no` or `1`."""
    text = text.strip().lower()
    if text not in _FLAGS and text not in _BLANKS:
        raise ValueError("is neither True nor False")
    return _FLAGS.get(text)


def is_day_first(dates: Iterable[str]) -> bool | None:
    """Whether dates such as 25/03/2018 put the day first; None unless they prove one order."""
    matches = [match for date in dates if (match := _YEAR_LAST.search(date[:_LONGEST]))]
    day_first = any(int(match[1]) > 12 for match in matches)
    month_first = any(int(match[3]) > 12 for match in matches)
    return day_first if day_first != month_first else None


def parse_time(text: str, day_first: bool | None = None) -> datetime | None:
    """Read a date, with or without a time and a zone, as naive UTC."""
    text = text.strip()
    if text.lower() in _BLANKS:
        return None
    if match := _YEAR_LAST.search(text[:_LONGEST]):
        day_first = is_day_first([text]) if day_first is None else day_first
        if day_first is None and int(match[1]) != int(match[3]):
            raise ValueError("may have the day or the month first. Write dates as 2018-03-07")
    try:
        return naive_utc(_read_time(text, day_first=bool(match and day_first)))
    except (ValueError, ArithmeticError):
        raise ValueError("is not a date. Write it as 2018-03-07 14:16:59, in UTC") from None


def naive_utc(moment: datetime) -> datetime:
    """The same moment in UTC, without a zone. A time without one is UTC already."""
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment


def _read_time(text: str, day_first: bool) -> datetime:
    if len(text) > _LONGEST:
        raise ValueError(text)
    if _UNIX_SECONDS.fullmatch(text):
        return datetime.fromtimestamp(float(text), UTC)
    if not _KNOWN_ORDER.search(text):
        raise ValueError(text)
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        # dateutil reads UTC+2 as POSIX does, two hours behind, where people mean ahead.
        text = re.sub(r"(UTC|GMT)(?=[+-])", "", text)
    # dateutil fills a missing year, month or day from `default`; two defaults expose that.
    first, second = (
        dateutil.parse(text, default=default, dayfirst=day_first, tzinfos=_zone_offset)
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
    )
    if first != second:
        raise ValueError(text)
    return first


def _zone_offset(name: str | None, offset: int | None) -> int:
    # An abbreviation such as CST names several zones.
    if name and offset is None:
        raise ValueError(name)
    return offset or 0
