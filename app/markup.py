"""The pieces of a page that are HTML. Users' text is shown only as HTML, and never as Markdown.

`Markup.format` escapes whatever is put into it.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime

import streamlit as st
from markupsafe import Markup

import wording
from commands import runnable


@dataclass(frozen=True)
class Bar:
    """A labelled bar, with its figure and the counts behind that. An address makes it a link."""

    label: str
    length: float
    figure: str
    counts: str
    colour: str
    address: str | None = None


def site_line(
    site: str, is_synthetic: bool, first_day: date | None, last_day: date | None, built_at: datetime
) -> None:
    dates = "no questions"
    if first_day and last_day:
        dates = f"questions from {wording.day(first_day)} to {wording.day(last_day)}"
    warning = chip("Synthetic data: made up, not a real site", "warn") if is_synthetic else ""
    built = f"built {wording.day(built_at)} at {built_at:%H:%M} UTC"
    line = Markup('<p class="site"><b>{}</b> · {} · {} {}</p>')
    st.html(line.format(site, dates, built, warning))


def notice(message: str) -> None:
    """A calm explanation. What stands between backticks is set as a command."""
    parts = [
        Markup("<code>{}</code>").format(runnable(part)) if index % 2 else part
        for index, part in enumerate(message.split("`"))
    ]
    st.html(Markup('<div class="notice" role="status">{}</div>').format(joined(parts)))


def headline(answer: str, evidence: str) -> None:
    st.html(
        Markup('<div class="headline"><p>{}</p><small>{}</small></div>').format(answer, evidence)
    )


def caption(text: str, tag: str | None = None) -> None:
    """Small print that may hold users' text, and may end by naming a tag."""
    named = Markup(" That tag is {}").format(chip(tag, "tag")) if tag else ""
    st.html(Markup('<p class="caption">{}{}</p>').format(text, named))


def legend(colours: Mapping[str, str], shapes: Sequence[str] = ()) -> None:
    """A chart's key. Unlike Vega's own, it wraps to any width."""
    key = Markup('<span><i class="{}" style="background: {}"></i>{}</span>')
    keys = (
        key.format(shapes[place] if shapes else "", colour, series)
        for place, (series, colour) in enumerate(colours.items())
    )
    st.html(Markup('<div class="legend">{}</div>').format(joined(keys)))


def bars(given: Sequence[Bar], longest: float | None = None) -> None:
    longest = longest or max(bar.length for bar in given) or 1
    item = Markup(
        '<div class="bar"><span>{}</span><small>{}</small><b>{}</b>'
        '<i style="width: {:.1%}; background: {}"></i></div>'
    )
    items = (
        item.format(
            link(bar.label, bar.address) if bar.address else bar.label,
            *(bar.counts, bar.figure, bar.length / longest, bar.colour),
        )
        for bar in given
    )
    st.html(Markup('<div class="bars">{}</div>').format(joined(items)))


def table(columns: Mapping[str, Sequence[tuple[str, str]]], notes: Iterable[str] = ()) -> None:
    """Each heading's cells are a value and its small print."""
    head = joined(Markup("<th>{}</th>").format(heading) for heading in columns)
    cell = Markup("<td>{}<small>{}</small></td>")
    lines = (
        Markup("<tr>{}</tr>").format(joined(cell.format(*each) for each in line))
        for line in zip(*columns.values(), strict=True)
    )
    frame = Markup(
        '<div class="table" tabindex="0"><table><thead><tr>{}</tr></thead>{}</table></div>{}'
    )
    small = joined(Markup('<p class="caption">{}</p>').format(note) for note in notes)
    st.html(frame.format(head, joined(lines), small))


def path(steps: Iterable[tuple[str, str]]) -> None:
    """The tests on the way to a leaf, each with what lies the other way."""
    items = (Markup("<li>{}<small>{}</small></li>").format(*step) for step in steps)
    st.html(Markup('<ol class="path">{}</ol>').format(joined(items)))


def figures(*cards: tuple[str, str, str]) -> None:
    """A row of large figures: each has a label, a value, and the count behind it."""
    card = Markup("<div><span>{}</span><strong>{}</strong><small>{}</small></div>")
    st.html(Markup('<div class="figures">{}</div>').format(joined(card.format(*c) for c in cards)))


def points(items: Iterable[tuple[str, str]]) -> None:
    item = Markup("<li><b>{}</b> {}</li>")
    st.html(Markup('<ul class="points">{}</ul>').format(joined(item.format(*i) for i in items)))


def link(text: str, address: str) -> Markup:
    # A new tab, since loading a page in this one would lose its upload and its draft.
    return Markup('<a href="{}" target="_blank" rel="noopener noreferrer">{}</a>').format(
        address, text
    )


def chip(text: str, kind: str) -> Markup:
    return Markup('<span class="chip {}">{}</span>').format(kind, text)


def joined(parts: Iterable[str]) -> Markup:
    return Markup().join(parts)
