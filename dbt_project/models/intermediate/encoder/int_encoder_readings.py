from askgrade.encoder.files import from_table
from askgrade.encoder.schemas import READINGS


def model(dbt, session):
    files = from_table(dbt.source("encoder", "encoder_files").to_arrow_table())
    tuned = dbt.ref("int_tuned_encoders").to_arrow_table()
    questions = dbt.ref("int_encoder_inputs").filter("period > 1")
    if not len(tuned):
        return READINGS.empty_table()
    from askgrade.encoder.reading import read_questions

    return read_questions(files, tuned, questions.to_arrow_table())
