"""Composes many posts at once, as arrays of numbered pieces of text.

Every piece is escaped for an XML attribute in advance, so finished text is never scanned again.
"""

import html
import re
from dataclasses import dataclass
from functools import cache

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from askgrade.arrays import Integers
from askgrade.synthetic import phrases, vocabulary

# A word's rank follows a Zipf-Mandelbrot law: (width of the flat head, exponent of the tail).
SPREADS = {
    "noun": (60, 0.55),
    "verb": (15, 0.7),
    "adjective": (12, 0.8),
    "name": (150, 0.33),
    "number": (4, 0.4),
    "term": (3, 0.6),
    "topic": (4, 1.3),
}
FRESH_SLOTS = ("noun", "verb", "adjective", "name", "number")
SUBJECT_SLOTS = ("topic", "term", "thing", "part", "act", "symbol")
SLOTS = FRESH_SLOTS + SUBJECT_SLOTS
_SLOT = re.compile(rf"\$({'|'.join(SLOTS)})")


@dataclass(frozen=True)
class Grammar:
    markdown: pa.Array
    html: pa.Array
    words: dict[str, range]  # The pieces of each kind of word.
    groups: dict[str, range]  # The phrases of each group.
    steps: Integers  # The phrases end to end: a piece, or ~n for slot n.
    starts: Integers  # Where each phrase starts in `steps`, then where the last one ends.


@dataclass(frozen=True)
class Passages:
    """Many texts, as one run of pieces and the place at which each text starts."""

    pieces: Integers
    starts: Integers

    def markdown(self) -> pa.Array:
        return self._spell(grammar().markdown)

    def html(self) -> pa.Array:
        return self._spell(grammar().html)

    def _spell(self, spellings: pa.Array) -> pa.Array:
        # The pieces already lie end to end, so dropping offsets joins them without a copy.
        _, offsets, characters = spellings.take(self.pieces).buffers()
        kept = np.frombuffer(offsets, np.int32)[self.starts]
        return pa.StringArray.from_buffers(len(kept) - 1, pa.py_buffer(kept), characters)


def _as_attribute(text: str) -> str:
    return html.escape(text, quote=False).replace('"', "&quot;").replace("\n", "&#xA;")


def _spellings() -> dict[str, list[tuple[str, str]]]:
    """Return each group's phrases, as Markdown and as HTML."""
    groups = {name: [pair] for name, pair in phrases.MARKUP.items()}
    for name, (text, before, after) in phrases.GROUPS.items():
        lines = [before + line + after for line in text.strip("\n").splitlines()]
        groups[name] = [
            (line, re.sub("`(.+?)`", r"<code>\1</code>", html.escape(line, quote=False)))
            for line in lines
        ]
    return groups


@cache
def grammar() -> Grammar:
    """Number every phrase's fixed text, and then every word."""
    literals: list[tuple[str, str]] = []
    steps: list[int] = []
    starts = [0]
    groups = {}
    for name, pairs in _spellings().items():
        groups[name] = range(len(starts) - 1, len(starts) - 1 + len(pairs))
        for pair in pairs:
            for place, parts in enumerate(zip(*map(_SLOT.split, pair), strict=True)):
                if place % 2:
                    steps.append(~SLOTS.index(parts[0]))
                elif any(parts):
                    steps.append(len(literals))
                    literals.append((_as_attribute(parts[0]), _as_attribute(parts[1])))
            starts.append(len(steps))

    lists = vocabulary.word_lists()
    words, first = {}, len(literals)
    for kind, entries in lists.items():
        words[kind] = range(first, first + len(entries))
        first += len(entries)
    as_markdown, as_html = (
        pa.concat_arrays([pa.array(side), *lists.values()]) for side in zip(*literals, strict=True)
    )
    return Grammar(as_markdown, as_html, words, groups, np.array(steps), np.array(starts))


def places_within(counts: Integers) -> Integers:
    """Number the members of consecutive groups from zero: [2, 3] gives [0, 1, 0, 1, 2]."""
    return np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)


def _ranks(rng: np.random.Generator, kind: str, count: int, limit: int) -> Integers:
    head, exponent = SPREADS[kind]
    within_limit = 1 - (1 + limit / head) ** -exponent
    shares = 1 - rng.random(count, np.float32) * np.float32(within_limit)
    return np.minimum((head * (shares ** (-1 / exponent) - 1)).astype(np.int64), limit - 1)


def draw_words(rng: np.random.Generator, kind: str, count: int) -> Integers:
    pieces = grammar().words[kind]
    return pieces.start + _ranks(rng, kind, count, len(pieces))


def draw_subjects(rng: np.random.Generator, count: int) -> Integers:
    """Return a row of words for each thread, in the order of `SUBJECT_SLOTS`."""
    topics, terms = grammar().words["topic"], grammar().words["term"]
    topic = draw_words(rng, "topic", count)
    rank = _ranks(rng, "term", count, len(terms) // len(topics))
    term = terms.start + rank * len(topics) + topic - topics.start
    others = [draw_words(rng, kind, count) for kind in ("noun", "noun", "verb", "name")]
    return np.column_stack([topic, term, *others])


def compose(
    rng: np.random.Generator,
    subjects: Integers,
    *outline: tuple[str, int | Integers | NDArray[np.bool_]],
) -> Passages:
    """Write a text on each subject. The outline gives each group of phrases and how many of it."""
    rules = grammar()
    counts = np.column_stack([np.broadcast_to(n, len(subjects)) for _, n in outline]).astype(int)
    section = np.repeat(np.tile(np.arange(len(outline)), len(subjects)), counts.ravel())
    first, choices = np.array([(rules.groups[g].start, len(rules.groups[g])) for g, _ in outline]).T
    phrase = first[section] + (rng.random(len(section)) * choices[section]).astype(int)

    lengths = np.diff(rules.starts)[phrase]
    bounds = np.concatenate([[0], np.cumsum(lengths)])
    pieces = rules.steps[
        np.arange(bounds[-1]) + np.repeat(rules.starts[phrase] - bounds[:-1], lengths)
    ]
    starts = bounds[np.concatenate([[0], np.cumsum(counts.sum(axis=1))])]

    slots = np.maximum(~pieces, -1).astype(np.int8)
    for slot, kind in enumerate(FRESH_SLOTS):
        places = np.flatnonzero(slots == slot)
        pieces[places] = draw_words(rng, kind, len(places))
    places = np.flatnonzero(slots >= len(FRESH_SLOTS))
    text = np.repeat(np.arange(len(subjects), dtype=np.int32), np.diff(starts))[places]
    pieces[places] = subjects[text, slots[places] - len(FRESH_SLOTS)]
    return Passages(pieces, starts)
