"""Fits the risk again without each family of features, to show what that family adds."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from scipy import sparse

from askgrade.arrays import Flags, Floats
from askgrade.risk.calibration import Calibration
from askgrade.risk.design import Design
from askgrade.risk.features import ENCODER, ORIGINALS_FAMILY, WORDS_FAMILY, Feature
from askgrade.risk.folds import FOLDS, LATER, Learner, Target, folds_of
from askgrade.risk.model import RISK
from askgrade.risk.readings import BAD_OUTPUT, encoder_log_odds

ABLATIONS = pa.list_(pa.struct({"family": pa.string(), "log_odds": pa.float64()}))
# The ablation is fitted on the latest folds that hold no more than this, or on the last alone.
_ABLATION_QUESTIONS = 25_000


@dataclass(frozen=True)
class Ablation:
    """The risk without each family of features. `weights` has a column for each."""

    left_out: list[str]
    weights: Floats

    @classmethod
    def fit(
        cls, design: Design, matrix: sparse.csr_array, is_bad: Flags, features: list[Feature]
    ) -> Ablation:
        families = {feature.family for feature in features} - {ORIGINALS_FAMILY}
        left_out = ["nothing", WORDS_FAMILY, *sorted(families)]
        fold_count = max(1, FOLDS * _ABLATION_QUESTIONS // len(is_bad))
        latest = folds_of(len(is_bad)) >= FOLDS - fold_count
        # A fit needs both outcomes, so a site with only one of them lately gives its whole history.
        if len(set(is_bad[latest])) == 2:
            matrix, is_bad = matrix[latest], is_bad[latest]
        targets = [Target(is_bad, [ORIGINALS_FAMILY, family]) for family in left_out]
        return cls(left_out, Learner(design, matrix).fit(targets, [LATER])[LATER])

    def log_odds(
        self, matrix: sparse.csr_array, questions: pa.Table, calibration: Calibration
    ) -> pa.Array:
        """Each question's `ABLATIONS`. The encoder has the share that it has in the risk."""
        without = matrix @ self.weights
        if slope := calibration.encoder_slopes[RISK]:
            read = encoder_log_odds(questions, [BAD_OUTPUT]) * np.not_equal(self.left_out, ENCODER)
            without = without + read * slope / calibration.slopes[RISK]
        pairs = [list(zip(self.left_out, row, strict=True)) for row in without.tolist()]
        return pa.array(pairs, ABLATIONS)
