"""All of the dashboard's HTML. Users' text is shown only through here, and never as Markdown.

`Markup.format` escapes whatever is put into it.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

import nh3
import streamlit as st
from markupsafe import Markup

import wording
from askgrade.scoring import diagnosis
from commands import runnable
from phrases import Marker

_BODY = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS - {"area", "map"},
    attributes={"a": {"href"}, "ol": {"start"}},
    set_tag_attribute_values={"a": {"target": "_blank"}, "img": {"alt": "(image not loaded)"}},
    url_schemes={"http", "https"},
    url_relative="deny",
)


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
    warning = _chip("Synthetic data: made up, not a real site", "warn") if is_synthetic else ""
    built = f"built {wording.day(built_at)} at {built_at:%H:%M} UTC"
    line = Markup('<p class="site"><b>{}</b> · {} · {} {}</p>')
    st.html(line.format(site, dates, built, warning))


def notice(message: str) -> None:
    """A calm explanation. What stands between backticks is set as a command."""
    parts = [
        Markup("<code>{}</code>").format(runnable(part)) if index % 2 else part
        for index, part in enumerate(message.split("`"))
    ]
    st.html(Markup('<div class="notice" role="status">{}</div>').format(_join(parts)))


def headline(answer: str, evidence: str) -> None:
    st.html(
        Markup('<div class="headline"><p>{}</p><small>{}</small></div>').format(answer, evidence)
    )


def caption(text: str, tag: str | None = None) -> None:
    """Small print that may hold users' text, and may end by naming a tag."""
    named = Markup(" That tag is {}").format(_chip(tag, "tag")) if tag else ""
    st.html(Markup('<p class="caption">{}{}</p>').format(text, named))


def legend(colours: Mapping[str, str], shapes: Sequence[str] = ()) -> None:
    """A chart's key. Unlike Vega's own, it wraps to any width."""
    key = Markup('<span><i class="{}" style="background: {}"></i>{}</span>')
    keys = (
        key.format(shapes[place] if shapes else "", colour, series)
        for place, (series, colour) in enumerate(colours.items())
    )
    st.html(Markup('<div class="legend">{}</div>').format(_join(keys)))


def bars(given: Sequence[Bar], longest: float | None = None) -> None:
    longest = longest or max(bar.length for bar in given) or 1
    item = Markup(
        '<div class="bar"><span>{}</span><small>{}</small><b>{}</b>'
        '<i style="width: {:.1%}; background: {}"></i></div>'
    )
    items = (
        item.format(
            _link(bar.label, bar.address) if bar.address else bar.label,
            *(bar.counts, bar.figure, bar.length / longest, bar.colour),
        )
        for bar in given
    )
    st.html(Markup('<div class="bars">{}</div>').format(_join(items)))


def table(columns: Mapping[str, Sequence[tuple[str, str]]], notes: Iterable[str] = ()) -> None:
    """Each heading's cells are a value and its small print."""
    head = _join(Markup("<th>{}</th>").format(heading) for heading in columns)
    cell = Markup("<td>{}<small>{}</small></td>")
    lines = (
        Markup("<tr>{}</tr>").format(_join(cell.format(*each) for each in line))
        for line in zip(*columns.values(), strict=True)
    )
    frame = Markup(
        '<div class="table" tabindex="0"><table><thead><tr>{}</tr></thead>{}</table></div>{}'
    )
    small = _join(Markup('<p class="caption">{}</p>').format(note) for note in notes)
    st.html(frame.format(head, _join(lines), small))


def path(steps: Iterable[tuple[str, str]]) -> None:
    """The tests on the way to a leaf, each with what lies the other way."""
    items = (Markup("<li>{}<small>{}</small></li>").format(*step) for step in steps)
    st.html(Markup('<ol class="path">{}</ol>').format(_join(items)))


def figures(*cards: tuple[str, str, str]) -> None:
    """A row of large figures: each has a label, a value, and the count behind it."""
    card = Markup("<div><span>{}</span><strong>{}</strong><small>{}</small></div>")
    st.html(Markup('<div class="figures">{}</div>').format(_join(card.format(*c) for c in cards)))


def points(items: Iterable[tuple[str, str]]) -> None:
    item = Markup("<li><b>{}</b> {}</li>")
    st.html(Markup('<ul class="points">{}</ul>').format(_join(item.format(*i) for i in items)))


def question_list(questions: Iterable[Mapping[str, Any]]) -> None:
    """Titles that open their questions, with whichever of risk, outcome and reasons they have."""
    st.html(Markup('<ol class="questions">{}</ol>').format(_join(map(_entry, questions))))


def question_text(question: Mapping[str, Any], why: Iterable[Mapping[str, Any]]) -> None:
    """A question, with the phrases that its reasons quote marked."""
    marker = Marker(why)
    link = question["link"] and _link("Open it on its site ↗", question["link"])
    body = _BODY.clean(question["body_html"] or "") or "<p><i>No body is on record.</i></p>"
    title = marker.text(question["title"] or "(no title)")
    st.html(
        Markup(
            '<article class="question"><h2>{}</h2><p class="facts">{} {}</p>{}</article>'
        ).format(title, _facts(question), link or "", marker.cleaned_html(body))
    )


def reasons(given: Iterable[Mapping[str, Any]]) -> None:
    item = Markup("<li>{}<span>{}<small>{}</small></span></li>")
    items = (
        item.format(
            _chip("▲ raises", "bad") if each["effect"] > 0 else _chip("▼ lowers", "good"),
            each["reason"],
            each["advice"] or "",
        )
        for each in given
    )
    st.html(Markup('<ul class="reasons">{}</ul>').format(_join(items)))


def originals(candidates: Iterable[Mapping[str, Any]]) -> None:
    item = Markup("<li>{}<span>{}</span></li>")
    items = (
        item.format(
            _chip(wording.percent(each["probability"]), "tag"),
            _question_link(each["question_id"], each["title"]),
        )
        for each in candidates
    )
    st.html(Markup('<ul class="originals">{}</ul>').format(_join(items)))


def metric_table(metrics: Sequence[Mapping[str, Any]]) -> None:
    line = Markup(
        '<tr><td title="{description}">{label}</td><td><b>{0}</b></td><td>{1}</td>'
        '<td><div class="scale" title="{2}"><i style="left: {place:.0%}"></i></div></td></tr>'
    )
    lines = (
        line.format(
            wording.number(each["value"]),
            wording.number(each["median"]),
            f"Above about {each['place']:.0%} of them",
            **each,
        )
        for each in metrics
    )
    head = Markup("<tr><th></th><th>This</th><th>Typical</th><th>Low to high</th></tr>")
    st.html(Markup('<table class="metrics">{}{}</table>').format(head, _join(lines)))


def _entry(question: Mapping[str, Any]) -> Markup:
    address = _web_address(question.get("link"))
    if question.get("question_id") is not None and question.get("is_stored", True):
        address = f"question?id={question['question_id']}"
    title = question["title"] or _untitled(question)
    risk = Markup()
    if "risk" in question:
        risk = Markup('<div class="risk {}"><b>{}</b><small>{}</small></div>').format(
            "flagged" if question.get("is_flagged") else "",
            wording.percent(question["risk"]),
            "review" if question.get("is_flagged") else "risk",
        )
    why = " · ".join((question.get("reasons") or [])[:3])
    return Markup('<li>{}<div><p>{}</p><p class="facts">{}</p>{}{}</div></li>').format(
        risk,
        _link(title, address) if address else title,
        _facts(question),
        why and Markup("<small>{}</small>").format(why),
        _diagnosis(question),
    )


def _untitled(question: Mapping[str, Any]) -> str:
    if "record" in question:
        return f"Record {question['record']}, with no title: {question['excerpt']}"
    return f"Question {question['question_id']}, with no title"


def _diagnosis(question: Mapping[str, Any]) -> Markup:
    lines = []
    if question.get("problem"):
        fate = diagnosis.fate(question["problem"])
        lines.append(Markup("If it goes badly, probably <b>{}</b>").format(fate))
    if question.get("is_likely_duplicate"):
        line = _chip(f"likely duplicate, {wording.percent(question['duplicate_risk'])}", "warn")
        if original := question["original_question_id"]:
            link = _question_link(original, question["original_title"])
            line += Markup(" perhaps of {}").format(link)
        lines.append(line)
    return _join(Markup('<div class="diagnosis">{}</div>').format(line) for line in lines)


def _facts(question: Mapping[str, Any]) -> Markup:
    facts = [_outcome(question)] if "is_bad" in question else []
    facts += [_chip(tag, "tag") for tag in question.get("tags") or []]
    if question.get("asked_at"):
        facts.append(Markup("<time>{}</time>").format(wording.day(question["asked_at"])))
    if name := question.get("author_name"):
        address = _web_address(question["author_link"])
        facts.append(
            Markup("<small>by {}</small>").format(_link(name, address) if address else name)
        )
    return _join(facts)


def _web_address(address: str | None) -> str | None:
    return address if (address or "").lower().startswith(("http://", "https://")) else None


def _outcome(question: Mapping[str, Any]) -> Markup:
    closed = f"closed: {question['close_reason']}" if question.get("close_reason") else None
    if question["is_bad"] is None:
        return _chip(closed or "no verdict yet", "tag")
    if question["is_bad"]:
        return _chip(f"✕ bad, {closed}" if closed else "✕ bad", "bad")
    return _chip(f"✓ fine, {closed}" if closed else "✓ fine", "good")


def _question_link(question_id: int, title: str | None) -> Markup:
    return _link(title or _untitled({"question_id": question_id}), f"question?id={question_id}")


def _link(text: str, address: str) -> Markup:
    # A new tab, since loading a page in this one would lose its upload and its draft.
    return Markup('<a href="{}" target="_blank" rel="noopener noreferrer">{}</a>').format(
        address, text
    )


def _chip(text: str, kind: str) -> Markup:
    return Markup('<span class="chip {}">{}</span>').format(kind, text)


def _join(parts: Iterable[str]) -> Markup:
    return Markup().join(parts)
