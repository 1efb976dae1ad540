"""Keeps a page's choices in its address, so that they can be shared and Back undoes them.

The address is the only record of a choice. A widget writes to it when it is changed, and is set
from it on every run. Streamlit's own `bind` would put a widget's labels in the address, and would
drop a wrong value without a word.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from typing import Any

import streamlit as st

import markup

Widget = Callable[..., Any]
PAGE = "page"


def address() -> dict[str, list[str]]:
    return {name: st.query_params.get_all(name) for name in st.query_params}


def choose(**values: object) -> None:
    """Change the address, from a callback. A list goes back to its first page at any change."""
    forgotten = {PAGE, *st.session_state.get("unusable", ())}
    kept = {name: texts for name, texts in address().items() if name not in forgotten}
    changed = kept | {name: _written(value) for name, value in values.items()}
    st.query_params.from_dict({name: texts for name, texts in changed.items() if texts})


@contextmanager
def reporting_unusable() -> Iterator[None]:
    """Say, above the page, which values in the address it could not use."""
    place = st.empty()
    unusable = st.session_state["unusable"] = dict[str, str]()
    try:
        yield
    finally:
        if unusable:
            listed = ", ".join(f"{name}={text[:40]}" for name, text in unusable.items())
            with place:
                markup.notice(f"This page cannot use {listed} in its address, so it ignores that.")


def one_of[T](widget: Widget, label: str, options: Iterable[T], **details: Any) -> T:
    """One of the options, by default the first."""
    by_text = {str(option): option for option in options}
    details.setdefault("default", next(iter(by_text.values())))
    return _kept(widget, label, by_text.__getitem__, options=list(by_text.values()), **details)


def some_of(label: str, options: Sequence[str], *, key: str, **details: Any) -> list[str]:
    """Any number of texts. Those in the address stay chosen even if they are not on offer."""
    chosen = list(dict.fromkeys(filter(None, st.query_params.get_all(key))))
    # With "select all" on offer, Enter would take every match and not the best one.
    details |= {"options": list(dict.fromkeys([*options, *chosen])), "select_all": False}
    if details["options"]:
        _show(st.multiselect, label, chosen, key=key, **details)
    return chosen


def percentage(label: str, lowest: int, highest: int, **details: Any) -> int:
    read = {str(number): number for number in range(lowest, highest + 1)}.__getitem__
    details |= {"min_value": lowest, "max_value": highest, "format": "%d%%"}
    return _kept(st.slider, label, read, **details)


def switch(label: str, **details: Any) -> bool:
    return _kept(st.toggle, label, {"yes": True, "no": False}.__getitem__, default=False, **details)


def day(label: str, days: Sequence[date], **details: Any) -> date | None:
    """A day, or none. Its calendar spans the given days."""
    chosen = _read(details["key"], date.fromisoformat, None)
    ends = [*days, chosen] if chosen else days
    if ends:
        details |= {"value": None, "min_value": min(ends), "max_value": max(ends)}
        _show(st.date_input, label, chosen, format="YYYY-MM-DD", **details)
    return chosen


def page_number(pages: int) -> int:
    def read(text: str) -> int:
        if int(text) < 1:
            raise ValueError(text)
        # A list can shrink under its reader, as when a question is marked.
        return min(int(text), pages)

    return _kept(st.pagination, pages, read, default=1, key=PAGE, max_visible_pages=7)


def _kept[T](
    widget: Widget, label: object, read: Callable[[str], T], *, default: T, key: str, **details: Any
) -> T:
    value = _read(key, read, default)
    _show(widget, label, value, key=key, **details)
    return value


def _read[T](key: str, read: Callable[[str], T], default: T) -> T:
    if (text := st.query_params.get(key)) is None:
        return default
    try:
        return read(text)
    except KeyError, ValueError:
        st.session_state["unusable"][key] = text
        return default


def _show(
    widget: Widget,
    label: object,
    shown: object,
    *,
    key: str,
    clears: Sequence[str] = (),
    **details: Any,
) -> None:
    """`clears` names the choices that lose their meaning when this one changes."""

    def record() -> None:
        st.session_state["in_hand"] = key
        choose(**dict.fromkeys(clears), **{key: st.session_state[key]})

    # Setting the widget that was just used would pull a slider back while it is still moving.
    is_in_hand = st.session_state.get("in_hand") == key and st.session_state.pop("in_hand")
    if not is_in_hand or st.session_state.get(key) != shown:
        st.session_state[key] = shown
    widget(label, key=key, on_change=record, **details)


def _written(value: object) -> list[str]:
    if value is None or value is False or value == "":
        return []
    if value is True:
        return ["yes"]
    return [str(each) for each in value] if isinstance(value, list) else [str(value)]
