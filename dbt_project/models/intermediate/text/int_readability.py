from askgrade.dbt_glue import stream
from askgrade.text.readability import readability_counts


def model(dbt, session):
    questions = dbt.ref("int_question_text").select("question_id, prose")
    return stream(readability_counts, questions, "Counting words")
