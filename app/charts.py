"""The charts, as Vega-Lite. Each takes rows with the column names that its docstring gives."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
import streamlit as st

import wording
from results import Row

# After Okabe and Ito: told apart with any kind of colour blindness, on white and on black.
BAD, AMBER, GOOD, SKY, PINK, GREY = "#D55E00", "#E69F00", "#2B83C6", "#7CC4F0", "#CC79A7", "#858B94"
GREEN = "#009E73"
CLASS_COLOURS = dict(zip(wording.CLASSES.values(), (GOOD, SKY, AMBER, BAD), strict=True))
METHOD_COLOURS = dict(
    zip(wording.METHODS.values(), (GOOD, SKY, AMBER, GREEN, PINK, GREY), strict=True)
)

Spec = dict[str, Any]
Colours = Mapping[str, str]
_UNITS = {
    "year": ("utcyear", "%Y"),
    "month": ("utcyearmonth", "%b %Y"),
    "day": ("utcyearmonthdate", "%-d %b"),
}
_NOTE = {"field": "note"}
_LABEL: Spec = {
    "field": "label",
    "type": "nominal",
    "sort": None,
    "title": None,
    "axis": {"labelLimit": 230, "labelOverlap": False, "ticks": False, "domain": False},
}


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


def bars(rows: Sequence[Row], x: Spec, colours: Colours, *, noted: bool = True) -> None:
    """A bar for each `label`, of length `value`, coloured by `series`, beside its `note`."""
    value = {"field": "value", **x}
    layers: list[Spec] = [
        {
            "mark": {"type": "bar", "cornerRadiusEnd": 3, "height": 17},
            "encoding": {"x": value, "color": _colour(colours) | {"legend": None}},
        }
    ]
    if noted:
        # The notes need room, and they make the axis needless.
        longest = max(each["value"] for each in rows) or 1
        value |= {"axis": None, "scale": {"domain": [0, longest * 1.6]}}
        text = {"type": "text", "align": "left", "dx": 6, "color": GREY, "fontSize": 12.5}
        layers.append({"mark": text, "encoding": {"x": value, "text": _NOTE}})
    _draw(rows, layers, 27 * len(rows) + (0 if noted else 45), y=_LABEL)


def timeline(rows: Sequence[Row], unit: str, colours: Colours) -> None:
    """A column for each year, month or day in `start`, with each `series`' `value` stacked."""
    time_unit, form = _UNITS[unit]
    ticks = {"format": form, "labelOverlap": True, "labelSeparation": 12, "grid": False}
    x = {"field": "start", "type": "temporal", "timeUnit": time_unit, "title": None, "axis": ticks}
    layer = _stack(colours, x=x | {"bandPosition": 0})
    layer["mark"] |= {"width": {"band": 0.85}}
    _draw(rows, [layer], 320)


def columns(rows: Sequence[Row], colours: Colours) -> None:
    """For each `label`, the `value` of each `series` side by side."""
    encoding = {
        "x": {"field": "label", "type": "ordinal", "title": None, "axis": {"labelAngle": 0}},
        "xOffset": {"field": "series", "scale": {"domain": list(colours)}},
        "y": {"field": "value", **axis("Questions", ",~f")},
        "color": _colour(colours),
    }
    _draw(rows, [{"mark": {"type": "bar"}, "encoding": encoding}], 320)


def shares(rows: Sequence[Row], x: Spec, colours: Colours) -> None:
    """Bands from `start` to `end`, each divided among the `series` by their `value`."""
    layer = _stack(colours, x={"field": "start", "bin": "binned", **x}, x2={"field": "end"})
    layer["encoding"]["y"] |= axis("Questions", domain=[0, 1], nice=False)
    _draw(rows, [layer, guide(y=0.5)], 320)


def histogram(rows: Sequence[Row], colours: Colours, *marks: Spec) -> None:
    """Bins from `start` to `end`, with the `value` of each `series` stacked in them."""
    x = {"field": "start", "bin": "binned", **axis("Quality: worse ← → better", "~g", nice=False)}
    _draw(rows, [*marks, _stack(colours, x=x, x2={"field": "end"})], 240)


def lines(
    rows: Sequence[Row], x: Spec, y: Spec, colours: Colours, *guides: Spec, height: int = 360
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
    _draw(rows, [*layers, *guides], height)


def dots(rows: Sequence[Row], x: Spec, colours: Colours, *guides: Spec) -> None:
    """For each `label` and `series`, a dot at `value` on a line from `low` to `high`."""
    colour = _colour(colours)
    labels = list(dict.fromkeys(each["label"] for each in rows))
    shared = {
        "y": _LABEL | {"sort": labels, "axis": _LABEL["axis"] | {"grid": True}},
        "color": colour,
    }
    # Two intervals on one line would hide each other.
    if len({each["series"] for each in rows if each.get("low") is not None}) > 1:
        shared["yOffset"] = {"field": "series", "scale": {"domain": list(colours)}}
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

    _draw(
        rows,
        [*layers, *guides],
        len(labels) * (44 if "yOffset" in shared else 30) + 45 * len(colours),
    )


def _stack(colours: Colours, **position: Spec) -> Spec:
    y = {"field": "value", "stack": "zero", **axis("Questions", ",~f")}
    return {
        "transform": [{"calculate": f"-indexof({list(colours)}, datum.series)", "as": "place"}],
        "mark": {"type": "bar", "binSpacing": 0.5},
        "encoding": position | {"y": y, "color": _colour(colours), "order": {"field": "place"}},
    }


def _colour(colours: Colours) -> Spec:
    legend = {"orient": "top", "title": None, "labelLimit": 200, "symbolOpacity": 1}
    return {
        "field": "series",
        "type": "nominal",
        "scale": {"domain": list(colours), "range": list(colours.values())},
        "legend": legend | {"columns": 2 if len(colours) >= 4 else 0} if len(colours) > 1 else None,
    }


def _once(mark: Spec, position: Mapping[str, float]) -> Spec:
    encoding = {channel: {"datum": value} for channel, value in position.items()}
    return {"data": {"values": [{}]}, "mark": mark, "encoding": encoding | {"tooltip": None}}


def _draw(rows: Sequence[Row], layers: list[Spec], height: int, **shared: Spec) -> None:
    spec = {
        "layer": layers,
        "encoding": shared | {"tooltip": _NOTE},
        "padding": {"right": 6, "top": 4, "bottom": 2},
        "config": {
            "axis": {"labelPadding": 6, "labelFlush": False, "titlePadding": 8},
            "legend": {"offset": 8},
        },
    }
    st.vega_lite_chart(pd.DataFrame(rows), spec, width="stretch", height=height)
