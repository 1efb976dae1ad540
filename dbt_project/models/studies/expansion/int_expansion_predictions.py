from askgrade.expansion.study import Sample, predict_samples


def model(dbt, session):
    dbt.config(schema="intermediate")
    grid = dbt.ref("int_expansion_grid").filter("max_ngram is not null").to_arrow_table()
    questions = dbt.ref("int_expansion_samples")
    parts = [questions, dbt.ref("int_expansion_links"), dbt.ref("int_expansion_documents")]
    return predict_samples(
        Sample(grid, *(part.filter(f"sample = {number}").to_arrow_table() for part in parts))
        for (number,) in questions.select("sample").distinct().order("sample").fetchall()
    )
