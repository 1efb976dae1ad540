from askgrade.dbt_glue import settings
from askgrade.studies.samples import plans_of
from askgrade.studies.trees.study import TreeSettings, fit_trees


def model(dbt, session):
    chosen = settings(session, dbt.config.meta_get("settings"))
    filled = dbt.ref("int_metric_sets").filter("reason is null")
    return fit_trees(
        dbt.ref("int_samples")
        .join(dbt.ref("int_question_metrics"), "question_id")
        .to_arrow_table(),
        dbt.ref("metrics").join(filled, "metric_set", "semi").to_arrow_table(),
        plans_of(dbt.ref("int_first_paper_experiments").to_arrow_table(), "trees"),
        TreeSettings(**chosen),
    )
