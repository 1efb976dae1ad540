from askgrade.dbt_glue import settings
from askgrade.studies.quality.study import QualitySettings, fit_quality_functions
from askgrade.studies.samples import plans_of


def model(dbt, session):
    chosen = settings(session, dbt.config.meta_get("settings"))
    experiments = dbt.ref("int_first_paper_experiments").to_arrow_table()
    filled = dbt.ref("int_metric_sets").filter("reason is null")
    return fit_quality_functions(
        dbt.ref("int_samples")
        .join(dbt.ref("int_question_metrics"), "question_id")
        .to_arrow_table(),
        dbt.ref("metrics").join(filled, "metric_set", "semi").to_arrow_table(),
        plans_of(experiments, "quality_functions"),
        QualitySettings(**chosen),
    )
