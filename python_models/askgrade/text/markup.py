"""From a body as written to its HTML, its prose and its code."""

import html

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyromark

_MARKDOWN = pyromark.Markdown(
    options=pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH
)
# Arrow's regular expressions are RE2's, so no body costs more than its length.
_CODE_BLOCK = r"(?is)<pre\b.*?(?:</pre>|$)"
_CODE = rf"{_CODE_BLOCK}|<code\b.*?(?:</code>|$)"
# A block of at most one character shows nothing, and should earn a question nothing.
EMPTY_CODE_BLOCK = (
    r"(?i)<pre\b[^<>]*>\s*(?:<code\b[^<>]*>)?\s*(?:&#?\w+;|[^\s<])?\s*(?:</code>\s*)?</pre>\n?"
)
_INLINE = r"(?is)<code\b.*?(?:</code>|$)|<img\b[^<>]*>"
_BREAK = r"(?i)<(?:br|hr|/?(?:p|li|t[dh]|h[1-6]|div|blockquote))\b[^<>]*>"
_TAG = r"(?s)<!--.*?(?:-->|$)|</?[a-zA-Z][^<>]*>"
_ENTITY = r"&#?\w{1,32};"
_MARK = "\x01"
# Holds the place of inline code or an image in the prose, so that its neighbours do not touch.
PLACEHOLDER = "\N{OBJECT REPLACEMENT CHARACTER}"


def plain_text(questions: pa.RecordBatch, *, tidied: bool = False) -> pa.RecordBatch:
    """Replace the column `body`, which is HTML unless `is_markdown`, with three others.

    They are `body_html`, `prose` and `code`. If `tidied`, empty code blocks are left out.
    """
    bodies = zip(questions["body"].to_pylist(), questions["is_markdown"].to_pylist(), strict=True)
    body_html = pa.array(
        [to_html(body) if body and is_markdown else body for body, is_markdown in bodies],
        pa.string(),
    )
    if tidied:
        body_html = pc.replace_substring_regex(body_html, EMPTY_CODE_BLOCK, "")
    prose, code = split_html(body_html)
    return (
        questions.drop_columns(["body"])
        .append_column("body_html", body_html)
        .append_column("prose", prose)
        .append_column("code", code)
    )


def to_html(markdown: str) -> str:
    return _MARKDOWN.html(markdown)


def split_html(bodies: pa.Array) -> tuple[pa.Array, pa.Array]:
    """The text outside code elements and the text inside them. Neither is ever null."""
    bodies = _without_marks(bodies)
    pieces = _split_around(bodies, _CODE)
    return prose_of(bodies), _text_of(pc.binary_join(pc.list_slice(pieces, 1, step=2), "\n"))


def prose_of(bodies: pa.Array) -> pa.Array:
    """The text outside code elements. A code block leaves a line break behind."""
    prose = pc.replace_substring_regex(_without_marks(bodies), _CODE_BLOCK, "\n")
    prose = pc.replace_substring_regex(prose, _INLINE, PLACEHOLDER)
    return _text_of(pc.replace_substring_regex(prose, _BREAK, "\n"))


def _without_marks(bodies: pa.Array) -> pa.Array:
    return pc.replace_substring(pc.fill_null(bodies, ""), _MARK, "")


def _split_around(texts: pa.Array, pattern: str) -> pa.ListArray:
    """Cut each text into pieces, of which every second one is a match."""
    return pc.split_pattern(pc.replace_substring_regex(texts, pattern, rf"{_MARK}\0{_MARK}"), _MARK)


def _text_of(markup: pa.Array) -> pa.Array:
    text = pc.utf8_trim_whitespace(pc.replace_substring_regex(markup, _TAG, ""))
    # Each different entity is decoded once: code is full of the same few.
    pieces = _split_around(text, _ENTITY)
    values = pieces.flatten()
    position = np.arange(len(values)) - pieces.offsets.to_numpy()[pc.list_parent_indices(pieces)]
    is_entity = pa.array(position % 2 == 1)
    entities = values.filter(is_entity).dictionary_encode()
    decoded = pa.array(map(html.unescape, entities.dictionary.to_pylist()), pa.string())
    values = pc.replace_with_mask(values, is_entity, decoded.take(entities.indices))
    return pc.binary_join(pa.ListArray.from_arrays(pieces.offsets, values), "")
