from askgrade.dbt_glue import settings
from askgrade.studies.quality.study import QualitySettings, fit_quality_functions
from askgrade.studies.samples import datasets_to_run


def model(dbt, session):
    chosen = settings(session, dbt.config.meta_get("settings"))
    experiments = dbt.ref("int_first_paper_experiments").to_arrow_table()
    return fit_quality_functions(
        dbt.ref("int_samples")
        .join(dbt.ref("int_question_metrics"), "question_id")
        .to_arrow_table(),
        dbt.ref("metrics").to_arrow_table(),
        datasets_to_run(experiments, "quality_functions"),
        QualitySettings(**chosen),
    )
