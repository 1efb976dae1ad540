import pyarrow as pa

from askgrade.dbt_glue import SHARD_ROWS, read_in_order, settings
from askgrade.heap import release_memory
from askgrade.studies.expansion.documents import Documents
from askgrade.studies.rivals import paper_risks


def model(dbt, session):
    chosen = settings(session, dbt.config.meta_get("settings"))
    metrics = dbt.ref("metrics").order("position").to_arrow_table()
    texts = dbt.ref("int_question_text").select(
        "question_id, false as with_answers, concat_ws(' ', title, prose, code) as text,"
        " null::varchar as answers_html"
    )

    def read_documents(question_ids):
        wanted = session.from_arrow(pa.table({"question_id": question_ids}))
        documents = Documents(texts.join(wanted, "question_id", "semi").to_arrow_reader(SHARD_ROWS))
        release_memory(session)
        return documents

    settled = dbt.ref("int_rival_inputs")
    names = metrics["metric"].to_pylist()
    return paper_risks(read_in_order(session, settled), names, read_documents, **chosen)
