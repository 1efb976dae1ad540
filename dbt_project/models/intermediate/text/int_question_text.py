from askgrade.dbt_glue import stream
from askgrade.text.markup import plain_text


def model(dbt, session):
    return stream(plain_text, dbt.ref("int_written_questions"), "Rendering questions")
