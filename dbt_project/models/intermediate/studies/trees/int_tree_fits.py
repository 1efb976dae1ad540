from askgrade.dbt_glue import settings
from askgrade.studies.samples import datasets_to_run
from askgrade.studies.trees.study import TreeSettings, fit_trees


def model(dbt, session):
    chosen = settings(session, dbt.config.meta_get("settings"))
    return fit_trees(
        dbt.ref("int_samples")
        .join(dbt.ref("int_question_metrics"), "question_id")
        .to_arrow_table(),
        dbt.ref("metrics").to_arrow_table(),
        datasets_to_run(dbt.ref("int_first_paper_experiments").to_arrow_table(), "trees"),
        TreeSettings(**chosen),
    )
