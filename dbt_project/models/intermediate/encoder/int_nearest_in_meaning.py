from askgrade.dbt_glue import cache_folder
from askgrade.search.embeddings import open_embeddings
from askgrade.search.nearest import stored_nearest
from askgrade.search.opening import open_index


def model(dbt, session):
    cache, stored = cache_folder(session), dbt.ref("int_embeddings")
    texts = dbt.ref("int_question_text")
    index = open_index(dbt.ref("int_search_index"), lambda: texts, cache)
    recent = stored.join(dbt.ref("int_recent_questions"), "question_id", "semi")
    return stored_nearest(index, open_embeddings(stored, index, cache), recent.to_arrow_table())
