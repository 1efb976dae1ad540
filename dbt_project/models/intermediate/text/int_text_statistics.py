from functools import partial

from askgrade.dbt_glue import stream
from askgrade.text.entropy import text_statistics


def model(dbt, session):
    entropies = dbt.ref("int_term_entropy").to_arrow_table()
    questions = dbt.ref("int_question_text").select("question_id, title, prose, code")
    return stream(partial(text_statistics, entropies=entropies), questions, "Measuring entropy")
