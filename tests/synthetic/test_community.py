import html
import re
from collections import Counter

import numpy as np
import pandas as pd
import pyromark
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_predict

from askgrade.errors import AskgradeError
from askgrade.synthetic.community import DEFAULT_QUESTIONS, TABLES, synthesize


def read(folder):
    return {
        name: pd.DataFrame(dict(r.attrib) for r in etree.parse(folder / f"{name}.xml").getroot())
        for name in TABLES
    }


def shown_questions(dump):
    posts = dump["Posts"].query("PostTypeId == '1'").dropna(subset="Title").set_index("Id")
    duplicate = posts.index.isin(dump["PostLinks"].query("LinkTypeId == '3'").PostId)
    score = posts.Score.astype(int)
    rejected = posts.ClosedDate.notna() & ~duplicate
    return posts.assign(score=score, rejected=rejected, is_bad=rejected | (score < 0))


def text_auc(questions):
    words = TfidfVectorizer(min_df=20).fit_transform(questions.Body)
    risk = cross_val_predict(
        LogisticRegression(), words, questions.is_bad, cv=3, method="decision_function"
    )
    return roc_auc_score(questions.is_bad, risk)


def author_auc(questions):
    owned = questions.dropna(subset="OwnerUserId")
    by_author = owned.groupby("OwnerUserId").is_bad
    earlier_bad = by_author.cumsum() - owned.is_bad
    return roc_auc_score(owned.is_bad, (earlier_bad + 1) / (by_author.cumcount() + 4))


@pytest.fixture(scope="module")
def dump(tmp_path_factory):
    folder = tmp_path_factory.mktemp("community")
    synthesize(folder)
    return read(folder)


def test_the_default_community_can_supply_every_study(dump):
    questions = shown_questions(dump)
    unedited = questions[questions.LastEditDate.isna()]
    still_open = unedited[unedited.ClosedDate.isna()]
    solved = still_open.dropna(subset="AcceptedAnswerId")
    classes = [solved.score >= 7, solved.score.between(1, 6), still_open.score < 0]
    assert min(members.sum() for members in [*classes, unedited.rejected]) > 300
    assert ((questions.score < 0) & (questions.ViewCount.astype(int) > 1000)).sum() > 250
    assert 24 < (questions.CreationDate > "2023-12-02").sum() < 100
    assert (dump["Posts"].PostTypeId == "1").sum() == DEFAULT_QUESTIONS


def test_every_kind_of_event_occurs(dump):
    assert set(dump["Votes"].VoteTypeId.astype(int)) == {*range(1, 13), 15, 16}
    assert set(dump["PostHistory"].PostHistoryTypeId.astype(int)) == {1, 2, 3, 5, 10, 11, 12, 13}
    tag_badges = set(dump["Badges"].query("TagBased == 'True'").Name)
    assert {"python"} <= tag_badges <= set(dump["Tags"].TagName)
    assert dump["Posts"].DeletionDate.notna().any()
    assert dump["Posts"].OwnerUserId.isna().any()
    assert set(dump["Posts"].ContentLicense) == {"synthetic"}


def test_the_tables_agree_with_one_another(dump):
    posts, votes = dump["Posts"].set_index("Id"), dump["Votes"]
    assert all(table.Id.is_unique for table in dump.values())
    net = votes.VoteTypeId.map({"2": 1, "3": -1}).groupby(votes.PostId).sum()
    assert (net.reindex(posts.index, fill_value=0) == posts.Score.astype(int)).all()
    assert set(posts.AcceptedAnswerId.dropna()) == set(votes.query("VoteTypeId == '1'").PostId)
    assert votes.CreationDate.str.endswith("T00:00:00.000").all()
    assert (votes.CreationDate.str[:10] >= votes.PostId.map(posts.CreationDate).str[:10]).all()
    owned = posts.dropna(subset="OwnerUserId")
    joined = owned.OwnerUserId.map(dump["Users"].set_index("Id").CreationDate)
    assert (joined <= owned.CreationDate).all()
    uses = Counter(re.findall("<(.+?)>", "".join(posts.Tags.dropna())))
    assert sorted(uses.items()) == sorted(
        zip(dump["Tags"].TagName, dump["Tags"].Count.astype(int), strict=True)
    )


def test_a_posts_html_is_its_latest_markdown_rendered(dump):
    bodies = dump["PostHistory"].query("PostHistoryTypeId in ('2', '5')")
    latest = bodies.sort_values("CreationDate").groupby("PostId").Text.last()
    posts = dump["Posts"].dropna(subset="Body")
    for post_id, body in zip(posts.Id, posts.Body, strict=True):
        assert html.unescape(pyromark.html(latest[post_id])) == html.unescape(body)


def test_a_duplicate_resembles_its_earlier_original(dump):
    questions, links = shown_questions(dump), dump["PostLinks"].query("LinkTypeId == '3'")
    titles = TfidfVectorizer().fit_transform(questions.Title)
    repeat, original = (questions.index.get_indexer(links[c]) for c in ("PostId", "RelatedPostId"))
    assert ((original >= 0) & (original < repeat)).all()
    similarity = (titles[repeat] @ titles.T).toarray()
    closer = similarity > similarity[np.arange(len(links)), original][:, None]
    assert np.median(closer.sum(axis=1)) < 5


def test_text_has_natural_lengths_and_a_growing_vocabulary(dump):
    questions = shown_questions(dump)
    lengths = questions.Body.str.len()
    assert 800 < lengths.median() < lengths.mean() < 1800
    assert 0.6 < questions.Body.str.contains("<pre>").mean() < 0.8
    for column in (questions.Title, questions.Body):
        words = re.findall(r"\w+", " ".join(column).lower())
        counts = sorted(Counter(words).values(), reverse=True)
        zipf_slope = np.log(counts[9] / counts[999]) / np.log(100)
        heaps_slope = np.log(len(counts) / len(set(words[: len(words) // 4]))) / np.log(4)
        assert 0.8 < zipf_slope < 1.4
        assert 0.45 < heaps_slope < 0.85


def test_planted_causes_show_in_text_and_author(dump):
    questions = shown_questions(dump)
    assert 0.68 < text_auc(questions) < 0.85
    assert 0.58 < author_auc(questions) < 0.8


def test_without_planted_causes_nothing_predicts_the_outcome(tmp_path):
    synthesize(tmp_path, planted=False)
    questions = shown_questions(read(tmp_path))
    by_time = roc_auc_score(questions.is_bad, np.arange(len(questions)))
    assert [text_auc(questions), author_auc(questions), by_time] == pytest.approx(
        [0.5] * 3, abs=0.03
    )


@settings(derandomize=True, max_examples=20, deadline=None)
@given(questions=st.integers(1, 30), seed=st.integers(0, 2**40))
def test_any_size_and_seed_give_a_well_formed_dump(tmp_path_factory, questions, seed):
    folder = tmp_path_factory.mktemp("small")
    synthesize(folder, questions, seed)
    assert (read(folder)["Posts"].PostTypeId == "1").sum() == questions


def test_the_seed_decides_the_bytes_and_an_earlier_synthetic_dump_is_replaced(tmp_path):
    def written(seed):
        synthesize(tmp_path, 100, seed)
        return [path.read_bytes() for path in sorted(tmp_path.iterdir())]

    assert written(1) != written(2) == written(2)


@pytest.mark.parametrize("name", ["Posts.xml", "notes.txt"])
def test_a_folder_with_other_files_is_left_alone(tmp_path, name):
    (tmp_path / name).write_text("<posts></posts>")
    with pytest.raises(AskgradeError, match=name):
        synthesize(tmp_path, 10)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["<posts></posts>"]


@pytest.mark.parametrize("arguments", [{"questions": 0}, {"questions": 10**9}, {"seed": -1}])
def test_impossible_arguments_are_refused(tmp_path, arguments):
    with pytest.raises(AskgradeError):
        synthesize(tmp_path / "new", **arguments)
    assert not (tmp_path / "new").exists()


def test_a_file_in_place_of_the_folder_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(AskgradeError, match="Cannot write"):
        synthesize(tmp_path / "file", 10)
