from askgrade.models import read_all, settings
from askgrade.studies.rivals import paper_risks


def model(dbt, session):
    chosen = settings(dbt.ref("build"), "seed", "tree_min_leaf", "tree_confidence", "max_fit_size")
    metrics = dbt.ref("metrics").order("position").to_arrow_table()
    settled = dbt.ref("int_risk_features").filter("split != 'new'").order("asked_at, question_id")
    return paper_risks(read_all(session, settled), metrics["metric"].to_pylist(), **chosen)
