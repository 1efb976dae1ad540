"""Questions as HTML: lists of them, and one's text, reasons, originals and metrics."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import nh3
import streamlit as st
from markupsafe import Markup

import wording
from askgrade.scoring import diagnosis
from markup import chip, joined, link
from phrases import Marker

_BODY = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS - {"area", "map"},
    attributes={"a": {"href"}, "ol": {"start"}},
    set_tag_attribute_values={"a": {"target": "_blank"}, "img": {"alt": "(image not loaded)"}},
    url_schemes={"http", "https"},
    url_relative="deny",
)


def question_list(questions: Iterable[Mapping[str, Any]]) -> None:
    """Titles that open their questions, with whichever of risk, outcome and reasons they have."""
    st.html(Markup('<ol class="questions">{}</ol>').format(joined(map(_entry, questions))))


def question_text(question: Mapping[str, Any], why: Iterable[Mapping[str, Any]]) -> None:
    """A question, with the phrases that its reasons quote marked."""
    marker = Marker(why)
    source = question["link"] and link("Open it on its site ↗", question["link"])
    body = _BODY.clean(question["body_html"] or "") or "<p><i>No body is on record.</i></p>"
    title = marker.text(question["title"] or "(no title)")
    st.html(
        Markup(
            '<article class="question"><h2>{}</h2><p class="facts">{} {}</p>{}</article>'
        ).format(title, _facts(question), source or "", marker.cleaned_html(body))
    )


def reasons(given: Iterable[Mapping[str, Any]]) -> None:
    item = Markup("<li>{}<span>{}<small>{}</small></span></li>")
    items = (
        item.format(
            chip("▲ raises", "bad") if each["effect"] > 0 else chip("▼ lowers", "good"),
            each["reason"],
            each["advice"] or "",
        )
        for each in given
    )
    st.html(Markup('<ul class="reasons">{}</ul>').format(joined(items)))


def originals(candidates: Iterable[Mapping[str, Any]]) -> None:
    item = Markup("<li>{}<span>{}</span></li>")
    items = (
        item.format(
            chip(wording.percent(each["probability"]), "tag"),
            _question_link(each["question_id"], each["title"]),
        )
        for each in candidates
    )
    st.html(Markup('<ul class="originals">{}</ul>').format(joined(items)))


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
    st.html(Markup('<table class="metrics">{}{}</table>').format(head, joined(lines)))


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
        link(title, address) if address else title,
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
        line = chip(f"likely duplicate, {wording.percent(question['duplicate_risk'])}", "warn")
        if original := question["original_question_id"]:
            title = _question_link(original, question["original_title"])
            line += Markup(" perhaps of {}").format(title)
        lines.append(line)
    return joined(Markup('<div class="diagnosis">{}</div>').format(line) for line in lines)


def _facts(question: Mapping[str, Any]) -> Markup:
    facts = [_outcome(question)] if "is_bad" in question else []
    facts += [chip(tag, "tag") for tag in question.get("tags") or []]
    if question.get("asked_at"):
        facts.append(Markup("<time>{}</time>").format(wording.day(question["asked_at"])))
    if name := question.get("author_name"):
        address = _web_address(question["author_link"])
        facts.append(
            Markup("<small>by {}</small>").format(link(name, address) if address else name)
        )
    return joined(facts)


def _web_address(address: str | None) -> str | None:
    return address if (address or "").lower().startswith(("http://", "https://")) else None


def _outcome(question: Mapping[str, Any]) -> Markup:
    closed = f"closed: {question['close_reason']}" if question.get("close_reason") else None
    if question["is_bad"] is None:
        return chip(closed or "no verdict yet", "tag")
    if question["is_bad"]:
        return chip(f"✕ bad, {closed}" if closed else "✕ bad", "bad")
    return chip(f"✓ fine, {closed}" if closed else "✓ fine", "good")


def _question_link(question_id: int, title: str | None) -> Markup:
    return link(title or _untitled({"question_id": question_id}), f"question?id={question_id}")
