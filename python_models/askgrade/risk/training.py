"""Fits the risk model on settled questions, and calibrates it on the latest, out of fold."""

from collections.abc import Collection, Iterable, Iterator
from itertools import product

import joblib
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse
from threadpoolctl import threadpool_limits

from askgrade.arrays import Flags, Floats, Integers
from askgrade.risk import model, prediction
from askgrade.risk.design import BATCH_ROWS, Design
from askgrade.risk.features import AUTHOR_FAMILIES, WORDS_FAMILY, Feature
from askgrade.risk.model import RiskModel
from askgrade.risk.regression import fit_calibration, fit_logistic

# The folds are consecutive periods, each with the same number of questions.
_FOLDS = 5
_CALIBRATION_FOLDS = (3, 4)
_NO_FOLD = _FOLDS
# The ablation is fitted on the latest folds that hold no more than this, or on the last alone.
_ABLATION_QUESTIONS = 25_000
_ABLATIONS = pa.list_(pa.struct({"family": pa.string(), "log_odds": pa.float64()}))
_BACKTEST = pa.schema(
    [*prediction.SCHEMA, ("ablations", _ABLATIONS), ("is_calibration", pa.bool_())]
)


# One BLAS thread adds numbers in the same order on every machine.
@threadpool_limits.wrap(limits=1)
def fit_risk_model(settled: pa.Table, features: list[Feature]) -> pa.Table:
    """Fit on all of these questions, which are in order of asking. No questions give no rows."""
    if not len(settled):
        return model.SCHEMA.empty_table()
    design, is_bad = Design(settled, features), settled["is_bad"].to_numpy()
    held_out = [*_CALIBRATION_FOLDS, _NO_FOLD]
    return _calibrated_models(design, design.matrix(settled), is_bad, held_out)[-1].to_table()


@threadpool_limits.wrap(limits=1)
def backtest(settled: pa.Table, features: list[Feature]) -> pa.Table:
    """Predict `train` out of fold, and `test` from all of `train`, also without each family."""
    if not len(settled):
        return _BACKTEST.empty_table()
    known = pc.sum(pc.equal(settled["split"], "train")).as_py()
    design, is_bad = Design(settled[:known], features), settled["is_bad"][:known].to_numpy()
    train, test = design.matrix(settled[:known]), design.matrix(settled[known:])
    folds = np.pad(_folds(known), (0, len(settled) - known), constant_values=_NO_FOLD)

    *out_of_fold, final = _calibrated_models(design, train, is_bad, [*range(_FOLDS), _NO_FOLD])
    predictions = [
        prediction.predict(fitted, settled[rows], features, train[rows, design.terms])
        for fold, fitted in enumerate(out_of_fold)
        for rows in _slices(*folds.searchsorted([fold, fold + 1]))
    ] + [
        prediction.predict(final, settled[known:][rows], features, test[rows, design.terms])
        for rows in _slices(0, len(settled) - known)
    ]

    families = ["nothing", WORDS_FAMILY, *sorted({feature.family for feature in features})]
    without = test @ _ablation_weights(design, train, is_bad, families)
    ablations = [None] * known + [list(zip(families, row, strict=True)) for row in without.tolist()]
    is_calibration = np.isin(folds, _CALIBRATION_FOLDS)
    columns = [
        *pa.concat_tables(predictions).columns,
        pa.array(ablations, _ABLATIONS),
        is_calibration,
    ]
    return pa.table(columns, schema=_BACKTEST)


def _folds(count: int) -> Integers:
    return np.arange(_FOLDS).repeat(np.diff(count * np.arange(_FOLDS + 1) // _FOLDS))


def _slices(start: int, end: int) -> Iterator[slice]:
    return (slice(row, min(row + BATCH_ROWS, end)) for row in range(start, end, BATCH_ROWS))


def _calibrated_models(
    design: Design, matrix: sparse.csr_array, is_bad: Flags, held_out: list[int]
) -> list[RiskModel]:
    """A model without each of these folds, which must include those that calibrate."""
    folds = _folds(len(is_bad))
    subsets = [folds != fold for fold in held_out]
    weights = _fit_all(design, matrix, is_bad, product(subsets, [(), AUTHOR_FAMILIES]))
    pairs = dict(zip(held_out, np.hsplit(weights, len(held_out)), strict=True))

    out_of_fold = np.vstack([matrix[folds == fold] @ pairs[fold] for fold in _CALIBRATION_FOLDS])
    outcomes = is_bad[np.isin(folds, _CALIBRATION_FOLDS)]
    slopes, shifts = np.transpose([fit_calibration(column, outcomes) for column in out_of_fold.T])
    return [
        design.model(pair, rows.astype(np.float32) @ matrix / rows.sum()).calibrated(slopes, shifts)
        for rows, pair in zip(subsets, pairs.values(), strict=True)
    ]


def _ablation_weights(
    design: Design, matrix: sparse.csr_array, is_bad: Flags, families: list[str]
) -> Floats:
    fold_count = max(1, _FOLDS * _ABLATION_QUESTIONS // len(is_bad))
    latest = _folds(len(is_bad)) >= _FOLDS - fold_count
    # A fit needs both outcomes, so a site with only one of them lately gives its whole history.
    if len(set(is_bad[latest])) == 2:
        matrix, is_bad = matrix[latest], is_bad[latest]
    return _fit_all(design, matrix, is_bad, ((np.ones_like(is_bad), [f]) for f in families))


def _fit_all(
    design: Design,
    matrix: sparse.csr_array,
    is_bad: Flags,
    jobs: Iterable[tuple[Flags, Collection[str]]],
) -> Floats:
    """A column of weights for each job: the rows to fit on, and the families to leave out."""

    def fit(rows: Flags, without: Collection[str]) -> Floats:
        return fit_logistic(matrix, is_bad, rows, design.priors(matrix, is_bad, rows, without))

    # Threads share the matrix, so these fits stay on this machine.
    run = joblib.Parallel(n_jobs=-1, require="sharedmem")
    return np.column_stack(run(joblib.delayed(fit)(*job) for job in jobs))
