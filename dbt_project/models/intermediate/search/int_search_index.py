import pyarrow as pa

from askgrade.models import cache_folder, plain_errors
from askgrade.search.indexing import ensure_index


def model(dbt, session):
    # Never reused, because the index lies in a cache that anyone may delete.
    dbt.config(materialized="table")
    with plain_errors():
        index = ensure_index(dbt.ref("int_question_text"), cache_folder(session))
    return pa.table({"fingerprint": [index.fingerprint], "question_count": [len(index)]})
