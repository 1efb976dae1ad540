from askgrade.dbt_glue import SHARD_ROWS
from askgrade.heap import release_memory
from askgrade.studies.expansion.documents import Documents
from askgrade.studies.expansion.study import predict


def model(dbt, session):
    grid = dbt.ref("int_expansion_grid").filter("max_ngram is not null").to_arrow_table()
    questions = dbt.ref("int_expansion_samples").to_arrow_table()
    links = dbt.ref("int_expansion_links").to_arrow_table()
    documents = Documents(dbt.ref("int_expansion_documents").to_arrow_reader(SHARD_ROWS))
    # That filled DuckDB's cache with text, which the fits do not need.
    release_memory(session)
    return predict(grid, questions, links, documents)
