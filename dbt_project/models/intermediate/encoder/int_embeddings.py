from askgrade.encoder.files import from_table
from askgrade.encoder.schemas import EMBEDDINGS


def model(dbt, session):
    files = from_table(dbt.source("encoder", "encoder_files").to_arrow_table())
    questions = dbt.ref("int_question_text")
    if not files:
        return EMBEDDINGS.empty_table()
    from askgrade.encoder.embedding import embed_questions

    return embed_questions(session, files, questions, str(dbt.this))
