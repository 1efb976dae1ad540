"""The recipe: fit on the known questions, and calibrate on the latest of them, out of fold."""

from collections.abc import Collection, Iterable

import joblib
import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from askgrade.risk import model, prediction
from askgrade.risk.curves import Floats
from askgrade.risk.design import WORDS, Design
from askgrade.risk.features import AUTHOR_FAMILIES, Feature
from askgrade.risk.model import RiskModel
from askgrade.risk.regression import fit_calibration

Rows = NDArray[np.bool_]
_ABLATIONS = pa.list_(pa.struct({"family": pa.string(), "log_odds": pa.float64()}))
_BACKTEST = pa.schema(
    [*prediction.SCHEMA, ("ablations", _ABLATIONS), ("is_calibration", pa.bool_())]
)
BLOCKS = 5
LATEST_BLOCKS = 2


# One BLAS thread adds numbers in the same order on every machine.
@threadpool_limits.wrap(limits=1)
def fit_risk_model(settled: pa.Table, features: list[Feature]) -> pa.Table:
    """Fit on all of these questions, and return the model as a table. No questions, no rows."""
    if not len(settled):
        return model.SCHEMA.empty_table()
    design = Design(_in_order(settled), len(settled), features)
    folds = _blocks(len(settled), len(settled))[-LATEST_BLOCKS:]
    return _calibrated_models(design, np.ones(len(settled), bool), folds)[-1].to_table()


@threadpool_limits.wrap(limits=1)
def backtest(settled: pa.Table, features: list[Feature]) -> pa.Table:
    """Predict `train` out of fold, and `test` from all of `train`, also without each family."""
    if not len(settled):
        return _BACKTEST.empty_table()
    settled = _in_order(settled)
    train = settled["split"].to_numpy() == "train"
    design = Design(settled, train.sum(), features)
    blocks = _blocks(train.sum(), len(settled))
    models = _calibrated_models(design, train, blocks)
    predictions = pa.concat_tables(
        prediction.predict(fitted, settled.filter(rows), features, design.terms[rows])
        for fitted, rows in zip(models, [*blocks, ~train], strict=True)
    )

    families = ["nothing", WORDS, *sorted({feature.family for feature in features})]
    fits = _fit_all(design, [(train, [family]) for family in families])
    without = np.column_stack([design.log_odds(fit)[~train] for fit in fits])
    ablations = [None] * train.sum() + [list(zip(families, row, strict=True)) for row in without]
    is_calibration = np.any(blocks[-LATEST_BLOCKS:], axis=0)
    return pa.table(
        [*predictions.columns, pa.array(ablations, _ABLATIONS), is_calibration], schema=_BACKTEST
    )


def _in_order(questions: pa.Table) -> pa.Table:
    return questions.sort_by([("asked_at", "ascending"), ("question_id", "ascending")])


def _blocks(known: int, total: int) -> list[Rows]:
    """Cut the first `known` of `total` rows into equal blocks of time."""
    block_of = np.arange(total) * BLOCKS // known
    return [block_of == block for block in range(BLOCKS)]


def _calibrated_models(design: Design, known: Rows, folds: list[Rows]) -> list[RiskModel]:
    """A model without each fold, then one of all the known rows. The latest folds calibrate all."""
    row_sets = [known & ~fold for fold in folds] + [known]
    fits = _fit_all(design, [(rows, out) for rows in row_sets for out in ((), AUTHOR_FAMILIES)])
    pairs = list(zip(fits[::2], fits[1::2], strict=True))

    latest = range(len(folds) - LATEST_BLOCKS, len(folds))
    is_bad = np.concatenate([design.is_bad[folds[i]] for i in latest])
    slopes, shifts = np.transpose(
        [
            fit_calibration(
                np.concatenate([design.log_odds(pairs[i][side])[folds[i]] for i in latest]), is_bad
            )
            for side in (0, 1)
        ]
    )
    return [
        design.model(rows, *pair).calibrated(slopes, shifts)
        for rows, pair in zip(row_sets, pairs, strict=True)
    ]


def _fit_all(
    design: Design, jobs: Iterable[tuple[Rows, Collection[str]]]
) -> list[tuple[Floats, Floats, float]]:
    # Threads share the matrices, so these fits stay on this machine.
    return list(
        joblib.Parallel(n_jobs=-1, require="sharedmem")(
            joblib.delayed(design.fit)(*job) for job in jobs
        )
    )
