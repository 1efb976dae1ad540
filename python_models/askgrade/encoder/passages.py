"""The text that the encoder reads of a question."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from askgrade.text.markup import PLACEHOLDER

# The encoder reads this many tokens to judge a question, and this many to find its original.
READ_TOKENS = 128
EMBEDDED_TOKENS = 64
# Raise this with any change to what embedding.py computes, so that kept embeddings are made again.
_EMBEDDING_VERSION = 1
# No token is likely to be longer, so the rest of a text need not be looked at.
_CHARACTERS_A_TOKEN = 12
_MOST_CHARACTERS = READ_TOKENS * _CHARACTERS_A_TOKEN
_SENTENCE_END = re.compile(r"(?<=[.?!])(?<!\b[a-z]\.[a-z]\.)\s+|(?<=[\u3002\uff01\uff1f])|\n")
_MENDS = {
    r",(?=[a-z])": ", ",
    r"\s+(?=[,.?!]+(?!\S))": "",
    r"[.!]+": ".",
    PLACEHOLDER: "code",
}
_SAMPLE = {
    "title": "Why Sort?",
    "tags": "python list",
    "prose": f"It fails ,e.g. here!! See {PLACEHOLDER}...\nThanks",
    "code": "x = [3, 1]",
}


class Part(NamedTuple):
    """A stretch of a passage. `sentence` is as its author wrote it, and empty for tags and code."""

    text: str
    sentence: str = ""


def parts_of(question: Mapping[str, str]) -> list[Part]:
    """The title, the tags, whether there is code, each sentence of the prose, and then the code.

    Capitals and slips of punctuation are mended first, and the linear model alone judges those.
    So advice to mend one, which is tried on that model, holds with the encoder too.
    """
    title, tags, prose, code = (
        question[name][:_MOST_CHARACTERS] for name in ("title", "tags", "prose", "code")
    )
    sentences = filter(None, map(str.strip, _SENTENCE_END.split(prose)))
    parts = [
        Part(_mended_title(title), title.strip()),
        Part(tags and f"tags: {tags}."),
        Part(code and "has code."),
        *(Part(_mended(sentence), sentence) for sentence in sentences),
        Part(code),
    ]
    return [part for part in parts if part.text]


def passage(parts: list[Part]) -> str:
    return " ".join(part.text for part in parts)


def subject_of(question: Mapping[str, str | None]) -> str:
    """What is embedded: the title and the start of the prose, mended in the same way."""
    prose = (question["prose"] or "")[: EMBEDDED_TOKENS * _CHARACTERS_A_TOKEN]
    return f"{_mended_title(question['title'] or '')} {_mended(prose)}".strip()


def reading_sample() -> str:
    """What this code makes of one fixed question. Code that reads text otherwise gives another."""
    texts = [passage(parts_of(_SAMPLE)), subject_of(_SAMPLE)]
    return repr([READ_TOKENS, EMBEDDED_TOKENS, _EMBEDDING_VERSION, *texts])


def _mended_title(title: str) -> str:
    return _mended(title[:_MOST_CHARACTERS]).rstrip(".? ") + "?"


def _mended(text: str) -> str:
    text = " ".join(text.lower().split())
    for pattern, replacement in _MENDS.items():
        text = re.sub(pattern, replacement, text)
    return text
