from askgrade.dbt_glue import cache_folder
from askgrade.search.exhaustive import rank_earlier
from askgrade.search.opening import open_index


def model(dbt, session):
    texts = dbt.ref("int_question_text")
    index = open_index(dbt.ref("int_search_index"), lambda: texts, cache_folder(session))
    duplicates = dbt.ref("int_duplicate_originals").fetchnumpy()["question_id"]
    return rank_earlier(index, duplicates, index.question_ids)
