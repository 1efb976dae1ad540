from askgrade.dbt_glue import cache_folder, read_in_order
from askgrade.duplicates.training import fit_rankers
from askgrade.search.embeddings import open_embeddings
from askgrade.search.opening import open_index


def model(dbt, session):
    cache = cache_folder(session)
    texts = dbt.ref("int_question_text")
    index = open_index(dbt.ref("int_search_index"), lambda: texts, cache)
    return fit_rankers(
        index,
        dbt.ref("int_question_links").to_arrow_table(),
        read_in_order(session, dbt.ref("int_original_queries")),
        dbt.ref("int_similar_questions").to_arrow_table(),
        open_embeddings(dbt.ref("int_embeddings"), index, cache),
    )
