"""Cut a dump anywhere, and nothing that feeds a prediction changes for the earlier questions."""

import random

import duckdb
import pyarrow.compute as pc
import pytest

from askgrade.duplicates.training import fit_rankers, stored_originals
from askgrade.scoring.snapshot import open_snapshot
from tests.building import dbt_build, value

# These three rest on statistics of the whole corpus that hold no outcome: entropy and idf.
FEATURES = """
    select * exclude (average_term_entropy, nearest_similarity, bad_neighbours)
    from intermediate.risk_features('intermediate.int_counted_questions', 'marts.similar_questions')
    where asked_at <= ? and not list_contains(?::bigint[], question_id) order by question_id
"""
# What a dump holds only as of its last day is scrambled, so a feature that read it would change.
CUT_TABLES = {
    "posts": """
        select * replace (
            if(ClosedDate <= $cut, ClosedDate, null) as ClosedDate,
            Id % 7 - 3 as Score, Id as ViewCount, Id % 3 as AnswerCount, Id % 5 as CommentCount,
            Id % 2 as FavoriteCount, null as AcceptedAnswerId, null as LastEditDate,
            null as LastActivityDate, null as DeletionDate,
            if(
                OwnerUserId in (select Id from raw.users where CreationDate > $cut),
                null, OwnerUserId
            ) as OwnerUserId
        ) from source where CreationDate <= $cut
    """,
    "users": """
        select * replace (Id as Reputation, 0 as Views, 0 as UpVotes, null as LastAccessDate)
        from source where CreationDate <= $cut
    """,
    # The votes of the last day may have come before the cut or after it.
    "votes": "from source where CreationDate::date + (Id % 2)::integer <= $cut::date",
    "badges": "from source where Date <= $cut",
    "post_history": "from source where CreationDate <= $cut",
    "post_links": "from source where CreationDate <= $cut",
}


def assert_a_cut_changes_nothing(whole, share, folder, fewest_votes=1):
    cut = value(whole, f"select quantile_disc(asked_at, {share}) from marts.questions")
    with duckdb.connect(whole, read_only=True) as db:
        for table, query in CUT_TABLES.items():
            db.execute(f"create or replace temp view source as from raw.{table}")
            db.sql(query, params={"cut": cut}).to_parquet(str(folder / f"{table}.parquet"))
    shorter = folder / "cut.duckdb"
    selection = ["--select", "+risk_features", "+int_counted_questions", "+similar_questions"]
    selection.append("+int_question_links")
    dbt_build(shorter, *selection, "--indirect-selection=empty", dump=folder, recent_questions=1)

    # A migrated question can be older than its author's account. The cut takes that author away.
    orphans = value(
        whole,
        "select coalesce(list(question_id), []) from marts.questions "
        "join staging.stg_users on author_id = user_id where created_at > ?",
        cut,
    )
    features = []
    for warehouse in (whole, shorter):
        with duckdb.connect(warehouse, read_only=True) as db:
            features.append(db.sql(FEATURES, params=[cut, orphans]).to_arrow_table().to_pylist())
    assert sum(row["up_votes"] or 0 for row in features[0]) > 0
    assert features[0] == features[1]
    assert_the_same_originals(whole, shorter, cut, fewest_votes)


def assert_the_same_originals(whole, shorter, cut, fewest_votes):
    """Rank with the cut dump's links. The index stays whole, for the sake of its idf."""
    with duckdb.connect(shorter, read_only=True) as db:
        links = db.table("intermediate.int_question_links").to_arrow_table()
    with duckdb.connect(whole, read_only=True) as db:
        questions = db.sql(
            """select question_id, title, recent.asked_at, split
            from intermediate.int_recent_questions as recent
            join intermediate.int_question_text using (question_id)
            order by recent.asked_at, question_id"""
        ).to_arrow_table()
        found = db.table("marts.similar_questions").to_arrow_table()
        stored = db.table("intermediate.int_originals").to_arrow_table()
        assert len(links) < len(db.table("intermediate.int_question_links").fetchall())
    index = open_snapshot(whole).searcher.index
    rankers = fit_rankers(index, links, questions, found)
    earlier = questions.filter(pc.field("asked_at") <= cut)
    ranked = stored_originals(index, links, rankers, earlier, found).sort_by("question_id")
    stored = stored.filter(pc.field("question_id").isin(earlier["question_id"]))
    assert pc.sum(ranked["duplicate_votes"]).as_py() >= fewest_votes
    assert ranked.to_pylist() == stored.sort_by("question_id").to_pylist()


@pytest.mark.parametrize("seed", range(3))
def test_cutting_the_synthetic_dump_changes_no_earlier_feature(synthetic_warehouse, seed, tmp_path):
    share = random.Random(seed).uniform(0.05, 0.6)
    assert_a_cut_changes_nothing(synthetic_warehouse, share, tmp_path)


# Before the cut, no duplicate on apple.meta votes for an original.
@pytest.mark.parametrize(("name", "votes"), [("apple.meta-2017-08", 0), ("travel-2017-08", 1)])
def test_cutting_a_real_dump_changes_no_earlier_feature(real_warehouse, name, votes, tmp_path):
    assert_a_cut_changes_nothing(real_warehouse(name), 0.4, tmp_path, votes)


def test_a_neighbour_counts_as_bad_only_by_what_had_happened_to_it(db):
    # Worked out again from staging, question by question.
    wrong, bad_neighbours = db.sql(
        """
        with standings as (
            select
                features.question_id,
                features.bad_neighbours,
                coalesce((
                    select sum(if(vote_type_id = 2, 1, -1)) from staging.stg_votes
                    where post_id = similar_question_id and vote_type_id in (2, 3)
                        and voted_on < features.asked_at::date
                ) < 0, false) or coalesce((
                    select arg_max(
                        post_history_type_id = 10 and comment not in ('1', '101'), created_at
                    )
                    from staging.stg_post_history
                    where post_id = similar_question_id and post_history_type_id in (10, 11)
                        and created_at < features.asked_at
                ), false) as was_bad
            from intermediate.int_risk_features as features
            join marts.similar_questions using (question_id)
        )
        select count_if(stored != counted), sum(counted)
        from (
            select any_value(bad_neighbours) as stored, count_if(was_bad) as counted
            from standings group by question_id
        )
        """
    ).fetchall()[0]
    assert wrong == 0
    assert bad_neighbours > 1000
