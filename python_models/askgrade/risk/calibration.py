"""Turns the linear model's log odds, and the encoder's if they help, into calibrated ones."""

from dataclasses import dataclass

import numpy as np

from askgrade.arrays import Flags, Floats
from askgrade.risk.regression import fit_blend, fit_lasting_calibration


@dataclass(frozen=True)
class Calibration:
    """Each array has a value for each model. The calibrated log odds are

    slope * linear + shift + encoder_slope * (encoder - encoder_mean).
    """

    slopes: Floats
    shifts: Floats
    encoder_slopes: Floats
    encoder_means: Floats

    @classmethod
    def fit(cls, linear: Floats, encoder: Floats, outcomes: list[Flags]) -> Calibration:
        """Fit on forecasts, with a column for each model. NaN leaves the encoder out."""
        return cls(*np.transpose([*map(_fit_one, linear.T, encoder.T, outcomes, strict=True)]))

    def of(self, linear: Floats, encoder: Floats) -> Floats:
        of_encoder = np.nan_to_num(encoder - self.encoder_means) * self.encoder_slopes
        return linear * self.slopes + self.shifts + of_encoder


def _fit_one(linear: Floats, encoder: Floats, outcomes: Flags) -> tuple[float, float, float, float]:
    share = fit_blend(linear, encoder, outcomes)
    if not share:
        return *fit_lasting_calibration(linear, outcomes), 0, 0
    # The blend keeps the linear model's mean, since that model follows the site's drift.
    blend = (1 - share) * linear + share * (encoder - encoder.mean() + linear.mean())
    slope, shift = fit_lasting_calibration(blend, outcomes)
    return slope * (1 - share), shift + slope * share * linear.mean(), slope * share, encoder.mean()
