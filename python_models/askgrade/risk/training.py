"""The recipe: fit on the known questions, and calibrate on the latest of them, out of fold."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

import joblib
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from threadpoolctl import threadpool_limits

from askgrade.risk import model, prediction
from askgrade.risk.design import WORDS, Block, Design
from askgrade.risk.features import AUTHOR_FAMILIES, Feature
from askgrade.risk.model import RiskModel
from askgrade.risk.regression import Fit, fit_calibration

BLOCKS = 5
LATEST_BLOCKS = 2
# The ablation is fitted on the latest blocks that hold no more than this, or on the last alone.
_ABLATION_QUESTIONS = 25_000
_ABLATIONS = pa.list_(pa.struct({"family": pa.string(), "log_odds": pa.float64()}))
_BACKTEST = pa.schema(
    [*prediction.SCHEMA, ("ablations", _ABLATIONS), ("is_calibration", pa.bool_())]
)


# One BLAS thread adds numbers in the same order on every machine.
@threadpool_limits.wrap(limits=1)
def fit_risk_model(settled: pa.Table, features: list[Feature]) -> pa.Table:
    """Fit on all of these questions, which are in order of asking. No questions, no rows."""
    if not len(settled):
        return model.SCHEMA.empty_table()
    design = Design(settled, features)
    return _calibrated_models(design, _blocks(design, settled), LATEST_BLOCKS)[-1].to_table()


@threadpool_limits.wrap(limits=1)
def backtest(settled: pa.Table, features: list[Feature]) -> pa.Table:
    """Predict `train` out of fold, and `test` from all of `train`, also without each family."""
    if not len(settled):
        return _BACKTEST.empty_table()
    known = pc.sum(pc.equal(settled["split"], "train")).as_py()
    design = Design(settled[:known], features)
    blocks, test = _blocks(design, settled[:known]), design.block(settled[known:])
    models = _calibrated_models(design, blocks, BLOCKS)
    predictions = pa.concat_tables(
        prediction.predict(fitted, questions, features, terms)
        for fitted, block in zip(models, [*blocks, test], strict=True)
        for questions, terms in block.parts()
    )

    families = ["nothing", WORDS, *sorted({feature.family for feature in features})]
    latest = blocks[-max(1, BLOCKS * _ABLATION_QUESTIONS // known) :]
    fits = _fit_all(design, [(latest, [family]) for family in families])
    without = np.column_stack([fit.log_odds(test.shards) for fit in fits])
    ablations = [None] * known + [list(zip(families, row, strict=True)) for row in without]
    calibrating = sum(len(block.questions) for block in blocks[-LATEST_BLOCKS:])
    is_calibration = np.repeat(
        [False, True, False], [known - calibrating, calibrating, len(without)]
    )
    columns = [*predictions.columns, pa.array(ablations, _ABLATIONS), is_calibration]
    return pa.table(columns, schema=_BACKTEST)


def _blocks(design: Design, questions: pa.Table) -> list[Block]:
    edges = [len(questions) * block // BLOCKS for block in range(BLOCKS + 1)]
    return [design.block(questions[start:end]) for start, end in pairwise(edges)]


def _calibrated_models(design: Design, blocks: list[Block], folds: int) -> list[RiskModel]:
    """A model without each of the last `folds` blocks, then one of all. The latest calibrate."""
    subsets = [[block for block in blocks if block is not out] for out in [*blocks[-folds:], None]]
    fits = _fit_all(design, [(subset, out) for subset in subsets for out in ((), AUTHOR_FAMILIES)])
    pairs = list(zip(fits[::2], fits[1::2], strict=True))

    latest = list(zip(blocks[-LATEST_BLOCKS:], pairs[-LATEST_BLOCKS - 1 : -1], strict=True))
    is_bad = np.concatenate([block.is_bad for block, _ in latest])
    out_of_fold = np.hstack(
        [[fit.log_odds(block.shards) for fit in pair] for block, pair in latest]
    )
    slopes, shifts = np.transpose([fit_calibration(log_odds, is_bad) for log_odds in out_of_fold])
    return [
        design.model(subset, pair).calibrated(slopes, shifts)
        for subset, pair in zip(subsets, pairs, strict=True)
    ]


def _fit_all(design: Design, jobs: Iterable[tuple[Sequence[Block], Collection[str]]]) -> list[Fit]:
    # Threads share the matrices, so these fits stay on this machine.
    run = joblib.Parallel(n_jobs=-1, require="sharedmem")
    return list(run(joblib.delayed(design.fit)(*job) for job in jobs))
