"""Properties of the code that handles bytes."""

import csv
import io
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askgrade.dump.exports import csv_batches
from askgrade.dump.streams import DamageError, as_utf8, text_of
from askgrade.dump.xml_rows import BlockParser, split_blocks
from tests.dump.rewriting import post, posts_xml

texts = st.lists(st.text(min_size=1), min_size=1, max_size=6)
cuts = st.lists(st.integers(0, 1000), max_size=30)
encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])


@pytest.fixture(scope="module")
def bodies(tmp_path_factory):
    parse = BlockParser("posts", tmp_path_factory.mktemp("parser"))

    def read(chunks, size=7):
        blocks = split_blocks(as_utf8(chunks), "posts", size)
        return [body for block in blocks for body in parse(block)["Body"].to_pylist()]

    return read


def split(content, cuts):
    offsets = sorted(cut % len(content) for cut in cuts)
    return [content[start:end] for start, end in pairwise([0, *offsets, len(content)])]


def escape(text):
    return "".join(f"&#x{ord(c):X};" if c < " " or c in '<&"' else c for c in text)


@given(texts, encodings, cuts)
def test_any_text_survives_xml_however_the_bytes_are_split(bodies, texts, encoding, cuts):
    xml = posts_xml(*(post(1, f'Body="{escape(text)}"') for text in texts))
    assert bodies(split(xml.decode().encode(encoding), cuts)) == texts


@given(texts, encodings, cuts, st.sampled_from(",;\t"))
def test_any_text_survives_csv_however_the_bytes_are_split(texts, encoding, cuts, delimiter):
    file = io.StringIO()
    writer = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_ALL)
    writer.writerows([("Id", "Body"), *enumerate(texts)])
    [batch] = csv_batches(split(file.getvalue().encode(encoding), cuts), "posts")
    assert batch["Body"].to_pylist() == texts


@given(st.text(), st.sampled_from(["", "# coding: cp1252\n", "+/v8"]), st.integers(2, 80))
def test_valid_utf8_is_read_as_utf8_wherever_the_sample_ends(text, start, sample_bytes):
    text = start + text
    assert text_of([text.encode()], sample_bytes).read() == text.removeprefix("\ufeff")


@given(st.text(), st.sampled_from(["utf-16-le", "utf-16-be"]), st.integers(2, 40))
def test_marked_utf16_is_read_as_utf16_wherever_the_sample_ends(text, encoding, sample_units):
    content = f"\ufeffa{text}".encode(encoding)
    assert text_of([content], 2 * sample_units).read() == f"a{text}"


def test_xml_that_is_cut_anywhere_is_refused(bodies):
    xml = posts_xml(post(1), post(2))
    for length in range(len(xml)):
        with pytest.raises(DamageError):
            bodies([xml[:length]])


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("a&#x0;b&#x00;c&#0;d&#x0E;", "a\0b\0c\0d\x0e"),
        ("&#xD83D;&#xDE00; &#55357;&#56832; &#xD83D;", "😀 😀 \ufffd"),
        ("&#x0;&amp;#x0; &amp;lt; &#55000;", "\0&#x0; &lt; " + chr(55_000)),
    ],
)
def test_references_that_xml_forbids_keep_their_row(bodies, written, meant):
    assert bodies([posts_xml(post(1, f'Body="{written}"'))]) == [meant]


def test_an_odd_attribute_is_unknown_whatever_else_its_block_holds(bodies):
    for body in ("a", "a>b"):
        assert bodies([posts_xml(post(1, f'Body="{body}" B?dy="c"'))]) == [body]


def test_rows_in_comments_are_passed_over_wherever_blocks_are_cut(bodies):
    hidden = f"<!--{post(9) * 2}</posts>-->"
    xml = posts_xml(hidden, post(1, 'Body="a"'), hidden, post(2, 'Body="b"')) + hidden.encode()
    for size in range(1, len(xml), 3):
        assert bodies([xml], size) == ["a", "b"]
