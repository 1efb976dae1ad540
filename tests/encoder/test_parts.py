"""The parts of the encoder's work that need no model."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

from askgrade.encoder import files
from askgrade.encoder.passages import parts_of, passage, subject_of
from askgrade.risk.calibration import Calibration
from askgrade.risk.edits import EDITS
from askgrade.risk.regression import fit_blend
from askgrade.risk.sentences import encoder_reason
from askgrade.search.embeddings import Embeddings
from askgrade.text.markup import PLACEHOLDER

PIECES = ["how", "i", "WHY", "it", "works", " ", " ", " ", ",", ".", "...", "!", "?", "\n", "e.g."]
TEXTS = st.lists(st.sampled_from([*PIECES, PLACEHOLDER]), max_size=14).map("".join)


@given(TEXTS, TEXTS, st.sampled_from(sorted(EDITS)))
def test_following_mechanical_advice_changes_nothing_that_the_encoder_reads(title, prose, name):
    question, edit = {"title": title, "tags": "", "prose": prose, "code": ""}, EDITS[name]
    edited = question | {edit.column: edit.apply(question[edit.column])[0]}
    assert passage(parts_of(edited)) == passage(parts_of(question))
    assert subject_of(edited) == subject_of(question)


def test_a_passage_keeps_each_sentence_as_it_was_written():
    prose = f"It fails ,e.g. here!! See {PLACEHOLDER}...\nThanks"
    parts = parts_of({"title": "Why Sort", "tags": "c# list", "prose": prose, "code": "X = 1"})
    assert passage(parts) == (
        "why sort? tags: c# list. has code. it fails, e.g. here. see code. thanks X = 1"
    )
    sentences = [part.sentence for part in parts if part.sentence]
    assert sentences == ["Why Sort", "It fails ,e.g. here!!", f"See {PLACEHOLDER}...", "Thanks"]


def test_a_reason_quotes_a_sentence_only_if_it_pushes_the_same_way():
    assert encoder_reason(0.3, "Any ideas?", 0.5) == (
        'it reads like questions that fared badly, as in "Any ideas?"',
        ["Any ideas?"],
    )
    assert encoder_reason(-0.3, f"I ran {PLACEHOLDER} twice today.", -0.4) == (
        'it reads like questions that fared well, as in "I ran … twice today."',
        ["I ran", "twice today."],
    )
    unquoted = ("as a whole, it reads like questions that fared well", [])
    assert encoder_reason(-0.3, "Any ideas?", 0.5) == encoder_reason(-0.3, None, 0) == unquoted


def test_a_blend_finds_the_true_weights_and_leaves_out_noise():
    random = np.random.default_rng(0)
    own, other, noise = random.normal(size=(3, 20_000))
    is_bad = random.random(len(own)) < expit(0.5 * own + 1.5 * other)
    fitted = Calibration.fit(np.c_[own, own], np.c_[other + 3, noise], [is_bad, is_bad])
    assert fitted.slopes[0] == pytest.approx(0.5, abs=0.06)
    assert fitted.encoder_slopes.tolist() == [pytest.approx(1.5, abs=0.06), 0]
    assert fitted.encoder_means[0] == pytest.approx(3, abs=0.03)
    trials = random.normal(size=(100, 300))
    assert sum(fit_blend(own[:300], each, is_bad[:300]) > 0 for each in trials) <= 7


@pytest.mark.parametrize("width", [24, 384])
def test_the_search_finds_what_comparing_every_earlier_question_does(tmp_path, width):
    random = np.random.default_rng(width)
    # Groups of ten like questions, spread over time, and all far from the origin.
    groups = random.normal(size=(300, width))[random.permutation(3000) % 300]
    stored = (15 * (groups + 0.2 * random.normal(size=groups.shape) + 2)).clip(-127, 127)
    np.save(tmp_path / "stored.npy", stored.astype(np.int8))
    embeddings, asked = Embeddings(tmp_path / "stored.npy"), np.r_[0, 1, 2900:3000]
    found = embeddings.nearest(embeddings.at(asked), asked)
    assert [len(positions) for positions, _ in found] == [0, 1] + [50] * 100
    vectors = embeddings.at(slice(None))
    for end, (positions, cosines) in zip(asked, found, strict=True):
        exact = vectors[:end] @ vectors[end]
        assert positions[:3].tolist() == np.argsort(-exact)[:3].tolist()
        assert cosines == pytest.approx(exact[positions], abs=1e-5)


@given(st.dictionaries(st.text(min_size=1), st.binary(min_size=1, max_size=5), max_size=3))
def test_files_come_back_whole_from_rows_in_any_order(small):
    given_files = small | {"large": bytes(range(251)) * 10_000}
    table = files.to_table(given_files)
    assert files.from_table(table.take(list(reversed(range(len(table)))))) == given_files
