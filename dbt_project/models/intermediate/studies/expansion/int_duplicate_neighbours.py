from askgrade.dbt_glue import cache_folder
from askgrade.heap import release_memory
from askgrade.search.exhaustive import rank_earlier
from askgrade.search.opening import open_index


def model(dbt, session):
    texts = dbt.ref("int_question_text")
    index = open_index(dbt.ref("int_search_index"), lambda: texts, cache_folder(session))
    duplicates = dbt.ref("int_duplicate_originals").fetchnumpy()["question_id"]
    # If the index had to be built, that filled DuckDB's cache with text.
    release_memory(session)
    return rank_earlier(index, duplicates, index.question_ids)
