"""The planted causes of quality: all that the community's verdict depends on, besides luck."""

import numpy as np
from numpy.typing import NDArray

# Each habit of writing: the share of middling authors who have it, and what it adds to quality.
HABITS = {
    "shows_code": (0.72, 1.1),
    "shows_attempt": (0.45, 0.6),
    "is_terse": (0.15, -0.8),
    "uses_text_speak": (0.11, -1.1),
    "pleads": (0.06, -1.2),
    "lowercase_title": (0.17, -0.5),
}
# What one standard deviation of the author's skill adds, beyond better habits.
SKILL_EFFECT = 0.55
LUCK = 0.85

Habits = dict[str, NDArray[np.bool_]]


def draw_habits(rng: np.random.Generator, skill: NDArray[np.float64]) -> Habits:
    """Draw each question's habits. Skilled authors lean to the good ones."""
    care = 0.4 * skill + 0.5 * rng.standard_normal(len(skill))
    return {
        habit: rng.logistic(size=len(skill)) < np.log(share / (1 - share)) + np.sign(effect) * care
        for habit, (share, effect) in HABITS.items()
    }


def draw_quality(
    rng: np.random.Generator, skill: NDArray[np.float64], habits: Habits, planted: bool
) -> NDArray[np.float64]:
    """Draw how well each question is received, on about a standard normal scale."""
    if not planted:
        return rng.standard_normal(len(skill))
    merit = SKILL_EFFECT * skill + sum(
        effect * (habits[habit] - share) for habit, (share, effect) in HABITS.items()
    )
    return (merit + LUCK * rng.standard_normal(len(skill))) / np.hypot(LUCK, 1.3)
