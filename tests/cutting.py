"""Cuts a dump, and checks that nothing that feeds a prediction changes for earlier questions."""

import duckdb
import pyarrow.compute as pc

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
    selection += ["+int_question_links", "+meaning_features"]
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
    assert_the_same_standings_in_meaning(whole, shorter, cut)


def assert_the_same_standings_in_meaning(whole, shorter, cut):
    """With an encoder, count the outcomes of the nearest questions from the cut dump's verdicts."""
    with duckdb.connect(whole, read_only=True) as db:
        stored = db.sql(
            """
            select question_id, asked_at, nearest_ids, nearest_cosines, bad_percentage_in_meaning
            from intermediate.int_nearest_in_meaning
            join intermediate.int_risk_features using (question_id)
            where asked_at <= ? order by question_id
            """,
            params=[cut],
        ).to_arrow_table()
    with duckdb.connect(shorter, read_only=True) as db:
        db.register("stored", stored)
        counted = db.sql("from intermediate.meaning_features('stored', 'stored') order by 1")
        name = "bad_percentage_in_meaning"
        assert counted.to_arrow_table()[name].to_pylist() == stored[name].to_pylist()


def assert_the_same_originals(whole, shorter, cut, fewest_votes):
    """Rank with the cut dump's links. The index stays whole, for the sake of its idf."""
    with duckdb.connect(shorter, read_only=True) as db:
        links = db.table("intermediate.int_question_links").to_arrow_table()
    with duckdb.connect(whole, read_only=True) as db:
        queries = db.table("intermediate.int_original_queries")
        questions = queries.order("asked_at, question_id").to_arrow_table()
        found = db.table("marts.similar_questions").to_arrow_table()
        stored = db.table("intermediate.int_originals").to_arrow_table()
        assert len(links) < len(db.table("intermediate.int_question_links").fetchall())
    snapshot = open_snapshot(whole)
    index, embeddings = snapshot.index, snapshot.embeddings
    rankers = fit_rankers(index, links, questions, found, embeddings)
    earlier = questions.filter(pc.field("asked_at") <= cut)
    ranked = stored_originals(index, links, rankers, earlier, found, embeddings)
    ranked = ranked.sort_by("question_id")
    stored = stored.filter(pc.field("question_id").isin(earlier["question_id"]))
    assert pc.sum(ranked["duplicate_votes"]).as_py() >= fewest_votes
    assert ranked.to_pylist() == stored.sort_by("question_id").to_pylist()
