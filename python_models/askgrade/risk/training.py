"""Fits the models on settled questions, and calibrates them on forecasts of the latest."""

import numpy as np
import pyarrow as pa
from scipy import sparse
from threadpoolctl import threadpool_limits

from askgrade.risk import model
from askgrade.risk.calibration import Calibration
from askgrade.risk.design import Design
from askgrade.risk.features import AUTHOR_FAMILIES, ORIGINALS_FAMILY, Feature
from askgrade.risk.folds import LATER, Learner, Target
from askgrade.risk.model import RiskModel
from askgrade.risk.problems import learn_problems
from askgrade.risk.readings import RISK_OUTPUTS, encoder_log_odds

# All that the fits need besides the design matrix. The texts need not stay in memory during them.
OUTCOMES = ["is_bad", "is_duplicate", "problem", "encoder_log_odds"]


def fit_risk_model(settled: pa.Table, features: list[Feature]) -> pa.Table:
    """Fit on all of these questions, which are in order of asking. No questions give no rows."""
    if not len(settled):
        return model.SCHEMA.empty_table()
    # One BLAS thread adds numbers in the same order on every machine.
    with threadpool_limits(limits=1):
        design, matrix = Design.learn(settled, features)
        settled = settled.select(OUTCOMES)
        pa.default_memory_pool().release_unused()
        [fitted], _ = calibrated_models(design, matrix, settled, [LATER])
    return fitted.to_table()


def calibrated_models(
    design: Design, matrix: sparse.csr_array, questions: pa.Table, wanted: list[int]
) -> tuple[list[RiskModel], Calibration]:
    """The model that predicts each of these folds, and the latest calibration of the risks."""
    is_bad, learner = questions["is_bad"].to_numpy(), Learner(design, matrix)
    targets = [
        Target(is_bad, [ORIGINALS_FAMILY]),
        Target(is_bad, [ORIGINALS_FAMILY, *AUTHOR_FAMILIES]),
        Target(questions["is_duplicate"].to_numpy(), AUTHOR_FAMILIES),
    ]
    names, of_problems = learn_problems(learner, questions, wanted)
    forecast = learner.forecast(targets, encoder_log_odds(questions, RISK_OUTPUTS))
    of_risks = learner.finish(targets, forecast, wanted)
    models = []
    for fold, *parts in zip(wanted, *filter(None, [of_risks, of_problems]), strict=True):
        weights = np.hstack([part.weights for part in parts])
        slopes = np.hstack([part.calibration.encoder_slopes for part in parts])
        means = np.hstack([part.calibration.encoder_means for part in parts])
        linear = design.model(weights, learner.column_means(fold), names)
        models.append(linear.with_encoder(slopes, means))
    return models, forecast.calibration
