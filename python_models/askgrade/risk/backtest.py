"""Gives each settled question the prediction of a model that did not learn from it."""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from threadpoolctl import threadpool_limits

from askgrade.risk import prediction
from askgrade.risk.ablation import ABLATIONS, Ablation
from askgrade.risk.design import Design
from askgrade.risk.features import Feature
from askgrade.risk.folds import CALIBRATION_FOLDS, FOLDS, LATER, Learner, folds_of
from askgrade.risk.training import OUTCOMES, calibrated_models

_SCHEMA = pa.schema(
    [
        *prediction.SCHEMA,
        ("ablations", ABLATIONS),
        ("plain_duplicate_log_odds", pa.float64()),
        ("is_calibration", pa.bool_()),
    ]
)


def backtest(settled: pa.Table, features: list[Feature]) -> pa.Table:
    """Predict `train` a fold at a time, and `test` from all of `train`.

    A test question also gets the log odds that the model card compares its risks with.
    """
    if not len(settled):
        return _SCHEMA.empty_table()
    known = pc.sum(pc.equal(settled["split"], "train")).as_py()
    folds = np.pad(folds_of(known), (0, len(settled) - known), constant_values=LATER)
    periods = [slice(*ends) for ends in pairwise(folds.searchsorted(range(LATER + 2)))]
    with threadpool_limits(limits=1):
        design, train = Design.learn(settled[:known], features)
        packed = [_pack(settled[rows]) for rows in periods]
        settled = settled.select(OUTCOMES)
        pa.default_memory_pool().release_unused()
        wanted = [*range(FOLDS), LATER]
        models, calibration = calibrated_models(design, train, settled[:known], wanted)
        test = design.matrix(_unpack(packed[LATER]))

        is_bad, is_duplicate = (settled[n][:known].to_numpy() for n in ("is_bad", "is_duplicate"))
        # Wording the reasons keeps little more than one core busy, so these fits run beside it.
        with ThreadPoolExecutor(1) as beside:
            ablation = beside.submit(Ablation.fit, design, train, is_bad, features)
            plain_weights = beside.submit(Learner(design, train).fit_plain, is_duplicate)
            predictions: list[pa.Table] = []
            for fold, rows in enumerate(periods):
                terms = test[:, design.terms] if fold == LATER else train[rows, design.terms]
                # A fold's model, questions and terms are large, and are let go once it is done.
                predictions += prediction.predict_all(
                    models.pop(0), _unpack(packed.pop(0)), features, terms
                )
                del terms
                pa.default_memory_pool().release_unused()

    of_test = [
        ablation.result().log_odds(test, settled[known:], calibration),
        pa.array(test @ plain_weights.result(), pa.float64()),
    ]
    columns = [
        *pa.concat_tables(predictions).columns,
        *(pa.concat_arrays([pa.nulls(known, column.type), column]) for column in of_test),
        np.isin(folds, CALIBRATION_FOLDS),
    ]
    return pa.table(columns, schema=_SCHEMA)


def _pack(questions: pa.Table) -> pa.Buffer:
    """Compress questions to about a third of their size, until their reasons are worded."""
    packed, options = pa.BufferOutputStream(), pa.ipc.IpcWriteOptions(compression="zstd")
    with pa.ipc.new_stream(packed, questions.schema, options=options) as writer:
        writer.write_table(questions)
    return packed.getvalue()


def _unpack(packed: pa.Buffer) -> pa.Table:
    return pa.ipc.open_stream(packed).read_all()
