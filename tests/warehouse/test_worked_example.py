"""A dump small enough to work every figure out by hand."""

import math
from collections import Counter
from xml.sax.saxutils import quoteattr

import duckdb
import pytest

from tests.building import dbt_build, rows

BANNER = "<blockquote><p><strong>Possible Duplicate:</strong><br>Elsewhere</p></blockquote>\n"
ASKED = "2020-01-10T12:00:00"
FIRST_BODY = "The cat sat on the mat. It was a spectacular animal.\n\n    x = 1\n    y = 2\n"
LINKS = '<p>plz mail a@b.org :) see <a href="http://x.org">http://x.org</a> or https://y.org</p>'


def question(post_id, created, **columns):
    return {"Id": post_id, "PostTypeId": 1, "CreationDate": created, **columns}


def dated(date_column, names, *values):
    return [
        {"Id": number, **dict(zip([date_column, *names.split()], row, strict=False))}
        for number, row in enumerate(values, start=1)
    ]


DUMP = {
    "posts": [
        question(1, "2020-01-01", OwnerUserId=7, Title="an older copy of the row"),
        question(1, "2020-01-01", OwnerUserId=7, Title="Émile", Body="<p>the dog</p>"),
        {"Id": 2, "PostTypeId": 2, "ParentId": 404, "CreationDate": "2020-01-02"}
        | {"OwnerUserId": 7, "Body": "<p>the dog dog dog</p>"},
        question(3, ASKED, OwnerUserId=7, Title="Edited", Body="<p>Edited</p>", Tags="<x>"),
        question(4, "2020-01-11", Title="links [closed]", Body=BANNER + LINKS, Tags="|c#|c++|")
        | {"ClosedDate": "2020-01-12"},
        question(5, "2020-01-12", OwnerUserId=8, Title="No prose", Body="<pre>x</pre>"),
        question(6, "2020-01-13", DeletionDate="2020-01-14"),
        question(1000000001, "2020-01-14", Title="Made up"),
    ],
    "posthistory": dated(
        "CreationDate",
        "PostId PostHistoryTypeId Text",
        (ASKED, 3, 1, "The cat"),
        (ASKED, 3, 2, FIRST_BODY),
        (ASKED, 3, 3, "<cats><mats>"),
        ("2020-01-11", 3, 5, "Edited"),
        ("2020-01-10T11:00:00", 1, 10),
        ("2020-01-10T13:00:00", 1, 11),
    ),
    "votes": dated(
        "CreationDate",
        "PostId VoteTypeId UserId",
        ("2020-01-09", 1, 2),
        ("2020-01-09", 2, 2),
        ("2020-01-10", 1, 2),  # The day of asking.
        ("2020-01-09", 3, 2),  # On the question itself, though dated before it.
        ("2020-01-09", 2, 1),
        ("2020-01-09", 2, 3),
        ("2020-01-09", 1, 10),
        ("2020-01-09", 2, 10),  # Deletion votes count on questions only.
        ("2020-01-09", 404, 8, 7),  # A bounty is its voter's, whatever became of the post.
        ("2020-01-09", 1, 5, 8),
    ),
    "badges": dated(
        "Date",
        "UserId Name",
        ("2020-01-10T11:59:59", 7, "Student"),
        ("2020-01-03", 7, "Teacher"),
        ("2020-01-03", 7, "cats"),
        (ASKED, 7, "mats"),
    ),
}


@pytest.fixture(scope="module")
def warehouse(made_once):
    def make(path):
        folder = path.with_suffix("")
        folder.mkdir()
        for table, records in DUMP.items():
            cells = (" ".join(f"{k}={quoteattr(str(v))}" for k, v in r.items()) for r in records)
            body = "".join(f"<row {row} />\n" for row in cells)
            (folder / f"{table}.xml").write_text(f"<{table}>\n{body}</{table}>", encoding="utf-8")
        dbt_build(path, dump=folder)

    return made_once("worked.duckdb", make)


def metrics(warehouse, question_id, *names):
    with duckdb.connect(warehouse, read_only=True) as db:
        found = db.table("marts.question_metrics").filter(f"question_id = {question_id}")
        return found.select(*names).to_arrow_table().to_pylist()[0]


def assert_metrics(warehouse, question_id, **expected):
    assert metrics(warehouse, question_id, *expected) == pytest.approx(expected, abs=1e-5)


def test_text_is_the_first_revision_or_else_the_latest_without_notices(warehouse):
    found = rows(
        warehouse,
        """select title, tags, body_html[:8], is_text_as_asked, is_duplicate, is_bad
        from marts.questions where question_id in (3, 4, 6) order by question_id""",
    )
    assert found == [
        ("The cat", ["cats", "mats"], "<p>The c", True, False, False),
        ("links", ["c#", "c++"], "<p>plz m", False, True, False),
        (None, [], None, False, False, True),
    ]


def test_a_question_with_no_text_has_no_metrics(warehouse):
    ids = rows(warehouse, "select question_id from marts.question_metrics order by all")
    assert ids == [(1,), (3,), (4,), (5,)]


def test_readability_is_of_the_prose_alone(warehouse):
    # 11 words in 2 sentences, 40 letters and 2 stops, 16 syllables. Two words have three
    # syllables or more, and "animal" is on the list of easy words.
    assert_metrics(
        warehouse,
        3,
        words_count=11,
        sentences_count=2,
        automated_readability_index=4.71 * 42 / 11 + 0.5 * 5.5 - 21.43,
        coleman_liau_index=0.0588 * 4000 / 11 - 0.296 * 200 / 11 - 15.8,
        flesch_kincaid_grade=0.39 * 5.5 + 11.8 * 16 / 11 - 15.59,
        flesch_reading_ease=206.835 - 1.015 * 5.5 - 84.6 * 16 / 11,
        gunning_fog_index=0.4 * (5.5 + 100 / 11),
        smog_grade=1.043 * math.sqrt(2 * 30 / 2) + 3.1291,
        loc_percentage=100 * 2 / 3,
    )


def test_with_no_prose_an_index_is_null(warehouse):
    assert_metrics(
        warehouse, 5, words_count=0, smog_grade=None, flesch_reading_ease=None, loc_percentage=100
    )


def test_entropy_is_of_the_spread_over_posts_and_of_the_characters(warehouse):
    def entropy(*counts):
        return -sum(count / sum(counts) * math.log(count / sum(counts)) for count in counts)

    # Of the 5 posts with text, "the" is in three and "dog" in two.
    assert_metrics(
        warehouse,
        1,
        average_term_entropy=(entropy(1, 1, 2) + entropy(1, 3)) / 2 / math.log(5),
        metric_entropy=entropy(*Counter("the dog").values()) / math.log(2) / 7,
    )


def test_surface_metrics(warehouse):
    # The title, the prose and the code have 7, 52 and 11 characters.
    assert_metrics(
        warehouse,
        3,
        title_length=7,
        tags_count=2,
        spaces_count=1 + 10 + 4,
        uppercase_percentage=100 * 3 / 70,
        lowercase_percentage=100 * (5 + 38 + 2) / 70,
        title_body_similarity=(2 + 1) / math.sqrt(2 * (4 + 9)),
    )
    assert_metrics(warehouse, 1, capital_title=1, body_length=14, uppercase_percentage=100 / 12)
    assert_metrics(warehouse, 4, capital_title=0, emails_count=1, urls_count=2, text_speak_count=2)


def test_popularity_counts_only_what_was_known(warehouse):
    assert_metrics(
        warehouse,
        3,
        up_votes=2,
        down_votes=1,
        accepted_by_originator_votes=1,
        deletion_votes=1,
        bounty_start_votes=1,
        favorite_votes=1,
        close_votes=1,
        reopen_votes=0,
        total_badges=3,
        question_badges_count=1,
        answer_badges_count=1,
        badges_tags_coverage=0.5,
    )


def test_popularity_is_zero_for_a_newcomer_and_null_for_a_deleted_account(warehouse):
    assert_metrics(warehouse, 5, up_votes=0, favorite_votes=0, badges_tags_coverage=0)
    assert_metrics(warehouse, 4, up_votes=None, total_badges=None, badges_tags_coverage=None)


def test_odd_rows_are_counted(warehouse):
    report = rows(
        warehouse,
        """select table_name, rows_read, repeated_ids, made_up_posts, rows_of_missing_posts
        from meta.load_report where table_name in ('posts', 'users', 'votes') order by all""",
    )
    assert report == [("posts", 8, 1, 1, 1), ("users", 0, 0, 0, 0), ("votes", 10, 0, 0, 1)]
    assert rows(warehouse, "select title from staging.stg_posts where post_id = 1") == [("Émile",)]
    assert rows(warehouse, "select count(*) from staging.stg_votes") == [(10,)]


def test_a_metric_that_never_varies_is_marked(warehouse):
    found = rows(
        warehouse,
        """select metric, lowest, highest, is_constant from marts.metric_ranges
        where metric in ('spam_votes', 'title_length') order by metric""",
    )
    assert found == [("spam_votes", 0, 0, True), ("title_length", 5, 8, False)]
