from askgrade.dbt_glue import read_all, settings
from askgrade.studies.rivals import paper_risks


def model(dbt, session):
    chosen = settings(session, dbt.config.meta_get("settings"))
    metrics = dbt.ref("metrics").order("position").to_arrow_table()
    settled = dbt.ref("int_risk_inputs").filter("split != 'new'").order("asked_at, question_id")
    return paper_risks(read_all(session, settled), metrics["metric"].to_pylist(), **chosen)
