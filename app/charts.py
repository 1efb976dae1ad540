"""The charts, as Vega-Lite. Each takes rows with the column names that its docstring gives."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle
from textwrap import fill
from typing import Any

import pandas as pd
import streamlit as st

import markup
import wording
from results import Row

# After Okabe and Ito: told apart with any kind of colour blindness, on white and on black.
BAD, AMBER, GOOD, SKY, PINK, GREY = "#D55E00", "#E69F00", "#2B83C6", "#7CC4F0", "#CC79A7", "#858B94"
GREEN, PURPLE, OLIVE = "#009E73", "#8B6FD1", "#9C9A2E"
CLASS_COLOURS = dict(zip(wording.CLASSES.values(), (GOOD, SKY, AMBER, BAD), strict=True))

Spec = dict[str, Any]
Colours = Mapping[str, str]
# For each unit of time, pandas' name of its periods and D3's format of one.
_UNITS = {
    "year": ("YS", "%Y"),
    "quarter": ("QS", "Q%q %Y"),
    "month": ("MS", "%b %Y"),
    "week": ("7D", "%-d %b %Y"),
    "day": ("D", "%-d %b"),
}
_NOTE = {"field": "note"}
_ACROSS = {"labelAngle": 0, "labelOverlap": "parity", "labelSeparation": 12, "grid": False}
_FAINT = {"condition": {"test": "datum.is_partial", "value": 0.5}, "value": 1}
# A label of this many letters leaves half of a phone's width for the marks.
_LABEL_LETTERS, _LINE_HEIGHT = 24, 13


def colours_for(series: Iterable[str]) -> dict[str, str]:
    # The lighter blue comes last, since a faint column of the darker one looks like it.
    return dict(zip(series, cycle((GOOD, AMBER, GREEN, PINK, PURPLE, BAD, OLIVE, SKY))))


def axis(title: str | None, form: str = ".0%", **scale: Any) -> Spec:
    ticks = {"format": form, "tickCount": 5}
    return {"type": "quantitative", "title": title, "axis": ticks, "scale": scale}


def guide(**position: float) -> Spec:
    """A dashed line at `x` or `y`, or from (`x`, `y`) to (`x2`, `y2`)."""
    return _once(
        {"type": "rule", "strokeDash": [4, 4], "color": GREY, "strokeWidth": 1.5}, position
    )


def shade(start: float, end: float) -> Spec:
    return _once({"type": "rect", "color": GREY, "opacity": 0.22}, {"x": start, "x2": end})


def bars(rows: Sequence[Row], x: Spec, colours: Colours) -> None:
    """A bar for each `label`, of length `value`, coloured by `series`."""
    rows, y, step = _labelled(rows)
    layer = {
        "mark": {"type": "bar", "cornerRadiusEnd": 3, "height": 17},
        "encoding": {"x": {"field": "value", **x}, "y": y, "color": _colour(colours)},
    }
    _draw(rows, [layer], step * len(rows) + 50)


def timeline(rows: Sequence[Row], unit: str, y: Spec, colours: Colours) -> None:
    """A column for each `first_day`, faint if it `is_partial`, of each `series`' `value`."""
    rows, x = _periods(rows, unit)
    layer = _stack(colours, x=x, y=y, opacity=_FAINT)
    _draw(_placed(rows, colours), [layer], 280, colours)


def trend(rows: Sequence[Row], unit: str, colours: Colours) -> None:
    """Each `series`' share at each `first_day`: a `value`, from `low` to `high` if those are given.

    The dot of a period that `is_partial` is hollow.
    """
    rows, x = _periods(rows, unit)
    y = axis("Turned out bad", ".1~%")
    shared = {"x": x, "color": _colour(colours)}
    on_line = shared | {"y": {"field": "value", **y}}
    dot = {"type": "point", "size": 70 if len(x["scale"]["domain"]) < 40 else 25, "opacity": 1}
    layers: list[Spec] = [
        {
            "transform": [{"filter": "isValid(datum.low)"}],
            "mark": {"type": "rule", "strokeWidth": 2, "opacity": 0.45},
            "encoding": shared | {"y": {"field": "low", **y}, "y2": {"field": "high"}},
        },
        {"mark": {"type": "line", "strokeWidth": 1.5}, "encoding": on_line},
        *(
            {"transform": [{"filter": test}], "mark": dot | {"filled": filled}, "encoding": on_line}
            for test, filled in (("datum.is_partial", False), ("!datum.is_partial", True))
        ),
    ]
    _draw(rows, layers, 280, colours)


def columns(rows: Sequence[Row], colours: Colours) -> None:
    """For each `label`, the `value` of each `series` side by side."""
    encoding = {
        "x": {"field": "label", "type": "ordinal", "title": None, "axis": _ACROSS},
        "xOffset": {"field": "series", "scale": {"domain": list(colours)}},
        "y": {"field": "value", **axis("Questions", ",~f")},
        "color": _colour(colours),
    }
    _draw(rows, [{"mark": {"type": "bar"}, "encoding": encoding}], 300, colours)


def shares(rows: Sequence[Row], x: Spec, colours: Colours) -> None:
    """Bands from `start` to `end`, each divided among the `series` by their `value`."""
    x = {"field": "start", "bin": "binned", **x}
    y = axis("Questions", domain=[0, 1], nice=False)
    layer = _stack(colours, x=x, x2={"field": "end"}, y=y)
    _draw(_placed(rows, colours), [layer, guide(y=0.5)], 300, colours)


def histogram(rows: Sequence[Row], colours: Colours, *marks: Spec) -> None:
    """Bins from `start` to `end`, with each `series`' `value` stacked, faint if it `is_outside`."""
    x = {"field": "start", "bin": "binned", **axis("Quality: worse ← → better", "~g", nice=False)}
    faint = {"condition": {"test": "datum.is_outside", "value": 0.4}, "value": 1}
    layer = _stack(colours, x=x, x2={"field": "end"}, y=axis("Questions", ",~f"), opacity=faint)
    placed = [
        each | {"place": each["place"] + each["is_outside"] * len(colours)}
        for each in _placed(rows, colours)
    ]
    _draw(placed, [*marks, layer], 220, colours)


def lines(
    rows: Sequence[Row], x: Spec, y: Spec, colours: Colours, *guides: Spec, height: int = 320
) -> None:
    """A line through the `x` and `y` of each `series`, in a band from `low` to `high` if given."""
    shared = {"x": {"field": "x", **x}, "color": _colour(colours)}
    on_line = shared | {"y": {"field": "y", **y}}
    layers = [
        {"mark": {"type": "line", "strokeWidth": 2.5, "clip": True}, "encoding": on_line},
        {"mark": {"type": "circle", "size": 150, "opacity": 0, "clip": True}, "encoding": on_line},
    ]
    if "low" in rows[0]:
        band = shared | {"y": {"field": "low", **y}, "y2": {"field": "high"}}
        layers.insert(0, {"mark": {"type": "area", "opacity": 0.15}, "encoding": band})
    _draw(rows, [*layers, *guides], height, colours)


def dots(rows: Sequence[Row], x: Spec, colours: Colours, *guides: Spec) -> None:
    """For each `label` and `series`, a dot at `value` on a line from `low` to `high`."""
    colour = _colour(colours)
    rows, y, step = _labelled(rows)
    shared = {"y": y | {"axis": y["axis"] | {"grid": True}}, "color": colour}
    # Two intervals on one line would hide each other.
    with_interval = [each["label"] for each in rows if each.get("low") is not None]
    if len(set(with_interval)) < len(with_interval):
        shared["yOffset"] = {"field": "series", "scale": {"domain": list(colours)}}
        step = max(step, 44)
    shapes = ["circle", "diamond", "square"][: len(colours)]
    shape = colour | {"scale": {"domain": list(colours), "range": shapes}}
    layers = [
        {
            "mark": {"type": "rule", "strokeWidth": 2},
            "encoding": shared | {"x": {"field": "low", **x}, "x2": {"field": "high"}},
        },
        {
            "mark": {"type": "point", "filled": True, "size": 90, "opacity": 1},
            "encoding": shared | {"x": {"field": "value", **x}, "shape": shape},
        },
    ]
    _draw(rows, [*layers, *guides], step * len(y["sort"]) + 50, colours, shapes)


def _labelled(rows: Sequence[Row]) -> tuple[list[Row], Spec, int]:
    """The rows with long labels broken into lines, their axis, and the height that one needs."""
    broken = [each | {"label": fill(each["label"], _LABEL_LETTERS)} for each in rows]
    labels = list(dict.fromkeys(each["label"] for each in broken))
    lines = "split(datum.label, '\\n')"
    ticks = {"labelExpr": lines, "labelLimit": 0, "labelOverlap": False, "ticks": False}
    ticks |= {"domain": False, "labelLineHeight": _LINE_HEIGHT, "maxExtent": 400}
    ticks |= {"labelOffset": {"expr": f"(1 - length({lines})) * {_LINE_HEIGHT / 2}"}}
    y = {"field": "label", "type": "nominal", "sort": labels, "title": None, "axis": ticks}
    breaks = max((label.count("\n") for label in labels), default=0)
    return broken, y, max(28, 18 + _LINE_HEIGHT * breaks + 2)


def _periods(rows: Sequence[Row], unit: str) -> tuple[list[Row], Spec]:
    """The rows with their days as text, and an axis that keeps a place for empty periods too."""
    frequency, form = _UNITS[unit]
    days = [each["first_day"] for each in rows]
    domain = [f"{day:%F}" for day in pd.date_range(min(days), max(days), freq=frequency)]
    ticks = _ACROSS | {"labelExpr": f"utcFormat(toDate(datum.value), '{form}')", "ticks": False}
    x = {"field": "first_day", "type": "ordinal", "title": None, "axis": ticks}
    written = [each | {"first_day": f"{each['first_day']:%F}"} for each in rows]
    return written, x | {"scale": {"domain": domain}}


def _placed(rows: Sequence[Row], colours: Colours) -> list[Row]:
    """The rows with their `place` in a stack, which has the first series on top."""
    places = {series: -place for place, series in enumerate(colours)}
    return [each | {"place": places[each["series"]]} for each in rows]


def _stack(colours: Colours, y: Spec, **encoding: Spec) -> Spec:
    encoding |= {"y": {"field": "value", "stack": "zero", **y}, "order": {"field": "place"}}
    mark = {"type": "bar", "binSpacing": 0.5}
    return {"mark": mark, "encoding": encoding | {"color": _colour(colours)}}


def _colour(colours: Colours) -> Spec:
    scale = {"domain": list(colours), "range": list(colours.values())}
    return {"field": "series", "type": "nominal", "scale": scale, "legend": None}


def _once(mark: Spec, position: Mapping[str, float]) -> Spec:
    encoding = {channel: {"datum": value} for channel, value in position.items()}
    return {"data": {"values": [{}]}, "mark": mark, "encoding": encoding | {"tooltip": None}}


def _draw(
    rows: Sequence[Row],
    layers: list[Spec],
    height: int,
    key: Colours | None = None,
    shapes: Sequence[str] = (),
) -> None:
    spec = {
        "layer": layers,
        "encoding": {"tooltip": _NOTE},
        "padding": {"left": 2, "right": 6, "top": 6, "bottom": 2},
        "config": {"axis": {"labelPadding": 6, "labelFlush": False, "titlePadding": 8}},
    }
    with st.container(gap="xsmall"):
        if key and len(key) > 1:
            markup.legend(key, shapes)
        st.vega_lite_chart(pd.DataFrame(rows), spec, width="stretch", height=height)
