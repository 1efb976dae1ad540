from askgrade.dbt_glue import cache_folder, read_in_order
from askgrade.search.neighbours import similar_questions
from askgrade.search.opening import open_index


def model(dbt, session):
    texts = dbt.ref("int_question_text")
    index = open_index(dbt.ref("int_search_index"), lambda: texts, cache_folder(session))
    recent = dbt.ref("int_recent_questions").select("question_id")
    questions = texts.select("question_id, title, asked_at").join(recent, "question_id", "semi")
    return similar_questions(index, read_in_order(session, questions))
