"""Turns text into the terms that are indexed and searched."""

import threading
from collections.abc import Sequence
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

from askgrade.arrays import Integers

# Separates the texts that are analysed in one call. It passes through the analyzer as a term.
BREAK = "\x01"

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}"
# A lone letter keeps its suffix, so that c, c# and c++ stay apart. Scripts that are written
# without spaces are searched by the character.
_TOKEN = rf"[A-Za-z](?:\+\+|#)|[{_UNSPACED}]|[\p{{L}}\p{{N}}\p{{M}}--{_UNSPACED}]+|{BREAK}"


class _PerThread(threading.local):
    """Tantivy's analyzer refuses a second caller while it works, so each thread has its own."""

    def __init__(self) -> None:
        self.analyzer = (
            TextAnalyzerBuilder(Tokenizer.regex(_TOKEN))
            .filter(Filter.remove_long(64))
            .filter(Filter.lowercase())
            .filter(Filter.stopword("english"))
            .filter(Filter.stemmer("english"))
            .build()
        )


_THREAD = _PerThread()


def analyze(text: str) -> list[str]:
    """The stems of the text's words, in order, without English stop words. A BREAK stays."""
    return _THREAD.analyzer.analyze(text)


def title_keys(titles: Sequence[str | None]) -> tuple[Integers, NDArray[np.uint32]]:
    """The distinct terms of titles that users typed: the title and the key of each, in order."""
    text = BREAK.join((title or "").replace(BREAK, " ") for title in titles)
    # Undecodable bytes from a terminal arrive as lone surrogates, which Tantivy refuses.
    terms = analyze(text.encode(errors="replace").decode())
    keys = np.fromiter(map(term_key, terms), np.int64, len(terms))
    is_break = np.fromiter(map(BREAK.__eq__, terms), bool, len(terms))
    pairs = np.unique((is_break.cumsum() << 32 | keys)[~is_break])
    return pairs >> 32, pairs.astype(np.uint32)


def term_key(term: str) -> int:
    """A term's number. It is a hash, so that shards need no shared vocabulary."""
    return crc32(term.encode())
