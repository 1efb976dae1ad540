from askgrade.dbt_glue import stream
from askgrade.text.entropy import term_spread


def model(dbt, session):
    questions = dbt.ref("int_question_text").select("body_html")
    answers = dbt.ref("stg_posts").filter("post_type_id = 2").select("body as body_html")
    return stream(term_spread, questions.union(answers), "Counting terms")
