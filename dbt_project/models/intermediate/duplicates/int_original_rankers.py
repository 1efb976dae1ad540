from askgrade.dbt_glue import cache_folder
from askgrade.duplicates.training import fit_rankers
from askgrade.search.searcher import open_index


def model(dbt, session):
    [(fingerprint,)] = dbt.ref("int_search_index").fetchall()
    texts = dbt.ref("int_question_text")
    index = open_index(fingerprint, lambda: texts, cache_folder(session))
    recent = dbt.ref("int_recent_questions").join(texts.select("question_id, title"), "question_id")
    return fit_rankers(
        index,
        dbt.ref("int_question_links").to_arrow_table(),
        recent.order("asked_at, question_id").to_arrow_table(),
        dbt.ref("int_similar_questions").to_arrow_table(),
    )
