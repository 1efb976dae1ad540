from askgrade.models import settings
from askgrade.studies.samples import datasets_to_run
from askgrade.studies.trees.study import TreeSettings, fit_trees


def model(dbt, session):
    chosen = settings(
        dbt.ref("build"), "seed", "folds", "tree_min_leaf", "tree_confidence", "max_fit_size"
    )
    return fit_trees(
        dbt.ref("samples").join(dbt.ref("question_metrics"), "question_id").to_arrow_table(),
        dbt.ref("metrics").to_arrow_table(),
        datasets_to_run(dbt.ref("int_first_paper_experiments").to_arrow_table(), "trees"),
        TreeSettings(**chosen),
    )
