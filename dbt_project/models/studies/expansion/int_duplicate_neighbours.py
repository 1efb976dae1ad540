from askgrade.models import cache_folder
from askgrade.search.exhaustive import rank_earlier
from askgrade.search.searcher import open_index


def model(dbt, session):
    dbt.config(materialized="reusable_table", schema="intermediate")
    index = open_index(
        dbt.ref("int_search_index"), dbt.ref("int_question_text"), cache_folder(session)
    )
    duplicates = dbt.ref("int_duplicate_originals").fetchnumpy()["question_id"]
    return rank_earlier(index, duplicates, index.question_ids)
