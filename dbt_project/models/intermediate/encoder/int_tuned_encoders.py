from askgrade.encoder.files import from_table
from askgrade.encoder.schemas import TUNED_ENCODERS


def model(dbt, session):
    files = from_table(dbt.source("encoder", "encoder_files").to_arrow_table())
    examples = dbt.ref("int_encoder_examples").to_arrow_table().sort_by("question_id")
    if not len(examples):
        return TUNED_ENCODERS.empty_table()
    from askgrade.encoder.tuning import tune

    return tune(files, examples)
