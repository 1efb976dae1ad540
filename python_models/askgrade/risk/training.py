"""Fits the models on settled questions, and calibrates them on forecasts of the latest."""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse
from threadpoolctl import threadpool_limits

from askgrade.arrays import Flags, Floats
from askgrade.risk import model, prediction
from askgrade.risk.calibration import Calibration
from askgrade.risk.design import Design
from askgrade.risk.features import AUTHOR_FAMILIES, ENCODER, ORIGINALS_FAMILY, WORDS_FAMILY, Feature
from askgrade.risk.folds import CALIBRATION_FOLDS, FOLDS, LATER, Learner, Target, folds_of
from askgrade.risk.model import RISK, RiskModel
from askgrade.risk.problems import learn_problems
from askgrade.risk.readings import BAD_OUTPUT, RISK_OUTPUTS, encoder_log_odds

# The ablation is fitted on the latest folds that hold no more than this, or on the last alone.
_ABLATION_QUESTIONS = 25_000
# All that the fits need besides the design matrix. The texts need not stay in memory during them.
_OUTCOMES = ["is_bad", "is_duplicate", "problem", "encoder_log_odds"]
_ABLATIONS = pa.list_(pa.struct({"family": pa.string(), "log_odds": pa.float64()}))
_BACKTEST = pa.schema(
    [
        *prediction.SCHEMA,
        ("ablations", _ABLATIONS),
        ("plain_duplicate_log_odds", pa.float64()),
        ("is_calibration", pa.bool_()),
    ]
)


def fit_risk_model(settled: pa.Table, features: list[Feature]) -> pa.Table:
    """Fit on all of these questions, which are in order of asking. No questions give no rows."""
    if not len(settled):
        return model.SCHEMA.empty_table()
    # One BLAS thread adds numbers in the same order on every machine.
    with threadpool_limits(limits=1):
        design, matrix = Design.learn(settled, features)
        settled = settled.select(_OUTCOMES)
        pa.default_memory_pool().release_unused()
        [fitted], _ = _calibrated_models(design, matrix, settled, [LATER])
    return fitted.to_table()


def backtest(settled: pa.Table, features: list[Feature]) -> pa.Table:
    """Predict `train` a fold at a time, and `test` from all of `train`.

    A test question also gets the log odds that the model card compares its risks with.
    """
    if not len(settled):
        return _BACKTEST.empty_table()
    known = pc.sum(pc.equal(settled["split"], "train")).as_py()
    folds = np.pad(folds_of(known), (0, len(settled) - known), constant_values=LATER)
    periods = [slice(*ends) for ends in pairwise(folds.searchsorted(range(LATER + 2)))]
    with threadpool_limits(limits=1):
        design, train = Design.learn(settled[:known], features)
        packed = [_pack(settled[rows]) for rows in periods]
        settled = settled.select(_OUTCOMES)
        pa.default_memory_pool().release_unused()
        wanted = [*range(FOLDS), LATER]
        models, calibration = _calibrated_models(design, train, settled[:known], wanted)
        test = design.matrix(_unpack(packed[LATER]))

        families = {feature.family for feature in features} - {ORIGINALS_FAMILY}
        left_out = ["nothing", WORDS_FAMILY, *sorted(families)]
        is_bad, is_duplicate = (settled[n][:known].to_numpy() for n in ("is_bad", "is_duplicate"))
        # Wording the reasons keeps little more than one core busy, so these fits run beside it.
        with ThreadPoolExecutor(1) as beside:
            ablated = beside.submit(_ablation_weights, design, train, is_bad, left_out)
            plain_weights = beside.submit(Learner(design, train).fit_plain, is_duplicate)
            predictions: list[pa.Table] = []
            for fold, rows in enumerate(periods):
                # A fold's model, questions and terms are large, and are let go once it is done.
                predictions += prediction.predict_all(
                    models.pop(0),
                    _unpack(packed.pop(0)),
                    features,
                    test[:, design.terms] if fold == LATER else train[rows, design.terms],
                )
                pa.default_memory_pool().release_unused()

    without = test @ ablated.result()
    if calibration.encoder_slopes[RISK]:
        read = encoder_log_odds(settled[known:], [BAD_OUTPUT]) * np.not_equal(left_out, ENCODER)
        without = without + read * calibration.encoder_slopes[RISK] / calibration.slopes[RISK]
    ablations = [None] * known + [list(zip(left_out, row, strict=True)) for row in without.tolist()]
    plain = test @ plain_weights.result()
    columns = [
        *pa.concat_tables(predictions).columns,
        pa.array(ablations, _ABLATIONS),
        pa.array([None] * known + plain.tolist(), pa.float64()),
        np.isin(folds, CALIBRATION_FOLDS),
    ]
    return pa.table(columns, schema=_BACKTEST)


def _pack(questions: pa.Table) -> pa.Buffer:
    """Compress questions to a quarter of their size, until their reasons are worded."""
    packed, options = pa.BufferOutputStream(), pa.ipc.IpcWriteOptions(compression="zstd")
    with pa.ipc.new_stream(packed, questions.schema, options=options) as writer:
        writer.write_table(questions)
    return packed.getvalue()


def _unpack(packed: pa.Buffer) -> pa.Table:
    return pa.ipc.open_stream(packed).read_all()


def _calibrated_models(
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


def _ablation_weights(
    design: Design, matrix: sparse.csr_array, is_bad: Flags, families: list[str]
) -> Floats:
    fold_count = max(1, FOLDS * _ABLATION_QUESTIONS // len(is_bad))
    latest = folds_of(len(is_bad)) >= FOLDS - fold_count
    # A fit needs both outcomes, so a site with only one of them lately gives its whole history.
    if len(set(is_bad[latest])) == 2:
        matrix, is_bad = matrix[latest], is_bad[latest]
    targets = [Target(is_bad, [ORIGINALS_FAMILY, family]) for family in families]
    return Learner(design, matrix).fit(targets, [LATER])[LATER]
