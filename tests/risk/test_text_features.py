"""The counts that are taken from a question's text, on texts short enough to count by eye."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askgrade.drafts.records import Draft
from askgrade.scoring.features import draft_features
from askgrade.scoring.snapshot import open_snapshot

SLIPS = (
    "spaces_before_punctuation",
    "missing_spaces",
    "ellipses",
    "lowercase_i",
    "lowercase_sentences",
    "body_starts_in_lower_case",
    "text_speak_count",
)


@pytest.fixture(scope="module")
def features_of(synthetic_warehouse):
    snapshot = open_snapshot(synthetic_warehouse)

    def features(*bodies):
        return draft_features(snapshot, [Draft("A", body) for body in bodies])[0].to_pylist()

    return features


def slips(features):
    return {name: features[name] for name in SLIPS if features[name]}


@pytest.mark.parametrize(
    "body",
    [
        "I call `foo`. Then `bar`, and `baz`.",
        "`foo` is slow. `bar` is too.",
        "See ![this](a.png). It has a.`b`.c and (`x`:`y`) in it.",
        "- Run this:\n  ```\n  x\n  ```\n  Then stop.",
        "It is written for .NET and the u-boot of the u.s. Army, i.e. C.",
    ],
)
def test_code_images_and_names_make_no_slip(features_of, body):
    assert slips(*features_of(body)) == {}


@pytest.mark.parametrize(
    ("body", "name", "count"),
    [
        ("im gonna lol plz thx", "text_speak_count", 5),
        ("lol,plz (btw) :) :)", "text_speak_count", 5),
        ("i i think i'm right", "lowercase_i", 3),
        ("Yes ok. no. go. Stop. it", "lowercase_sentences", 3),
        ("aa,bb,cc.Dd", "missing_spaces", 3),
        ("Call `foo` . Why ? So , ,", "spaces_before_punctuation", 4),
        ("<pre>x</pre>\n\nUse `a` and `b`.", "inline_code", 2),
        ("![a](a.png)\n\n    x = 1", "loc_percentage", 100),
    ],
)
def test_every_occurrence_counts(features_of, body, name, count):
    assert features_of(body)[0][name] == count


@settings(max_examples=20)
@given(st.lists(st.tuples(st.booleans(), st.sampled_from([" ", ", ", ". ", " , ", "? "]))))
def test_marking_names_as_code_changes_no_slip(features_of, parts):
    plain = "".join(f"X{after}" for _, after in parts)
    marked = "".join(f"`X`{after}" if is_code else f"X{after}" for is_code, after in parts)
    first, second = features_of(plain, marked)
    assert slips(first) == slips(second)


def test_an_old_duplicate_notice_is_dropped_from_markdown(features_of):
    notice = (
        "> **Possible Duplicate:**  \r\n> [Sort](https://example.com/q/1)  \r\n\r\n"
        "<!-- End of automatically inserted text -->\r\n\r\n"
    )
    closed, clean = features_of(notice + "> My own quote.\n\nWhy?", "> My own quote.\n\nWhy?")
    assert closed | {"question_id": 1} == clean


def test_inline_code_fills_its_sentence_but_is_not_a_word_of_the_prose(features_of):
    [features] = features_of("I call `foo`. Then `bar`, and `baz`.")
    assert (features["words_count"], features["sentences_count"]) == (4, 2)
    # "I call. Then, and." has 15 characters that are not spaces.
    assert features["automated_readability_index"] == pytest.approx(4.71 * 15 / 4 + 1 - 21.43)
