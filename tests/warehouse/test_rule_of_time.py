"""Cut a dump anywhere, and nothing that feeds a prediction changes for the earlier questions."""

import random

import pytest

from tests.cutting import assert_a_cut_changes_nothing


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
